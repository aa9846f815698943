"""Slash commands: each parses, calls one use case and presents."""
