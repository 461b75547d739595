"""The turn order: slots that belong to one combatant, or that any member of a side may claim."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..errors import Refusal
from ..features import triggers
from ..features.model import Period
from ..features.situation import Situation
from ..play import AnyPlay, Play
from ..state.conditions import Edge, Moment
from ..state.participant import Anyone, WhoT
from ..state.table import Encounter, Slot, SlotState
from . import timing


def running(play: AnyPlay) -> Encounter:
    if not play.encounter:
        raise Refusal("not_allowed", "No encounter is running. Start one first.", "encounter")
    return play.encounter


def takes_part(play: AnyPlay, who: Anyone) -> bool:
    """Whether this combatant is in a running encounter, where actions are counted."""
    return play.encounter is not None and who.id in play.encounter.members


def entrants(play: Play[Any, Any, WhoT], names: Iterable[str], *, joining: bool) -> list[WhoT]:
    """Look up who is to roll initiative, each once. Call this before rolling."""
    named = list({who.id: who for who in map(play.combatant, names)}.values())
    if joining:
        members = running(play).members
        for who in named:
            if who.id in members:
                raise Refusal("not_allowed", f"{who.name} is already in the order.", "encounter")
    elif play.encounter:
        message = "An encounter is already running. End it first, or have the newcomers join it."
        raise Refusal("not_allowed", message, "encounter")
    return named


def start(play: AnyPlay, slots: Iterable[Slot]) -> None:
    """Begin round 1 and its first turn. Slots of equal rank keep the order given."""
    timing.shift_rounds(play, 1 - play.round)
    _renew(play, "round", "encounter")
    play.round = 1
    play.encounter = Encounter(slots=_ranked(slots))
    _open_next_slot(play)


def join(play: AnyPlay, slots: Sequence[Slot]) -> None:
    """Add latecomers. Those whose place has already gone by wait for the next round."""
    encounter = running(play)
    merged = list(_ranked((*encounter.slots, *slots)))
    now = next((index for index, slot in enumerate(merged) if slot.state == "current"), 0)
    late = [index for index in range(now) if merged[index] in slots]
    for index in late:
        merged[index] = merged[index].but(state="done")
    acted = (*encounter.acted, *filter(None, (merged[index].combatant for index in late)))
    play.encounter = encounter.but(slots=tuple(merged), acted=acted)
    if not current_slot(play):
        _open_next_slot(play)


def rerank(play: AnyPlay, ranks: dict[str, tuple[float, ...]]) -> None:
    """Give combatants new ranks. Whoever acts goes on acting, and nobody acts twice."""
    encounter = running(play)
    slots = (slot.but(rank=ranks.get(slot.combatant or "", slot.rank)) for slot in encounter.slots)
    play.encounter = encounter.but(slots=_ranked(slots))


def arrange(play: AnyPlay, order: Sequence[str]) -> None:
    """Deal the places that these members hold among them anew, in this order."""
    encounter = running(play)
    by_member = {slot.combatant: slot for slot in encounter.slots}
    moved = (by_member[member] for member in order)
    slots = (next(moved).but(rank=s.rank) if s.combatant in order else s for s in encounter.slots)
    play.encounter = encounter.but(slots=tuple(slots))


def leave(play: AnyPlay, who: Anyone) -> None:
    """Take a combatant out of the order. If it was their turn, the next one's begins."""
    timing.retime(play, lambda at: _without_turn(at) if at.turn == who.id else at)
    encounter = play.encounter
    if not encounter or who.id not in encounter.members:
        return
    was_acting = encounter.acting == who.id
    slots = tuple(
        slot.but(combatant=None) if slot.combatant == who.id else slot
        for slot in encounter.slots
        # A side keeps the slot, unless keeping it would show that someone hidden had been there.
        if slot.combatant != who.id
        or (slot.side and (slot.state == "current" or not who.original.hidden))
    )
    play.encounter = encounter.but(
        slots=slots,
        acting=None if was_acting else encounter.acting,
        acted=tuple(one for one in encounter.acted if one != who.id),
    )
    slot = current_slot(play)
    if was_acting or (slot and not encounter.acting and not claimants(play, slot)):
        _set_state(play, slot, "done")
        if not _open_next_slot(play) and play.encounter.members:
            next_round(play)


def next_turn(play: AnyPlay) -> None:
    _close_slot(play)
    if not play.encounter or not _open_next_slot(play):
        next_round(play)


def next_round(play: AnyPlay) -> None:
    _close_slot(play)
    acted = play.encounter.acted if play.encounter else ()
    _pass_turns(play, [who for who in play.everyone() if who.id not in acted])
    play.game.round_ends(play)
    _renew(play, "round")
    timing.expire(play, lambda at: at.round is not None and at.round <= play.round)
    timing.run_clock(play, play.game.round_seconds)
    play.round += 1
    if play.encounter:
        slots = tuple(slot.but(state="waiting") for slot in play.encounter.slots)
        play.encounter = Encounter(slots=slots)
    timing.expire(play, lambda at: at.round == play.round and not at.turn and at.edge == "start")
    play.game.round_starts(play)
    if play.encounter:
        _open_next_slot(play)


