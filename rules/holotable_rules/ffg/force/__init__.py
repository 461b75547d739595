"""The Force."""
