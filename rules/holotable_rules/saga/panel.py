"""What a combatant's panel offers."""

from collections.abc import Iterator
from itertools import zip_longest

from ..common.squads import squad_of
from ..features import listing
from ..features.gathering import knows
from ..features.situation import Held, Situation
from ..model import Json
from ..names import counted, find
from ..panel import Action, Command, Panel, RangeBand, range_bands, usual_commands
from ..state.weapons import by_name
from . import stats
from .combat import bystanders, weapons
from .combat.scenes import BEFORE_THE_ROLL
from .features import talents
from .features.use import can_boost
from .force import suite
from .registry import SagaPlay, Someone
from .sheet import Weapon
from .skills import ABILITIES, SKILLS, skill_of
from .vehicles import crews

_CREW_SKILLS = ("initiative", "mechanics", "perception", "pilot")

COMMANDS = {
    **usual_commands("saga"),
    "roll": Command(method="saga.roll", label="Any dice", words=("dice", "dc"), like="2d6+3"),
    "skill": Command(
        method="saga.check", label="Roll a skill", words=("skill", "dc"), like="pilot vs 15"
    ),
    "heal": Command(method="saga.heal", label="Restore hit points", words=("amount",), like="5"),
}

SEARCH_WORDS = {
    "saga.first_aid": "heal medpac medkit medpack treat injury",
    "saga.heal": "restore repair hp hit points bacta",
    "saga.second_wind": "heal catch breath",
    "saga.damage": "hurt harm fall hp",
    "saga.new_level": "advance award raise level up xp force points",
    "saga.dark_side": "award evil",
    "saga.opposed": "contest versus against",
    "saga.party_check": "group everyone all",
    "saga.clear_weapon": "reload ammo unjam pick up",
    "saga.rest": "sleep night heal",
    "saga.act": "run walk",
    "perception": "notice spot listen search sense motive",
    "stealth": "sneak hide",
    "deception": "lie bluff",
    "persuasion": "charm diplomacy intimidate convince",
    "use computer": "slice hack astrogate",
    "mechanics": "repair fix lockpick",
}


def actions(play: SagaPlay, who: Someone) -> list[Action]:
    panel = Panel(play.game.methods, who)
    bearers = [who, *filter(play.sees, crews.CREWS.rides(play, who))]
    for bearer in bearers:
        for weapon in by_name(bearer.sheet.weapons).values():
            _add_weapon(play, panel, who, bearer, weapon)
    _add_checks(play, panel, who)
    _add_features(play, panel, who)
    _add_others(play, panel, who, bearers)
    if play.caller.is_gm:
        _add_upkeep(panel, who)
    return panel.actions


def table_actions(play: SagaPlay) -> list[Action]:
    panel = Panel(play.game.methods)
    check = ("saga.party_check", "skill", "dc", "combatants")
    panel.add("Party check", *check, params={"skill": "perception"}, group="table")
    panel.suggest("skill", ("perception", "stealth", "endurance", "acrobatics", "climb", "jump"))
    return panel.actions


def notes(play: SagaPlay, who: Someone) -> Iterator[str]:
    status = who.status
    for weapon in who.sheet.weapons if status.weapons else ():
        if fault := _fault(who, weapon):
            yield f"{weapon.name}: {fault}"
    yield from (f"{name}: spent" for name in suite.spent_powers(play, who))
    if status.bonus_hit_points:
        yield counted(status.bonus_hit_points, "bonus hit point")
    if full := who.sheet.shield_rating:
        yield f"Shield rating {stats.shield_rating(who)} / {full}"


def _spending(who: Someone) -> tuple[str, ...]:
    return ("force_point",) * bool(who.status.force_points)


def _fault(bearer: Someone, weapon: Weapon) -> str | None:
    is_disabled = weapons.is_disabled(bearer, weapon)
    return "disabled" if is_disabled else weapons.STATES.of(bearer, weapon).state


def _add_upkeep(panel: Panel, who: Someone) -> None:
    target: Json = {"target": who.id}
    lost = {
        "amount": who.sheet.max_hit_points - stats.hit_points(who),
        "steps": who.status.condition_step,
    }
    if any(lost.values()):
        panel.tend("Heal", "saga.heal", *lost, params=target | lost)
    panel.tend("Deal damage", "saga.damage", "amount", params=target)
    if who.kind == "vehicle":
        crew = {"pilot": who.status.pilot, "gunners": who.status.gunners}
        aboard = {post: ids for post, ids in crew.items() if ids}
        panel.tend("Set the crew", "saga.crew", *crew, params={"vehicle": who.id, **aboard})
    elif stats.is_heroic(who):
        panel.tend("Award a new level's points", "saga.new_level", "destiny", params=target)
        panel.tend("Raise Dark Side Score", "saga.dark_side", "points", params=target)


def _bands(bearer: Someone, weapon: Weapon) -> tuple[RangeBand, ...]:
    squares = weapons.range_bands(bearer, weapon)
    meters = [one * weapons.METERS_PER_SQUARE for one in squares] if squares else []
    return range_bands(dict(zip_longest(weapons.BANDS, meters)), weapons.BANDS[0])


