"""Undercard: a Discord bot that runs play-by-post fighting leagues."""
