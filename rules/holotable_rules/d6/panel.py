"""A combatant's weapons, skills and moves as ready requests."""

from collections.abc import Iterator
from typing import Any

from ..names import counted, find
from ..results import Action
from .checks.pools import TAKE_21_DICE
from .checks.ratings import rating
from .combat.weapons import Profile, arsenal
from .economy import ACTION_CAP
from .force.powers import FORCE_PUSH, OWN_METHODS, SUPER_LEAP
from .registry import Character, D6Play, Someone, Vehicle
from .skills import ATTRIBUTE_OF, ATTRIBUTES, skill_name
from .stats import CREWS, in_encounter, is_hero, is_vehicle, words
from .status import SPEEDS
from .vehicles.scale import is_starship
from .vehicles.speed_actions import meters_per_action, most_actions, speed_code
from .vehicles.units import unit_of

_SHOWN_SPEED_ACTIONS = 6
_GUNNER_METHODS = ("d6.attack", "d6.shields")
_CREW_METHODS = {
    "pilot": (*_GUNNER_METHODS, "d6.move", "d6.maneuver", "d6.ram", "d6.react"),
    "gunner": _GUNNER_METHODS,
    "passenger": (),
}


def actions(play: D6Play, who: Someone) -> list[Action]:
    own = _vehicle_actions(play, who) if is_vehicle(who) else _character_actions(play, who)
    common = (*_attacks(play, who), *_checks(play, who), *_moves(play, who))
    return [*common, *own, *_reactions(play, who), *_crew_actions(play, who)]


def _crew_actions(play: D6Play, who: Someone) -> Iterator[Action]:
    """What a pilot or a gunner can do with their vehicle, which a player seldom controls."""
    craft = None if is_vehicle(who) else CREWS.ride_of(play, who)
    if not craft or (craft.original.hidden and not play.caller.controls(craft.id)):
        return
    for action in actions(play, craft):
        if action.method in _CREW_METHODS[craft.status.crew[who.id]]:
            actor = "attacker" if "attacker" in action.params else "actor"
            yield action.but(
                label=f"{craft.name}: {action.label}",
                params={**action.params, actor: who.id, "vehicle": craft.id},
                volley=None,
                options=tuple(dict.fromkeys((*action.options, "character_points", "force_point"))),
            )


def _effort(who: Someone, *more: str) -> tuple[str, ...]:
    spending = () if is_vehicle(who) else ("character_points", "force_point")
    return ("actions", "modifier", *spending, *more)


def _attacks(play: D6Play, who: Someone) -> Iterator[Action]:
    for weapon in arsenal(play, who):
        yield from _weapon_actions(who, weapon)
    if not is_vehicle(who):
        params = {"attacker": who.id, "skill": "brawling"}
        yield _attack("Brawl", "STR", "d6.melee", params, options=_effort(who))


def _attack(label: str, detail: str, method: str, params: dict[str, str], **more: Any) -> Action:
    return Action(
        group="attack",
        label=label,
        detail=detail,
        method=method,
        params=params,
        target="target",
        **more,
    )


def _weapon_actions(who: Someone, weapon: Profile) -> Iterator[Action]:
    name, params = weapon.name, {"attacker": who.id, "weapon": weapon.name}
    detail = ", ".join(map(str, filter(None, (weapon.damage, weapon.range))))
    if weapon.blast and weapon.is_ranged:
        yield _attack(name, detail, "d6.grenade", params, distance="meters", options=_effort(who))
    elif weapon.is_melee and not is_vehicle(who):
        yield _attack(name, detail, "d6.melee", params, options=_effort(who))
    elif weapon.is_ranged:
        options = _effort(who, "cover", "arc" if is_vehicle(who) else "stun")
        if weapon.space_range:
            space = f"{weapon.damage}, {weapon.space_range} units"
            yield _attack(name, space, "d6.attack", params, distance="units", options=options)
        if weapon.range:
            label = f"{name} (atmosphere)" if weapon.space_range else name
            yield _attack(
                label,
                detail,
                "d6.attack",
                params,
                distance="meters",
                volley="d6.volley",
                options=options,
            )


def _checks(play: D6Play, who: Someone) -> Iterator[Action]:
    if is_vehicle(who):
        rolled: list[tuple[str, str | None]] = [(skill, None) for skill in who.sheet.crew_skills]
    else:
        listed = [name for name in ATTRIBUTES if getattr(who.sheet.attributes, name) is not None]
        untrained = ATTRIBUTE_OF.keys() & map(skill_name, who.sheet.untrained)
        rolled = [(skill, None) for skill in (*listed, *sorted({*who.sheet.skills, *untrained}))]
        known = {*ATTRIBUTE_OF, *who.sheet.skills}
        rolled += [(one.skill, one.name) for one in who.sheet.specializations if one.skill in known]
    free = ("free",) if play.encounter else ()
    for skill, special in rolled:
        found = rating(play, who, skill, special)
        take_21 = ("take_21",) if play.rules.take_21 and found.code.dice >= TAKE_21_DICE else ()
        yield Action(
            group="check",
            label=found.label[:1].upper() + found.label[1:],
            detail=str(found.code),
            method="d6.roll",
            params={
                "actor": who.id,
                "skill": skill,
                **({"specialization": special} if special else {}),
            },
            options=("difficulty", *_effort(who, *take_21), *free),
        )


