"""The actions of a turn: a standard, a move and a swift, each of which can be traded down."""

from typing import Annotated, Literal, get_args

from ..engine import turns
from ..model import AsTyped
from ..names import counted
from . import stats
from .registry import SagaPlay, Someone
from .status import Turn

Timed = Literal["swift", "move", "standard", "full_round"]
Cost = Literal["free", "reaction", "swift", "move", "standard", "full_round"]
TIMED: tuple[Timed, ...] = get_args(Timed)
TypedCost = Annotated[Cost, AsTyped]

_PAID_WITH = {
    "swift": ("swift", "move", "standard"),
    "move": ("move", "standard"),
    "standard": ("standard",),
}
_WHOLE_TURN = ("standard", "move", "swift")


def in_words(cost: str) -> str:
    return cost if cost == "reaction" else f"{cost.replace('_', '-')} action"


def after_paying(turn: Turn, cost: Timed) -> Turn | None:
    """What is left of a turn, or None if it cannot pay. The smallest action that will do goes."""
    if cost == "full_round":
        left = {action: getattr(turn, action) - 1 for action in _WHOLE_TURN}
        return turn.but(**left) if min(left.values()) >= 0 else None
    action = next((action for action in _PAID_WITH[cost] if getattr(turn, action)), None)
    return turn.but(**{action: getattr(turn, action) - 1}) if action else None


def swifts_left(who: Someone) -> int:
    turn = who.status.turn
    return turn.standard + turn.move + turn.swift


def has_free_actions(play: SagaPlay, who: Someone) -> bool:
    return not turns.takes_part(play, who) or (who.status.turn.free and not who.has("flat_footed"))


def require_awake(play: SagaPlay, who: Someone) -> None:
    if stats.is_down(who):
        way_out = "Edit their status if that is wrong." if who.has("dead") else "Heal them first."
        play.forbid("helpless", f"{who.name} is {stats.health(who)} and cannot act. {way_out}")


def require_unpinned(play: SagaPlay, who: Someone) -> None:
    if who.has("held_in_pin"):
        play.forbid("held_in_pin", f"{who.name} is held in a pin. Remove that condition first.")


def require_free_action(play: SagaPlay, who: Someone) -> None:
    if not has_free_actions(play, who):
        why = "is flat-footed" if who.has("flat_footed") else "has lost this turn's free actions"
        play.forbid("actions", f"{who.name} {why}, so a free action must wait for their next turn.")


def pay(play: SagaPlay, who: Someone, cost: Cost | None, times: int = 1) -> None:
    """Begin an action, or refuse it. Only an encounter counts its cost."""
    require_awake(play, who)
    who.update(triumph=False)
    if cost is None:
        return
    require_unpinned(play, who)
    if cost == "free" or cost == "reaction":
        if cost == "free":
            require_free_action(play, who)
        play.step("actions", f"Takes a {in_words(cost)}, which costs the turn nothing")
        return
    if who.has("helpless"):
        play.forbid("helpless", f"{who.name} is helpless. Remove that condition first.")
    who.remove_conditions("aiming")
    if not turns.takes_part(play, who):
        return
    turn, short = _charged(who.status.turn, cost, times)
    if short:
        play.forbid("actions", _shortfall(who, counted(times, in_words(cost))))
    who.update(turn=turn)
    play.step("actions", f"Takes {counted(times, in_words(cost))}, leaving {left_in_words(turn)}")


def require_able(play: SagaPlay, who: Someone, cost: Cost) -> None:
    """Refuse an action that could not be paid for, and pay nothing yet."""
    status, steps = who.status, len(play.steps)
    pay(play, who, cost)
    who.status = status
    del play.steps[steps:]


def lacks(play: SagaPlay, who: Someone, cost: Timed, times: int) -> str | None:
    is_short = turns.takes_part(play, who) and _charged(who.status.turn, cost, times)[1]
    return _shortfall(who, counted(times, in_words(cost))) if is_short else None


def _charged(turn: Turn, cost: Timed, times: int) -> tuple[Turn, int]:
    """Pay as many as the turn can, and say how many are left unpaid."""
    while times and (left := after_paying(turn, cost)):
        turn, times = left, times - 1
    return turn, times


def left_in_words(turn: Turn) -> str:
    left = [f"{getattr(turn, action)} {action}" for action in _WHOLE_TURN if getattr(turn, action)]
    return ", ".join(left) or "no actions"


def _shortfall(who: Someone, needed: str) -> str:
    if who.has("surprised"):
        return f"{who.name} is surprised, and cannot act until the next round."
    return (
        f"That takes {needed}, and {who.name} has {left_in_words(who.status.turn)} left. "
        "Move on to their next turn first."
    )


def charge_swifts(play: SagaPlay, who: Someone, number: int) -> int:
    """Take swift actions from the turn under way, and return how many the next turn owes."""
    if turns.running(play).acting == who.id:
        turn, number = _charged(who.status.turn, "swift", number)
        who.update(turn=turn)
    who.gain(owed_swifts=number)
    return number


def refill(who: Someone) -> None:
    if who.has("surprised"):
        who.update(turn=Turn(standard=0, move=0, swift=0))
    elif who.has("force_gripped"):
        who.update(turn=Turn(standard=0, move=0))
    else:
        who.update(turn=Turn(move=0, swift=0) if who.has("surprise_round") else Turn())


def begin_turn(play: SagaPlay, who: Someone) -> None:
    """Give a turn's actions, less what time extensions have taken from it."""
    refill(who)
    status = who.status
    if status.owed_moves or status.owed_swifts:
        turn, _ = _charged(status.turn, "move", status.owed_moves)
        turn, _ = _charged(turn, "swift", status.owed_swifts)
        who.update(turn=turn, owed_moves=0, owed_swifts=0)
        if not who.original.hidden:
            play.step(
                "time_extensions", f"{who.name} finishes a check, leaving {left_in_words(turn)}"
            )
