"""Methods that are the same in every game."""
