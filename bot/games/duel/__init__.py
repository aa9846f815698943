"""Diceless duels, played post by post."""
