"""The scale of a character, a vehicle or a starship."""

import re

from ..gear import ScaleName
from ..registry import D6Play, Someone
from ..stats import is_vehicle

BIKE = re.compile(r"speeder[ -]?bike|swoop", re.IGNORECASE)
SCALE_DICE: dict[ScaleName, int] = {
    "character": 0,
    "speeder": 2,
    "walker": 4,
    "starfighter": 6,
    "capital": 12,
    "death_star": 24,
}


def is_bike(who: Someone) -> bool:
    if not is_vehicle(who):
        return False
    described = f"{who.original.name} / {who.sheet.type} / {who.sheet.skill}"
    is_named = who.sheet.scale == "speeder" and BIKE.search(described) is not None
    return is_named or "speeder_bike" in who.sheet.traits


def scale_of(play: D6Play, who: Someone) -> ScaleName:
    return "character" if play.rules.speeder_bikes and is_bike(who) else who.sheet.scale


def scale_dice(play: D6Play, who: Someone) -> int:
    return SCALE_DICE[scale_of(play, who)]


def is_starship(who: Someone) -> bool:
    return is_vehicle(who) and SCALE_DICE[who.sheet.scale] >= SCALE_DICE["starfighter"]
