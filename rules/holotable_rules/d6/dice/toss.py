"""The dice on the table: the Wild Die, its explosions and its 1."""

import functools
from collections.abc import Callable

from ...dice.distributions import Distribution
from ...dice.rolls import Die, Roll
from ...dice.sources import Dice
from ...limits import MAX_EXPLOSIONS
from .codes import parse_rating
from .pool import Pool

SIDES = 6
Draw = Callable[[str, int, int], list[int]]
"""Takes a kind of die, its sides and a count, and returns that many faces."""


def first_toss(pool: Pool, draw: Draw) -> list[Die]:
    """The plain dice, then the Wild Die, which has yet to explode."""
    dice: list[Die] = [
        {"kind": "plain", "sides": SIDES, "face": face, "counted": True}
        for face in draw("plain", SIDES, pool.plain_dice)
    ]
    if pool.has_fixed_six:
        dice.insert(0, Die(kind="plain", sides=SIDES, face=SIDES, counted=True, fixed=True))
    if pool.dice:
        dice.append(one_die("wild", draw))
    return dice


def one_die(kind: str, draw: Draw) -> Die:
    return {"kind": kind, "sides": SIDES, "face": draw(kind, SIDES, 1)[0], "counted": True}


def explode(dice: list[Die], draw: Draw) -> None:
    """Toss the last die again for as long as it shows a 6."""
    for _ in range(MAX_EXPLOSIONS):
        if dice[-1]["face"] != SIDES:
            return
        dice[-1]["exploded"] = True
        dice.append(one_die(dice[-1]["kind"], draw))


def remove_highest(dice: list[Die]) -> None:
    """Take out a Wild 1, and the highest of the other dice."""
    *others, wild = dice
    wild["counted"] = False
    if others:
        max(others, key=lambda die: die["face"])["counted"] = False


def face_sum(dice: list[Die]) -> int:
    return sum([die["face"] for die in dice if die["counted"]])


def roll_code(code: str, dice: Dice, *, capped: bool = False, remove_on_one: bool = False) -> Roll:
    """Roll a die code such as "5D+2" with no table: the Wild Die, and the 5D cap if `capped`."""

    def draw(kind: str, sides: int, count: int) -> list[int]:
        return [dice.toss(sides) for _ in range(count)]

    parsed = parse_rating(code)
    pool = Pool(code, None, parsed.dice, parsed.pips)
    pool.close(capped=capped)
    tossed = first_toss(pool, draw)
    wild = tossed[-1]["face"] if tossed else 0
    if wild == SIDES:
        explode(tossed, draw)
    elif wild == 1 and remove_on_one:
        remove_highest(tossed)
    return {
        "pool": str(pool.code if capped else parsed),
        "dice": tossed,
        "total": pool.total(face_sum(tossed)),
        "manual": False,
        "complication": wild == 1 and not remove_on_one,
    }


@functools.cache
def point_dice(count: int) -> Distribution:
    """The sum of dice that explode, as those of Character Points and the Wild Die do."""
    if count != 1:
        return point_dice(1).repeated(count)
    die = Distribution.dice(1, SIDES)
    for _ in range(MAX_EXPLOSIONS):
        low, six = Distribution.dice(1, SIDES - 1), die + SIDES
        die = Distribution.mix([(1 - 1 / SIDES, low), (1 / SIDES, six)])
    return die


@functools.lru_cache(maxsize=1024)
def points_reach(count: int, total: int) -> float:
    return point_dice(count).at_least(total)
