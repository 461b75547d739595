"""A combatant's weapons, skills and moves as ready requests."""

from collections.abc import Iterator
from itertools import pairwise

from ..common.squads import squad_of
from ..engine.params import Control
from ..features import listing
from ..features.sentences import in_plain_words
from ..model import Json
from ..names import counted, find
from ..panel import Action, Command, Panel, RangeBand, range_bands, usual_commands
from .checks.pools import TAKE_21_DICE, Strike, scene_of
from .checks.ratings import Rating, rating
from .combat.ranges import BANDS
from .combat.weapons import FISTS, Profile, ammo, arsenal, named, profile
from .economy import ACTION_CAP, action_penalty, this_round
from .force.powers import FORCE_PUSH, OWN_METHODS, SUPER_LEAP, is_power, powers_of
from .registry import Character, D6Play, Scene, Someone, Vehicle
from .skills import ATTRIBUTE_OF, ATTRIBUTES, skill_name
from .stats import CREWS, in_encounter, is_hero, is_vehicle, words
from .status import SPEEDS, WOUNDS
from .vehicles.chases import chased_ride
from .vehicles.scale import is_starship
from .vehicles.speed_actions import meters_per_action, most_actions, speed_code
from .vehicles.units import unit_of

_SHOWN_SPEED_ACTIONS = 6
_POINTS = ("character_points", "force_points", "dark_side_points")
_AWARD: Json = {"character_points": 1}
_GUNNER_METHODS = ("d6.attack", "d6.reload", "d6.shields")
_CREW_METHODS = {
    "pilot": (*_GUNNER_METHODS, "d6.move", "d6.maneuver", "d6.ram", "d6.react"),
    "gunner": _GUNNER_METHODS,
    "passenger": (),
}


COMMANDS = {
    **usual_commands("d6"),
    "roll": Command(method="d6.roll", label="Any dice", words=("code", "difficulty"), like="4D+2"),
    "skill": Command(
        method="d6.roll",
        label="Roll a skill",
        words=("skill", "difficulty"),
        like="dodge vs moderate",
    ),
    "board": Command(
        method="d6.board",
        label="Get aboard, or as gunner or passenger",
        words=("role",),
        like="pilot",
        picks="vehicle",
    ),
    "disembark": Command(method="d6.disembark", label="Get out"),
    "chase": Command(method="d6.chase", label="Start a chase", picks="quarry", button=True),
    "endchase": Command(method="d6.end_chase", label="End chase", button=True),
}

SEARCH_WORDS = {
    "d6.heal": "heal medpac medkit medpack bacta treat stabilize revive wound",
    "d6.advance": "raise improve learn train level up xp experience",
    "d6.award": "give reward xp experience character points force points dark side",
    "d6.damage": "hurt harm fall wound",
    "d6.end_adventure": "end session reward xp",
    "d6.new_day": "sleep night recover heal",
    "d6.opposed": "contest versus against",
    "d6.party_check": "group everyone all",
    "d6.react": "defend evade block",
    "d6.move": "run walk sprint fly drive flee",
    "d6.recover": "get up",
    "d6.reload": "ammo unjam clear",
    "d6.repair": "fix mend heal",
    "combatant.update": "heal",
    "perception": "notice spot listen",
    "search": "notice spot look investigate",
    "sneak": "stealth hide",
    "con": "lie bluff deceive",
    "persuasion": "charm diplomacy convince",
    "security": "lockpick",
    "computer programming/repair": "slice hack",
}


def actions(play: D6Play, who: Someone) -> list[Action]:
    panel = Panel(play.game.methods, who)
    for weapon in arsenal(play, who):
        _add_weapon(play, panel, who, weapon)
    if not is_vehicle(who):
        brawl = {"skill": "brawling"}
        panel.add(
            "Brawl",
            "d6.melee",
            *_effort(who),
            params=brawl,
            group="attack",
            detail="damage STR",
            target="target",
            features=_attack_boxes(play, who, profile(play, who, FISTS)),
        )
    _add_checks(play, panel, who)
    if not chased_ride(play, who):
        _add_moves(play, panel, who)
    if is_vehicle(who):
        _add_vehicle(play, panel, who)
    else:
        _add_character(play, panel, who)
    _add_reactions(play, panel, who)
    listing.add_actions(
        panel,
        play,
        who,
        lambda held: None if is_power(held) else _effort(who) * ("skill" in held.definition.check),
    )
    _add_upkeep(play, panel, who)
    return [*panel.actions, *_crew_actions(play, who)]


