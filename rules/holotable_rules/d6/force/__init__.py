"""Force powers and the dark side."""