def _add_weapon(
    play: SagaPlay, panel: Panel, who: Someone, bearer: Someone, weapon: Weapon
) -> None:
    state = weapons.STATES.of(bearer, weapon).state
    figures = weapon.damage if play.caller.controls(bearer.id) else ""
    extras = (
        ("flanking", "charge")
        if weapon.is_melee
        else ("charge",) * bool(knows(play, who, "charging_fire"))
    )
    facts = {"skill": (), "attack": ("melee",) if weapon.is_melee else ("ranged", "aimed")}
    features = listing.boxes(Situation(play, who, None, facts, weapon, bearer), *BEFORE_THE_ROLL)
    cost = {"action": "full_round"} if weapon.full_attack else {}

    def add(label: str, *, area: bool, **mode: str) -> None:
        is_volley = play.caller.is_gm and bearer is who and not (area or weapon.is_melee or cost)
        panel.add(
            label if bearer is who else f"{bearer.name}: {label}",
            "saga.attack",
            "modifier",
            "cover",
            *_spending(who),
            *extras,
            *["stun"] * weapons.can_stun(bearer, weapon),
            params={"weapon": weapon.name} | crews.bearer_params(who, bearer) | cost | mode,
            group="attack",
            detail=", ".join(filter(None, (figures, _fault(bearer, weapon)))),
            target=None if area else "target",
            targets="targets" if area else None,
            distance=None if weapon.is_melee else "meters",
            bands=() if weapon.is_melee else _bands(bearer, weapon),
            volley="saga.volley" if is_volley else None,
            squad=squad_of(play, who, weapon.name) if is_volley else None,
            features=features,
        )

    add(weapon.name, area=(area := weapon.area or weapon.splash or weapon.autofire_only))
    if weapon.autofire and not area:
        add(f"{weapon.name} (autofire)", area=True, mode="autofire")
    if state:
        label, params = weapons.clearing(play, who, bearer, weapon)
        panel.add(label, "saga.clear_weapon", params=params)


def _add_checks(play: SagaPlay, panel: Panel, who: Someone) -> None:
    listed = [find(name, SKILLS) or name for name in who.sheet.skills]
    usual = _CREW_SKILLS if who.kind == "vehicle" else (*SKILLS, *ABILITIES)
    skills = {skill.title: skill for skill in (skill_of(who, name) for name in (*listed, *usual))}
    request = ("saga.check", "dc", "modifier", "action", *_spending(who))
    for title, skill in skills.items():
        facts = {"skill": (skill.name, skill.ability or ""), "attack": ()}
        features = listing.boxes(Situation(play, who, None, facts), "check")
        panel.add(title, *request, params={"skill": skill.name}, group="check", features=features)


def _options(held: Held) -> tuple[str, ...]:
    check = held.definition.check
    takes = {
        "modifier": "skill" in check,
        "force_point": "skill" in check,
        "boost": can_boost(held.definition),
        "tier": len(check.get("dc", ())) > 1,
        "cover": "telekinetic" in check,
        "meters": "squares" in check,
        "maintain": "maintained" in check,
    }
    return tuple(filter(takes.get, takes))


def _add_features(play: SagaPlay, panel: Panel, who: Someone) -> None:
    listing.add_actions(panel, play, who, _options)
    for name in suite.spent_powers(play, who) if who.status.force_points else ():
        params = {"power": name}
        panel.add(
            f"Regain {name}",
            "saga.regain_power",
            params=params,
            group="feature",
            detail="1 Force Point",
        )
    if who.has("deflected_bolt"):
        panel.add(
            "Redirect the bolt",
            "saga.redirect",
            group="feature",
            target="target",
            distance="meters",
        )
    if play.caller.is_gm and talents.unapplied(who):
        detail = "Stop adding them by hand"
        panel.add(
            "Apply the talents on this sheet", "saga.apply_talents", group="feature", detail=detail
        )


def _add_others(play: SagaPlay, panel: Panel, who: Someone, bearers: list[Someone]) -> None:
    status = who.status
    panel.add("Move action", "saga.act", params={"action": "move"}, group="move")
    if who.has("prone"):
        panel.add("Stand up", "saga.stand_up", group="move")
    if any(not weapon.is_melee for weapon in who.sheet.weapons):
        panel.add("Aim", "saga.aim")
    if who.kind != "vehicle":
        panel.add("Grab", "saga.grab", "modifier", target="target")
    if knows(play, who, "pin") or knows(play, who, "trip"):
        panel.add("Grapple", "saga.grapple", "hold", "modifier", target="target")
    if who.has("held_in_grab"):
        panel.add("Break free", "saga.break_free")
    if bystanders.can_protect(play, who):
        panel.add("Protect an ally", "saga.protect", target="target", helps=True)
    if who.has("protecting"):
        panel.add("Stop protecting", "saga.protect")
    if status.condition_step:
        panel.add("Recover", "saga.recover")
    if stats.is_heroic(who):
        panel.add("Second wind", "saga.second_wind")
    if who.kind != "vehicle":
        panel.add(
            "First aid with a medpac", "saga.first_aid", "modifier", target="target", helps=True
        )
    for bearer in bearers:
        if bearer.sheet.shield_rating:
            label = "Recharge shields" if bearer is who else f"{bearer.name}: recharge shields"
            panel.add(label, "saga.recharge_shields", params=crews.bearer_params(who, bearer))
    if status.force_points:
        panel.add("Spend a Force Point", "saga.force_point", "purpose")
    if status.destiny_points:
        destiny = ("saga.destiny_point", "use", "purpose")
        panel.add("Spend a Destiny Point", *destiny, params={"use": "other"})
