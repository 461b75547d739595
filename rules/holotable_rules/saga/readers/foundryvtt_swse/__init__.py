"""Actors of the Foundry system `foundryvtt-swse`."""

from ....reading.foundry import System
from .actor import read, recognises
from .paths import PATHS

FOUNDRYVTT_SWSE = System(
    ids=("foundryvtt-swse",),
    types=("character", "npc", "droid", "vehicle"),
    paths=PATHS,
    recognises=recognises,
    read=read,
)
