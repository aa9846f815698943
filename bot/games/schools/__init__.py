"""Gladiator schools: tactical fights on hexes, and a weekly campaign."""
