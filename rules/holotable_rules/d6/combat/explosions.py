"""A destroyed starship's blast."""

from typing import Annotated

from pydantic import Field

from ...engine.choices import Question
from ...errors import Refusal
from ...limits import MAX_TARGETS
from ...methods import RollParams
from ...model import CombatantId, Meters, Model
from ...results import Outcome
from .. import economy
from ..checks.pools import require
from ..dice.codes import Code
from ..dice.pool import pool_of
from ..harm.infliction import HARM_CHOICES, HARM_ROLLS, Injury, inflict, suffer
from ..harm.resistance import Hit
from ..registry import D6Play, Someone, method
from ..stats import distinct, vehicle
from ..vehicles.scale import is_starship, scale_dice, scale_of
from ..vehicles.units import unit_of
from .defenses import REACTION, can_defend, react


class Neighbor(Model):
    id: CombatantId
    units: Meters | None = None
    """Space units from the explosion; 0 for the same unit."""
    meters: Meters = 0
    """The same distance from a map, on which a meter stands for a unit."""


class ExplosionParams(RollParams):
    ship: CombatantId
    """The starship that explodes. It is destroyed, if it is not already."""
    targets: Annotated[list[Neighbor], Field(min_length=1, max_length=MAX_TARGETS)]


class ExplosionOutcome(Outcome):
    targets: dict[str, Injury]


def _evasions(play: D6Play, caught: list[Someone]) -> dict[str, int]:
    """The totals of the full dodges that starfighters have made, or make now."""
    units = [unit_of(play, who) for who in caught if scale_of(play, who) == "starfighter"]
    able = [unit for unit in units if can_defend(play, unit)]
    totals, asked = {}, []
    for unit in able:
        made = unit.operator.status.reactions.get("ranged")
        if made and made.full:
            totals[unit.body.id] = made.total
        elif economy.can_react(play, unit.operator) and not economy.has_acted(unit.operator):
            asked.append(unit)
    options = {"none": "Ride it out", "full_dodge": "Full dodge"}
    questions = [
        Question(REACTION, unit.operator, f"{unit.name} is in the blast. Evade?", options, "none")
        for unit in asked
    ]
    for unit, answer in zip(asked, play.choose_all(questions), strict=True):
        if answer == "full_dodge":
            dodge = react(play, unit, "ranged", parry=False, full=True)
            dodge.make(play, f".{unit.body.id}")
            totals[unit.body.id] = dodge.total
    return totals


def _offer_chain(play: D6Play, wreck: Someone, near: list[Someone], away: dict[str, int]) -> None:
    """Only distances from the first blast are known. The greater is exact if the other is 0."""
    others = [who.id for who in near if not play.game.defeated(who)]
    if others:
        targets = [{"id": one, "units": max(away[one], away[wreck.id])} for one in others]
        guessed = away[wreck.id] and any(away[one] for one in others)
        label = f"{wreck.name} explodes in turn" + (" (distances estimated)" if guessed else "")
        play.offer(label, "d6.explosion", {"ship": wreck.id, "targets": targets}, None)


@method(
    "d6.explosion", overt=True, rolls=("defense", *HARM_ROLLS), choices=(REACTION, *HARM_CHOICES)
)
def explosion(play: D6Play, params: ExplosionParams) -> ExplosionOutcome:
    """Blow up a starship. Ships nearby take its hull code in damage, less 1D for each unit away."""
    ship, near = vehicle(play, params.ship), [play.combatant(one.id) for one in params.targets]
    distinct((ship, *near))
    require(play, "starship_explosions", "Damage from an exploding starship")
    if not is_starship(ship):
        raise Refusal("invalid_params", f"{ship.name} is no starship. Deal its blast as damage.")
    away = {
        who.id: int(place.meters if place.units is None else place.units)
        for who, place in zip(near, params.targets, strict=True)
    }
    caught = [who for who in near if away[who.id] < ship.sheet.hull.dice]
    whole = [who for who in caught if not play.game.defeated(who)]
    evasions = _evasions(play, caught)
    results, news = {who.id: Injury(effect="none") for who in near}, []
    for who in caught:
        pool = pool_of(f"{ship.name}'s hull", ship.sheet.hull, rule="starship_explosions")
        pool.add("starship_explosions", f"{who.name}'s distance", Code(-away[who.id]))
        hit = Hit(pool, scale=scale_dice(play, ship), is_attack=False)
        hit.evasion = evasions.get(who.id, 0)
        harm = inflict(play, hit, who, f".{who.id}")
        results[who.id] = Injury(**harm.figures)
        news.append(f"{who.name}: {harm.in_words}")
    suffer(play, ship, "destroyed", f".{ship.id}")
    for who in whole:
        if is_starship(who) and play.game.defeated(who):
            _offer_chain(play, who, near, away)
    summary = f"{ship.name} explodes. {'; '.join(news) or 'Nobody is close enough to be hit'}"
    return ExplosionOutcome(summary=summary, headline="Explosion", targets=results)
