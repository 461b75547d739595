"""What a target can do about a hit: Block, Deflect, Vehicular Combat, or a Destiny Point."""

from functools import partial
from typing import NamedTuple

from ...engine.choices import Choice, Prospects, Question
from ...features.gathering import knows
from .. import stats
from ..checks import naturals
from ..checks.skill_checks import chance_to_reach
from ..dice import d20
from ..dice.d20 import D20, Throw
from ..dice.modifiers import Modifier
from ..force import points
from ..harm.damage import EFFECTS, Effect
from ..registry import SagaPlay, Someone
from ..skills import skill_of
from ..vehicles.crews import CREWS
from . import strikes, weapons
from .plan import PlannedAttack, Target
from .strikes import NEGATED, Strike

REACTION = Choice(
    "reaction",
    "Try to negate an attack with a check that reaches its total.",
    ("none", "block", "deflect", "vehicular_combat"),
    by="other",
)
PROTECT = Choice(
    "protect",
    "Spend a Force Point to try to Block or Deflect an attack on the ally beside you.",
    ("no", "yes"),
    by="other",
    telling=True,
)
DESTINY_POINT = Choice(
    "destiny_point",
    "Spend a Destiny Point to make a critical hit, or one that staggers or fells, miss.",
    ("no", "yes"),
    by="other",
    telling=True,
)


class OpenReaction(NamedTuple):
    id: str
    test: D20
    result: Strike
    """What the strike becomes if the check reaches the attack's total."""

    @property
    def title(self) -> str:
        return self.id.replace("_", " ").title()


def open_to(
    play: SagaPlay, plan: PlannedAttack, target: Target, strike: Strike
) -> OpenReaction | None:
    """The reaction that could soften a strike. At most one fits any attack."""
    if not strike.share or not strikes.can_negate(play.rules, strike):
        return None
    if plan.params.unaware or stats.is_helpless(target.who):
        return None
    if target.who.kind == "vehicle":
        return _vehicular_combat(play, target.who) if strike.hit else None
    return _parry(play, plan, target.who, target, strike)


def for_ally(play: SagaPlay, plan: PlannedAttack, strike: Strike) -> list[OpenReaction]:
    """What those beside a lone target could try, one after another, for a Force Point each."""
    target = plan.targets[0]
    if not strike.share or not strikes.can_negate(play.rules, strike):
        return []
    if plan.params.unaware or target.who.kind == "vehicle":
        return []
    able = [w for w in plan.protectors if points.has_force_point(w) and not stats.is_helpless(w)]
    return list(filter(None, (_parry(play, plan, who, target, strike) for who in able)))


def _vehicular_combat(play: SagaPlay, vehicle: Someone) -> OpenReaction | None:
    pilot = CREWS.operator(play, vehicle)
    if "vehicular_combat" in vehicle.status.used_this_round or stats.is_helpless(pilot):
        return None
    if not knows(play, pilot, "vehicular_combat"):
        return None
    more = [] if pilot is vehicle else [stats.track(vehicle, "The vehicle's condition track")]
    test = d20.skill_check(play, pilot, skill_of(pilot, "pilot"), *more)
    return OpenReaction("vehicular_combat", test, NEGATED)


def _parry(
    play: SagaPlay, plan: PlannedAttack, who: Someone, target: Target, strike: Strike
) -> OpenReaction | None:
    talent = "block" if plan.weapon.is_melee else "deflect"
    if not knows(play, who, talent) or stats.is_flat_footed(who) or not weapons.has_lightsaber(who):
        return None
    result = strikes.area_strike(target, hit=strike.hit, evades=True) if plan.area else NEGATED
    if result == strike or (talent == "deflect" and not _deflectable(plan)):
        return None
    earlier = Modifier(talent, "Earlier Blocks and Deflects", -5 * who.status.parries)
    return OpenReaction(
        talent, d20.skill_check(play, who, skill_of(who, "use the force"), earlier), result
    )


def _deflectable(plan: PlannedAttack) -> bool:
    weapon, bearer = plan.weapon, plan.bearer
    if weapon.deflectable is not None:
        return weapon.deflectable
    is_capital_ship = bearer.kind == "vehicle" and bearer.sheet.size == "colossal"
    return not (weapon.area or weapon.splash or is_capital_ship)


def _threat(target: Target, strike: Strike, dc: int) -> str:
    verb = "is a critical hit on" if strike.critical else "hits" if strike.hit else "grazes"
    return f"Its {dc} {verb} {target.who.name}."


def _prospects(play: SagaPlay, reaction: OpenReaction, dc: int, answer: str) -> Prospects:
    return Prospects(f"to reach {dc}", {answer: chance_to_reach(play, reaction.test, dc)})


def protects(
    play: SagaPlay, plan: PlannedAttack, strike: Strike, reaction: OpenReaction, dc: int
) -> bool:
    who = reaction.test.who
    text = (
        f"{_threat(plan.targets[0], strike, dc)} If {who.name} is beside them, "
        f"spend a Force Point to try {reaction.title}?"
    )
    options = {"no": "Let it through", "yes": f"{reaction.title} ({reaction.test.bonus:+})"}
    prospects = partial(_prospects, play, reaction, dc, "yes")
    return play.choose(Question(PROTECT, who, text, options, "no", prospects=prospects)) == "yes"


def question(
    play: SagaPlay, target: Target, strike: Strike, reaction: OpenReaction, dc: int
) -> Question[str]:
    text = f"{_threat(target, strike, dc)} Try {reaction.title}?"
    options = {"none": "Take it", reaction.id: f"{reaction.title} ({reaction.test.bonus:+})"}
    who = reaction.test.who
    # Someone who always Deflects also means to Block, and would otherwise never be asked.
    always = who.status.standing.get(REACTION.id, "none") != "none"
    default = reaction.id if always else "none"
    prospects = partial(_prospects, play, reaction, dc, reaction.id)
    return Question(REACTION, who, text, options, default, reaction.id, prospects)


def attempt(
    play: SagaPlay, roll: str, target: Target, reaction: OpenReaction, attack: Throw
) -> bool:
    who = reaction.test.who
    throw = reaction.test.roll(play, roll, d20.reaches(attack.total))
    if reaction.id == "vehicular_combat":
        points.use_for_round(play, target.who, "vehicular_combat")
    elif play.encounter:
        who.gain(parries=1)
    naturals.follow_up(play, who, throw, "reaction")
    success = throw.total >= attack.total
    natural = naturals.natural_of(play.rules, throw)
    result = naturals.result_of(natural, success=success).replace("_", " ")
    text = f"{who.name}'s {reaction.title} is {throw.total} against {attack.total}: {result}"
    play.step(reaction.id, text)
    return success


def destiny_question(
    play: SagaPlay, target: Target, strike: Strike, effect: Effect
) -> Question[str] | None:
    who = target.who
    is_serious = strike.critical or EFFECTS.index(effect) >= EFFECTS.index("staggered")
    if not (strike.hit and is_serious and who.status.destiny_points) or stats.is_down(who):
        return None
    if not strikes.can_negate(play.rules, strike):
        return None
    text = f"This hit would leave {who.name} {effect}. Spend a Destiny Point to make it miss?"
    options = {"no": "Take it", "yes": "Spend a Destiny Point"}
    return Question(DESTINY_POINT, who, text, options, "no")
