"""Reading an actor that is live in Foundry."""

from ..methods import Params, common_method
from ..model import Json, Name
from ..names import match
from ..play import AnyPlay
from ..reading.foundry import Actor
from ..reading.nodes import Node
from ..reading.records import Record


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
