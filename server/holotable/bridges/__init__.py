"""The downloads that connect a VTT to the server."""

from . import foundry

ARCHIVES = {"foundry": foundry.archive}
