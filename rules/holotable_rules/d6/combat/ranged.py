"""Ranged attacks: one shot, a squad's volley, and a bolt sent back."""

from collections.abc import Iterator

from ...common import squads
from ...dice.distributions import Odds
from ...errors import Refusal
from ...model import CombatantId
from ...results import Outcome
from ..checks import pools
from ..checks.ratings import rating
from ..registry import D6Play, method
from ..stats import character, distinct
from ..vehicles.units import Unit, acting_unit, unit_of
from .ranges import ShotOptions
from .shot_odds import shot_odds, volley_odds
from .shots import ON_STUN, SHOT_CHOICES, SHOT_ROLLS, PlannedShot, ShotOutcome, aim, fire, line_up
from .weapons import named


class AttackParams(ShotOptions):
    attacker: CombatantId
    """A character, or a vehicle to fire with its gunner."""
    vehicle: CombatantId | None = None
    """The vehicle whose weapon the attacker fires."""


def _attack_shot(play: D6Play, params: AttackParams) -> PlannedShot:
    shooter = acting_unit(play, params.attacker, params.vehicle, "gunner")
    return aim(play, shooter, play.combatant(params.target), params)


@method("d6.attack", actor="attacker", overt=True, rolls=SHOT_ROLLS, choices=SHOT_CHOICES)
def attack(play: D6Play, params: AttackParams) -> ShotOutcome:
    """Shoot at a character or a vehicle, and apply the damage."""
    return fire(play, _attack_shot(play, params))


@attack.odds
def attack_odds(play: D6Play, params: AttackParams) -> Odds:
    return shot_odds(play, _attack_shot(play, params))


class VolleyParams(ShotOptions):
    attackers: squads.Attackers
    """The squad, each with its distance to the target."""


class VolleyOutcome(Outcome):
    hits: int
    attackers: dict[str, ShotOutcome]
    """The shot of each who fired."""


@method("d6.volley", overt=True, rolls=SHOT_ROLLS, choices=SHOT_CHOICES)
def volley(play: D6Play, params: VolleyParams) -> VolleyOutcome:
    """Have a squad fire at one target, in order. Those who cannot shoot hold their fire."""
    target = play.combatant(params.target)
    shots: dict[str, ShotOutcome] = {}
    for shot in _squad_shots(play, params):
        shooter = shot.shooter.body.id
        shots[shooter] = fire(play, shot, f".{shooter}")
    hit = [shot.hit for shot in shots.values()]
    return VolleyOutcome(**squads.volley_fields(play, target, hit), attackers=shots)


@volley.odds
def squad_odds(play: D6Play, params: VolleyParams) -> Odds:
    return volley_odds(play, list(_squad_shots(play, params)))


def _squad_shots(play: D6Play, params: VolleyParams) -> Iterator[PlannedShot]:
    target = play.combatant(params.target)
    squad = [play.combatant(one.id) for one in params.attackers]
    distinct((*squad, target))
    units = [unit_of(play, who, "gunner") for who in squad]

    def aim_one(place: int) -> PlannedShot:
        meters = params.attackers[place].meters
        options = params if meters is None else params.but(meters=meters)
        return aim(play, units[place], target, options)

    return squads.aimed_in_turn(
        play,
        [(who, unit.operator) for who, unit in zip(squad, units, strict=True)],
        aim_one,
        lambda: play.game.health(target) in ("dead", "destroyed"),
    )


class RedirectParams(ShotOptions):
    actor: CombatantId


def _redirected_shot(play: D6Play, params: RedirectParams) -> PlannedShot:
    jedi, target = character(play, params.actor), play.combatant(params.target)
    bolt = jedi.status.conditions.get("parried_bolt")
    shooter = play.find(bolt.source) if bolt else None
    if not bolt or not bolt.note or not shooter:
        message = f"{jedi.name} has no bolt to redirect. Parry one with a lightsaber first."
        raise Refusal("not_allowed", message, "redirect_bolts")
    if params.weapon or params.damage_points or params.damage_modifier or params.stun:
        raise Refusal("invalid_params", "A redirected bolt keeps its own weapon and damage.")
    fired = unit_of(play, shooter, "gunner"), named(play, shooter, bolt.note)
    skill = rating(play, jedi, "control")
    pools.begin(play, jedi, params, reaction=True)
    jedi.remove_conditions("parried_bolt")
    return line_up(play, Unit(jedi), target, fired, skill, params.but(stun=bolt.amount == ON_STUN))


@method("d6.redirect", actor="actor", overt=True, rolls=SHOT_ROLLS, choices=SHOT_CHOICES)
def redirect(play: D6Play, params: RedirectParams) -> ShotOutcome:
    """Send a bolt that a lightsaber has just parried at a new target, with a control roll."""
    return fire(play, _redirected_shot(play, params))


@redirect.odds
def redirect_odds(play: D6Play, params: RedirectParams) -> Odds:
    return shot_odds(play, _redirected_shot(play, params))
