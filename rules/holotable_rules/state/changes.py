"""The one diff of a table before and after a request."""

from collections.abc import Sequence
from typing import Any

from typing_extensions import TypedDict

from ..model import Json
from .images import combatant_image, table_image
from .table import Table


class Delta(TypedDict):
    """Pairs of images, before and after, of what a request touched. Undo restores the first."""

    combatants: dict[str, list[Json | None]]
    table: list[Json]
    hidden: list[list[str]]
    """Before and after, the hidden among those whom the images and moves mention."""
    moves: list[Any]


def delta(before: Table, after: Table, moves: Sequence[Any] = ()) -> Delta:
    # Hiding or revealing someone changes how others' references to them are seen.
    flipped = before.hidden ^ after.hidden
    combatants: dict[str, list[Json | None]] = {}
    # So does the switch that hides figures, for every NPC.
    veiled = before.rules.hide_npc_figures != after.rules.hide_npc_figures
    if veiled or before.combatants is not after.combatants:
        for key, new in after.combatants.items():
            old = before.combatants.get(key)
            is_same = old is new and not (veiled and new.kind != "pc")
            if is_same and not (flipped and flipped & _words(new.status.image())):
                continue
            whole = (
                old is None
                or (old.name, old.kind, old.hidden) != (new.name, new.kind, new.hidden)
                or (old.sheet is not new.sheet and old.sheet != new.sheet)
            )
            combatants[key] = [
                combatant_image(one, with_sheet=whole) if one else None for one in (old, new)
            ]
        for key in before.combatants.keys() - after.combatants.keys():
            combatants[key] = [combatant_image(before.combatants[key]), None]
    parts = {
        "with_rules": before.rules is not after.rules and before.rules != after.rules,
        "with_homebrew": before.homebrew is not after.homebrew
        and before.homebrew != after.homebrew,
    }
    table = []
    if flipped or any(parts.values()) or _table_row(before) != _table_row(after):
        table = [table_image(one, **parts) for one in (before, after)]
    hidden: list[list[str]] = [[], []]
    if before.hidden or after.hidden:
        statuses = [one["status"] for pair in combatants.values() for one in pair if one]
        mentioned = _words([*combatants, *statuses, *table, *moves])
        hidden = [sorted(mentioned & one.hidden) for one in (before, after)]
    return Delta(combatants=combatants, table=table, hidden=hidden, moves=list(moves))


def _table_row(table: Table) -> tuple[object, ...]:
    return table.name, table.round, table.clock, table.encounter, table.shared


def _words(image: object) -> set[str]:
    """Every key and text in an image, since any of them may be a combatant's id."""
    words, left = set(), [image]
    for value in left:
        if isinstance(value, str):
            words.add(value)
        elif isinstance(value, dict):
            words.update(value)
            left += value.values()
        elif isinstance(value, list):
            left += value
    return words
