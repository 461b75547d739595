"""The suite of Force powers, and the two of them that are reactions."""

from ...common.time import ActorParams
from ...engine.choices import Choice, Question
from ...features import lasting, paying
from ...features.gathering import holdings, knows
from ...features.situation import Held, Situation
from ...model import Name
from ...names import match
from ...results import Outcome
from ..checks import naturals
from ..dice import d20
from ..dice.d20 import Throw
from ..downtime.healing import regained, restore
from ..registry import SagaPlay, Someone, method
from ..skills import skill_of
from . import points

ABSORB = Choice(
    "absorb",
    "Spend a Force Point to heal by the damage that Negate Energy stops.",
    ("no", "yes"),
    by="other",
    telling=True,
)
TURN_BACK = Choice(
    "turn_back",
    "Send a power that was rebuked by 5 or more back at its user.",
    ("no", "yes"),
    by="either",
)
SPARED = Choice(
    "spared",
    "Spend a Force Point to escape a power that both sides have rebuked.",
    ("no", "yes"),
    by="either",
    telling=True,
)
CHOICES = (TURN_BACK, SPARED)
_TURNS_BACK_AT = 5


def _is_power(held: Held) -> bool:
    return "power" in held.definition.check or held.definition.key in ("rebuke", "negate_energy")


def spent_powers(play: SagaPlay, who: Someone) -> dict[str, Held]:
    own = holdings(play, who).by_id
    return {
        own[key].name: own[key]
        for key in who.status.uses or ()
        if key in own and _is_power(own[key])
    }


def regain_all(play: SagaPlay, who: Someone) -> None:
    for held in spent_powers(play, who).values():
        paying.give_back(who, held, every=True)


def note_natural(play: SagaPlay, who: Someone, throw: Throw) -> None:
    if throw.natural != 20:
        return
    play.step("force_suite", f"A natural 20: {who.name}'s powers all return as this turn ends")
    if play.encounter:
        who.add_condition("powers_returning", lasting.until(play, "this_turn", who, who))
    else:
        regain_all(play, who)


def _react(
    play: SagaPlay, who: Someone, foe: Someone, mechanic: str, lead: str, dc: int
) -> int | None:
    """The margin of the check, if the power is used."""
    held, scene = knows(play, who, mechanic), Situation(play, who, foe)
    if not held or not paying.asked(scene, held, lead):
        return None
    paying.pay(scene, held)
    test = d20.skill_check(play, who, skill_of(who, "use the force"), other=foe)
    throw = test.roll(play, f"reaction.{who.id}", d20.reaches(dc))
    naturals.follow_up(play, who, throw, "reaction")
    note_natural(play, who, throw)
    play.step(held.id, f"{who.name}'s {held.name} is {throw.total} against {dc}")
    return throw.total - dc


def _agrees(
    play: SagaPlay, choice: Choice[str], who: Someone, text: str, default: str = "no"
) -> bool:
    return play.choose(Question(choice, who, text, {"no": "No", "yes": "Yes"}, default)) == "yes"


def _spends(play: SagaPlay, choice: Choice[str], who: Someone, text: str) -> bool:
    if not points.has_force_point(who) or not _agrees(play, choice, who, text):
        return False
    points.spend_force_point(play, who)
    return True


def negates(play: SagaPlay, who: Someone, attacker: Someone, damage: int) -> bool:
    """Whether Negate Energy stops an energy weapon's damage."""
    if not knows(play, who, "negate_energy"):
        return False
    lead = f"{attacker.name} is about to deal {who.name} {damage} damage."
    margin = _react(play, who, attacker, "negate_energy", lead, damage)
    if margin is None or margin < 0:
        return False
    play.notice("negate_energy", f"{who.name} negates the energy")
    if _spends(play, ABSORB, who, f"Spend a Force Point to heal {damage}?"):
        play.notice(
            "negate_energy", f"{who.name} regains {regained(play, who, restore(who, damage))}"
        )
    return True


def rebuked(
    play: SagaPlay, user: Someone, target: Someone, power: str, total: int
) -> list[Someone]:
    """Whom a power reaches that was aimed at one target: that one, nobody, its user or both."""
    if not knows(play, target, "rebuke"):
        return [target]
    lead = f"{user.name} aims {power} at {target.name} with {total}."
    margin = _react(play, target, user, "rebuke", lead, total)
    if margin is None or margin < 0:
        return [target]
    text = f"Turn {power} back on {user.name}?"
    if margin < _TURNS_BACK_AT or not _agrees(play, TURN_BACK, target, text, "yes"):
        play.notice("rebuke", f"{target.name} rebukes it")
        return []
    play.notice("rebuke", f"{target.name} turns it back")
    again = _react(
        play, user, target, "rebuke", f"{target.name} turns {power} back.", total + margin
    )
    if again is None or again < 0:
        return [user]
    text = f"{power} is caught between them, and both suffer it. Spend a Force Point to be spared?"
    return [who for who in (target, user) if not _spends(play, SPARED, who, text)]


class RegainParams(ActorParams):
    power: Name


@method("saga.regain_power", actor="actor")
def regain_power(play: SagaPlay, params: RegainParams) -> Outcome:
    """Spend a Force Point to return one spent Force power to the suite."""
    who = play.combatant(params.actor)
    spent = spent_powers(play, who)
    held = spent[match(params.power, spent, f"{who.name} has not spent the power")]
    points.spend_force_point(play, who)
    paying.give_back(who, held)
    return Outcome(
        summary=f"{who.name} spends a Force Point to regain {held.name}", headline="Power regained"
    )
