"""Reading the parts of a pasted stat block."""
