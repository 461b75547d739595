"""A dodge or a parry that is made ahead of the attack."""

from typing import Annotated, Literal

from ...common.time import ActorParams
from ...errors import Refusal
from ...model import AsTyped, CombatantId
from ...results import Outcome
from .. import economy, points
from ..checks import pools
from ..dice.codes import Code, CodeModifier
from ..dice.throw import WILD_ONE
from ..registry import D6Play, method
from ..stats import is_hero, words
from ..vehicles.systems import check_working
from ..vehicles.units import Unit, acting_unit
from . import lightsabers
from .defenses import Against, defense_rating, react


class ReactParams(ActorParams):
    vehicle: CombatantId | None = None
    """The vehicle that the actor pilots, if that is what dodges."""
    reaction: Annotated[Literal["dodge", "parry", "parry_bolts"], AsTyped] = "dodge"
    """A dodge stands against shots, and a parry against close attacks."""
    full: bool = False
    """Give the whole round to it, and add it to the difficulty in place of replacing that."""
    actions: pools.ActionCount | None = None
    """Actions declared for this round, this one among them."""
    modifier: CodeModifier | None = None
    character_points: pools.PointCount = 0
    force_point: bool = False


class ReactOutcome(Outcome):
    total: int


def _check_worthwhile(play: D6Play, unit: Unit, params: ReactParams, against: Against) -> None:
    who = unit.operator
    if against == "melee" and play.rules.melee == "opposed":
        play.forbid("melee", "In opposed melee a defender rolls for free. Keep the action.")
    if against == "ranged" and play.rules.automatic_defense and is_hero(who) and not params.full:
        message = f"{who.name} defends against each shot for free. "
        message += "Keep the action, or make it a full reaction."
        play.forbid("automatic_defense", message)
    made = who.status.reactions.get(against)
    skill = defense_rating(play, unit, against, parry=params.reaction != "dodge")
    if made and made.skill == skill.name:
        message = f"{who.name}'s {made.skill} already stands for this round. Wait for the next."
        play.forbid("reaction", message)


@method("d6.react", actor="actor", rolls=("defense",), choices=(WILD_ONE,))
def make_reaction(play: D6Play, params: ReactParams) -> ReactOutcome:
    """Dodge or parry ahead of being attacked. The total stands for the round."""
    unit = acting_unit(play, params.actor, params.vehicle)
    who = unit.operator
    economy.check_counted(play, who, "A reaction")
    check_working(play, unit.craft, "dodge", "adrift")
    if unit.craft and params.reaction != "dodge":
        raise Refusal("invalid_params", "A vehicle can only dodge.")
    if params.reaction == "parry_bolts" and not lightsabers.can_parry_bolts(play, who):
        play.forbid(
            "redirect_bolts",
            "Parrying bolts takes a lightsaber, with Lightsaber Combat up or with sense where a "
            "house rule allows that. Dodge instead.",
        )
    against: Against = "melee" if params.reaction == "parry" else "ranged"
    _check_worthwhile(play, unit, params, against)
    if params.full:
        play.unused(params, "a full reaction takes the whole round", "actions")
    economy.declare(play, who, params.actions)
    if params.force_point:
        points.use_force_point(play, who)
    defense = react(play, unit, against, parry=params.reaction != "dodge", full=params.full)
    if pool := defense.pool:
        pool.add("modifier", "Modifier", params.modifier or Code())
        pools.finish(play, who, pool, params.character_points)
    defense.make(play)
    name = ("full " if params.full else "") + words(params.reaction.removesuffix("_bolts"))
    return ReactOutcome(
        summary=f"{unit.name} makes a {name}: {defense.total}",
        headline=f"{name.capitalize()} {defense.total}",
        total=defense.total,
    )
