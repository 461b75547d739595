"""Actors of the Foundry system `foundryvtt-swse`."""

from ....reading.foundry import System
from .actor import read, recognises
from .paths import PATHS

_ITEM_TYPES = (
    "armor attribute background class combat-action condition equipment extra-skill-use feat "
    "force-power force-regimen force-secret force-technique language maneuver poison skill "
    "specialCondition species talent talenttree vehicleWeapon vehicleWeaponRange weapon "
    "weaponUpgrade"
)

FOUNDRYVTT_SWSE = System(
    ids=("foundryvtt-swse",),
    types=("character", "npc", "droid", "vehicle"),
    paths=PATHS,
    recognises=recognises,
    read=read,
    item_types=_ITEM_TYPES.split(),
)
