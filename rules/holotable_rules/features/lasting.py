"""Features that stay in effect. Each is a condition on those under it."""

from typing import Any

from ..engine import timing
from ..play import AnyPlay
from ..state.conditions import END_OF_ENCOUNTER, Moment
from ..state.participant import Anyone
from .situation import AnySituation, Held, Situation


def until(
    play: AnyPlay, lasts: str | None, user: Anyone, bearer: Anyone, rounds: int = 1
) -> Moment | None:
    """The moment at which one of the vocabulary's durations ends."""
    user, bearer = (play.game.crews.operator(play, one) for one in (user, bearer))
    if lasts == "this_turn" and play.encounter and play.encounter.acting:
        return Moment(round=play.round, turn=play.encounter.acting, edge="end")
    return {
        "this_turn": timing.end_of_round(play),
        "start_of_next_turn": timing.next_turn(play, user, "start"),
        "end_of_next_turn": timing.next_turn(play, user, "end"),
        "their_next_turn": timing.next_turn(play, bearer, "end"),
        "round": timing.end_of_round(play),
        "next_round": timing.end_of_round(play, 1),
        "rounds": timing.next_turn(play, user, "start", rounds - 1),
        "encounter": END_OF_ENCOUNTER,
        "encounter_or_fall": END_OF_ENCOUNTER,
        "day": timing.in_minutes(play, timing.DAY),
    }.get(lasts or "")


def rounds_of(situation: AnySituation, held: Held) -> int:
    return max(held.definition.rounds(situation, held), 1) if held.definition.rounds else 1


def grant(
    situation: AnySituation, held: Held, bearer: Anyone, lasts: str | None = None, **details: Any
) -> None:
    """Put someone under a feature, in place of an earlier use of it."""
    definition, user = held.definition, situation.who
    ends = until(
        situation.play, lasts or definition.lasts, user, bearer, rounds_of(situation, held)
    )
    shown = (held.name, held.amount if definition.most else "", details.get("note"))
    if definition.key in bearer.status.conditions:
        end(situation.play, bearer, definition.key)
    bearer.add_condition(
        definition.key,
        ends,
        label=" ".join(str(part) for part in shown if part)[:200],
        feature=definition.id,
        amount=held.amount,
        source=user.id,
        sustained=(lasts or definition.lasts) == "encounter_or_fall" or None,
        **details,
    )


def end(play: AnyPlay, who: Anyone, key: str) -> None:
    """Take someone out from under a feature, and give back what it tied up."""
    condition = who.status.conditions[key]
    definition, user = (
        play.book.definitions.get(condition.feature or ""),
        play.find(condition.source),
    )
    who.remove_conditions(key)
    if not definition or not user:
        return
    for name, price in definition.cost.items():
        if free := play.book.vocabulary.costs[name].free:
            free(play, user, price(Situation(play, user), Held(definition)))
