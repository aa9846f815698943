"""A match, from the challenge or booking to its result and the proof of it."""
