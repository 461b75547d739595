"""Where faces come from, and the exact chances of totals."""