def table_actions(play: D6Play) -> list[Action]:
    panel = Panel(play.game.methods)
    check = ("d6.party_check", "skill", "difficulty", "combatants")
    panel.add("Party check", *check, params={"skill": "perception"}, group="table")
    panel.suggest("skill", ("perception", "search", "sneak", "stamina", "willpower", "survival"))
    panel.add("Award points", "d6.award", *_POINTS, "combatants", params=_AWARD, group="table")
    panel.add("End adventure", "d6.end_adventure", "character_points", "combatants", group="table")
    return panel.actions


def notes(who: Someone) -> Iterator[str]:
    yield from (
        f"{name}: {one.unusable}" for name, one in who.status.weapons.items() if one.unusable
    )
    if is_vehicle(who):
        status = who.status
        yield from (f"{name}: destroyed" for name in status.weapons_lost)
        yield from (f"Shields {arc} {dice}" for arc, dice in status.shields.items())
        lost = {"Shields": status.shields_lost, "Maneuverability": status.maneuverability_lost}
        yield from (f"{system} -{dice}D" for system, dice in lost.items() if dice)
        yield from [f"{counted(status.moves_lost, 'move')} lost"] * bool(status.moves_lost)
        return
    yield from (f"{power.title()} is up" for power in who.status.powers_up)
    if who.status.medpacs is not None:
        yield counted(who.status.medpacs, "medpac")


def actions_left(play: D6Play, who: Someone) -> str | None:
    """There is no fixed number of them, so it is what the next one costs."""
    now = this_round(who)
    if now.only_action:
        return f"The round goes to {now.only_action}"
    dice = action_penalty(play, who, more=1)[0]
    if now.declared:
        left = f"{max(now.declared - now.taken, 0)} of {counted(now.declared, 'action')} left"
        return left + f", at -{dice}D" * (dice > 0 and now.taken < now.declared)
    return f"Next action at -{dice}D" if dice else None


def _add_upkeep(play: D6Play, panel: Panel, who: Someone) -> None:
    if play.caller.is_gm:
        target = {"target": who.id}
        if is_vehicle(who):
            panel.tend("Repair", "d6.repair", params=target)
        elif level := WOUNDS.index(who.status.wounds):
            better = {"id": who.id, "status": {"wounds": WOUNDS[level - 1]}}
            panel.tend("Heal a wound level", "combatant.update", params=better)
        panel.tend("Deal damage", "d6.damage", "damage_type", "stun", params=target)
        panel.need("code", (f"{dice}D" for dice in range(2, 9)))
    if is_hero(who) and not is_vehicle(who):
        if play.caller.is_gm:
            panel.tend(
                "Award points", "d6.award", *_POINTS, params=_AWARD | {"combatants": [who.id]}
            )
        panel.tend("Advance", "d6.advance", params={"actor": who.id})
        panel.need("skill", (*sorted(who.sheet.skills), *ATTRIBUTES))


def _crew_actions(play: D6Play, who: Someone) -> Iterator[Action]:
    """What a pilot or a gunner can do with their vehicle, which a player seldom controls."""
    craft = None if is_vehicle(who) else CREWS.ride_of(play, who)
    if not craft or not play.sees(craft):
        return
    for action in actions(play, craft):
        if action.method in _CREW_METHODS[craft.status.crew[who.id]]:
            actor = "attacker" if "attacker" in action.params else "actor"
            yield action.but(
                label=f"{craft.name}: {action.label}",
                params={**action.params, actor: who.id, "vehicle": craft.id},
                volley=None,
                squad=None,
                features=_attack_boxes(play, who, named(play, craft, action.params["weapon"]))
                if action.group == "attack"
                else (),
                options=tuple(dict.fromkeys((*action.options, *_spending(who)))),
            )


def _effort(who: Someone, *more: str) -> tuple[str, ...]:
    return ("actions", "modifier", *_spending(who), *more)


