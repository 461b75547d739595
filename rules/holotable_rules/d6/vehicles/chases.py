"""A chase keeps its members' places along a course, since their moves outrun any map."""

from itertools import accumulate
from typing import Annotated, Literal

from pydantic import Field

from ...errors import Refusal
from ...limits import MAX_TARGETS
from ...methods import Params
from ...model import AsTyped, CombatantId, Model
from ...panel import Action, Panel
from ...results import Outcome
from ..dice.difficulty import LEVELS, Difficulty
from ..registry import D6Play, Someone, Vehicle, method
from ..stats import CREWS, character, distinct, is_vehicle, vehicle
from .units import piloted, seat


class Runner(Model):
    id: CombatantId
    meters: Annotated[float, Field(ge=-1e9, le=1e9)] = 0
    """Its head start."""
    pilot: CombatantId | None = None
    """Who takes this vehicle's controls."""


class ChaseParams(Params):
    members: Annotated[list[Runner], Field(min_length=1, max_length=MAX_TARGETS)]
    meters_are: Annotated[Literal["head_starts", "behind_leader", "gaps"], AsTyped] = "head_starts"
    """How the meters are counted. A gap is to the member listed before; below 0 it is a lead."""
    difficulty: Difficulty | None = None
    """The terrain's level, or a number, for every move in the chase that gives none."""


def _head_starts(params: ChaseParams) -> list[float]:
    meters = [one.meters for one in params.members]
    if params.meters_are != "gaps" and min(meters) < 0:
        raise Refusal("invalid_params", "Only a gap can be below 0. Give the meters from 0 up.")
    if params.meters_are == "head_starts":
        return meters
    behind = list(accumulate(meters)) if params.meters_are == "gaps" else meters
    return [round(max(behind) - one, 2) for one in behind]


@method("d6.chase")
def chase(play: D6Play, params: ChaseParams) -> Outcome:
    """Start a chase, or put members into the running one. Their moves then change the gaps."""
    members = [play.combatant(one.id) for one in params.members]
    distinct(members)
    places = {who.id: at for who, at in zip(members, _head_starts(params), strict=True)}
    lead = "Now in the chase" if play.shared.chase else "A chase begins"
    play.shared = play.shared.but(chase={**(play.shared.chase or {}), **places})
    if params.difficulty is not None:
        play.shared = play.shared.but(chase_terrain=params.difficulty)
    posts = [(one.pilot, one.id) for one in params.members if one.pilot]
    distinct(character(play, pilot) for pilot, _ in posts)
    for pilot, craft in posts:
        seat(play, character(play, pilot), vehicle(play, craft), "pilot")
    members.sort(key=lambda who: -places[who.id])
    listed = ", ".join(f"{who.name} at {places[who.id]:g} m" for who in members)
    return Outcome(summary=f"{lead}: {listed}", headline="Chase")


class TerrainParams(Params):
    difficulty: Difficulty
    """The terrain's level, or a number."""


def _running(play: D6Play) -> dict[str, float]:
    if not play.shared.chase:
        raise Refusal("not_allowed", "No chase is running. The GM can start one.", "chase")
    return play.shared.chase


@method("d6.chase_terrain")
def chase_terrain(play: D6Play, params: TerrainParams) -> Outcome:
    """Change the terrain of the chase, for every move in it that gives none."""
    _running(play)
    play.shared = play.shared.but(chase_terrain=params.difficulty)
    return Outcome(summary=f"The terrain of the chase is now {params.difficulty}")


class EndChaseParams(Params):
    member: CombatantId | None = None
    """One who drops out. Leave out to end the chase for everyone."""


@method("d6.end_chase")
def end_chase(play: D6Play, params: EndChaseParams) -> Outcome:
    """End the chase, or take one member out of it."""
    places = _running(play)
    if not params.member:
        play.shared = play.shared.but(chase=None, chase_terrain=None)
        return Outcome(summary="The chase ends", headline="Chase over")
    who = play.combatant(params.member)
    if who.id not in places:
        raise Refusal("not_found", f"{who.name} is not in the chase.")
    drop_out(play, who.id)
    return Outcome(summary=f"{who.name} drops out of the chase")


def drop_out(play: D6Play, member: str) -> None:
    if member in (places := play.shared.chase or {}):
        left = {key: place for key, place in places.items() if key != member}
        terrain = play.shared.chase_terrain if left else None
        play.shared = play.shared.but(chase=left or None, chase_terrain=terrain)


def chase_entry(play: D6Play, who: Someone, *, riding: bool = True) -> str | None:
    """The id under which a chase lists someone: their own, their crew's or their ride's."""
    chase = play.shared.chase
    if not chase or who.id in chase:
        return who.id if chase else None
    if is_vehicle(who):
        return next((one.id for one in CREWS.aboard(play, who) if one.id in chase), None)
    ride = CREWS.ride_of(play, who) if riding else None
    return chase_entry(play, ride) if ride else None


def chased_ride(play: D6Play, who: Someone) -> Vehicle | None:
    """The craft that someone pilots in a chase. If they move, they mean it."""
    ride = piloted(play, who)
    return ride if ride and ride.id in (play.shared.chase or ()) else None


def measure_chase(play: D6Play, one: Someone, other: Someone) -> float | None:
    """The gap between two in a chase. It outranks a measured distance, as no token has moved."""
    if not (chase := play.shared.chase):
        return None
    here, there = chase_entry(play, one), chase_entry(play, other)
    if not here or not there or here == there:
        return None
    gap = abs(chase[here] - chase[there])
    play.step("chase", f"The gap in the chase is {gap:g} m")
    return gap


def actions(play: D6Play) -> list[Action]:
    panel, places = Panel(play.game.methods), play.shared.chase
    if not places:
        # A chase is between the first two vehicles, unless the GM says otherwise.
        able = [{"id": one.id} for one in CREWS.vehicles(play) if not one.status.defeated]
        members = {"members": [*able, {}, {}][:2]}
        panel.add("Start chase", chase.name, "members", "difficulty", params=members, group="table")
        return panel.actions
    terrain = {"difficulty": play.shared.chase_terrain or LEVELS[0]}
    label = f"Terrain: {terrain['difficulty']}"
    panel.add(label, chase_terrain.name, "difficulty", params=terrain, group="chase")
    if len(places) > 1:
        panel.add("Set gaps", chase.name, params={"meters_are": "gaps"}, group="chase")
    last = {"members": [{"meters": min(places.values())}]}
    panel.add("Add to the chase", chase.name, "members", params=last, group="chase")
    panel.add("End chase", end_chase.name, group="chase")
    for who in filter(None, map(play.find, places)):
        leaving = {"member": who.id}
        label = f"{who.name} drops out"
        panel.add(label, end_chase.name, params=leaving, group="chase", about=who.id)
    return panel.actions
