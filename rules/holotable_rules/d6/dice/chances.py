"""The exact distribution of a pool's total."""

import functools
from collections import defaultdict
from collections.abc import Callable

from ...dice.arrays import np
from ...dice.distributions import Distribution
from ...engine.choices import Choice
from ...features import gathering
from .. import points
from ..registry import D6Play, Someone
from .pool import Pool
from .throw import describe, wild_one
from .toss import SIDES, point_dice

# Totals rarer than this cannot show in nine decimal places, and would slow every later stage.
_NEGLIGIBLE = 1e-17
_FACE = 1 / SIDES
_POINTS_BY_ROLL = {
    "defense": points.DEFENSE_POINTS,
    "oppose": points.DEFENSE_POINTS,
    "resist": points.RESIST_POINTS,
}


def chances(play: D6Play, name: str, pool: Pool) -> Distribution:
    """What `throw` would give, without points bought after the roll."""
    pool.close(capped=play.rules.five_dice_cap)
    describe(play, pool, None if pool.is_value else name)
    if pool.roller and pool.points < pool.point_limit:
        choice = _POINTS_BY_ROLL.get(name.partition(".")[0], points.POINTS)
        note_later_points(play, choice, pool.roller)
    if scene := pool.scene:
        gathering.note_left_out(scene, "rolled", "after_attack" if scene.weapon else "after_check")
    if pool.theirs and scene and scene.weapon:
        gathering.note_left_out(pool.theirs, "after_attacked")
    faces = _faces(pool.plain_dice, pool.has_fixed_six, pool.dice > 0, _removes(play, pool))
    faces = _trimmed(faces + point_dice(pool.points))
    return faces.map(pool.total)


def note_later_points(play: D6Play, choice: Choice[int], who: Someone) -> None:
    """Say so if an answer stands ready to spend points, since odds leave those out."""
    if points.available(play, who) and points.allowance(play, choice, who):
        text = f"These odds leave out the Character Points that {who.name} would add after a roll"
        if all(step["text"] != text for step in play.steps):
            play.step("character_points", text)


def plain_chances(dice: int) -> Distribution:
    return Distribution.dice(dice, SIDES)


def combined(
    first: Distribution, second: Distribution, stage: Callable[[int, int], int]
) -> Distribution:
    """Feed every pair of totals from two independent rolls to a stage of the rules."""
    totals: dict[int, float] = defaultdict(float)
    others = list(second.items())
    for one, chance in first.items():
        for other, other_chance in others:
            totals[stage(one, other)] += chance * other_chance
    return Distribution.of(totals)


def _removes(play: D6Play, pool: Pool) -> bool:
    return pool.dice > 0 and wild_one(play, pool) == "remove"


@functools.lru_cache(maxsize=256)
def _faces(plain: int, fixed_six: bool, wild: bool, removes: bool) -> Distribution:
    tossed = plain_chances(plain)
    others = tossed + SIDES * fixed_six
    if not wild:
        return others
    if not removes:
        return others + point_dice(1)
    above_one = Distribution(2, point_dice(1).chances[1:])
    without_highest = tossed if fixed_six or not plain else _without_highest(plain)
    return Distribution.mix([(1, others + above_one), (_FACE, without_highest)])


def _without_highest(dice: int) -> Distribution:
    # `top` is highest in the tosses with no face above it, less those with none reaching it.
    parts: list[tuple[float, Distribution]] = []
    for top in range(1, SIDES + 1):
        parts.append(((top / SIDES) ** dice, Distribution.dice(dice, top) - top))
        if top > 1:
            parts.append((-(((top - 1) / SIDES) ** dice), Distribution.dice(dice, top - 1) - top))
    return Distribution.mix(parts)


def _trimmed(totals: Distribution) -> Distribution:
    kept = np.flatnonzero(totals.chances > _NEGLIGIBLE)
    return Distribution(totals.first + int(kept[0]), totals.chances[kept[0] : kept[-1] + 1])
