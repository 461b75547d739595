"""A combatant's panel: its weapons, skills and maneuvers as ready requests."""

from collections.abc import Iterator

from ..engine import turns
from ..results import Action
from . import stats
from .checks import ratings
from .combat import weapons
from .combat.weapons import CarriedWeapon
from .conditions import label
from .registry import FfgPlay, Someone
from .skills import MELEE, PILOTING, RANGED, title
from .vehicles import crews

_CHECK_OPTIONS = ("difficulty", "boost", "setback", "destiny", "incidental")
_ATTACK_OPTIONS = ("range", "cover", "boost", "setback", "destiny")


def actions(play: FfgPlay, who: Someone) -> list[Action]:
    in_reach = weapons.within_reach(play, who)
    roller = crews.operator(play, who)
    # A pilot's dice are not for whoever merely controls the vehicle to read.
    roller = roller if play.caller.controls(roller.id) else who
    return [
        *(_attack(who, roller, carried) for carried in in_reach),
        *_checks(play, who, roller),
        *_maneuvers(play, who, in_reach),
        *_others(play, who),
    ]


def _dice(who: Someone, skill: str) -> str:
    value, rank = (
        ratings.characteristic(who, ratings.characteristic_for(who, skill)),
        ratings.rank(who, skill),
    )
    counts = {"y": min(value, rank), "g": abs(value - rank)}
    return " ".join(f"{count}{color}" for color, count in counts.items() if count) or "no dice"


def _attack(who: Someone, roller: Someone, carried: CarriedWeapon) -> Action:
    weapon = carried.weapon
    modes = {
        "stun": weapon.rating("stun_setting") or weapon.skill == "brawl",
        "auto_fire": weapon.rating("auto_fire"),
    }
    detail = [
        _dice(roller, weapon.skill),
        f"damage {carried.base_damage(roller)}",
        *carried.notes(),
    ]
    return Action(
        group="attack",
        label=weapon.name,
        detail=", ".join(detail),
        method="ffg.attack",
        params={"attacker": who.id, "weapon": weapon.name},
        target="target",
        distance="meters",
        origin=carried.owner.id if carried.owner is not who else None,
        options=(
            *_ATTACK_OPTIONS,
            *(mode for mode in modes if modes[mode]),
            *(["zone"] if carried.mounted else []),
        ),
    )


def _checks(play: FfgPlay, who: Someone, roller: Someone) -> Iterator[Action]:
    skills = PILOTING if stats.is_vehicle(who) else ratings.skill_names(who)
    for skill in sorted(skills, key=lambda skill: not ratings.rank(roller, skill)):
        params = {"actor": who.id, "skill": skill}
        yield Action(
            group="check",
            label=title(skill),
            detail=_dice(roller, skill),
            method="ffg.check",
            params=params,
            options=_CHECK_OPTIONS,
        )
        rank = ratings.rank(roller, skill)
        if (
            play.rules.passive_checks
            and play.caller.is_gm
            and rank
            and skill not in (*MELEE, *RANGED)
        ):
            yield Action(
                group="check",
                label=f"{title(skill)} (passive)",
                detail=f"rank {rank}",
                method="ffg.passive",
                params=params,
                options=("difficulty",),
            )


def _maneuver(who: Someone, maneuver: str, carried: CarriedWeapon | None = None) -> Action:
    weapon = {"weapon": carried.name} if carried else {}
    return Action(
        group="move",
        label=label(maneuver) + (f": {carried.name}" if carried else ""),
        method="ffg.maneuver",
        params={"actor": who.id, "maneuver": maneuver, **weapon},
        target="ally" if maneuver == "assist" else None,
        options=("pay",),
    )


def _maneuvers(play: FfgPlay, who: Someone, in_reach: list[CarriedWeapon]) -> Iterator[Action]:
    names = ["aim"]
    if not stats.is_vehicle(who):
        posture = "stand" if who.has("prone") else "drop_prone"
        names += ["move", "take_cover", posture, "guarded_stance", "assist", "ready_weapon"]
    vehicle = crews.vehicle_of(play, who)
    if vehicle and who in (vehicle, crews.operator(play, vehicle)):
        names += ["fly", "accelerate", "decelerate", "evade"]
    yield from (_maneuver(who, name) for name in names)
    for carried in in_reach:
        if carried.state.shots or carried.state.out_of_ammo:
            yield _maneuver(who, "reload", carried)
        if carried.weapon.rating("prepare"):
            yield _maneuver(who, "prepare", carried)


def _others(play: FfgPlay, who: Someone) -> Iterator[Action]:
    def other(
        text: str, name: str, *options: str, target: str | None = None, **params: str
    ) -> Action:
        request = {"actor": who.id, **params}
        return Action(
            group="other", label=text, method=name, params=request, target=target, options=options
        )

    if turns.can_claim(play, who):
        yield other("Take this slot", "turn.claim")
    if crews.vehicle_of(play, who):
        yield other("Repair the vehicle", "ffg.repair", "damage", "critical")
    for carried in weapons.own_weapons(who):
        if 0 < carried.state.damage < weapons.DESTROYED:
            yield other(f"Repair: {carried.name}", "ffg.repair", weapon=carried.name)
    if stats.is_vehicle(who):
        return
    for condition, text in (("ensnared", "Break free"), ("burning", "Put out the flames")):
        if condition in who.status.conditions:
            yield other(text, "ffg.escape", condition=condition)
    if who.sheet.force_rating:
        yield other("Use a Force power", "ffg.force", "power", "cost")
        yield other("Commit Force dice", "ffg.commit", "dice")
    yield other("Stimpack", "ffg.stimpack")
    yield other("Stimpack for another", "ffg.stimpack", target="target")
    yield other("Treat wounds", "ffg.medicine", "critical", "kit", target="target")
    if who.status.strain and not play.encounter:
        yield other("Recover strain", "ffg.recover")
    yield other("Spend a Destiny Point", "ffg.spend_destiny", "reason")
    if who.status.aboard:
        yield other("Step off", "ffg.board")
    else:
        yield other("Board a vehicle", "ffg.board", "pilot", target="vehicle")
