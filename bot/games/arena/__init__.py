"""Gladiators with weapons, after Mystic ARENA by Thomas Vogt."""
