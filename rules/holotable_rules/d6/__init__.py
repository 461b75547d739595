"""West End Games' Star Wars, Revised & Expanded, with three packs of house rules."""

from . import combat, downtime, force, movement, statblock
from .codes import Code, parse_code
from .dice.toss import roll_code
from .game import D6

GAME = D6()

__all__ = [
    "GAME",
    "Code",
    "combat",
    "downtime",
    "force",
    "movement",
    "parse_code",
    "roll_code",
    "statblock",
]
