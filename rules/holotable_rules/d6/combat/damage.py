"""Damage that no attack roll leads to: a fall, a trap, or a total rolled elsewhere."""

from typing import Annotated

from pydantic import Field

from ...dice.distributions import Odds
from ...errors import Refusal
from ...methods import RollParams
from ...model import CombatantId
from ...results import Outcome
from ..dice.codes import Bonus, Code, DieCode
from ..dice.pool import pool_of
from ..gear import DamageType, Scale
from ..harm.infliction import HARM_CHOICES, HARM_ROLLS, Injury, effect_chances, inflict
from ..harm.resistance import Hit, note_protection
from ..registry import D6Play, method
from ..status import Arc
from ..vehicles.scale import SCALE_DICE


class DamageParams(RollParams):
    target: CombatantId
    amount: Annotated[int, Field(ge=0, le=10_000)] | None = None
    """The damage total."""
    code: DieCode | None = None
    """Dice to roll in place of an amount."""
    damage_type: DamageType = "energy"
    stun: bool = False
    ion: bool = False
    lightsaber: bool = False
    scale: Scale | None = None
    """The scale of the damage. Leave out for the target's own."""
    arc: Arc | None = None
    """The side of a vehicle that is hit, if its shields count."""
    armor: Bonus | None = None
    """The target's armor against this damage, in place of the sheet's."""


class DamageOutcome(Outcome, Injury):
    pass


def _hit(params: DamageParams) -> Hit:
    if (params.amount is None) == (params.code is None):
        raise Refusal("invalid_params", "Give either an amount of damage or a die code.")
    pool = pool_of("damage", params.code or Code(0, params.amount or 0), rule="damage")
    pool.is_value = params.code is None
    return Hit(
        pool,
        params.damage_type,
        params.scale and SCALE_DICE[params.scale],
        stun=params.stun,
        ion=params.ion,
        lightsaber=params.lightsaber,
        arc=params.arc,
        armor=params.armor,
    )


@method("d6.damage", positional=("code",), rolls=HARM_ROLLS, choices=HARM_CHOICES)
def damage(play: D6Play, params: DamageParams) -> DamageOutcome:
    """Deal damage to a character or a vehicle, which resists it as usual."""
    target = play.combatant(params.target)
    note_protection(play, params, target)
    harm = inflict(play, _hit(params), target)
    summary = f"{target.name} takes damage: {harm.in_words}"
    return DamageOutcome(summary=summary, headline=harm.in_words.capitalize(), **harm.figures)


@damage.odds
def damage_odds(play: D6Play, params: DamageParams) -> Odds:
    return Odds(chances=effect_chances(play, _hit(params), play.combatant(params.target), {0: 1}))
