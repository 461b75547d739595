"""Dodges and parries: who may make one, and what it does to the number to beat."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ...dice.distributions import Distribution
from ...engine.choices import Choice, Question
from .. import economy, points
from ..checks import pools
from ..checks.ratings import Rating, rating
from ..dice.chances import chances, plain_chances
from ..dice.codes import Code
from ..dice.pool import Pool
from ..dice.throw import Throw, roll_table, throw
from ..features.bonuses import add_defenders
from ..registry import D6Play, Someone
from ..stats import helpless, is_hero
from ..status import Reaction
from ..vehicles.scale import scale_dice
from ..vehicles.systems import fault, maneuverability
from ..vehicles.units import Unit, is_crewed, piloting, unit_of
from . import lightsabers
from .weapons import in_hand

Against = Literal["ranged", "melee"]
_LABELS = {
    "none": "No reaction",
    "dodge": "Dodge",
    "full_dodge": "Full dodge",
    "parry": "Parry",
    "full_parry": "Full parry",
}
_ON_FOOT = ("dodge", "lightsaber")
REACTION = Choice("reaction", "How to meet a shot or a blast.", tuple(_LABELS), by="other")
PARRY = Choice("parry", "How to meet a close attack.", ("none", "parry", "full_parry"), by="other")


@dataclass(frozen=True, slots=True)
class Threat:
    against: Against
    scale: int = 0
    is_bolt: bool = False
    """A lightsaber can parry it."""
    skill: str | None = None
    """What the GM lets an automatic defense roll in place of dodge."""


@dataclass(slots=True)
class Defense:
    """A defense against one attack: a pool to roll, or a reaction that already stands."""

    defender: Someone
    against: Against
    skill: str
    mode: Literal["automatic", "reaction", "full"]
    pool: Pool | None = None
    standing: int = 0
    scale_dice: int = 0
    """Rolled for each attack, since a reaction stands against attackers of any size."""
    bonus: int = 0
    roll: Throw | None = None

    @property
    def total(self) -> int:
        return (self.roll.total if self.roll else self.standing) + self.bonus

    def make(self, play: D6Play, suffix: str = "") -> None:
        if self.pool:
            self.roll = self.roll or throw(play, "defense" + suffix, self.pool)
            self.remember(self.roll.total)
        else:
            play.step("reaction", f"{self.defender.name}'s {self.skill} stands at {self.standing}")
        if self.scale_dice:
            why = "Smaller than the attacker"
            self.bonus += roll_table(play, "scale" + suffix, self.scale_dice, why, self.defender)

    def improve(self, short_by: int) -> None:
        """Offer Character Points to a defense that has just been rolled and beaten."""
        if self.roll and self.roll.improve(points.DEFENSE_POINTS, self.roll.total + short_by):
            self.remember(self.roll.total)

    def chances(self, play: D6Play) -> Distribution:
        own = chances(play, "defense", self.pool) if self.pool else self.standing
        return plain_chances(self.scale_dice) + own + self.bonus

    def remember(self, total: int) -> None:
        """Let a paid reaction stand for the round."""
        if self.mode != "automatic":
            made = Reaction(total=total, skill=self.skill, full=self.mode == "full")
            self.defender.update(reactions={**self.defender.status.reactions, self.against: made})


def to_beat(defense: Defense | None, total: int, difficulty: int, added: int) -> int:
    """The number to beat, from a defense's total, the plain difficulty and what is added to it."""
    if defense is None:
        return max(difficulty + added, 0)
    if defense.mode == "automatic":
        return max(difficulty + added, total, 0)
    return max(added + (difficulty + max(total, 0) if defense.mode == "full" else total), 0)


def short_by(defense: Defense, attack: int, difficulty: int, added: int) -> int:
    """How much higher a beaten defense would have to be."""
    base = {"automatic": 0, "reaction": added, "full": difficulty + added}[defense.mode]
    return attack + 1 - base - defense.total


def can_defend(play: D6Play, unit: Unit) -> bool:
    if unit.craft and (not is_crewed(unit) or fault(unit.craft, "adrift")):
        return False
    return not helpless(play, unit.operator)


def defenses(play: D6Play, targets: Sequence[Someone], threat: Threat) -> list[Defense | None]:
    """Each target's defense. Those who have a choice are all asked at once."""
    units = [unit_of(play, target) for target in targets]
    standing = [_standing(unit, threat) if can_defend(play, unit) else None for unit in units]
    answers: dict[int, str] = {}
    asked: dict[int, Question[str]] = {}
    for index, unit in enumerate(units):
        if standing[index] or not (question := _question(play, unit, threat)):
            continue
        # Where heroes defend for free, a fight is not held up for every extra's dodge.
        waits = not unit.operator.status.auto_react
        if threat.against == "ranged" and play.rules.automatic_defense and waits:
            answers[index] = play.assume(question)
        else:
            asked[index] = question
    answers.update(zip(asked, play.choose_all(list(asked.values())), strict=True))
    return [
        _sized(
            play, unit, threat, standing[index] or _chosen(play, unit, threat, answers.get(index))
        )
        for index, unit in enumerate(units)
    ]


