"""Readers of other people's formats."""

from ...reading.foundry import System

FOUNDRY_SYSTEMS: tuple[System, ...] = ()
