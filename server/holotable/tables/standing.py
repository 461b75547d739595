"""Which result undo and amend take back."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple

from holotable_rules import Game, Refusal

from ..log.entries import Entry, changes_anything, is_reported, own_effect

_FURTHEST_BACK = 200
_TURNS = ("turn.next", "turn.claim", "round.next")


class _Footprint(NamedTuple):
    """What a later entry keeps from being taken back."""

    everything: bool
    combatants: frozenset[tuple[str, bool]] = frozenset()
    """Each with whether only its sheet changed."""


def pick(
    game: Game[Any, Any],
    standing: Iterable[Entry],
    seq: int | None,
    *,
    to_amend: bool,
    skip_upkeep: bool,
) -> Entry:
    """Choose the entry to take back from those that still stand, which come newest first."""
    # Only the newest of each footprint is kept, so that a long way back takes no memory.
    later: dict[_Footprint, Entry] = {}
    for passed, entry in enumerate(standing):
        named = seq in (entry["seq"], *entry.get("earlier", ()))
        is_move = not is_reported(game, entry) and "synced" not in entry
        if (to_amend and "request" not in entry) or (skip_upkeep and "bookkeeping" in entry):
            is_move = False
        if named or (seq is None and is_move):
            blocker = next((later[one] for one in later if _builds_on(one, entry)), None)
            if blocker and seq is None and not (to_amend or skip_upkeep):
                return blocker
            if blocker:
                message = (
                    f'The table has changed since. First undo "{blocker["report"]["summary"]}".'
                )
                if skip_upkeep and "bookkeeping" in blocker:
                    message += f" That edit has no card. To take it back: undo seq={blocker['seq']}"
                raise Refusal("not_allowed", message, "undo")
            return entry
        if seq is not None and (entry["seq"] < seq or passed >= _FURTHEST_BACK):
            break
        later.setdefault(_footprint(entry), entry)
    if seq is None:
        raise Refusal(
            "not_allowed", f"There is nothing left to {'amend' if to_amend else 'undo'}.", "undo"
        )
    raise Refusal("not_found", f"Result {seq} is undone already, or is too far back to undo.")


def pick_past_turns(
    game: Game[Any, Any], standing: Iterable[Entry], seq: int | None
) -> list[Entry]:
    """The changes of turn since a request, newest first, and then that request."""
    left, turns = list(islice(standing, _FURTHEST_BACK)), []
    for entry in [*left]:
        is_turn = entry["report"]["method"] in _TURNS and "request" in entry
        if (entry["seq"] <= seq) if seq is not None else (not is_turn and "request" in entry):
            break
        if is_turn:
            turns.append(pick(game, left, entry["seq"], to_amend=True, skip_upkeep=False))
            left.remove(entry)
    return [*turns, pick(game, left, seq, to_amend=True, skip_upkeep=False)]


def _footprint(entry: Entry) -> _Footprint:
    effect = own_effect(entry)
    if not changes_anything(effect):
        return _Footprint(False)
    if "bookkeeping" not in entry or effect["table"]:
        return _Footprint(True)
    touched = set()
    for key, (before, after) in effect["combatants"].items():
        if after is None:
            return _Footprint(True)
        touched.add((key, before is not None and {**before, "sheet": after.get("sheet")} == after))
    return _Footprint(False, frozenset(touched))


def _builds_on(later: _Footprint, earlier: Entry) -> bool:
    mine = own_effect(earlier)
    if later.everything:
        return changes_anything(mine)
    # Upkeep of other combatants, or a new sheet under an old wound, does not stand in the way.
    return any(
        not only_sheet or any("sheet" in (one or {}) for one in mine["combatants"][key])
        for key, only_sheet in later.combatants
        if key in mine["combatants"]
    )