def react(play: D6Play, unit: Unit, against: Against, *, parry: bool, full: bool) -> Defense:
    """Pay for a reaction, and build its pool."""
    who = unit.operator
    if full:
        economy.take_whole_round(play, who, "a full parry" if parry else "a full dodge")
    else:
        economy.take_action(play, who, reaction=True)
    skill = defense_rating(play, unit, against, parry=parry)
    pool = _with_aids(play, pools.acting_pool(play, who, skill, "defense"), unit, skill)
    add_defenders(pool)
    pools.end_action(who)
    return Defense(who, against, skill.name, "full" if full else "reaction", pool)


def defense_rating(play: D6Play, unit: Unit, against: Against, *, parry: bool) -> Rating:
    who = unit.operator
    if unit.craft:
        return piloting(play, unit, unit.craft)
    if against == "ranged":
        return rating(play, who, "lightsaber" if parry else "dodge")
    armed = [one for one in in_hand(play, who) if one.is_melee and one.parent_skill != "brawling"]
    skills = ["lightsaber" if one.is_lightsaber else "melee parry" for one in armed]
    ratings = (rating(play, who, skill) for skill in skills or ["brawling parry"])
    return max(ratings, key=lambda one: one.code.in_pips)


def _is_automatic(play: D6Play, unit: Unit, threat: Threat) -> bool:
    return threat.against == "ranged" and play.rules.automatic_defense and is_hero(unit.operator)


def _standing(unit: Unit, threat: Threat) -> Defense | None:
    made = unit.operator.status.reactions.get(threat.against)
    if not made or (unit.craft and (threat.against == "melee" or made.skill in _ON_FOOT)):
        return None
    if made.skill == "lightsaber" and threat.against == "ranged" and not threat.is_bolt:
        return None
    mode: Literal["full", "reaction"] = "full" if made.full else "reaction"
    return Defense(unit.operator, threat.against, made.skill, mode, standing=made.total)


def _question(play: D6Play, unit: Unit, threat: Threat) -> Question[str] | None:
    who = unit.operator
    if not can_defend(play, unit) or (unit.craft and threat.against == "melee"):
        return None
    automatic, able = _is_automatic(play, unit, threat), economy.can_react(play, who)
    if not (automatic or able):
        return None
    ways = ["dodge" if threat.against == "ranged" else "parry"]
    if threat.is_bolt and not unit.craft and lightsabers.can_parry_bolts(play, who):
        ways.append("parry")
    default = "none"
    if automatic:
        default = ways[0]
        if len(ways) > 1 and not threat.skill:
            default = max(ways, key=lambda way: _worth(_automatic(play, unit, threat, way).pool))
    full = [f"full_{way}" for way in ways if able and not economy.has_acted(who)]
    best = None
    if not automatic:
        # A reaction of no dice would replace the difficulty with nothing.
        lost = economy.action_penalty(play, who, more=1)[0]
        pooled = {way: _reaction_pool(play, unit, threat, way) for way in ways}
        ways = [way for way in ways if pooled[way].dice > lost]
        best = max(ways, key=lambda way: _worth(pooled[way]), default=None)
    choice = REACTION if threat.against == "ranged" else PARRY
    text = f"Does {unit.name} react? It costs an action; a full reaction, the whole round."
    options = {way: _LABELS[way] for way in ("none", *ways, *full)}
    return Question(choice, who, text, options, default, best)


def _reaction_pool(play: D6Play, unit: Unit, threat: Threat, way: str) -> Pool:
    skill = defense_rating(play, unit, threat.against, parry=way == "parry")
    return _with_aids(play, pools.bare_pool(play, unit.operator, skill, "defense"), unit, skill)


def _worth(pool: Pool | None) -> int:
    return pool.code.in_pips if pool else 0


def _chosen(play: D6Play, unit: Unit, threat: Threat, answer: str | None) -> Defense | None:
    if answer in (None, "none"):
        return None
    if answer in ("dodge", "parry") and _is_automatic(play, unit, threat):
        defense = _automatic(play, unit, threat, answer)
        add_defenders(defense.pool)
        return defense
    parry, full = answer in ("parry", "full_parry"), answer in ("full_dodge", "full_parry")
    return react(play, unit, threat.against, parry=parry, full=full)


def _automatic(play: D6Play, unit: Unit, threat: Threat, way: str) -> Defense:
    who = unit.operator
    if threat.skill and not unit.craft:
        skill = rating(play, who, threat.skill)
    else:
        skill = defense_rating(play, unit, "ranged", parry=way == "parry")
    pool = _with_aids(play, pools.skill_pool(play, who, skill, "defense"), unit, skill)
    pool.explain("automatic_defense", f"{who.name} defends without using an action")
    return Defense(who, "ranged", skill.name, "automatic", pool)


def _with_aids(play: D6Play, pool: Pool, unit: Unit, skill: Rating) -> Pool:
    if unit.craft:
        pool.add("maneuverability", "Maneuverability", maneuverability(unit.craft))
    elif skill.name == "lightsaber":
        lightsabers.add_sense(play, pool, unit.operator, parrying=True)
    return pool


def _sized(play: D6Play, unit: Unit, threat: Threat, defense: Defense | None) -> Defense | None:
    if defense and (smaller_by := threat.scale - scale_dice(play, unit.body)) > 0:
        if defense.pool and defense.mode == "automatic":
            defense.pool.add("scale", "Smaller than the attacker", Code(smaller_by))
        else:
            defense.scale_dice = smaller_by
    return defense
