"""The downloads that connect a VTT to the server."""

from . import foundry, roll20

ARCHIVES = {"foundry": foundry.archive, "roll20": lambda address: roll20.archive()}
