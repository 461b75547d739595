"""A combatant's panel: its weapons, skills and maneuvers as ready requests."""

from collections.abc import Iterator
from itertools import zip_longest

from ..engine import turns
from ..engine.params import control
from ..features import listing
from ..features.situation import Held
from ..model import Json
from ..names import counted, in_words
from ..panel import Action, Command, Panel, RangeBand, range_bands, usual_commands
from . import stats
from .checks import ratings
from .combat import blows, weapons
from .combat.attack_pool import AttackParams, band_index
from .combat.maneuvers import AT_THE_HELM
from .combat.plan import is_one_handed
from .combat.weapons import CarriedWeapon
from .economy import MAX_MANEUVERS
from .features.bonuses import BEFORE_THE_ROLL, scene_of
from .gear import UNARMED
from .registry import FfgPlay, Someone
from .skills import MELEE, PILOTING, RANGED, title
from .vehicles import crews, systems

_CHECK_OPTIONS = ("difficulty", "boost", "setback", "destiny", "incidental")
_ATTACK_OPTIONS = ("range", "cover", "boost", "setback", "destiny")

COMMANDS = {
    **usual_commands("ffg"),
    "roll": Command(
        method="ffg.roll", label="Any dice", words=("pool", "difficulty"), like="yygpp"
    ),
    "skill": Command(
        method="ffg.check", label="Roll a skill", words=("skill", "difficulty"), like="cool vs 2"
    ),
    "destiny": Command(
        method="ffg.set_destiny", label="Destiny pool", shows="destiny", button=True
    ),
    "session": Command(method="ffg.start_session", label="New session", for_table=True),
    "claim": Command(method="turn.claim", label="Take the open slot"),
}

SEARCH_WORDS = {
    "ffg.stimpack": "heal medpac medkit stim repair patch",
    "ffg.medicine": "heal medpac medkit first aid critical injury",
    "ffg.heal": "restore bacta critical injury",
    "ffg.damage": "hurt harm fall strain wounds",
    "ffg.critical": "crit injury",
    "ffg.recover": "heal catch breath",
    "ffg.set_destiny": "light dark side flip pool",
    "ffg.spend_destiny": "light dark side flip",
    "ffg.start_session": "start begin destiny obligation",
    "ffg.party_check": "group everyone all passive",
    "ffg.contest": "competitive race versus",
    "ffg.rest": "sleep night heal",
    "ffg.repair": "fix mend damage control",
    "perception": "notice spot listen search",
    "vigilance": "notice spot",
    "stealth": "sneak hide",
    "deception": "lie bluff",
    "charm": "persuade diplomacy convince",
    "coercion": "intimidate threaten",
    "computers": "slice hack",
    "skulduggery": "lockpick steal",
}


def actions(play: FfgPlay, who: Someone) -> list[Action]:
    panel, in_reach = Panel(play.game.methods, who), weapons.within_reach(play, who)
    roller = crews.operator(play, who)
    # A pilot's dice are not for whoever merely controls the vehicle to read.
    roller = roller if play.caller.controls(roller.id) else who
    for carried in in_reach:
        _add_attack(play, panel, who, roller, carried)
    _add_checks(play, panel, who, roller)
    _add_maneuvers(play, panel, who, in_reach)
    listing.add_actions(panel, play, roller, _options)
    _add_others(play, panel, who)
    if play.caller.is_gm:
        _add_upkeep(panel, who)
    return panel.actions


def _options(held: Held) -> tuple[str, ...]:
    check = held.definition.check
    return ("boost", "setback", "destiny") * ("skill" in check) + ("range", "meters") * (
        "reach" in check
    )


def table_actions(play: FfgPlay) -> list[Action]:
    panel = Panel(play.game.methods)
    check = ("ffg.party_check", "skill", "difficulty", *["passive"] * play.rules.passive_checks)
    panel.add("Party check", *check, "combatants", params={"skill": "perception"}, group="table")
    panel.suggest("skill", ("perception", "vigilance", "stealth", "discipline", "resilience"))
    pool = play.shared.destiny.image()
    panel.add("Set Destiny", "ffg.set_destiny", *pool, params=pool, group="table")
    panel.add("Spend Destiny", "ffg.spend_destiny", "side", "reason", group="table")
    return panel.actions


