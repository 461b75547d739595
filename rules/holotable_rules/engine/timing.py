"""Naming points in game time, and ending what lasts until them."""

from collections.abc import Callable

from ..play import AnyPlay
from ..state.conditions import Edge, Moment
from ..state.participant import Anyone

HOUR = 60
DAY = 24 * HOUR


def end_of_round(play: AnyPlay, ahead: int = 0) -> Moment:
    """The end of this round, or with `ahead=1` of the next."""
    return Moment(round=play.round + ahead, edge="end")


def start_of_round(play: AnyPlay) -> Moment:
    """The start of the next round."""
    return Moment(round=play.round + 1, edge="start")


def next_turn(play: AnyPlay, who: Anyone, edge: Edge, ahead: int = 0) -> Moment:
    """An edge of the combatant's next turn, or of one that is `ahead` rounds later.

    For someone outside the turn order, the next round is the next turn.
    """
    encounter = play.encounter
    if not encounter or who.id not in encounter.members:
        return Moment(round=play.round + 1 + ahead, edge=edge)
    return Moment(round=play.round + (who.id in encounter.acted) + ahead, turn=who.id, edge=edge)


def in_minutes(play: AnyPlay, minutes: float) -> Moment:
    return Moment(minute=clock_after(play, minutes * 60))


def clock_after(play: AnyPlay, seconds: float) -> float:
    # Counted in whole seconds, so that twelve rounds of five make exactly one minute.
    return round(play.clock * 60 + seconds) / 60


def expire(play: AnyPlay, reached: Callable[[Moment], bool]) -> None:
    """Start and end every condition whose moment has come."""
    for who in play.everyone():
        for condition_id in list(who.status.conditions):
            condition = who.status.conditions.get(condition_id)
            if condition is None or (left := condition.after(reached)) is condition:
                continue
            if left:
                who.update(conditions={**who.status.conditions, condition_id: left})
                continue
            who.remove_conditions(condition_id)
            # Naming a hidden combatant would keep the whole turn change from the players.
            if not who.original.hidden:
                label = condition.label or condition_id.replace("_", " ")
                play.step("expiry", f"{who.name}: {label} ends")
            play.game.condition_expires(play, who, condition_id, condition)


def retime(play: AnyPlay, move: Callable[[Moment], Moment]) -> None:
    for who in play.everyone():
        conditions = who.status.conditions
        who.update(conditions={key: one.retimed(move) for key, one in conditions.items()})


def shift_rounds(play: AnyPlay, rounds: int) -> None:
    """Move every moment that is counted in rounds."""
    retime(play, lambda at: at if at.round is None else at.but(round=at.round + rounds))


def run_clock(play: AnyPlay, seconds: float) -> None:
    """Move the clock, stopping at each expiry on the way, since one can start another."""
    end = clock_after(play, seconds)
    while (minute := _next_minute(play)) is not None and minute <= end:
        play.clock = max(play.clock, minute)
        expire(play, lambda at: at.minute is not None and at.minute <= play.clock)
    play.clock = end


def _next_minute(play: AnyPlay) -> float | None:
    conditions = (one for who in play.everyone() for one in who.status.conditions.values())
    minutes = (at.minute for one in conditions for at in one.moments() if at.minute is not None)
    return min(minutes, default=None)
