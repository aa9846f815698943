"""Moving in and out: roster files, claims, exports and restores."""
