"""Uses of a round's actions that take no roll: declaring them, getting up and reloading."""

from typing import Annotated, Literal

from ...common.time import ActorParams
from ...errors import Refusal
from ...model import AsTyped, CombatantId, WeaponName
from ...results import Outcome
from .. import economy, points
from ..checks import pools
from ..registry import D6Play, method
from ..stats import character
from ..vehicles.units import acting_unit
from . import weapons


class DeclareParams(ActorParams):
    actions: pools.ActionCount | None = None
    """Actions apart from speed actions."""
    speed_actions: pools.SpeedActions = 0
    overspeed: pools.SpeedActions = 0
    force_point: bool = False
    """Spend a Force Point now, for the whole round."""


class DeclareOutcome(Outcome):
    penalty_dice: int
    """What the declared actions take off each roll."""


@method("d6.declare", actor="actor")
def declare(play: D6Play, params: DeclareParams) -> DeclareOutcome:
    """Declare this round's actions, so that every roll carries the whole penalty from the start."""
    who = acting_unit(play, params.actor, None).operator
    economy.check_counted(play, who, "A declaration")
    economy.check_awake(play, who)
    if params.speed_actions or params.overspeed:
        economy.check_speed_actions_allowed(play)
    economy.declare_speed(who, params.speed_actions, params.overspeed)
    economy.declare(play, who, params.actions)
    if params.force_point:
        points.use_force_point(play, who)
    dice, tally = economy.action_penalty(play, who)
    said = f"{tally}, for -{dice}D" if dice else "one action"
    spent = ", with a Force Point" if params.force_point else ""
    return DeclareOutcome(summary=f"{who.name} declares {said}{spent}", penalty_dice=dice)


class RecoverParams(ActorParams):
    condition: Annotated[Literal["prone", "disarmed"], AsTyped] = "prone"
    actions: pools.ActionCount | None = None
    """Actions declared for this round."""


@method("d6.recover", actor="actor")
def recover(play: D6Play, params: RecoverParams) -> Outcome:
    """Use an action to stand up, or to pick up a lost weapon."""
    who = character(play, params.actor)
    if not who.has(params.condition):
        raise Refusal("invalid_params", f"{who.name} is not {params.condition}.")
    economy.take_action(play, who, params.actions)
    pools.end_action(who)
    who.remove_conditions(params.condition)
    done = "stands up" if params.condition == "prone" else "picks up the weapon"
    return Outcome(summary=f"{who.name} {done}")


class ReloadParams(ActorParams):
    weapon: WeaponName | None = None
    """Left out, the first that is out of use or has been fired."""
    vehicle: CombatantId | None = None
    actions: pools.ActionCount | None = None
    """Actions declared for this round."""


@method("d6.reload", actor="actor")
def reload(play: D6Play, params: ReloadParams) -> Outcome:
    """Use an action to reload a weapon, or to clear one that is jammed."""
    unit = acting_unit(play, params.actor, params.vehicle, "gunner")
    owner, states = unit.body, unit.body.status.weapons
    name = params.weapon or min(states, key=lambda one: not states[one].unusable, default=None)
    weapon = weapons.named(play, owner, name) if name else None
    if not weapon or weapon.name not in states:
        raise Refusal("not_allowed", f"{owner.name} has nothing there to reload.", "ammunition")
    economy.take_action(play, unit.operator, params.actions)
    pools.end_action(unit.operator)
    weapons.STATES.update(owner, weapon, unusable=None, shots=None)
    return Outcome(summary=f"{unit.name} has the {weapon.name} ready again", headline="Reloaded")
