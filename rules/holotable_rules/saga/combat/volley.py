"""A squad's shots at one target."""

from collections.abc import Iterator

from ...common import squads
from ...dice.distributions import Odds
from ...errors import Refusal
from ...model import CombatantId, Json
from ...results import Outcome
from .. import economy, stats
from ..harm.damage import EFFECTS
from ..registry import SagaPlay, method
from .attack import attack, resolve_attack
from .attack_odds import planned_odds
from .attack_params import AttackOptions, AttackParams
from .attack_report import AttackOutcome
from .plan import PlannedAttack, prepare


class SquadAttackParams(AttackOptions):
    attackers: squads.Attackers
    """The squad, each with its distance to the target."""
    target: CombatantId


class SquadAttackOutcome(Outcome):
    hits: int
    attackers: dict[str, AttackOutcome]
    """The attack of each who fired."""


def _squad_attacks(play: SagaPlay, params: SquadAttackParams) -> Iterator[PlannedAttack]:
    target = play.combatant(params.target)
    squad = [play.combatant(one.id) for one in params.attackers]
    if len({*squad, target}) <= len(squad):
        raise Refusal("invalid_params", "Name each attacker once, and another as their target.")
    shared = {name: getattr(params, name) for name in params.model_fields_set - {"attackers"}}

    def aim(place: int) -> PlannedAttack:
        who, meters = squad[place], params.attackers[place].meters
        economy.require_able(play, who, params.action)
        own: Json = {"attacker": who.id} | ({} if meters is None else {"meters": meters})
        return prepare(play, AttackParams.model_construct(**shared | own))

    pairs = [(who, who) for who in squad]
    return squads.aimed_in_turn(play, pairs, aim, lambda: stats.is_down(target))


@method("saga.volley", overt=True, includes=attack.name)
def volley(play: SagaPlay, params: SquadAttackParams) -> SquadAttackOutcome:
    """Have a squad fire at one target, in order. Those who cannot shoot hold their fire."""
    made = {plan.attacker.id: resolve_attack(play, plan) for plan in _squad_attacks(play, params)}
    hit = [one.hit for one in made.values()]
    fields = squads.volley_fields(play, play.combatant(params.target), hit)
    return SquadAttackOutcome(**fields, attackers=made)


@volley.odds
def volley_odds(play: SagaPlay, params: SquadAttackParams) -> Odds:
    each = [planned_odds(play, plan).chances for plan in _squad_attacks(play, params)]
    for one in each:
        one["unharmed"] = one["hit"] - sum(one[effect] for effect in EFFECTS[1:])
    return Odds(chances=squads.worst_hit(play, squads.no_worse_than(each, EFFECTS), EFFECTS))
