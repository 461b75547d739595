"""Readers of other people's formats."""

from ...reading.foundry import System
from .od6s import OD6S

FOUNDRY_SYSTEMS: tuple[System, ...] = (OD6S,)
