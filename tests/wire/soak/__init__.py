"""The soak: leagues that use every feature, and a bot that is killed again and again."""
