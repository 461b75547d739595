"""Characters and vehicles as a request works on them."""

from collections.abc import Iterable
from typing import TypeGuard

from typing_extensions import TypeIs

from ..engine import turns
from ..errors import Refusal
from ..play import Play
from ..state.participant import Participant
from .dice.codes import Code
from .sheet import CharacterSheet, VehicleSheet
from .status import CharacterStatus, D6Shared, VehicleStatus
from .switches import D6Switches

Character = Participant[CharacterSheet, CharacterStatus]
Vehicle = Participant[VehicleSheet, VehicleStatus]
Someone = Character | Vehicle
"""A character, or a vehicle with its own crew."""
D6Play = Play[D6Switches, D6Shared, Someone]

AVERAGE = Code(2)


def is_vehicle(who: Someone) -> TypeIs[Vehicle]:
    return who.kind == "vehicle"


def is_hero(who: Someone) -> bool:
    return who.kind in ("pc", "key_npc")


def is_pc(who: Someone) -> TypeGuard[Character]:
    return who.kind == "pc"


def character(play: D6Play, typed: str) -> Character:
    who = play.combatant(typed)
    if is_vehicle(who):
        raise Refusal("invalid_params", f"{who.name} is a vehicle. Name a character.")
    return who


def vehicle(play: D6Play, typed: str) -> Vehicle:
    who = play.combatant(typed)
    if not is_vehicle(who):
        raise Refusal("invalid_params", f"{who.name} is not a vehicle.")
    return who


def distinct(named: Iterable[Someone]) -> None:
    """Refuse a request that gives one combatant two parts."""
    seen = set()
    for who in named:
        if who.id in seen:
            raise Refusal("invalid_params", f"{who.name} is named twice. Pick someone else.")
        seen.add(who.id)


def attribute(who: Someone, name: str) -> Code:
    """One that is not on the sheet is average, as are those of a vehicle's own crew."""
    code: Code | None = None if is_vehicle(who) else getattr(who.sheet.attributes, name)
    return AVERAGE if code is None else code


def in_encounter(play: D6Play, who: Someone) -> bool:
    """Whether actions are counted. A vehicle and its crew need only one place in the order."""
    if not play.encounter:
        return False
    if is_vehicle(who) or turns.takes_part(play, who):
        return True
    members = filter(None, map(play.find, play.encounter.members))
    return any(is_vehicle(one) and who.id in one.status.crew for one in members)


def helpless(play: D6Play, who: Someone) -> str | None:
    """Why a combatant can neither act nor defend, if that is so."""
    if is_vehicle(who):
        return "destroyed" if who.status.damage == "destroyed" else None
    wounds = who.status.wounds
    if wounds in ("dead", "mortally_wounded"):
        return words(wounds)
    if who.status.conditions and (who.has("unconscious") or who.has("in_bacta")):
        return "in a bacta tank" if who.has("in_bacta") else "unconscious"
    return wounds if wounds == "incapacitated" and not play.rules.damage_effects else None


def words(name: str) -> str:
    return name.replace("_", " ")
