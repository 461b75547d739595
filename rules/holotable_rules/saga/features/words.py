"""The words in which Saga's features are written."""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any

from ...features import words
from ...features.gathering import knows
from ...features.situation import NUMBER, Held, Terms
from ...features.vocabulary import (
    Consequence,
    Cost,
    Effect,
    Fact,
    Figure,
    Listed,
    OwnTable,
    Staging,
    Vocabulary,
    When,
    Word,
)
from ...names import counted, find
from ...state.weapons import by_name
from .. import economy, stats
from ..combat import weapons
from ..dice import formula
from ..dice.formula import Formula
from ..downtime.healing import bonus_held, regained, restore
from ..economy import Timed
from ..force import dark_side, points
from ..harm import damage
from ..harm.damage import Hit, Resistance
from ..registry import SagaPlay, Someone
from ..sheet import APPLIED_TALENTS
from ..skills import ABILITIES, SKILLS, is_trained
from ..vehicles.crews import CREWS
from .bonuses import TYPES, Scene, as_modifier

SagaEffect = Effect[SagaPlay, Someone]
_STATES: dict[str, Callable[[SagaPlay, Someone], object]] = {
    "a player character": lambda play, who: who.kind == "pc",
    "a vehicle": lambda play, who: who.kind == "vehicle",
    "a droid": lambda play, who: who.sheet.nature == "droid",
    "an object": lambda play, who: who.sheet.nature == "object",
    "at half hit points": lambda play, who: stats.is_at_half(who),
    "down the track": lambda play, who: who.status.condition_step,
    "aboard a vehicle": lambda play, who: CREWS.ride_of(play, who),
    "holding a lightsaber": lambda play, who: weapons.has_lightsaber(who),
    "able to fight with two weapons": lambda play, who: (
        weapons.has_two(who) or knows(play, who, "dual_weapons")
    ),
    "trained in acrobatics": lambda play, who: is_trained(who, "acrobatics"),
    "tainted": lambda play, who: 0 < who.status.dark_side_score < dark_side.limit(who),
}
_AFTER = (*words.AFTER_ROLLS, "rolled")
_OF_ATTACKS = (
    "attack",
    "damage",
    "threshold",
    "reduction",
    "targeted",
    "defense",
    "damage_taken",
    "force_point",
    *_AFTER,
)


def _weapon(scene: Scene, held: Held) -> Collection[str]:
    return weapons.kinds(scene.bearer or scene.who, scene.weapon) if scene.weapon else ()


def _score(ability: str) -> Fact:
    def read(scene: Scene, held: Held) -> int | None:
        score: int | None = getattr(scene.who.sheet.abilities, ability)
        return score or None

    return Fact(
        f"their {ability.title()} is {{}} or less", kind="number", read=read, compare="at_most"
    )


_FACTS = {
    **words.facts((*SKILLS, *ABILITIES), _STATES),
    "attack": Fact(
        "the attack is {}",
        ("melee", "ranged", "aimed", "area", "autofire", "burst", "charge", "opportunity", "stun"),
        known_at=_OF_ATTACKS,
    ),
    "weapon": Fact("the weapon is of the kind {}", weapons.KINDS, read=_weapon, takes_choice=True),
    "target": Fact(
        "the target is {}",
        ("flat_footed", "flanked", "concealed", "in_cover"),
        known_at=_OF_ATTACKS,
    ),
    "range": Fact("the range is {}", weapons.BANDS, known_at=_OF_ATTACKS),
    "within_squares": Fact(
        "the target is within {} squares", kind="number", compare="at_most", known_at=_OF_ATTACKS
    ),
    "defense": Fact("the defense is {}", ("reflex", "fortitude", "will"), known_at=("defense",)),
    "natural": Fact("the die shows {}", kind="number", known_at=(*_AFTER, "used")),
    "result": Fact(
        "the result is {}",
        ("success", "failure", "hit", "miss", "critical", "damaged", "staggered", "down"),
        known_at=(*words.AFTER_ROLLS, "used"),
    ),
    "boosted": Fact("a Force Point strengthens it", kind="flag", known_at=("used", "power_damage")),
    "strength_at_most": _score("strength"),
    "dexterity_at_most": _score("dexterity"),
}


def _deal(effect: SagaEffect) -> str:
    play, who = effect.play, effect.who
    added = as_modifier(
        "", "", {term: n * effect.times for term, n in _read_terms(effect.value).items()}
    )
    amount = damage.rolled_amount(play, str(Formula(added.dice, added.amount)), "damage")
    harm = damage.inflict(play, Resistance.of(who, Hit()), amount)
    return f"{who.name} takes {damage.in_words(who, harm)}"


def _heal(effect: SagaEffect) -> str | None:
    healed = 0 if effect.who.has("dead") else restore(effect.who, effect.number)
    gain = regained(effect.play, effect.who, healed)
    return f"{effect.who.name} regains {gain}" if healed else None


