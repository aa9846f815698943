"""The use cases of the weekly campaign of schools."""
