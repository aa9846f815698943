"""What every game is made of: dice, fights, careers, forms and words."""