def _bonus_hit_points(effect: SagaEffect) -> str:
    effect.who.update(bonus_hit_points=max(effect.who.status.bonus_hit_points, effect.number))
    return f"{effect.who.name} has {bonus_held(effect.play, effect.who)}"


def _steps_up(effect: SagaEffect) -> str | None:
    who, before = effect.who, effect.who.status.condition_step
    after = min(max(before - effect.number, who.has("persistent")), before)
    if after == before or who.has("dead") or not stats.hit_points(who):
        return None
    who.update(condition_step=after)
    return f"{who.name} moves {counted(before - after, 'step')} up the track"


def _befall_weapon(effect: SagaEffect) -> str | None:
    scene, owner = effect.situation, effect.who
    weapon, bearer = scene.weapon, scene.bearer or scene.who
    if weapon and (owner is bearer or bearer in CREWS.rides(effect.play, owner)):
        owner = bearer
    else:
        held = (one for one in owner.sheet.weapons if one.type != "unarmed")
        weapon = next((one for one in held if weapons.is_usable(owner, one)), None)
    if not weapon or weapon.type == "unarmed" or weapon.name not in by_name(owner.sheet.weapons):
        return None
    if effect.value == "dropped" and weapons.is_mounted(owner, weapon):
        return None
    state: Any = effect.value
    weapons.STATES.update(owner, weapon, state=state)
    return f"{owner.name}'s {weapon.name} is {state}"


def _atone(effect: SagaEffect) -> str:
    effect.who.gain(dark_side_score=-effect.number)
    return f"{effect.who.name}'s Dark Side Score is {effect.who.status.dark_side_score}"


_CONSEQUENCES = {
    **words.CONSEQUENCES,
    "weapon_dice": Consequence("roll {} more of the weapon's dice", kind="number"),
    "extra_attacks": Consequence("make it a full attack with {} more", kind="number"),
    "free_attack": Consequence("spend no action on it", kind="flag"),
    "multiplier": Consequence("multiply a critical hit by {}", kind="number"),
    "ignore": Consequence(
        "ignore {}",
        ("firing_into_melee", "concealment", "range", "prone", "autofire", "morale", "insight"),
    ),
    "instead": Consequence("roll {} if that is better", tuple(SKILLS)),
    "deal": Consequence("deal {} damage", kind="dice", apply=_deal),
    "heal": Consequence("restore {} in hit points", kind="number", apply=_heal),
    "bonus_hit_points": Consequence(
        "give {} in bonus hit points", kind="number", apply=_bonus_hit_points
    ),
    "steps_down": Consequence(
        "move {} down the condition track",
        kind="number",
        apply=lambda effect: damage.move_down(effect.play, effect.who, effect.number),
    ),
    "steps_up": Consequence("move {} up the condition track", kind="number", apply=_steps_up),
    "weapon": Consequence(
        "leave the weapon {}",
        ("empty", "jammed", "overheated", "stuck", "dropped"),
        apply=_befall_weapon,
    ),
    "atone": Consequence("lower the Dark Side Score by {}", kind="number", apply=_atone),
}


def _action(cost: Timed) -> Cost:
    noun = economy.in_words(cost)
    return Cost(
        noun,
        f"{noun}s",
        lambda play, who, number: economy.pay(play, who, cost, number),
        lambda play, who, number: economy.lacks(play, who, cost, number),
    )


def _no_force_point(play: SagaPlay, who: Someone, number: int) -> str | None:
    is_able = points.has_force_point(who) and who.status.force_points >= number
    return None if is_able else f"{who.name} has no Force Point to spend this round."


def _spend_force_points(play: SagaPlay, who: Someone, number: int) -> None:
    points.spend_force_point(play, who)
    who.gain(force_points=1 - number)


_COSTS = {
    **{f"{cost}_action": _action(cost) for cost in economy.TIMED},
    "force_point": Cost("Force Point", "Force Points", _spend_force_points, _no_force_point),
    "destiny_point": Cost(
        "Destiny Point",
        "Destiny Points",
        lambda play, who, number: who.gain(destiny_points=-number),
        lambda play, who, n: (
            f"{who.name} has too few Destiny Points." * (who.status.destiny_points < n)
        ),
    ),
    "dark_side": Cost("point of Dark Side Score", "points of Dark Side Score", dark_side.taint),
}


def _modifier(ability: str) -> Figure:
    return Figure(
        f"their {ability.title()} modifier",
        lambda scene, _: scene.who.sheet.abilities.modifier(ability),
    )