def end(play: AnyPlay) -> None:
    running(play)
    play.game.encounter_ends(play)
    _renew(play, "round", "encounter")
    timing.expire(play, lambda at: at.minute is None)
    play.encounter = None


def current_slot(play: AnyPlay) -> Slot | None:
    slots = play.encounter.slots if play.encounter else ()
    return next((slot for slot in slots if slot.state == "current"), None)


def claimants(play: AnyPlay, slot: Slot) -> list[Anyone]:
    """Who could take a slot now."""
    encounter = running(play)
    slots = [one for one in encounter.slots if one.side == slot.side] if slot.side else [slot]
    members = filter(None, (play.find(one.combatant) for one in slots))
    return [who for who in members if who.id not in encounter.acted and not play.game.defeated(who)]


def can_claim(play: AnyPlay, who: Anyone) -> bool:
    slot = current_slot(play)
    return bool(slot and not running(play).acting and who in claimants(play, slot))


def begin_turn(play: AnyPlay, who: Anyone) -> None:
    """Give the current slot to a combatant."""
    encounter = running(play)
    play.encounter = encounter.but(acting=who.id, acted=(*encounter.acted, who.id))
    _reach(play, [who], "start")


def begin_early(play: AnyPlay, who: Anyone) -> bool:
    """Begin the turn of one who acts with their squad, if it is still to come this round."""
    encounter = play.encounter
    if not (encounter and play.has_dice and takes_part(play, who)) or who.id in encounter.acted:
        return False
    play.encounter = encounter.but(acted=(*encounter.acted, who.id))
    _reach(play, [who], "start")
    return True


def end_early(play: AnyPlay, who: Anyone) -> None:
    _reach(play, [who], "end")


def announced(play: AnyPlay) -> Anyone | None:
    """Whose turn it is, unless naming them would keep this request's dice from the players."""
    acting = play.find(play.encounter.acting if play.encounter else None)
    return None if acting and acting.original.hidden and play.rolls and not acting.named else acting


def announcement(play: AnyPlay) -> str:
    """Say where things stand: "Round 2: Kira's turn"."""
    slot = current_slot(play)
    if acting := announced(play):
        return f"Round {play.round}: {acting.name}'s turn"
    if slot and slot.side:
        return f"Round {play.round}: {slot.side.upper()} slot"
    return f"Round {play.round}"


def _renew(play: AnyPlay, *periods: Period) -> None:
    for who in play.everyone():
        who.renew(*periods)


def _ranked(slots: Iterable[Slot]) -> tuple[Slot, ...]:
    return tuple(sorted(slots, key=lambda slot: slot.rank, reverse=True))


def _without_turn(moment: Moment) -> Moment:
    return moment.but(turn=None, edge="end")


def _set_state(play: AnyPlay, slot: Slot | None, state: SlotState) -> None:
    encounter = running(play)
    slots = tuple(one.but(state=state) if one is slot else one for one in encounter.slots)
    play.encounter = encounter.but(slots=slots)


def _close_slot(play: AnyPlay) -> None:
    if slot := current_slot(play):
        acting = play.find(running(play).acting)
        _set_state(play, slot, "done" if acting else "unclaimed")
        if acting:
            _reach(play, [acting], "end")
        play.encounter = running(play).but(acting=None)


def _open_next_slot(play: AnyPlay) -> bool:
    """Begin the first waiting slot that someone can take. False if the round has none left."""
    while slot := next((one for one in running(play).slots if one.state == "waiting"), None):
        able = claimants(play, slot)
        # A slot that went by unclaimed was still one of its side's turns.
        spent = sum(
            one.state == "unclaimed" and one.side == slot.side for one in running(play).slots
        )
        if len(able) > spent:
            _set_state(play, slot, "current")
            if len(able) == 1:
                begin_turn(play, able[0])
            return True
        _set_state(play, slot, "done")
        skipped = None if slot.side else play.find(slot.combatant)
        if skipped and skipped.id not in running(play).acted:
            play.encounter = running(play).but(acted=(*running(play).acted, skipped.id))
            _pass_turns(play, [skipped])
    return False


def _pass_turns(play: AnyPlay, passed: Sequence[Anyone]) -> None:
    """Time goes by for those who take no turn."""
    _reach(play, passed, "start")
    _reach(play, passed, "end")


def _reach(play: AnyPlay, whose: Sequence[Anyone], edge: Edge) -> None:
    ids = {who.id for who in whose}

    def reached(at: Moment) -> bool:
        due = at.turn in ids and at.round is not None and at.round <= play.round
        return due and edge in (at.edge, "end")

    if edge == "end":
        for who in whose:
            play.game.turn_ends(play, who)
    timing.expire(play, reached)
    if edge == "start":
        for who in whose:
            play.game.turn_starts(play, who)
            if not play.game.defeated(who):
                triggers.fire(Situation(play, who), "turn_start")
