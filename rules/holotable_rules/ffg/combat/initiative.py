"""Initiative in its three variants. Each result makes a slot for a side."""

from collections.abc import Mapping
from typing import Annotated, TypeVar

from pydantic import Field

from ...common.time import EntryParams, TurnOutcome, turn_outcome
from ...engine import turns
from ...features import paying
from ...limits import MAX_COMBATANTS
from ...model import CombatantId
from ...state.sides import PCS
from ...state.table import Slot
from .. import stats
from ..checks import modifiers, ratings, stages
from ..dice.notation import Notation, parse_terms
from ..dice.pool import Modifier, assemble, roll_pool
from ..dice.symbols import Score
from ..downtime.rest import start_afresh
from ..features.bonuses import from_features, scene_of
from ..harm import injuries
from ..registry import FfgPlay, Someone, method
from ..status import Initiative, InitiativeSkill
from ..vehicles import crews

SKILLS: tuple[InitiativeSkill, ...] = ("cool", "vigilance")
_ROLLS = ("initiative", *SKILLS)
T = TypeVar("T")


class InitiativeParams(EntryParams):
    usual_fields = "combatants skill"

    skill: InitiativeSkill = "vigilance"
    """Cool for those who are ready for the fight, Vigilance for those who are not."""
    skills: Annotated[dict[CombatantId, InitiativeSkill], Field(max_length=MAX_COMBATANTS)] = {}
    """By combatant, for those who differ."""
    modifiers: Annotated[dict[CombatantId, Notation], Field(max_length=MAX_COMBATANTS)] = {}
    """Extra dice by combatant. Only standard initiative takes them."""
    allies: Annotated[list[CombatantId], Field(max_length=MAX_COMBATANTS)] = []
    """NPCs and vehicles that share the player characters' slots."""
    rolled: Annotated[dict[CombatantId, Initiative], Field(max_length=MAX_COMBATANTS)] = {}
    """By combatant, results that were rolled elsewhere. Only standard initiative takes them."""


class InitiativeOutcome(TurnOutcome):
    slots: list[str]
    """The side of each slot, first to last: `pc` or `npc`."""


def _check(
    play: FfgPlay, who: Someone, skill: str, roll: str, extra: str | None = None
) -> Initiative:
    scene = paying.offer(
        scene_of(play, who, skill), "initiative", lambda: f"{who.name} rolls initiative."
    )
    parts = [*stages.skill_dice(scene, "initiative"), *from_features(scene, "initiative")]
    if extra:
        parts.append(Modifier("modifier", "Modifier", parse_terms(extra)))
    name = f"{roll}.{who.id}"
    score = roll_pool(play, name, assemble(play, name, modifiers.with_senses(who, parts), who), who)
    return Initiative(successes=score.successes, advantages=score.advantages)


def roll_for_session(play: FfgPlay, who: Someone) -> None:
    """Make whichever of the two checks is not on record yet, and keep it."""
    kept = who.status.initiative
    who.update(
        initiative={skill: kept.get(skill) or _check(play, who, skill, skill) for skill in SKILLS}
    )


def _words(result: Initiative) -> str:
    return str(Score(result.successes, result.advantages, 0, 0, 0, 0))


def _result(
    play: FfgPlay,
    who: Someone,
    skill: InitiativeSkill,
    extra: str | None,
    rolled: Initiative | None,
) -> Initiative:
    variant = play.rules.initiative
    if stats.defeated(who) and not rolled:
        return Initiative()
    if variant == "standard" and rolled:
        play.step("initiative", f"{who.name} has rolled already: {_words(rolled)}")
        return rolled
    if variant == "standard":
        return _check(play, who, skill, "initiative", extra)
    if extra:
        play.notice("initiative", f"{who.name}'s extra dice play no part in this variant")
    if rolled:
        play.notice("initiative", f"{who.name}'s own roll plays no part in this variant")
    if variant == "passive":
        rank = ratings.rank(who, skill)
        play.step("initiative", f"{who.name}: {skill.title()} {rank}")
        return Initiative(successes=rank)
    roll_for_session(play, who)
    kept = who.status.initiative[skill]
    words = _words(kept)
    play.step("initiative", f"{who.name}'s {skill.title()} for this game session: {words}")
    return kept


def _crewed(play: FfgPlay, typed: str) -> str:
    """A vehicle acts in its pilot's slot."""
    return crews.operator(play, play.combatant(typed)).id


def _by_id(play: FfgPlay, typed: Mapping[str, T]) -> dict[str, T]:
    return {_crewed(play, name): value for name, value in typed.items()}


def _slots(play: FfgPlay, params: InitiativeParams, *, joining: bool) -> list[Slot]:
    entrants = turns.entrants(
        play, (_crewed(play, one) for one in params.combatants), joining=joining
    )
    skills, extras = _by_id(play, params.skills), _by_id(play, params.modifiers)
    allies = {_crewed(play, one) for one in params.allies}
    rolled = _by_id(play, params.rolled)
    slots = []
    for who in entrants:
        skill = skills.get(who.id, params.skill)
        result = _result(play, who, skill, extras.get(who.id), rolled.get(who.id))
        ours = play.game.side(play, who) == PCS or who.id in allies
        rank = (result.successes, result.advantages, int(ours))
        slots.append(Slot(combatant=who.id, rank=rank, side="pc" if ours else "npc"))
        who.update(actions=0, maneuvers=0)
        start_afresh(who, new_day=False)
    return slots


def _outcome(play: FfgPlay) -> InitiativeOutcome:
    slots = turns.running(play).slots
    hidden = {who.id for who in play.everyone() if who.original.hidden and not who.named}
    sides = [slot.side or "" for slot in slots if slot.combatant and slot.combatant not in hidden]
    turn = turn_outcome(play, f"Slots: {', '.join(sides).upper()}. ")
    return InitiativeOutcome(**dict(turn), slots=sides)


@method("encounter.start", rolls=_ROLLS, moves_time=True)
def start(play: FfgPlay, params: InitiativeParams) -> InitiativeOutcome:
    """Start an encounter, and find the order of its PC and NPC slots."""
    turns.start(play, _slots(play, params, joining=False))
    return _outcome(play)


@method("encounter.join", rolls=(*_ROLLS, *injuries.ROLLS), choices=(injuries.LIMB,))
def join(play: FfgPlay, params: InitiativeParams) -> InitiativeOutcome:
    """Add a slot for each latecomer."""
    turns.join(play, _slots(play, params, joining=True))
    return _outcome(play)
