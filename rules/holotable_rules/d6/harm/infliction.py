"""Rolling damage against resistance and applying the effect, or giving the chance of each."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...dice.distributions import Distribution
from ...engine.choices import Choice, Question
from ...model import Model
from .. import points
from ..dice.chances import chances, note_later_points
from ..dice.codes import Code
from ..dice.pool import pool_of
from ..dice.throw import WILD_ONE, Throw, throw
from ..economy import note, this_round
from ..registry import D6Play, Someone, Vehicle
from ..stats import CREWS, helpless, is_vehicle, words
from .resistance import Harm, Impact, immunity, impact
from .wounds import WOUND_ROLLS, Victim
from .wrecks import WRECK_ROLLS, wreck

WORST_EFFECT = Choice(
    "worst_effect",
    "The worst that the winner of an opposed melee lets the blow do.",
    (
        *("none", "dazed", "stunned", "staggered", "unconscious"),
        *("wounded", "incapacitated", "mortally_wounded", "dead"),
    ),
    by="either",
)
HARM_ROLLS = tuple(dict.fromkeys(("damage", "resist", *WOUND_ROLLS, *WRECK_ROLLS)))
HARM_CHOICES: tuple[Choice[Any], ...] = (points.RESIST_POINTS, points.HULL_POINTS, WILD_ONE)
_CREW_DAMAGE = {"light": 1, "heavy": 3, "severe": 6, "destroyed": 12}
_IN_WORDS = {
    "none": "no effect",
    "dazed_resisted": "resisted, but dazed",
    **{level: f"{level} damage" for level in ("light", "heavy", "severe")},
}


class Injury(Model):
    damage: int | None = None
    resistance: int | None = None
    effect: str | None = None
    """The row of the damage table, before it stacks with earlier wounds."""


@dataclass(frozen=True, slots=True)
class Blow:
    """Damage that has been dealt."""

    figures: Mapping[str, Any]
    """The fields of an `Injury`."""
    in_words: str


def effect_in_words(effect: str) -> str:
    return _IN_WORDS.get(effect) or words(effect)


def inflict(
    play: D6Play, harm: Harm, target: Someone, suffix: str = "", holding_back: Someone | None = None
) -> Blow:
    """Roll and apply damage. `holding_back` is a dealer who may choose to do less."""
    if immune := immunity(play, harm, target):
        play.step(*immune)
        return Blow({"effect": "none"}, effect_in_words("none"))
    hit = impact(play, harm, target)
    damage = throw(play, "damage" + suffix, harm.pool).total
    resistance = throw(play, "resist" + suffix, hit.resistance)
    if holding_back:
        damage = _held_back(play, hit, holding_back, damage, resistance.total)
    if is_vehicle(target):
        reinforce_hull(play, target, resistance, damage + 1)
    elif target.status.character_points and not helpless(play, target):
        resistance.improve(points.RESIST_POINTS, damage + 1)
    effect = hit.effect(damage - resistance.total)
    said = effect_in_words(effect)
    play.step("effect", f"Damage {damage} against {resistance.total}: {said}")
    before = play.game.health(target)
    suffer(play, target, effect, suffix, stun=harm.stun)
    if (after := play.game.health(target)) != before:
        said = after if after.startswith(said) else f"{said}, now {after}"
    elif before in ("mortally wounded", "dead", "destroyed") and effect != "none":
        said = f"{said}, but already {before}" if said != before else f"already {before}"
    return Blow({"damage": damage, "resistance": resistance.total, "effect": effect}, said)


def suffer(
    play: D6Play, target: Someone, effect: str, suffix: str = "", *, stun: bool = False
) -> None:
    """Apply an effect. Those aboard a damaged vehicle are thrown about."""
    if not is_vehicle(target):
        Victim(play, target, suffix).suffer(effect, stun=stun)
    elif level := wreck(play, target, effect, suffix):
        hurt_crew(play, target, Code(_CREW_DAMAGE[level]), f"aboard {target.name}")


def hurt_crew(play: D6Play, craft: Vehicle, code: Code, cause: str) -> None:
    for who in CREWS.aboard(play, craft):
        if who.status.wounds != "dead":
            pool = pool_of(f"damage to {who.name}, {cause}", code, rule="passengers")
            inflict(play, Harm(pool, "physical", is_attack=False), who, f".{who.id}")


def reinforce_hull(play: D6Play, craft: Vehicle, roll: Throw, needed: int) -> None:
    """Offer the hull roll to each of the crew in turn, until one spends points on it."""
    if not play.rules.hull_points:
        return
    for who in CREWS.aboard(play, craft):
        now = this_round(craft)
        if now.hull_spender in (None, who.id) and not helpless(play, who):
            room = points.HIGH_LIMIT - max(now.hull_points, roll.bought)
            if spent := roll.improve(points.HULL_POINTS, needed, who, room):
                note(craft, hull_spender=who.id, hull_points=now.hull_points + spent)
                return


def _worst_allowed(play: D6Play, hit: Impact, dealer: Someone, margin: int) -> int:
    """Ask how hard to hit, and return the highest margin that the answer allows."""
    open_rows = [name for low, name in hit.rows if low <= margin]
    options = {name: words(name).capitalize() for name in reversed(("none", *open_rows))}
    text = f"{dealer.name}'s blow leaves {hit.target.name} {words(open_rows[-1])}. Hold back?"
    worst = play.choose(Question(WORST_EFFECT, dealer, text, options, open_rows[-1]))
    worse = list(reversed(options)).index(worst)
    return hit.rows[worse][0] - 1 if worse < len(open_rows) else margin


def _held_back(play: D6Play, hit: Impact, dealer: Someone, damage: int, resistance: int) -> int:
    if damage < resistance:
        return damage
    lowered = resistance + _worst_allowed(play, hit, dealer, damage - resistance)
    if lowered < damage:
        play.step("melee", f"{dealer.name} holds back: {lowered} damage in place of {damage}")
    return lowered


def effect_chances(
    play: D6Play,
    harm: Harm,
    target: Someone,
    bonus: Mapping[int, float],
    holding_back: Someone | None = None,
) -> dict[str, float]:
    """The chance of each effect. `bonus` gives the chance of hitting with each damage bonus."""
    if immunity(play, harm, target):
        return {"none": sum(bonus.values())}
    hit = impact(play, harm, target)
    effects = dict.fromkeys((hit.resisted, *(name for _, name in hit.rows)), 0.0)
    margins = chances(play, "damage", harm.pool) - chances(play, "resist", hit.resistance)
    if is_vehicle(target) and play.rules.hull_points:
        for who in CREWS.aboard(play, target):
            note_later_points(play, points.HULL_POINTS, who)
    if bonus:
        margins += Distribution.of(bonus)
        if holding_back:
            most = _worst_allowed(play, hit, holding_back, max(margins.last, hit.rows[-1][0]))
            margins = margins.map(lambda margin: min(margin, most))
        effects |= margins.tally(hit.effect)
    return effects
