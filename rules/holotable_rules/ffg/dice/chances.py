"""The exact chances of a pool."""

from dataclasses import dataclass
from itertools import product
from math import comb

from ...dice.arrays import Chances, Mask, Numbers, np
from ...dice.distributions import Distribution, Odds
from .pool import Pool, added_symbols, dice_in
from .symbols import FACES, Score

_SCORES = {kind: [Score.of(face) for face in faces] for kind, faces in FACES.items()}
_SPAN = 2
"""No die moves successes or Advantage by more than this."""
_LOWEST = {"ability": 0, "boost": 0, "challenge": -_SPAN, "difficulty": -_SPAN, "setback": -_SPAN}
_TOO_SMALL_TO_LIST = 1e-15


@dataclass(frozen=True)
class Joint:
    """Chances by net successes, net Advantage and Triumphs, each counted up from `first`."""

    first: tuple[int, int, int]
    chances: Chances

    def axes(self) -> tuple[Numbers, ...]:
        """Successes, Advantage and Triumphs, shaped so that a test of them selects cells."""
        spans = zip(self.first, self.chances.shape, strict=True)
        return np.ix_(*(np.arange(first, first + length) for first, length in spans))

    def chance(self, where: Mask) -> float:
        return float((self.chances * where).sum())

    def successes(self, where: Mask | bool = True) -> Distribution:
        return Distribution(self.first[0], (self.chances * where).sum(axis=(1, 2)))

    def rerolled(self, fails: float) -> "Joint":
        """With each failure rolled once more. `fails` is the chance of one."""
        return Joint(self.first, self.chances * ((self.axes()[0] > 0) + fails))

    def with_points(self, points: Distribution) -> "Joint":
        """With Force points as the successes that a failure lacks, and else as Advantage."""
        rows, columns, layers = self.chances.shape
        after = np.zeros((rows + points.last, columns + points.last, layers))
        for (count, chance), row in product(points.items(), range(rows)):
            short = max(1 - self.first[0] - row, 0)
            used = short if short <= count else 0
            after[row + used, count - used : count - used + columns] += chance * self.chances[row]
        return Joint(self.first, after)

    def rows(self) -> list[dict[str, float]]:
        cells = np.argwhere(self.chances > _TOO_SMALL_TO_LIST)
        listed = zip(
            (cells + self.first).tolist(), self.chances[tuple(cells.T)].tolist(), strict=True
        )
        return [
            {
                "successes": successes,
                "advantages": advantages,
                "triumphs": triumphs,
                "chance": chance,
            }
            for (successes, advantages, triumphs), chance in listed
        ]


def _die(kind: str, lowest: int, width: int, *, without_despair: bool = False) -> Chances:
    """One die's faces, Triumph aside, on a grid of successes by Advantage laid out in one row."""
    chances = np.zeros(_SPAN * width + _SPAN + 1)
    for face in _SCORES[kind]:
        if not face.triumphs and not (without_despair and face.despairs):
            chances[(face.successes - lowest) * width + face.advantages - lowest] += 1
    return chances / len(_SCORES[kind])


def joint_chances(pool: Pool, *, without_despair: bool = False) -> Joint:
    """The joint distribution of a pool. `without_despair` leaves out every roll that shows one.

    The grid is wide enough that Advantage never carries into the next row, so adding a die is a
    plain convolution. Each number of Triumphs is a binomial share of the proficiency dice.
    """
    added, proficiency = Score.of(added_symbols(pool)), pool["proficiency"]
    width = _SPAN * (proficiency + sum(pool[kind] for kind in _LOWEST)) + 1
    flat = np.full(1, 0.0 if without_despair and added.despairs else 1.0)
    for kind, lowest in _LOWEST.items():
        die = _die(kind, lowest, width, without_despair=without_despair)
        for _ in range(pool[kind]):
            flat = np.convolve(flat, die)
    layers = np.zeros((proficiency + 1, width * width))
    die = _die("proficiency", 0, width)
    for triumphs in range(proficiency, -1, -1):
        share = comb(proficiency, triumphs) / len(FACES["proficiency"]) ** triumphs
        layers[triumphs, triumphs * width : triumphs * width + len(flat)] = share * flat
        if triumphs:
            flat = np.convolve(flat, die)
    lowest = sum(low * pool[kind] for kind, low in _LOWEST.items())
    first = (lowest + added.successes, lowest + added.advantages, added.triumphs)
    return Joint(first, np.moveaxis(layers.reshape(-1, width, width), 0, -1))


def pips(pool: Pool, *sides: str) -> Distribution:
    counts = np.bincount([sum(map(face.count, sides)) for face in FACES["force"]])
    added = sum(pool[side] for side in sides)
    return Distribution(0, counts / counts.sum()).repeated(pool["force"]) + added


def pool_odds(pool: Pool, joint: Joint, without_despair: Joint) -> Odds:
    successes, advantages, triumphs = joint.axes()
    chances = {
        "success": joint.chance(successes > 0),
        "advantage": joint.chance(advantages > 0),
        "threat": joint.chance(advantages < 0),
        "triumph": joint.chance(triumphs > 0),
        "despair": float(joint.chances.sum() - without_despair.chances.sum()),
        "success_with_advantage": joint.chance((successes > 0) & (advantages > 0)),
        "success_with_triumph": joint.chance((successes > 0) & (triumphs > 0)),
    }
    totals = {"check": joint.successes().plot()}
    if pool["force"]:
        totals |= {side: pips(pool, side).plot() for side in ("light", "dark")}
    return Odds(
        chances=chances, totals=totals, difficulty=1, dice=dice_in(pool), joint=joint.rows()
    )
