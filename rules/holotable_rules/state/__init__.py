"""What a table is made of, how it is stored, and how it differs from what it was."""
