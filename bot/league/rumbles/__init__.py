"""The rumble: a fight that anyone can open and join, and that leaves no trace on a career."""
