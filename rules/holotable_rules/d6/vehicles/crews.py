"""Getting in and out of vehicles."""

from ...engine.authority import check_carried
from ...errors import Refusal
from ...methods import Params
from ...model import CombatantId
from ...panel import Action, Panel
from ...results import Outcome
from ...state.crews import next_role
from ..registry import D6Play, method
from ..stats import CREWS, character, vehicle
from ..status import Role
from .units import seat


class DisembarkParams(Params):
    actor: CombatantId


class BoardParams(DisembarkParams):
    vehicle: CombatantId
    role: Role = "passenger"


@method("d6.board", actor="actor", while_down=True)
def board(play: D6Play, params: BoardParams) -> Outcome:
    """Put a character aboard a vehicle, as its pilot, a gunner or a passenger."""
    who, craft = character(play, params.actor), vehicle(play, params.vehicle)
    check_carried(play, who)
    seat(play, who, craft, params.role)
    return Outcome(summary=f"{who.name} is aboard {craft.name} as {params.role}")


@method("d6.disembark", actor="actor", while_down=True)
def disembark(play: D6Play, params: DisembarkParams) -> Outcome:
    """Take a character out of their vehicle."""
    who = character(play, params.actor)
    check_carried(play, who)
    craft = CREWS.ride_of(play, who)
    if craft is None:
        raise Refusal("not_found", f"{who.name} is not aboard any vehicle.")
    CREWS.unseat(play, who)
    return Outcome(summary=f"{who.name} leaves {craft.name}")


def actions(play: D6Play) -> list[Action]:
    panel = Panel(play.game.methods)
    for craft in CREWS.vehicles(play):
        post = {"vehicle": craft.id, "role": next_role(craft.status.crew)}
        panel.add("Add crew", board.name, "role", params=post, group="crew", about=craft.id)
        for who in CREWS.aboard(play, craft):
            label = f"{who.name} gets out"
            panel.add(label, disembark.name, params={"actor": who.id}, group="crew", about=who.id)
    return panel.actions