def notes(who: Someone) -> Iterator[str]:
    for carried in weapons.own_weapons(who) if who.status.weapons else ():
        yield from (f"{carried.name}: {note}" for note in carried.notes())
    if stats.is_vehicle(who):
        yield f"Speed {who.status.speed}"
        return
    if who.status.committed:
        yield f"{counted(who.status.committed, 'Force die', 'Force dice')} committed"
    if who.status.stimpacks:
        yield f"{counted(who.status.stimpacks, 'stimpack')} today"


def actions_left(play: FfgPlay, who: Someone) -> str | None:
    status = who.status
    if not (status.actions or status.maneuvers or turns.running(play).acting == who.id):
        return None
    maneuvers = ("maneuver", "a maneuver at a price", None)[min(status.maneuvers, MAX_MANEUVERS)]
    left = [*["action"] * (not status.actions), *filter(None, [maneuvers])]
    return f"Left: {', '.join(left) or 'nothing'}"


def _add_upkeep(panel: Panel, who: Someone) -> None:
    target: Json = {"target": who.id}
    wounds, strain = (stats.track(who, strain=one) for one in (False, True))
    taken = {
        "wounds": stats.taken(who, wounds),
        "strain": stats.taken(who, strain) * (strain != wounds),
    }
    if any(taken.values()):
        panel.tend("Heal", "ffg.heal", *taken, params=target | taken)
    if injuries := [one.name for one in who.status.criticals]:
        panel.tend("Heal a critical", "ffg.heal", params=target)
        panel.need("critical", dict.fromkeys(injuries))
    panel.tend("Deal damage", "ffg.damage", "amount", "type", "soak", params=target)
    panel.tend("Roll a critical", "ffg.critical", "modifier", params=target)


def _bands(play: FfgPlay, carried: CarriedWeapon) -> tuple[RangeBand, ...]:
    if carried.weapon.is_melee:
        return ()
    table = play.rules.bands(mounted=carried.mounted)
    reaches = list(zip_longest((*table.image(), "extreme"), table.limits()))
    within = reaches[: band_index(carried.weapon.range or "extreme") + 1]
    return range_bands(dict(within), within[0 if carried.mounted else len(within) > 1][0])


def _add_attack(
    play: FfgPlay, panel: Panel, who: Someone, roller: Someone, carried: CarriedWeapon
) -> None:
    weapon = carried.weapon
    options = {
        "stun": weapon.rating("stun_setting") or weapon.skill == "brawl",
        "auto_fire": weapon.rating("auto_fire"),
        "zone": carried.mounted,
        "second_weapon": is_one_handed(carried) and weapon is not UNARMED,
    }
    others = [one.name for one in weapons.own_weapons(who) if is_one_handed(one)]
    scene = blows.attack_scene(play, roller, None, carried, None)
    damage = f"damage {carried.base_damage(roller)}"
    panel.add(
        weapon.name,
        "ffg.attack",
        *_ATTACK_OPTIONS,
        *filter(options.get, options),
        params={"weapon": weapon.name},
        group="attack",
        detail=", ".join([damage, *carried.notes()]),
        target="target",
        distance="meters",
        bands=_bands(play, carried),
        origin=carried.owner.id if carried.owner is not who else None,
        controls=(control(AttackParams, "second_weapon").but(type="choice", values=others),),
        features=listing.boxes(scene, *BEFORE_THE_ROLL),
    )


