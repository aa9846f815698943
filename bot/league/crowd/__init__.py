"""What the whole server follows: picks and seasons."""
