"""A fighter as the league keeps them: career, sheet, rank and titles."""
