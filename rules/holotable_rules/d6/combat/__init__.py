"""Attacks and defenses."""