def _moves(play: D6Play, who: Someone) -> Iterator[Action]:
    def move(label: str, detail: str, options: tuple[str, ...], **params: Any) -> Action:
        return Action(
            group="move",
            label=label,
            detail=detail,
            method="d6.move",
            params={"actor": who.id, **params},
            heading="heading",
            options=("difficulty", "obstacle", *options),
        )

    if play.rules.movement == "speeds":
        for speed in SPEEDS:
            yield move(f"Move: {words(speed)}", "", _effort(who), speed=speed)
        return
    code, estimated = speed_code(play, unit_of(play, who))
    most = min(most_actions(code), ACTION_CAP if play.rules.action_cap else _SHOWN_SPEED_ACTIONS)
    stride = meters_per_action(who)
    basis = f"speed code {code}" + (", an estimate" if estimated else "")
    for count in range(1, most + 1):
        options = _effort(who, *(("overspeed",) if count == most else ()))
        detail = f"{counted(count, 'speed action')}; {basis}"
        yield move(f"Move {count * stride:,} m", detail, options, speed_actions=count)
    if who.has("reserved_actions"):
        yield move("Spend reserved actions", "", _effort(who), reserved=True)
    yield move(f"Half move, {stride / 2:,g} m", "No action and no roll", (), speed_actions=0)


def _other(
    who: Someone, label: str, method: str, fixed: dict[str, Any] | None = None, **more: Any
) -> Action:
    params = {"actor": who.id, **(fixed or {})}
    return Action(group="other", label=label, method=method, params=params, **more)


def _reactions(play: D6Play, who: Someone) -> Iterator[Action]:
    if not in_encounter(play, who):
        return
    speed = ("speed_actions",) if play.rules.movement == "speed_actions" else ()
    yield _other(who, "Declare actions", "d6.declare", options=("actions", *speed, "force_point"))
    if not (play.rules.automatic_defense and is_hero(unit_of(play, who).operator)):
        yield _other(who, "Dodge", "d6.react", options=("character_points",))
    yield _other(who, "Full dodge", "d6.react", {"full": True}, options=("character_points",))
    if play.rules.melee == "standard" and not is_vehicle(who):
        yield _other(who, "Parry", "d6.react", {"reaction": "parry"}, options=("full",))


def _character_actions(play: D6Play, who: Character) -> Iterator[Action]:
    rules, tempted = play.rules, ("dark_side",) if who.status.dark_side_points else ()
    yield _other(who, "First aid", "d6.heal", target="target", options=("treatment", *_effort(who)))
    for condition, label in (("prone", "Stand up"), ("disarmed", "Pick up the weapon")):
        if who.has(condition):
            yield _other(who, label, "d6.recover", {"condition": condition})
    if who.has("parried_bolt"):
        yield _other(who, "Redirect the bolt", "d6.redirect", target="target", distance="meters")
    if rules.initiative_jump and in_encounter(play, who) and who.status.character_points:
        yield _other(who, "Jump the turn order", "d6.jump_initiative", detail="1 Character Point")
    if rules.force_push and find(FORCE_PUSH, who.sheet.powers):
        holding = ("wall", "dice", *tempted)
        yield _other(
            who, "Force Push", "d6.force_push", measured_targets="targets", options=holding
        )
    if rules.super_leap and find(SUPER_LEAP, who.sheet.powers):
        leap = {"meters": 10}
        yield _other(
            who,
            "Super Leap",
            "d6.super_leap",
            leap,
            heading="heading",
            options=("meters", *tempted),
        )
    for power in who.sheet.powers:
        if not find(power, OWN_METHODS):
            options = ("control", "sense", "alter", "keep_up", *tempted)
            yield _other(who, power.title(), "d6.force_power", {"power": power}, options=options)
    for power in who.status.powers_up:
        yield _other(who, f"Drop {power.title()}", "d6.drop_power", {"power": power})


def _vehicle_actions(play: D6Play, craft: Vehicle) -> Iterator[Action]:
    yield _other(craft, "Outmaneuver", "d6.maneuver", target="opponent", options=_effort(craft))
    yield _other(
        craft, "Ram", "d6.ram", target="opponent", distance="meters", options=_effort(craft)
    )
    if craft.sheet.shields:
        yield _other(craft, "Raise shields", "d6.shields", {"arcs": ["front"]}, options=("arcs",))
    if play.rules.starship_explosions and is_starship(craft) and play.game.defeated(craft):
        params = {"ship": craft.id}
        yield Action(
            group="other",
            label="Explode",
            method="d6.explosion",
            params=params,
            measured_targets="targets",
        )
