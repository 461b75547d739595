"""Healing and rest."""
