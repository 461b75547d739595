"""Readers of other people's formats."""

from ...reading.foundry import System
from .foundryvtt_swse import FOUNDRYVTT_SWSE
from .swse import SWSE

FOUNDRY_SYSTEMS: tuple[System, ...] = (SWSE, FOUNDRYVTT_SWSE)
