"""Which result undo and amend take back."""

from collections.abc import Iterable
from typing import Any

from holotable_rules import Game, Refusal

from ..log.entries import Entry, changes_anything, is_reported, own_effect

_FURTHEST_BACK = 200


def pick(
    game: Game[Any, Any],
    standing: Iterable[Entry],
    seq: int | None,
    *,
    to_amend: bool,
    skip_upkeep: bool,
) -> Entry:
    """Choose the entry to take back from those that still stand, which come newest first."""
    later: list[Entry] = []
    for entry in standing:
        named = seq in (entry["seq"], *entry.get("earlier", ()))
        is_move = not is_reported(game, entry) and "synced" not in entry
        if (to_amend and "request" not in entry) or (skip_upkeep and "bookkeeping" in entry):
            is_move = False
        if named or (seq is None and is_move):
            blocker = next((one for one in later if _builds_on(one, entry)), None)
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
        if seq is not None and (entry["seq"] < seq or len(later) >= _FURTHEST_BACK):
            break
        later.append(entry)
    if seq is None:
        raise Refusal(
            "not_allowed", f"There is nothing left to {'amend' if to_amend else 'undo'}.", "undo"
        )
    raise Refusal("not_found", f"Result {seq} is undone already, or is too far back to undo.")


def _builds_on(later: Entry, earlier: Entry) -> bool:
    mine, theirs = own_effect(earlier), own_effect(later)
    if not changes_anything(mine) or not changes_anything(theirs):
        return False
    if "bookkeeping" not in later or theirs["table"]:
        return True
    # Upkeep of other combatants, or a new sheet under an old wound, does not stand in the way.
    for key, (before, after) in theirs["combatants"].items():
        if after is None:
            return True
        if key in mine["combatants"]:
            only_sheet = before is not None and {**before, "sheet": after.get("sheet")} == after
            if not only_sheet or any("sheet" in (one or {}) for one in mine["combatants"][key]):
                return True
    return False
