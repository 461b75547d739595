"""Readers of other people's formats."""

from ...reading.foundry import System
from . import starwarsffg

FOUNDRY_SYSTEMS: tuple[System, ...] = (starwarsffg.SYSTEM,)
