"""The turn order: by sides each round, or once for each combatant."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field

from ...common.time import ActorParams, EntryParams, TurnOutcome, turn_outcome
from ...engine import turns
from ...errors import Refusal
from ...limits import MAX_COMBATANTS
from ...model import CombatantId
from ...state.table import Encounter, Slot
from .. import points
from ..checks.pools import require, skill_pool
from ..checks.ratings import rating
from ..dice.codes import Code
from ..dice.throw import WILD_ONE, throw
from ..economy import has_acted
from ..force.powers import DANGER_SENSE
from ..registry import D6Play, Someone, method
from ..stats import CREWS, character, distinct, helpless, is_vehicle
from ..vehicles.units import unit_of

Rank = tuple[float, ...]
_DANGER_SENSE_DICE = Code(3)
_MAX_TIES = 10
_WENT_LAST = -1.0
"""In a rank, in place of the side's place among those with the same roll."""
Group = Annotated[list[CombatantId], Field(min_length=1, max_length=MAX_COMBATANTS)]


class InitiativeParams(EntryParams):
    groups: Annotated[list[Group], Field(max_length=100)] = []
    """Squads that each share one roll, made by their most perceptive member."""
    group_npcs: bool = False
    """All other ordinary NPCs share one roll."""


def _perception(play: D6Play, who: Someone) -> int:
    return rating(play, unit_of(play, who).operator, "perception").code.in_pips


def _is_down(play: D6Play, who: Someone) -> bool:
    return any(helpless(play, one) for one in (who, unit_of(play, who).operator))


def _roll(play: D6Play, group: Sequence[Someone]) -> int:
    able = [who for who in group if not _is_down(play, who)]
    if not able:
        return 0
    leader = max(able, key=lambda who: _perception(play, who))
    who = unit_of(play, leader).operator
    pool = skill_pool(play, who, rating(play, who, "perception"), "initiative")
    if not is_vehicle(who):
        pool.add("initiative", "Initiative bonus", who.sheet.initiative or Code())
        if play.rules.danger_sense_initiative and DANGER_SENSE in who.status.powers_up:
            pool.add("danger_sense_initiative", "Danger Sense", _DANGER_SENSE_DICE)
    if len(group) > 1:
        pool.explain("initiative", f"{leader.name} rolls for the group")
    # The roll's name gives the leader away, even where their pilot makes it.
    leader.named = True
    return throw(play, f"initiative.{leader.id}", pool).total


def _ranks_by_side(
    play: D6Play, entrants: Iterable[Someone], placed: dict[str, Rank]
) -> dict[str, Rank]:
    """Sides that are not `placed` yet roll, and roll again while they tie."""
    sides: dict[str, list[Someone]] = defaultdict(list)
    for who in entrants:
        sides[play.game.side(play, who)].append(who)
    rolls: dict[str, Rank] = {side: () for side in sides if side not in placed}
    tied = list(rolls)
    for _ in range(_MAX_TIES):
        rolls |= {side: (*rolls[side], _roll(play, sides[side])) for side in tied}
        tied = [side for side in tied if list(rolls.values()).count(rolls[side]) > 1]
    order = sorted(rolls, key=lambda side: rolls[side])
    placed = placed | {side: (rolls[side][0], order.index(side)) for side in rolls}
    return {
        who.id: (*placed[side], _perception(play, who)) for side in sides for who in sides[side]
    }


def _squads(play: D6Play, entrants: list[Someone], params: InitiativeParams) -> list[list[Someone]]:
    squads = [[play.combatant(name) for name in group] for group in params.groups]
    grouped = [who for squad in squads for who in squad]
    distinct(grouped)
    if stray := next((who for who in grouped if who not in entrants), None):
        message = f"{stray.name} is in a group, but not among the combatants. Add them there."
        raise Refusal("invalid_params", message)
    rest = [who for who in entrants if who not in grouped]
    extras = [who for who in rest if params.group_npcs and who.kind == "npc"]
    return [*squads, *filter(None, [extras]), *([who] for who in rest if who not in extras)]


def _slots(play: D6Play, params: InitiativeParams, *, joining: bool) -> list[Slot]:
    entrants = turns.entrants(play, params.combatants, joining=joining)
    squads = _squads(play, entrants, params)
    if play.rules.initiative == "sides":
        present = play.encounter.slots if play.encounter else ()
        members = ((play.find(slot.combatant), slot.rank) for slot in present)
        placed = {play.game.side(play, who): rank[:2] for who, rank in members if who}
        ranks = _ranks_by_side(play, entrants, placed)
    else:
        ranks = {}
        for squad in squads:
            # On a tie a player character goes first, and then the more perceptive.
            is_pc = any(who.kind == "pc" for who in squad)
            rank = _roll(play, squad), is_pc, max(_perception(play, who) for who in squad)
            ranks |= dict.fromkeys((who.id for who in squad), rank)
    return [Slot(combatant=key, rank=tuple(map(float, rank))) for key, rank in ranks.items()]


