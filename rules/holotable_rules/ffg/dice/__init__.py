"""Dice as they are written, rolled and weighed."""
