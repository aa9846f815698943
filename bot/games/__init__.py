"""The games: pure rules and their words."""
