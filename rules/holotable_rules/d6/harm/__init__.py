"""Damage, and what it does to characters and vehicles."""
