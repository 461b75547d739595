"""Grenades: the throw, where it lands, and who is caught in the blast."""

import cmath
import math
from collections import Counter, defaultdict
from typing import Annotated

from pydantic import Field

from ...dice.distributions import Distribution, Odds
from ...engine.params import GmOnly
from ...errors import Refusal
from ...limits import MAX_TARGETS
from ...model import CombatantId, Heading, Meters, Model, WeaponName
from ...results import Outcome, tone_of
from .. import points
from ..checks import pools
from ..dice.chances import chances, combined, plain_chances
from ..dice.difficulty import Difficulty, at_level, number
from ..dice.pool import Pool, pool_of
from ..dice.throw import throw
from ..features.bonuses import add_features, add_targets
from ..gear import BlastRing
from ..harm.infliction import HARM_CHOICES, HARM_ROLLS, Injury, effect_chances, inflict
from ..harm.resistance import Hit
from ..registry import D6Play, Someone, method
from ..stats import character, distinct, words
from ..vehicles.chases import measure_chase
from ..vehicles.units import Unit
from .defenses import REACTION, Defense, Threat, defenses, short_by, to_beat
from .lightsabers import DEVIATION_ROLLS, DEVIATIONS, Deviation, deviate
from .ranges import BANDS, band_at, no_distance
from .strikes import add_margin, margin_bonus, weapon_rating, weapon_scale
from .weapons import Profile, drawn

_UNSEEN = 10
_DODGED, _SCATTERS = -2, -1


class Bystander(Model):
    id: CombatantId
    meters: Meters = 0
    """From the point aimed at."""
    bearing: Heading | None = None
    """From that point, in degrees clockwise from the direction of the throw."""


class GrenadeParams(pools.Effort):
    attacker: CombatantId
    weapon: WeaponName | None = None
    meters: Meters | None = None
    """The distance to the point aimed at. Short range unless given."""
    target: CombatantId | None = None
    """Whoever stands at that point."""
    targets: Annotated[list[Bystander], Field(max_length=MAX_TARGETS)] = []
    """Others near that point."""
    unseen: bool = False
    """The thrower cannot see the point."""
    difficulty: Annotated[Difficulty | None, GmOnly("set a throw's difficulty")] = None
    """GM only: in place of what the range gives."""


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
    gap = measure_chase(play, who, play.combatant(params.target)) if params.target else None
    meters = params.meters if gap is None else gap
    band = no_distance(play) if meters is None else band_at(play, weapon, meters, None)
    level = BANDS.index(band)
    needed = at_level(level) if params.difficulty is None else number(params.difficulty)
    play.step("range", f"{words(band).capitalize()} range: difficulty {needed}")
    if params.unseen:
        needed += _UNSEEN
        play.step("grenade", f"The spot is out of sight: difficulty +{_UNSEEN}")
    skill = weapon_rating(play, Unit(who), weapon, params.specialization)
    pools.begin(play, who, params)
    pool = pools.acting_pool(
        play, who, skill, "ranged", pools.Strike("ranged", weapon, who, None, band)
    )
    pool = pools.commit(play, who, pool, skill, params)
    if params.target:
        add_targets(pool, play.combatant(params.target))
    return weapon, pool, level, needed


def _places(play: D6Play, params: GrenadeParams) -> dict[Someone, Bystander]:
    places = [*([Bystander(id=params.target)] if params.target else []), *params.targets]
    if not places:
        raise Refusal("invalid_params", "Name a target, or those near the point aimed at.")
    near = [play.combatant(place.id) for place in places]
    distinct(near)
    return dict(zip(near, places, strict=True))


def _scatter_dice(level: int) -> int:
    return max(level, 1)


def _distance(place: Bystander, landing: Deviation | None) -> float:
    if landing is None:
        return place.meters
    bearing = landing.bearing + 90 if place.bearing is None else place.bearing
    spot = cmath.rect(landing.meters, math.radians(landing.bearing))
    return round(abs(cmath.rect(place.meters, math.radians(bearing)) - spot), 1)


def _ring_at(weapon: Profile, meters: float) -> BlastRing | None:
    return next((ring for ring in weapon.blast if meters <= ring.meters), None)