def _spending(who: Someone) -> tuple[str, ...]:
    if is_vehicle(who):
        return ()
    held = {"character_points": who.status.character_points, "force_point": who.status.force_points}
    return tuple(filter(held.get, held))


def _attack_boxes(play: D6Play, who: Someone, weapon: Profile) -> tuple[Control, ...]:
    skill = Rating(weapon.parent_skill, weapon.damage.code, ATTRIBUTE_OF.get(weapon.parent_skill))
    strike = Strike("melee" if weapon.is_melee else "ranged", weapon, who)
    return listing.boxes(scene_of(play, who, skill, strike), "check", "attack", "damage")


def _add_power(play: D6Play, panel: Panel, who: Character, power: str, *tempted: str) -> None:
    held, usual = play.book.read(power), ("control", "sense", "alter", "keep_up", *tempted)
    if not held or not is_power(held):
        panel.add(power.title(), "d6.force_power", *usual, params={"power": power})
        return
    check = held.definition.check
    is_resisted = any(skill not in check for skill in check.get("resisted", ()))
    takes = {
        "proximity": "proximity" in check,
        "hurl_at": held.definition.key == "telekinesis",
        "target": "resisted" in check and not is_resisted,
    }
    panel.add(
        power.title(),
        "d6.force_power",
        *filter(takes.get, takes),
        *usual,
        params={"power": power, "apply": True},
        description=in_plain_words(play.book.vocabulary, held.definition),
        target="target" if is_resisted else None,
        needs=listing.needs_of(Scene(play, who), held),
    )


def _bands(weapon: Profile, method: str, distance: str | None) -> tuple[RangeBand, ...]:
    reach = weapon.space_range if distance == "units" else weapon.range
    if not (distance and reach):
        return ()
    bands = range_bands({band: getattr(reach, band) for band in BANDS}, "short")
    if method == "d6.attack":
        return bands
    # A grenade is thrown at a spot, so the middle of each band stands for it.
    spans = pairwise((0, *(getattr(reach, band) for band in BANDS)))
    middles = ({distance: (near + far) / 2} for near, far in spans)
    return tuple(band.but(params=spot) for band, spot in zip(bands, middles, strict=True))


def _add_weapon(play: D6Play, panel: Panel, who: Someone, weapon: Profile) -> None:
    def add(
        label: str, method: str, detail: str, *options: str, distance: str | None = None
    ) -> None:
        is_volley = play.caller.is_gm and (method, distance) == ("d6.attack", "meters")
        panel.add(
            label,
            method,
            *_effort(who, *options),
            params={"weapon": weapon.name},
            group="attack",
            detail=detail,
            target="target",
            distance=distance,
            bands=_bands(weapon, method, distance),
            volley="d6.volley" if is_volley else None,
            squad=squad_of(play, who, weapon.name) if is_volley else None,
            features=_attack_boxes(play, who, weapon),
        )

    name, damage = weapon.name, f"damage {weapon.damage}"
    detail = f"{damage}, {weapon.range}" if weapon.range else damage
    if (state := who.status.weapons.get(name)) and play.caller.controls(who.id):
        left = f"{counted((ammo(who, weapon) or 0) - (state.shots or 0), 'shot')} left"
        detail += f", {state.unusable or left}"
        panel.add(f"Reload the {name}", "d6.reload", params={"weapon": name})
    if weapon.blast and weapon.is_ranged:
        add(name, "d6.grenade", detail, distance="meters")
    elif weapon.is_melee and not is_vehicle(who):
        add(name, "d6.melee", detail)
    elif weapon.is_ranged:
        options = ("cover", "arc" if is_vehicle(who) else "stun")
        if space := weapon.space_range:
            add(name, "d6.attack", f"{damage}, {space} units", *options, distance="units")
        if weapon.range:
            label = f"{name} (atmosphere)" if space else name
            add(label, "d6.attack", detail, *options, distance="meters")


def _add_checks(play: D6Play, panel: Panel, who: Someone) -> None:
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
        label = found.label[:1].upper() + found.label[1:]
        params = {"skill": skill, **({"specialization": special} if special else {})}
        options = ("difficulty", *_effort(who, *take_21), *free)
        features = listing.boxes(scene_of(play, who, found), "check")
        panel.add(
            label,
            "d6.roll",
            *options,
            params=params,
            group="check",
            features=features,
        )


