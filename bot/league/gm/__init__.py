"""What a GM does: the desk, rulings, undo, the calendar and settings."""
