"""Moving time: turns, rounds, the clock and the encounter's end."""

from typing import Annotated

from pydantic import Field

from ..engine import timing, turns
from ..engine.timing import DAY, HOUR
from ..errors import Refusal
from ..limits import MAX_COMBATANTS
from ..methods import Params, RollParams, common_method
from ..model import CombatantId
from ..names import counted
from ..play import AnyPlay
from ..results import Outcome
from ..state.participant import Anyone
from ..state.sides import is_party


class EntryParams(RollParams):
    """The base of a game's params for `encounter.start` and `encounter.join`."""

    usual_fields = "combatants"

    combatants: Annotated[list[CombatantId], Field(min_length=1, max_length=MAX_COMBATANTS)]


class PartyParams(RollParams):
    combatants: Annotated[list[CombatantId], Field(max_length=MAX_COMBATANTS)] = []
    """Leave out for every player character."""


class TurnOutcome(Outcome):
    round: int
    turn: str | None = None
    """Whose turn it now is."""


def turn_outcome(play: AnyPlay, lead: str = "") -> TurnOutcome:
    said = turns.announcement(play)
    acting = turns.announced(play)
    return TurnOutcome(
        summary=lead + said, headline=said, round=play.round, turn=acting.id if acting else None
    )


@common_method("turn.next", moves_time=True)
def next_turn(play: AnyPlay, params: RollParams) -> TurnOutcome:
    """End this turn and begin the next. Without an encounter, a round passes."""
    slot = turns.current_slot(play)
    side = slot.side if slot and not turns.running(play).acting else None
    turns.next_turn(play)
    return turn_outcome(play, f"Nobody takes the {side.upper()} slot. " if side else "")


@common_method("round.next", moves_time=True)
def next_round(play: AnyPlay, params: RollParams) -> TurnOutcome:
    """End this round, with any turns left in it, and begin the next."""
    turns.next_round(play)
    return turn_outcome(play)


class ActorParams(RollParams):
    actor: CombatantId


@common_method("turn.claim", actor="actor")
def claim(play: AnyPlay, params: ActorParams) -> TurnOutcome:
    """Take the current slot for your side, in a game whose sides share their slots."""
    who, encounter = play.combatant(params.actor), turns.running(play)
    if encounter.acting != who.id:
        if not turns.can_claim(play, who):
            raise Refusal(
                "not_allowed",
                f"{who.name} cannot take this slot. It must be open and their side's, and they "
                "must be standing and yet to act this round. Move to the next turn first.",
                "initiative_slots",
            )
        turns.begin_turn(play, who)
    return turn_outcome(play)


class ArrangeParams(Params):
    order: Annotated[list[CombatantId], Field(min_length=1, max_length=MAX_COMBATANTS)]
    """Members, first to last. Any left out keep their places."""


@common_method("encounter.arrange", bookkeeping=True)
def arrange(play: AnyPlay, params: ArrangeParams) -> Outcome:
    """Change the turn order by hand. Whoever acts goes on acting, and nobody acts twice."""
    turns.arrange(play, list(dict.fromkeys(_member(play, typed).id for typed in params.order)))
    return Outcome(summary="The GM changes the turn order")


def _member(play: AnyPlay, typed: str) -> Anyone:
    who = play.combatant(typed)
    if who.id not in turns.running(play).members:
        raise Refusal("not_allowed", f"{who.name} is not in the turn order.", "encounter")
    return who


class LeaveParams(RollParams):
    combatant: CombatantId


@common_method("encounter.leave", moves_time=True)
def leave(play: AnyPlay, params: LeaveParams) -> TurnOutcome:
    """Take a combatant out of the turn order. It stays at the table."""
    who = _member(play, params.combatant)
    turns.leave(play, who)
    return turn_outcome(play, f"{who.name} leaves the encounter. ")


@common_method("encounter.end", moves_time=True)
def end(play: AnyPlay, params: RollParams) -> Outcome:
    """End the encounter, and everything that lasts for rounds."""
    members = [who for who in map(play.find, turns.running(play).members) if who]
    foes = [who for who in members if not is_party(play.game.side(play, who))]
    foes += [ride for who in foes for ride in play.game.crews.rides(play, who)]
    turns.end(play)
    if ids := [
        who.id for who in dict.fromkeys(foes) if who.kind != "pc" and play.game.defeated(who)
    ]:
        label = f"Clear away the defeated ({len(ids)})"
        play.offer(label, "combatant.clear", {"ids": ids, "defeated": True}, None)
    return Outcome(summary="The encounter ends", headline="Encounter over")


class ClockParams(RollParams):
    minutes: Annotated[float, Field(ge=0, le=1e6)] = 0
    hours: Annotated[float, Field(ge=0, le=1e5)] = 0
    days: Annotated[float, Field(ge=0, le=1e4)] = 0


class ClockOutcome(Outcome):
    clock: float
    """Minutes of game time since the table began."""


@common_method("clock.advance", moves_time=True)
def advance(play: AnyPlay, params: ClockParams) -> ClockOutcome:
    """Let game time pass, ending whatever runs out in it."""
    spans = {"day": params.days, "hour": params.hours, "minute": params.minutes}
    if not any(spans.values()):
        raise Refusal("invalid_params", "Say how long: minutes, hours or days.")
    pass_time(play, params.minutes + HOUR * params.hours + DAY * params.days)
    span = ", ".join(counted(number, unit) for unit, number in spans.items() if number)
    return ClockOutcome(summary=f"Time passes: {span}", headline=f"{span} later", clock=play.clock)


def pass_time(play: AnyPlay, minutes: float) -> None:
    """Advance the clock, and end what lasts for the rounds that fit in that time."""
    play.game.time_passes(play, minutes)
    for who in play.everyone():
        if minutes >= 1 and not play.encounter:
            who.renew("encounter")
        if minutes >= DAY:
            who.renew("day")
    rounds = int(minutes * 60 // play.game.round_seconds)
    if not rounds:
        timing.run_clock(play, minutes * 60)
        return
    # The start of a round is the same moment as the end of the one before.
    last = play.round + rounds - 1
    timing.expire(play, lambda at: at.round is not None and at.round - (at.edge == "start") <= last)
    timing.shift_rounds(play, -rounds)
    timing.run_clock(play, minutes * 60)
