"""Reading an actor that is live in Foundry, or a sheet that a bridge has put together."""

from typing import Annotated, get_args

from ..methods import Params, common_method
from ..model import AsTyped, Json, Name
from ..names import match
from ..play import AnyPlay
from ..reading.draft import Draft
from ..reading.foundry import Actor
from ..reading.nodes import Node
from ..reading.records import Record
from ..state.status import Kind


class ReadActorParams(Params):
    system: Name
    """The id of the Foundry game system."""
    actor: Json
    """Those paths of the actor that `game.describe` lists for the system."""
    settings: Json = {}
    """The values of the settings that it lists."""


class LiveActor(Record):
    clicks: dict[str, Json]
    """For each weapon or skill on the system's sheet, the params by which to know its action."""


@common_method("actor.read", anyone=True)
def read_actor(play: AnyPlay, params: ReadActorParams) -> LiveActor:
    """Read a Foundry actor into a sheet. It adds nobody to the table."""
    game = play.game
    systems = {key: system for system in game.foundry_systems for key in system.ids}
    key = match(params.system, systems, f"{game.title} has no Foundry system", "invalid_params")
    draft = systems[key].draft(Actor(Node(params.actor), params.settings))
    return LiveActor(**dict(draft.record(game.statuses[draft.kind])), clicks=draft.clicks)


class ReadSheetParams(Params):
    kind: Annotated[Kind, AsTyped] = "npc"
    sheet: Json
    """As for `combatant.put`."""
    status: Json = {}


@common_method("sheet.read", anyone=True)
def read_sheet(play: AnyPlay, params: ReadSheetParams) -> Record:
    """Keep what is valid of a sheet, and name the rest. It adds nobody to the table."""
    model = play.game.sheets[params.kind]
    weapon_model = get_args(model.model_fields["weapons"].annotation)[0]
    draft = Draft(model, weapon_model)
    draft.name, draft.kind = "Sheet", params.kind
    draft.sheet, draft.status = params.sheet, params.status
    for weapon in Node(params.sheet)["weapons"]:
        extras = {field: one.value for field, one in weapon.entries()}
        damage = extras.pop("damage", None)
        extras.pop("name", None)
        draft.arm(weapon["name"].text, damage, extras)
    return draft.record(play.game.statuses[params.kind])
