"""Healing, rest, rewards and advancement."""
