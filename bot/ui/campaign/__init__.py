"""The campaign of schools on Discord."""
