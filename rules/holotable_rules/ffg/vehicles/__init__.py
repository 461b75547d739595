"""Crews, and what a vehicle can do."""
