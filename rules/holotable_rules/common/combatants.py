"""Putting combatants on the table, editing them and taking them off."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from ..engine import turns
from ..errors import Refusal
from ..features.gathering import holdings
from ..limits import MAX_COMBATANTS
from ..methods import Params, RollParams, TypedAnswer, common_method
from ..model import AsTyped, CombatantId, Json, Name, validate
from ..names import match, slug
from ..play import AnyPlay
from ..results import Outcome
from ..state.crews import CrewRole, next_role
from ..state.participant import Anyone
from ..state.status import Combatant, Kind, Status
from . import player_edits
from .conditions import warn_of


class PutParams(Params):
    id: Name
    """The bridge's name for this combatant: an actor, or an unlinked token."""
    name: Name | None = None
    kind: Annotated[Kind, AsTyped] | None = None
    """A new combatant is an `npc` unless this says otherwise."""
    sheet: Json
    """What play does not change. It replaces the whole sheet."""
    status: Json | None = None
    """The starting status. Ignored for a combatant that is already at the table."""
    hidden: bool | None = None
    """Keep it from players and viewers."""


def check_room(play: AnyPlay, newcomers: int) -> None:
    if len(play.everyone()) + newcomers > MAX_COMBATANTS:
        message = f"A table holds at most {MAX_COMBATANTS} combatants. Remove some first."
        raise Refusal("limit", message)


@common_method("combatant.put", edits="id", bookkeeping=True, synced=True)
def put(play: AnyPlay, params: PutParams) -> Outcome:
    """Add a combatant, or replace its sheet. Name, kind and hidden stay unless given."""
    by_player = not play.caller.is_gm
    known = play.combatant(params.id) if by_player else play.find(params.id)
    old = known.original if known else None
    if not old:
        check_room(play, 1)
    elif by_player:
        player_edits.check_identity(
            play, old, hidden=params.hidden, kind=params.kind, name=params.name
        )
    kind = params.kind or (old.kind if old else "npc")
    status_type = play.game.statuses[kind]
    if old and type(old.status) is status_type:
        status = old.status
    else:
        if known:
            play.game.combatant_leaves(play, known)
        status = read_status(play, status_type, params.status or {})
    who = play.put(
        Combatant(
            id=old.id if old else params.id,
            name=params.name or (old.name if old else params.id),
            kind=kind,
            sheet=validate(play.game.sheets[kind], params.sheet, "sheet"),
            status=status,
            hidden=bool(old and old.hidden) if params.hidden is None else params.hidden,
        )
    )
    _warn_of_new_conditions(play, who, old)
    if old and by_player:
        return player_edits.told(play, who, old)
    return Outcome(summary=f"{who.name} {'is updated' if old else 'joins the table'}")


Seating = Annotated[Literal[CrewRole, "any"], AsTyped]


class UpdateParams(Params):
    id: CombatantId
    status: Json = {}
    """A JSON Merge Patch: null resets a field or removes a condition."""
    sheet: Json = {}
    """A JSON Merge Patch too. A list, such as the weapons, is replaced whole."""
    name: Name | None = None
    hidden: bool | None = None
    crew: Annotated[dict[CombatantId, Seating | None], Field(max_length=MAX_COMBATANTS)] = {}
    """For a vehicle: posts by combatant, and null to leave. The first with `any` pilots, if nobody
    does, and the rest are gunners."""


@common_method("combatant.update", edits="id", bookkeeping=True)
def update(play: AnyPlay, params: UpdateParams) -> Outcome:
    """Edit a combatant's status, sheet or name by hand, or hide or reveal it."""
    who = play.combatant(params.id)
    old, patch = who.original, dict(params.status)
    if params.crew:
        play.leave_to_gm("seat a crew")
    if not play.caller.is_gm:
        player_edits.check_identity(play, old, hidden=params.hidden, name=params.name)
        player_edits.check_patch(play, who.status, patch)
    if isinstance(conditions := patch.get("conditions"), dict):
        patch["conditions"] = {slug(name): value for name, value in conditions.items()}
    status = read_status(play, type(who.status), _merged(who.status.image(), patch))
    hidden = old.hidden if params.hidden is None else params.hidden
    sheet = old.sheet
    if params.sheet:
        sheet = validate(type(sheet), _merged(sheet.image(), params.sheet), "sheet")
    who = play.put(Combatant(old.id, params.name or old.name, old.kind, sheet, status, hidden))
    if params.crew:
        _seat(play, who, params.crew)
    _warn_of_new_conditions(play, who, old)
    if not play.caller.is_gm:
        return player_edits.told(play, who, old)
    return Outcome(summary=f"The GM edits {who.name}")


