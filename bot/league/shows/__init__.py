"""Shows: a card of matches and roleplays, planned by a GM and aired in order."""