def _blast(play: D6Play, thrower: Someone, weapon: Profile, ring: BlastRing, attack: Pool) -> Hit:
    pool = pool_of(f"blast within {ring.meters:g} m", ring.damage, thrower, "blast")
    if attack.scene:
        add_features(pool, attack.scene, "damage")
    scale = weapon_scale(play, thrower, weapon)
    return Hit(pool, weapon.damage_type, scale, stun="stun_only" in weapon.traits)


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
    overt=True,
    rolls=("attack", "defense", "scale", *DEVIATION_ROLLS, *HARM_ROLLS),
    choices=(REACTION, points.POINTS, points.DEFENSE_POINTS, *HARM_CHOICES),
)
def grenade(play: D6Play, params: GrenadeParams) -> GrenadeOutcome:
    """Throw a grenade at a point. A miss scatters, and everyone in the blast takes damage."""
    places = _places(play, params)
    weapon, pool, level, needed = _wind_up(play, params)
    thrower = play.combatant(params.attacker)
    play.blow = thrower, None, weapon.name
    attack = throw(play, "attack", pool)
    attack.improve(points.POINTS, needed)
    landing = None if attack.total >= needed else deviate(play, thrower, _scatter_dice(level))
    if landing and any(place.meters and place.bearing is None for place in places.values()):
        play.step("assumed", "Those with no bearing are taken to stand to the side of the drift")
    meters = {who: _distance(place, landing) for who, place in places.items()}
    results = {who.id: Caught(meters=meters[who], effect="none") for who in places}
    caught = {who: ring for who in places if (ring := _ring_at(weapon, meters[who]))}
    threat, news = Threat("ranged", weapon_scale(play, thrower, weapon)), []
    for who, defense in zip(caught, defenses(play, list(caught), threat), strict=True):
        if _dodges(play, who, defense, attack.total):
            results[who.id] = results[who.id].but(dodged=True)
            news.append(f"{who.name} dodges")
            continue
        hit = _blast(play, thrower, weapon, caught[who], pool)
        if landing is None:
            add_margin(play, hit, attack.total, max(needed, defense.total if defense else 0))
        harm = inflict(play, hit, who, f".{who.id}")
        results[who.id] = results[who.id].but(**harm.figures)
        news.append(f"{who.name}: {harm.in_words}")
    lands = f"lands {landing.meters} m off, {landing.direction}" if landing else "lands on target"
    return GrenadeOutcome(
        summary=f"{thrower.name}'s {weapon.name} {lands}. {'; '.join(news) or 'Nobody is caught'}",
        headline="Scatters" if landing else "On target",
        tone=tone_of(landing is None),
        hit=landing is None,
        total=attack.total,
        difficulty=needed,
        deviation=landing,
        targets=results,
    )


def _scattered(weapon: Profile, place: Bystander, level: int) -> dict[BlastRing | None, float]:
    """For a miss, the chance that each ring of the blast is the one to catch someone."""
    rings: dict[BlastRing | None, float] = defaultdict(float)
    for bearing, direction in DEVIATIONS:
        for meters, chance in plain_chances(_scatter_dice(level)).items():
            landing = Deviation(meters=meters, bearing=bearing, direction=direction)
            rings[_ring_at(weapon, _distance(place, landing))] += chance / len(DEVIATIONS)
    return rings


@grenade.odds
def grenade_odds(play: D6Play, params: GrenadeParams) -> Odds:
    """The chance of landing on the spot, then of each effect on the first who is named."""
    who, place = next(iter(_places(play, params).items()))
    weapon, pool, level, needed = _wind_up(play, params)
    thrower, attack = play.combatant(params.attacker), chances(play, "attack", pool)
    defense = defenses(play, [who], Threat("ranged", weapon_scale(play, thrower, weapon)))[0]
    dodge = defense.chances(play) if defense else Distribution.certain(attack.first)

    def fate(total: int, dodged: int) -> int:
        if dodged > total:
            return _DODGED
        beaten = max(needed, dodged) if defense else needed
        return _SCATTERS if total < needed else margin_bonus(play, total - beaten)

    bonuses = dict(combined(attack, dodge, fate).items())
    scatters = bonuses.pop(_SCATTERS, 0.0)
    bonuses.pop(_DODGED, None)
    aimed_at, effects = _ring_at(weapon, place.meters), Counter[str]()
    scattered = _scattered(weapon, place, level)
    for ring in weapon.blast:
        caught = Counter(bonuses if ring is aimed_at else {})
        caught.update({0: scatters * scattered[ring]})
        steps = len(play.steps)
        effects.update(effect_chances(play, _blast(play, thrower, weapon, ring, pool), who, caught))
        if ring is not aimed_at:
            del play.steps[steps:]
    play.step("grenade", f"The effects are those on {who.name}, wherever it lands")
    return Odds(
        chances={"hit": attack.at_least(needed), **effects},
        totals={"attack": attack.plot()},
        difficulty=needed,
    )
