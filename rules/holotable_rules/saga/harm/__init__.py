"""Damage, and what it does."""
