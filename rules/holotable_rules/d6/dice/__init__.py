"""Pools of dice: building them, throwing them and working out their chances."""
