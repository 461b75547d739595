"""West End Games' Star Wars, Revised & Expanded, with three packs of house rules."""

from .dice.codes import Code, parse_code
from .dice.toss import roll_code
from .game import D6

GAME = D6()

__all__ = ["GAME", "Code", "parse_code", "roll_code"]