def roll_again(play: D6Play) -> None:
    """Under the base game, the sides roll anew each round."""
    if play.encounter and play.rules.initiative == "sides":
        members = [who for who in map(play.find, play.encounter.members) if who]
        # A hidden leader's roll would keep the whole new round from the players.
        seen = [who for who in members if not who.original.hidden]
        ranks = _ranks_by_side(play, seen, {})
        placed = {play.game.side(play, who): ranks[who.id][:2] for who in seen}
        hidden = (who for who in members if who.original.hidden)
        turns.rerank(play, ranks | _ranks_by_side(play, hidden, placed))
        _offer_last_place(play)


def _has_begun(play: D6Play) -> bool:
    members = filter(None, map(play.find, turns.running(play).members))
    return any(has_acted(unit_of(play, who).operator) for who in members)


def _begin_afresh(play: D6Play, ranks: dict[str, Rank]) -> None:
    """Reorder a round in which nobody has used their turn."""
    slots = turns.running(play).slots
    play.encounter = Encounter(slots=tuple(slot.but(state="waiting") for slot in slots))
    turns.rerank(play, ranks)
    turns.join(play, ())


def _winners(play: D6Play) -> list[Someone]:
    """The side that has won this round's roll, for as long as it may still choose to go last."""
    encounter = turns.running(play)
    members = [who for who in map(play.find, encounter.members) if who]
    ranks = {slot.rank[1:2] for slot in encounter.slots}
    if play.rules.initiative != "sides" or (_WENT_LAST,) in ranks:
        return []
    sides = [play.game.side(play, who) for who in members]
    winners = [who for who, side in zip(members, sides, strict=True) if side == sides[0]]
    moved_on = not {who.id for who in winners}.issuperset(encounter.acted)
    return [] if _has_begun(play) or moved_on or len(winners) == len(members) else winners


def _offer_last_place(play: D6Play) -> None:
    able = [who for who in _winners(play) if not play.game.defeated(who)]
    if leader := next((who for who in able if not who.original.hidden), None):
        label = f"Have {leader.name}'s side go last"
        play.offer(label, "d6.go_last", {"actor": leader.id}, leader)


@method("encounter.start", rolls=("initiative",), choices=(WILD_ONE,), moves_time=True)
def start(play: D6Play, params: InitiativeParams) -> TurnOutcome:
    """Roll initiative, and begin the first round."""
    turns.start(play, _slots(play, params, joining=False))
    _offer_last_place(play)
    return turn_outcome(play)


@method("encounter.join", rolls=("initiative",), choices=(WILD_ONE,))
def join(play: D6Play, params: InitiativeParams) -> TurnOutcome:
    """Add latecomers to the turn order."""
    turns.join(play, _slots(play, params, joining=True))
    return turn_outcome(play)


@method("d6.go_last", actor="actor")
def go_last(play: D6Play, params: ActorParams) -> TurnOutcome:
    """Have the side that won this round's initiative go last."""
    who, slots = play.combatant(params.actor), turns.running(play).slots
    if who not in (winners := _winners(play)):
        raise Refusal(
            "not_allowed",
            "Only the side that has won a round's roll may choose to go last, before anyone acts. "
            "The GM can change the order by hand.",
            "initiative",
        )
    lowest = slots[-1].rank[0]
    _begin_afresh(play, {one.id: (lowest, _WENT_LAST, _perception(play, one)) for one in winners})
    return turn_outcome(play, f"{who.name}'s side goes last. ")


@method("d6.jump_initiative", actor="actor")
def jump(play: D6Play, params: ActorParams) -> TurnOutcome:
    """Spend a Character Point to go to the top of the turn order. Nobody acts twice."""
    who, encounter = character(play, params.actor), turns.running(play)
    require(play, "initiative_jump", "Jumping the turn order")
    ride = None if who.id in encounter.members else CREWS.ride_of(play, who)
    member = ride.id if ride else who.id
    if member not in encounter.members:
        message = f"{who.name} is not in the turn order. Have them join the encounter first."
        raise Refusal("not_allowed", message, "encounter")
    if encounter.members[0] == member:
        play.forbid("initiative_jump", f"{who.name} already goes first. Keep the point.")
    points.buy(play, who, 1, 1)
    others = map(play.find, set(encounter.acted) - {encounter.acting})
    is_fresh = all(play.game.defeated(one) for one in others if one) and not _has_begun(play)
    ranks: dict[str, Rank] = {member: (encounter.slots[0].rank[0] + 1, 0.0, 0.0)}
    (_begin_afresh if is_fresh else turns.rerank)(play, ranks)
    outcome = turn_outcome(play, f"{who.name} jumps to the top of the order. ")
    return outcome.but(headline=f"{who.name} goes first")