_FIGURES = {
    **words.FIGURES,
    "level": Figure("their level", lambda scene, _: scene.who.sheet.level),
    "half_level": Figure("half their level", lambda scene, _: scene.who.sheet.level // 2),
    "other_level": Figure(
        "the other's level", lambda scene, _: scene.other.sheet.level if scene.other else 0
    ),
    "base_attack": Figure("their base attack bonus", lambda scene, _: stats.base_attack(scene.who)),
    "base_attack_to_5": Figure(
        "their base attack bonus or 5", lambda scene, _: min(stats.base_attack(scene.who), 5)
    ),
    "fives_over": Figure(
        "each 5 by which the check succeeds", lambda scene, _: scene.facts.get("margin", 0) // 5
    ),
    **{ability: _modifier(ability) for ability in ABILITIES},
}
_CHECKS = {
    "skill": Word("it takes a check of {}", (*SKILLS, *ABILITIES)),
    "dc": Word("its amount rises with each DC reached of {}", kind="number"),
    "against": Word("against the target's {}", ("reflex", "fortitude", "will")),
    "harder": Word("which counts {} higher", kind="number"),
    "higher_level": Word("which counts {} higher if it is of higher level", kind="number"),
    "size": Word("to which its size adds", kind="flag"),
    "telekinetic": Word("to which cover adds", kind="flag"),
    "half_on_miss": Word("with half damage if that fails", kind="flag"),
    "squares": Word("within {} squares", kind="number"),
    "power": Word("as a {} Force power", ("neutral", "light", "dark")),
    "maintained": Word("which can be maintained", kind="flag"),
    "damage_type": Word("dealing {} damage", kind="text"),
}
_MOMENTS = {
    "attack": When("on their attack roll", ("add", "ignore", "extra_attacks", "free_attack")),
    "damage": When("on their damage", ("add", "ignore", "weapon_dice", "multiplier")),
    "threshold": When("to their target's damage threshold", adds="number"),
    "reduction": When("to their target's damage reduction", adds="number"),
    "check": When("on their check", ("add", "ignore", "instead")),
    "rolled": When("when their roll falls short", ("reroll", "add"), "number", "after"),
    "force_point": When(
        "to the dice of which a Force Point keeps the best", adds="number", side="after"
    ),
    "targeted": When("on a roll against them", side="against"),
    "defense": When("to their defense", ("add", "ignore"), "number", "against"),
    "damage_taken": When(
        "to the damage that they take from an attack", adds="number", side="against", is_asked=False
    ),
    "aid": When("to the aid that they give", adds="number", is_asked=False),
    "second_wind": When("to their second winds a day", adds="number", is_asked=False),
    "power_damage": When("as the damage of its use", is_asked=False),
    **words.TRIGGERS,
}


def _read_terms(text: str) -> Terms:
    added = formula.read(text)
    if any(abs(term.factor) != 1 for term in added.terms):
        raise ValueError(text)
    terms = {NUMBER: added.bonus} if added.bonus else {}
    for term in added.terms:
        terms[f"d{term.sides}"] = terms.get(f"d{term.sides}", 0) + term.number * term.factor
    return terms


def _write_terms(terms: Terms) -> str:
    added = as_modifier("", "", terms)
    return str(Formula(added.dice, added.amount))


def _rolled_with(switch: str) -> OwnTable:
    why = f'It is not rolled until "{switch}" is turned on.'
    return OwnTable(why_idle=lambda rules: why * (not getattr(rules, switch)))


@lru_cache(maxsize=1_024)
def _applied(talents: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (find(name, APPLIED_TALENTS) for name in talents))))


_STAGING = Staging(
    attacks={
        "": {},
        "from close by, unseen": {"meters": 3, "unaware": True},
        "at medium range, in smoke": {"range": "medium", "concealment": "normal"},
        "in a charge": {"charge": True, "flanking": True},
        "as an attack of opportunity": {"opportunity": True},
    },
    checks={"at DC 15": {"dc": 15}},
    sheet={"weapons": [{"name": "blaster pistol", "attack": 6, "damage": "3d6+2"}]},
    taken_for="Pistols",
)
VOCABULARY = Vocabulary(
    package=__package__,
    listed=lambda who: Listed(who.sheet.features, _applied(who.sheet.talents)),
    moments=_MOMENTS,
    facts=_FACTS,
    consequences=_CONSEQUENCES,
    costs=_COSTS,
    figures=_FIGURES,
    checks=_CHECKS,
    mechanics=(
        *("block", "deflect", "vehicular_combat", "evasion", "shake_it_off", "strong_in_the_force"),
        *("charging_fire", "cleave", "redirect_shot", "dual_weapons", "pin", "trip", "crush"),
        *("rebuke", "negate_energy", "move_object", "force_thrust", "vital_transfer"),
        *("negotiator", "aid"),
    ),
    types=TYPES,
    tables={
        "fumbles": _rolled_with("critical_failures"),
        "devastating_injuries": _rolled_with("devastating_injuries"),
    },
    staging=_STAGING,
    read_terms=_read_terms,
    write_terms=_write_terms,
    like="+2, -5 or 1d6",
)