def _add_moves(play: D6Play, panel: Panel, who: Someone) -> None:
    def add(label: str, detail: str, options: tuple[str, ...], **params: object) -> None:
        request = ("d6.move", "difficulty", "obstacle", *options)
        panel.add(label, *request, params=params, group="move", detail=detail, heading="heading")

    if play.rules.movement == "speeds":
        for speed in SPEEDS:
            add(f"Move: {words(speed)}", "", _effort(who), speed=speed)
        return
    code, estimated = speed_code(play, unit_of(play, who))
    most = min(most_actions(code), ACTION_CAP if play.rules.action_cap else _SHOWN_SPEED_ACTIONS)
    stride = meters_per_action(who)
    basis = f"speed code {code}" + (", an estimate" if estimated else "")
    for count in range(1, most + 1):
        options = _effort(who, *(("overspeed",) if count == most else ()))
        detail = f"{counted(count, 'speed action')}; {basis}"
        add(f"Move {count * stride:,} m", detail, options, speed_actions=count)
    if who.has("reserved_actions"):
        add("Spend reserved actions", "", _effort(who), reserved=True)
    add(f"Half move, {stride / 2:,g} m", "No action and no roll", (), speed_actions=0)


def _add_reactions(play: D6Play, panel: Panel, who: Someone) -> None:
    if not in_encounter(play, who):
        return
    speed = ("speed_actions",) if play.rules.movement == "speed_actions" else ()
    panel.add("Declare actions", "d6.declare", "actions", *speed, "force_point")
    if not (play.rules.automatic_defense and is_hero(unit_of(play, who).operator)):
        panel.add("Dodge", "d6.react", "character_points")
    panel.add("Full dodge", "d6.react", "character_points", params={"full": True})
    if play.rules.melee == "standard" and not is_vehicle(who):
        panel.add("Parry", "d6.react", "full", params={"reaction": "parry"})


def _add_character(play: D6Play, panel: Panel, who: Character) -> None:
    rules, tempted = play.rules, ("dark_side",) if who.status.dark_side_points else ()
    panel.add(
        "First aid with a medpac",
        "d6.heal",
        "treatment",
        *_effort(who),
        target="target",
        helps=True,
    )
    for condition, label in (("prone", "Stand up"), ("disarmed", "Pick up the weapon")):
        if who.has(condition):
            panel.add(label, "d6.recover", params={"condition": condition})
    if who.has("parried_bolt"):
        panel.add("Redirect the bolt", "d6.redirect", target="target", distance="meters")
    if rules.initiative_jump and in_encounter(play, who) and who.status.character_points:
        panel.add("Jump the turn order", "d6.jump_initiative", detail="1 Character Point")
    if rules.force_push and find(FORCE_PUSH, who.sheet.powers):
        push = ("d6.force_push", "wall", "dice", *tempted)
        panel.add("Force Push", *push, measured_targets="targets")
    if rules.super_leap and find(SUPER_LEAP, who.sheet.powers):
        leap = ("d6.super_leap", "meters", *tempted)
        panel.add("Super Leap", *leap, params={"meters": 10}, heading="heading")
    for power in powers_of(play, who):
        if not find(power, OWN_METHODS):
            _add_power(play, panel, who, power, *tempted)
    leading = ("d6.combine", "difficulty", "works", "damage_pips")
    panel.add("Lead a combined action", *leading, targets="helpers")
    for power in who.status.powers_up:
        panel.add(f"Drop {power.title()}", "d6.drop_power", params={"power": power})


def _add_vehicle(play: D6Play, panel: Panel, craft: Vehicle) -> None:
    panel.add("Outmaneuver", "d6.maneuver", *_effort(craft), target="opponent")
    panel.add("Ram", "d6.ram", *_effort(craft), target="opponent", distance="meters")
    if craft.sheet.shields:
        panel.add("Raise shields", "d6.shields", "arcs", params={"arcs": ["front"]})
    if play.rules.starship_explosions and is_starship(craft) and play.game.defeated(craft):
        panel.add("Explode", "d6.explosion", measured_targets="targets")