def _add_checks(play: FfgPlay, panel: Panel, who: Someone, roller: Someone) -> None:
    skills = PILOTING if stats.is_vehicle(who) else ratings.skill_names(who)
    for skill in sorted(skills, key=lambda skill: not ratings.rank(roller, skill)):
        check = (title(skill), "ffg.check", *_CHECK_OPTIONS)
        features = listing.boxes(scene_of(play, roller, skill), "check")
        panel.add(*check, params={"skill": skill}, group="check", features=features)
    for skill in skills if play.rules.passive_checks and play.caller.is_gm else ():
        if (rank := ratings.rank(roller, skill)) and skill not in (*MELEE, *RANGED):
            passive = (f"{title(skill)} (passive)", "ffg.passive", "difficulty", "incidental")
            panel.add(*passive, params={"skill": skill}, group="check", detail=f"rank {rank}")


def _add_maneuvers(
    play: FfgPlay, panel: Panel, who: Someone, in_reach: list[CarriedWeapon]
) -> None:
    def add(maneuver: str, **weapon: str) -> None:
        label = ": ".join((in_words(maneuver), *weapon.values()))
        params, ally = {"maneuver": maneuver, **weapon}, "ally" if maneuver == "assist" else None
        panel.add(
            label,
            "ffg.maneuver",
            "pay",
            params=params,
            group="move",
            target=ally,
            helps=bool(ally) or None,
        )

    names = ["aim"]
    if not stats.is_vehicle(who):
        posture = "stand" if who.has("prone") else "drop_prone"
        names += ["move", "take_cover", posture, "guarded_stance", "assist", "ready_weapon"]
    vehicle = crews.vehicle_of(play, who)
    if vehicle and who in (vehicle, crews.operator(play, vehicle)):
        names += AT_THE_HELM
        panel.add(
            "Gain the advantage",
            "ffg.gain_advantage",
            "boost",
            "setback",
            "destiny",
            target="target",
        )
    for name in names:
        add(name)
    if vehicle and systems.has_shields(vehicle):
        angling = {"maneuver": "angle_shields"}
        panel.add(
            "Angle shields",
            "ffg.maneuver",
            "zone",
            "from_zone",
            "pay",
            params=angling,
            group="move",
        )
    for carried in in_reach:
        if carried.state.shots or carried.state.out_of_ammo:
            add("reload", weapon=carried.name)
        if carried.weapon.rating("prepare"):
            add("prepare", weapon=carried.name)


def _add_others(play: FfgPlay, panel: Panel, who: Someone) -> None:
    if turns.can_claim(play, who):
        panel.add("Take this slot", "turn.claim")
    if who.has("missile_homing"):
        homing = {"target": who.status.conditions["missile_homing"].against, "guided": True}
        panel.add("Guided attack", "ffg.attack", params=homing)
    if crews.vehicle_of(play, who):
        panel.add("Repair the vehicle", "ffg.repair", "damage", "critical")
    for carried in weapons.own_weapons(who):
        if 0 < carried.state.damage < weapons.DESTROYED:
            panel.add(f"Repair: {carried.name}", "ffg.repair", params={"weapon": carried.name})
    if stats.is_vehicle(who):
        return
    for condition, text in (("ensnared", "Break free"), ("burning", "Put out the flames")):
        if condition in who.status.conditions:
            panel.add(text, "ffg.escape", params={"condition": condition})
    if who.sheet.force_rating:
        panel.add("Use a Force power", "ffg.force", "power", "cost")
        panel.add("Commit Force dice", "ffg.commit", "dice")
    panel.add("Stimpack", "ffg.stimpack")
    panel.add("Stimpack for another", "ffg.stimpack", target="target", helps=True)
    panel.add("Treat wounds", "ffg.medicine", "critical", "kit", target="target", helps=True)
    patients = (one for one in play.everyone() if one.kind == who.kind and play.sees(one))
    panel.suggest(
        "critical", {hurt.name: None for one in patients for hurt in one.status.criticals}
    )
    if who.status.strain and not play.encounter:
        panel.add("Recover strain", "ffg.recover")
    panel.add("Spend a Destiny Point", "ffg.spend_destiny", "reason")
    if who.status.aboard:
        panel.add("Step off", "ffg.board")
    else:
        panel.add("Board a vehicle", "ffg.board", "pilot", target="vehicle")
