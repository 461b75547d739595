"""Readers of other people's formats."""

from ...reading.foundry import System
from .swse import SWSE

FOUNDRY_SYSTEMS: tuple[System, ...] = (SWSE,)
