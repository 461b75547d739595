"""Conditions that are given and taken by hand."""

from typing import Annotated, Literal

from pydantic import Field

from ..engine import timing
from ..errors import Refusal
from ..methods import Params, common_method
from ..model import AsTyped, CombatantId, Name, Note, form_hint
from ..names import counted, find, match, slug
from ..play import AnyPlay
from ..results import Outcome
from ..state.conditions import END_OF_ENCOUNTER, Moment
from ..state.participant import Anyone

ConditionName = Annotated[Name, form_hint("condition")]
Until = Literal["start_of_next_turn", "end_of_next_turn", "end_of_round", "end_of_encounter"]


class AddParams(Params):
    target: CombatantId
    name: ConditionName
    """One of the game's conditions, or any name of your own."""
    modifier: Name | None = None
    """What it adds to the target's rolls, in the game's notation."""
    applies_to: Annotated[tuple[Name, ...], Field(max_length=50)] = ()
    """Limit the modifier to these skills, rolls, weapons or figures."""
    rounds: Annotated[int, Field(ge=1, le=10_000)] | None = None
    """It lasts this many rounds, counted from the present turn."""
    minutes: Annotated[float, Field(gt=0, le=1e7)] | None = None
    until: Annotated[Until, AsTyped] | None = None
    """The turns are the target's own."""
    note: Note | None = None


@common_method("condition.add", edits="target")
def add(play: AnyPlay, params: AddParams) -> Outcome:
    """Give a combatant a condition, with a modifier and a duration if you like."""
    who = play.combatant(params.target)
    until, lasting = _duration(play, who, params)
    known = find(params.name, play.game.conditions)
    modifier = params.modifier and play.game.read_modifier(params.modifier)
    condition_id = known or slug(params.name)
    who.remove_conditions(condition_id)
    who.add_condition(
        condition_id,
        until,
        label=None if known else params.name,
        modifier=modifier,
        applies_to=params.applies_to or None,
        note=params.note,
    )
    warn_of(play, who, condition_id)
    effect = f" ({modifier})" if modifier else ""
    return Outcome(summary=f"{who.name}: {params.name}{effect}{lasting}")


def warn_of(play: AnyPlay, who: Anyone, condition_id: str) -> None:
    for text in play.game.selectors.warnings(who.status.conditions[condition_id], who):
        play.notice("condition", text)


def _duration(play: AnyPlay, who: Anyone, params: AddParams) -> tuple[Moment | None, str]:
    if sum(one is not None for one in (params.rounds, params.minutes, params.until)) > 1:
        raise Refusal("invalid_params", "Choose just one way for it to end.")
    if params.minutes:
        return timing.in_minutes(play, params.minutes), f" for {counted(params.minutes, 'minute')}"
    if params.rounds:
        acting = play.encounter.acting if play.encounter else None
        moment = Moment(round=play.round + params.rounds, turn=acting, edge="start")
        return moment, f" for {counted(params.rounds, 'round')}"
    if params.until is None:
        return None, ""
    moments = {
        "start_of_next_turn": timing.next_turn(play, who, "start"),
        "end_of_next_turn": timing.next_turn(play, who, "end"),
        "end_of_round": timing.end_of_round(play),
        "end_of_encounter": END_OF_ENCOUNTER,
    }
    return moments[params.until], f" until the {params.until.replace('_', ' ')}"


class RemoveConditionParams(Params):
    target: CombatantId
    name: ConditionName


@common_method("condition.remove", edits="target")
def remove(play: AnyPlay, params: RemoveConditionParams) -> Outcome:
    """Take a condition off a combatant."""
    who = play.combatant(params.target)
    who.remove_conditions(match(params.name, who.status.conditions, f"{who.name} has no condition"))
    return Outcome(summary=f"{who.name}: {params.name} ends")