def _warn_of_new_conditions(play: AnyPlay, who: Anyone, old: Combatant | None) -> None:
    for key, condition in who.status.conditions.items():
        if not old or old.status.conditions.get(key) != condition:
            warn_of(play, who, key)


def _seat(play: AnyPlay, who: Anyone, posts: Mapping[str, Seating | None]) -> None:
    crews = play.game.crews
    vehicle = crews.vehicle(play, who.id)
    seats = {key: role for key, role in crews.seats(play, vehicle).items() if posts.get(key, role)}
    for typed, role in sorted(posts.items(), key=lambda post: post[1] == "any"):
        if role:
            key = crews.character(play, typed).id
            seats[key] = seats.get(key, next_role(seats)) if role == "any" else role
    crews.store(play, vehicle, seats)


class RemoveParams(RollParams):
    id: CombatantId


@common_method("combatant.remove", bookkeeping=True)
def remove(play: AnyPlay, params: RemoveParams) -> Outcome:
    """Take a combatant off the table and out of the turn order."""
    who = play.combatant(params.id)
    return _take_off(play, [who], f"{who.name} leaves the table")


class ClearAwayParams(RollParams):
    ids: Annotated[list[CombatantId], Field(min_length=1, max_length=MAX_COMBATANTS)]
    defeated: bool = False
    """Only those of them who are still here and still defeated."""


@common_method("combatant.clear", bookkeeping=True)
def clear(play: AnyPlay, params: ClearAwayParams) -> Outcome:
    """Take several combatants off the table at once."""
    if params.defeated:
        going = [who for who in map(play.find, params.ids) if who and who.status.defeated]
    else:
        going = list(map(play.combatant, params.ids))
    if not (going := list(dict.fromkeys(going))):
        raise Refusal("not_found", "None of those defeated is left to clear away.")
    return _take_off(play, going, f"Cleared away: {', '.join(who.name for who in going)}")


def _take_off(play: AnyPlay, going: Sequence[Anyone], told: str) -> Outcome:
    before = play.round, play.encounter and play.encounter.acting
    for who in going:
        play.game.combatant_leaves(play, who)
        play.remove(who)
        turns.leave(play, who)
    gone = {who.id for who in going}
    for other in play.everyone():
        conditions = other.status.conditions
        other.remove_conditions(*(key for key, one in conditions.items() if one.against in gone))
        for source in gone.intersection(one.source for one in conditions.values()):
            other.release_from(source)
    if before == (play.round, play.encounter and play.encounter.acting):
        return Outcome(summary=told)
    said = turns.announcement(play)
    return Outcome(summary=f"{told}. {said}", headline=said)


class StandingParams(Params):
    actor: CombatantId
    choice: Name
    value: TypedAnswer | None = None
    """Leave out to be asked again."""


@common_method("prompt.standing", actor="actor", bookkeeping=True)
def standing(play: AnyPlay, params: StandingParams) -> Outcome:
    """Give a combatant a standing answer to a choice, so that it is not asked again."""
    who = play.combatant(params.actor)
    own = {key: choice for key, choice in play.game.choices.items() if choice.by != "gm"}
    own |= {
        key: one.definition.choice
        for key, one in holdings(play, who).by_id.items()
        if one.definition.choice
    }
    choice = own[match(params.choice, own, "A combatant has no choice", "invalid_params")]
    answers = {key: value for key, value in who.status.standing.items() if key != choice.id}
    if params.value is None:
        who.update(standing=answers)
        return Outcome(summary=f"{who.name} will be asked about {choice.id} again")
    who.update(standing={**answers, choice.id: choice.read(params.value)})
    # Everyone hears this, and an NPC's features are not theirs to know.
    about = f" for {choice.id}" * (choice.id in play.game.choices)
    return Outcome(summary=f"{who.name} has a standing answer{about}")


class AutoParams(Params):
    actor: CombatantId
    on: bool = True


@common_method("prompt.auto", actor="actor", bookkeeping=True)
def auto(play: AnyPlay, params: AutoParams) -> Outcome:
    """Have a combatant use its reactions by itself, so that nobody is asked at every hit."""
    who = play.combatant(params.actor)
    who.update(auto_react=params.on or None)
    return Outcome(summary=f"{who.name} {'reacts unasked' if params.on else 'is asked again'}")


def read_status(play: AnyPlay, status_type: type[Status], typed: Json) -> Status:
    status = validate(status_type, typed, "status")
    conditions = {
        key: one.but(modifier=play.game.read_modifier(one.modifier)) if one.modifier else one
        for key, one in status.conditions.items()
    }
    return status.but(conditions=conditions, tags=(), tracks=(), resources=())


def _merged(target: object, patch: Any) -> Any:
    """RFC 7386."""
    if not isinstance(patch, dict):
        return patch
    merged = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = _merged(merged.get(key), value)
    return merged
