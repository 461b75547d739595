"""Grenades: the throw, where it lands, and who is caught in the blast."""

import cmath
import math
from typing import Annotated

from pydantic import Field

from ...errors import Refusal
from ...limits import MAX_TARGETS
from ...model import CombatantId, Heading, Meters, Model, WeaponName
from ...odds import Odds
from ...results import Outcome
from .. import points
from ..cast import D6Play, Someone, character, distinct, words
from ..checks import pools
from ..checks.plain import odds_against, tone
from ..dice.pool import Pool, pool_of
from ..dice.throw import throw
from ..difficulty import Difficulty, at_level, number
from ..harm.infliction import HARM_CHOICES, HARM_ROLLS, Injury, inflict
from ..harm.resistance import Harm
from ..registry import method
from ..units import Unit
from .defenses import REACTION, Defense, Threat, defenses, short_by, to_beat
from .lightsabers import DEVIATION_ROLLS, Deviation, deviate
from .ranges import BANDS, band_at
from .strikes import weapon_rating, weapon_scale
from .weapons import Profile, drawn

_UNSEEN = 10


class Bystander(Model):
    id: CombatantId
    meters: Meters = 0
    """From the point aimed at."""
    bearing: Heading | None = None
    """From that point, in degrees clockwise from the direction of the throw."""


class GrenadeParams(pools.Effort):
    attacker: CombatantId
    weapon: WeaponName | None = None
    meters: Meters
    """The distance to the point aimed at."""
    target: CombatantId | None = None
    """Whoever stands at that point."""
    targets: Annotated[list[Bystander], Field(max_length=MAX_TARGETS)] = []
    """Others near that point."""
    unseen: bool = False
    """The thrower cannot see the point."""
    difficulty: Difficulty | None = None
    """In place of what the range gives."""


class Caught(Injury):
    meters: float
    """From where the grenade lands."""
    dodged: bool = False


class GrenadeOutcome(Outcome):
    hit: bool
    total: int
    difficulty: int
    deviation: Deviation | None = None
    targets: dict[str, Caught]


def _wind_up(play: D6Play, params: GrenadeParams) -> tuple[Profile, Pool, int, int]:
    """The grenade, the pool, the range band's place and the difficulty."""
    who = character(play, params.attacker)
    weapon = drawn(play, who, params.weapon, grenade=True)
    band = band_at(play, weapon, params.meters, None)
    level = BANDS.index(band)
    needed = at_level(level) if params.difficulty is None else number(params.difficulty)
    play.step("range", f"{words(band).capitalize()} range: difficulty {needed}")
    if params.unseen:
        needed += _UNSEEN
        play.step("grenade", f"The spot is out of sight: difficulty +{_UNSEEN}")
    skill = weapon_rating(play, Unit(who), weapon, params.specialization)
    pools.begin(play, who, params)
    pool = pools.commit(play, who, pools.acting_pool(play, who, skill, "attack"), skill, params)
    return weapon, pool, level, needed


def _distance(play: D6Play, who: Someone, place: Bystander, landing: Deviation | None) -> float:
    if landing is None:
        return place.meters
    bearing = place.bearing
    if bearing is None:
        bearing = landing.bearing + 90
        if place.meters:
            play.step("assumed", f"{who.name} is taken to stand to the side of the grenade's drift")
    spot = cmath.rect(landing.meters, math.radians(landing.bearing))
    return round(abs(cmath.rect(place.meters, math.radians(bearing)) - spot), 1)


def _dodges(play: D6Play, who: Someone, defense: Defense | None, thrown: int) -> bool:
    if defense is None:
        return False
    defense.make(play, f".{who.id}")
    if to_beat(defense, defense.total, 0, 0) <= thrown:
        defense.improve(short_by(defense, thrown, 0, 0))
    return defense.total > thrown


@method(
    "d6.grenade",
    actor="attacker",
    rolls=("attack", "defense", "scale", *DEVIATION_ROLLS, *HARM_ROLLS),
    choices=(REACTION, points.POINTS, points.DEFENSE_POINTS, *HARM_CHOICES),
)
def grenade(play: D6Play, params: GrenadeParams) -> GrenadeOutcome:
    """Throw a grenade at a point. A miss scatters, and everyone in the blast takes damage."""
    places = [*([Bystander(id=params.target)] if params.target else []), *params.targets]
    if not places:
        raise Refusal("invalid_params", "Name a target, or those near the point aimed at.")
    near = [play.combatant(place.id) for place in places]
    distinct(near)
    weapon, pool, level, needed = _wind_up(play, params)
    thrower = play.combatant(params.attacker)
    attack = throw(play, "attack", pool)
    attack.improve(points.POINTS, needed)
    landing = None if attack.total >= needed else deviate(play, thrower, max(level, 1))
    meters = {
        who.id: _distance(play, who, at, landing) for who, at in zip(near, places, strict=True)
    }
    caught = [who for who in near if meters[who.id] <= weapon.blast[-1].meters]
    results = {who.id: Caught(meters=meters[who.id], effect="none") for who in near}
    scale, news = weapon_scale(play, thrower, weapon), []
    for who, defense in zip(caught, defenses(play, caught, Threat("ranged", scale)), strict=True):
        if _dodges(play, who, defense, attack.total):
            results[who.id] = results[who.id].but(dodged=True)
            news.append(f"{who.name} dodges")
            continue
        ring = next(ring for ring in weapon.blast if meters[who.id] <= ring.meters)
        blast = pool_of(f"blast at {meters[who.id]:g} m", ring.damage, thrower, "blast")
        harm = Harm(blast, weapon.damage_type, scale, stun="stun_only" in weapon.traits)
        blow = inflict(play, harm, who, f".{who.id}")
        results[who.id] = results[who.id].but(**blow.figures)
        news.append(f"{who.name}: {blow.in_words}")
    lands = f"lands {landing.meters} m off, {landing.direction}" if landing else "lands on target"
    return GrenadeOutcome(
        summary=f"{thrower.name}'s {weapon.name} {lands}. {'; '.join(news) or 'Nobody is caught'}",
        headline="Scatters" if landing else "On target",
        tone=tone(landing is None),
        hit=landing is None,
        total=attack.total,
        difficulty=needed,
        deviation=landing,
        targets=results,
    )


@grenade.odds
def grenade_odds(play: D6Play, params: GrenadeParams) -> Odds:
    _, pool, _, needed = _wind_up(play, params)
    odds = odds_against(play, "attack", pool, needed)
    return odds.but(chances={"hit": odds.chances["success"]})
