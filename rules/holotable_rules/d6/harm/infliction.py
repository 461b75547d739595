"""Rolling damage against resistance and applying the effect, or giving the chance of each."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ...dice.distributions import Distribution
from ...engine.choices import Choice, Question
from ...features import gathering, paying
from ...features.situation import Held
from ...model import Model
from .. import points
from ..checks.pools import acting_pool
from ..checks.ratings import rating, trained
from ..dice.chances import chances, note_later_points
from ..dice.codes import Code
from ..dice.difficulty import MODERATE, at_level
from ..dice.pool import pool_of
from ..dice.throw import WILD_ONE, Throw, throw
from ..economy import can_react, take_action, this_round, update_round
from ..registry import D6Play, Scene, Someone, Vehicle
from ..stats import CREWS, helpless, is_vehicle, words
from .resistance import Hit, Resistance, immunity, resistance_to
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
HARM_ROLLS = tuple(dict.fromkeys(("damage", "resist", "absorb", *WOUND_ROLLS, *WRECK_ROLLS)))
HARM_CHOICES: tuple[Choice[Any], ...] = (points.RESIST_POINTS, points.HULL_POINTS, WILD_ONE)
_CREW_DAMAGE = {"light": 1, "heavy": 3, "severe": 6, "destroyed": 12}
_IN_WORDS = {
    "none": "no effect",
    "held": "held in the beam",
    "dazed_resisted": "resisted, but dazed",
    **{level: f"{level} damage" for level in ("light", "heavy", "severe")},
}


class Injury(Model):
    damage: int | None = None
    resistance: int | None = None
    effect: str | None = None
    """The row of the damage table, before it stacks with earlier wounds."""


class Harm(NamedTuple):
    """Damage that has been dealt."""

    figures: Mapping[str, Any]
    """The fields of an `Injury`."""
    in_words: str


def effect_in_words(effect: str) -> str:
    return _IN_WORDS.get(effect) or words(effect)


def inflict(
    play: D6Play, hit: Hit, target: Someone, suffix: str = "", holding_back: Someone | None = None
) -> Harm:
    """Roll and apply damage. `holding_back` is a dealer who may choose to do less."""
    if immune := immunity(play, hit, target):
        play.step(*immune)
        return Harm({"effect": "none"}, effect_in_words("none"))
    resistance = resistance_to(play, hit, target)
    damage = throw(play, "damage" + suffix, hit.pool).total
    if _absorbs(play, hit, target, damage, suffix):
        return Harm({"damage": damage, "effect": "none"}, "absorbed")
    resisting = throw(play, "resist" + suffix, resistance.pool)
    if holding_back:
        damage = _held_back(play, resistance, holding_back, damage, resisting.total)
    milder = resistance.milder_from(damage, resisting.total)
    if is_vehicle(target):
        reinforce_hull(play, target, resisting, damage + 1, milder)
    elif target.status.character_points:
        resisting.improve(points.RESIST_POINTS, damage + 1, helps_from=milder)
    effect = resistance.effect(damage - resisting.total)
    said = effect_in_words(effect)
    play.step("effect", f"Damage {damage} against {resisting.total}: {said}")
    before = play.game.health(target)
    suffer(play, target, effect, suffix, stun=hit.stun)
    if (after := play.game.health(target)) != before:
        said = after if after.startswith(said) else f"{said}, now {after}"
    elif before in ("mortally wounded", "dead", "destroyed") and effect != "none":
        said = f"{said}, but already {before}" if said != before else f"already {before}"
    return Harm({"damage": damage, "resistance": resisting.total, "effect": effect}, said)


def _absorbing(play: D6Play, hit: Hit, who: Someone) -> Held | None:
    held = gathering.knows(play, who, "absorb_energy")
    is_bolt = hit.damage_type == "energy" and hit.is_attack and not hit.lightsaber
    return (
        held
        if held
        and is_bolt
        and play.rules.apply_features
        and can_react(play, who)
        and trained(who, "control")
        else None
    )


def _absorbs(play: D6Play, hit: Hit, who: Someone, damage: int, suffix: str) -> bool:
    """Absorb/Dissipate Energy, as a reaction."""
    if not (held := _absorbing(play, hit, who)):
        return False
    needed, scene = at_level(MODERATE) + damage, Scene(play, who)
    if not paying.asked(
        scene, held, f"{who.name} is hit for {damage}, and control would need {needed}."
    ):
        return False
    paying.pay(scene, held)
    take_action(play, who, reaction=True)
    roll = throw(
        play, "absorb" + suffix, acting_pool(play, who, rating(play, who, "control"), "force")
    )
    roll.improve(points.RESIST_POINTS, needed)
    play.step(held.id, f"{held.name}: {roll.total} against {needed}")
    return roll.total >= needed


def suffer(
    play: D6Play, target: Someone, effect: str, suffix: str = "", *, stun: bool = False
) -> None:
    """Apply an effect. Those aboard a damaged vehicle are thrown about."""
    if effect == "held":
        target.add_condition(effect)
    elif not is_vehicle(target):
        Victim(play, target, suffix).suffer(effect, stun=stun)
    elif level := wreck(play, target, effect, suffix):
        hurt_crew(play, target, Code(_CREW_DAMAGE[level]), f"aboard {target.name}")


def hurt_crew(play: D6Play, craft: Vehicle, code: Code, cause: str) -> None:
    for who in CREWS.aboard(play, craft):
        if who.status.wounds != "dead":
            pool = pool_of(f"damage to {who.name}, {cause}", code, rule="passengers")
            inflict(play, Hit(pool, "physical", is_attack=False), who, f".{who.id}")


def reinforce_hull(
    play: D6Play, craft: Vehicle, roll: Throw, needed: int, helps_from: int | None = None
) -> None:
    """Offer the hull roll to each of the crew in turn, until one spends points on it."""
    if not play.rules.hull_points:
        return
    for who in CREWS.aboard(play, craft):
        now = this_round(craft)
        if now.hull_spender in (None, who.id) and not helpless(play, who):
            room = points.HIGH_LIMIT - max(now.hull_points, roll.bought)
            if spent := roll.improve(points.HULL_POINTS, needed, who, room, helps_from):
                update_round(craft, hull_spender=who.id, hull_points=now.hull_points + spent)
                return


def _worst_allowed(play: D6Play, resistance: Resistance, dealer: Someone, margin: int) -> int:
    """Ask how hard to hit, and return the highest margin that the answer allows."""
    open_rows = [name for low, name in resistance.rows if low <= margin]
    options = {name: words(name).capitalize() for name in reversed(("none", *open_rows))}
    text = (
        f"{dealer.name}'s blow leaves {resistance.target.name} {words(open_rows[-1])}. Hold back?"
    )
    worst = play.choose(Question(WORST_EFFECT, dealer, text, options, open_rows[-1]))
    worse = list(reversed(options)).index(worst)
    return resistance.rows[worse][0] - 1 if worse < len(open_rows) else margin


def _held_back(
    play: D6Play, resistance: Resistance, dealer: Someone, damage: int, resisting: int
) -> int:
    if damage < resisting:
        return damage
    lowered = resisting + _worst_allowed(play, resistance, dealer, damage - resisting)
    if lowered < damage:
        play.step("melee", f"{dealer.name} holds back: {lowered} damage in place of {damage}")
    return lowered


def effect_chances(
    play: D6Play,
    hit: Hit,
    target: Someone,
    bonus: Mapping[int, float],
    holding_back: Someone | None = None,
) -> dict[str, float]:
    """The chance of each effect. `bonus` gives the chance of hitting with each damage bonus."""
    if immunity(play, hit, target):
        return {"none": sum(bonus.values())}
    resistance = resistance_to(play, hit, target)
    if held := _absorbing(play, hit, target):
        gathering.leave_out(play, held)
    effects = dict.fromkeys((resistance.resisted, *(name for _, name in resistance.rows)), 0.0)
    margins = chances(play, "damage", hit.pool) - chances(play, "resist", resistance.pool)
    if is_vehicle(target) and play.rules.hull_points:
        for who in CREWS.aboard(play, target):
            note_later_points(play, points.HULL_POINTS, who)
    if bonus:
        margins += Distribution.of(bonus)
        if holding_back:
            most = _worst_allowed(
                play, resistance, holding_back, max(margins.last, resistance.rows[-1][0])
            )
            margins = margins.map(lambda margin: min(margin, most))
        effects |= margins.tally(resistance.effect)
    return effects
