"""Professional wrestling: matches of cards, dice and Stamina, and the careers around them."""
