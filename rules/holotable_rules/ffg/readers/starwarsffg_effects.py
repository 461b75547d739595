"""The active effects by which starwarsffg adds species, gear, talents and statuses to an actor."""

import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ...reading.draft import Draft
from ...reading.effects import OPERATIONS, mode_of
from ...reading.foundry import Actor, Document
from ...reading.nodes import Node

_CHANGE = ("key", "mode", "type", "value")
_EFFECT = (
    *("name", "disabled", "transfer", "statuses", "system.duration"),
    *(f"{place}.*.{field}" for place in ("changes", "system.changes") for field in _CHANGE),
)
PATHS = (
    *(f"{holder}.*.{field}" for holder in ("effects", "items.*.effects") for field in _EFFECT),
    "items.*.system.equippable.equipped",
    "items.*.system.stowed",
)
CONDITIONS = {
    **{f"starwarsffg-{one}": one for one in ("disoriented", "immobilized", "staggered")},
    **{
        f"starwarsffg-{one}-once": f"{one}_next"
        for one in ("boost", "setback", "upgrade", "success")
    },
}
"""The system's statuses that the rules apply, so their dice must stay off the sheet."""

_FIGURE = re.compile(
    r"system\.(characteristics\.(Brawn|Agility|Intellect|Cunning|Willpower|Presence)"
    r"|skills(?!.*careerskill$)|stats(?!\.encumbrance|\.customization))\..+"
)
_ONLY_WHILE_EQUIPPED_SINCE = (2, 0, 4)
_MAX_STEPS = 5


@dataclass(frozen=True, slots=True)
class Change:
    """One figure that an effect changes."""

    item: Document | None
    effect: Node
    key: str
    mode: str
    value: float | None
    for_each_rank: bool
    """The system multiplies a talent's effect by its ranks only on Foundry 14."""

    @property
    def is_condition(self) -> bool:
        return not self.item and any(one.text in CONDITIONS for one in self.effect["statuses"])


def changes_of(actor: Actor) -> list[Change]:
    """The changes in force that bear on a sheet."""
    version = re.findall(r"[0-9]{1,4}", actor.node["_stats.systemVersion"].text)
    gated = actor.is_live or tuple(map(int, version)) >= _ONLY_WHILE_EQUIPPED_SINCE

    def is_idle(item: Document) -> bool:
        worn = item.type in ("armour", "weapon")
        return item.system["stowed"].flag() or (gated and worn and not is_equipped(item))

    holders = [None, *(item for item in actor.items if not is_idle(item))]
    return [
        change
        for item in holders
        for effect in (item or actor).node["effects"]
        if not effect["disabled"].flag() and (not item or effect["transfer"].flag(default=True))
        for change in _changes(item, effect)
    ]


def is_equipped(item: Document) -> bool:
    return item.system["equippable.equipped"].flag()


def _changes(item: Document | None, effect: Node) -> Iterator[Change]:
    for change in effect.first("system.changes", "changes"):
        key = change["key"].text
        if not _FIGURE.fullmatch(key) or key.count(".") > _MAX_STEPS:
            continue
        mode = mode_of(change)
        # The system sets a skill's Force dice itself, whatever the effect says.
        value = 1 if key.endswith(".force") else change["value"].real
        if value != 0 or mode != "add":
            yield Change(item, effect, key, mode, value, change["type"].text == "add")


def totals(actor: Actor, changes: list[Change], draft: Draft[Any]) -> Node:
    """The actor's `system` as its sheet shows it, less what the rules' conditions add."""
    system = actor.system.value
    if actor.is_live:
        for change in changes:
            if change.is_condition and change.mode == "add":
                system = _changed(system, change.key, operator.sub, change.value or 0)
        return Node(system)
    own = [change for change in changes if not change.is_condition]
    for change in own:
        if change.value is None or change.mode not in OPERATIONS:
            source = change.item.name if change.item else change.effect["name"].text
            draft.skip(f"{source}: its change to {change.key}", "only Foundry can work it out")
    for mode, combine in OPERATIONS.items():
        for change in own:
            if change.mode == mode and change.value is not None:
                system = _changed(system, change.key, combine, change.value * _times(change))
    return Node(system)


def _times(change: Change) -> int:
    ranks = change.item.system["ranks"] if change.item and change.for_each_rank else Node()
    return (ranks["current"].number or 1) if ranks["ranked"].flag() else 1


def _changed(system: Any, key: str, combine: Callable[[float, float], float], amount: float) -> Any:
    """A copy of `system` with one figure changed."""

    def within(value: Any, steps: list[str]) -> Any:
        if not steps:
            return combine(Node(value).real or 0, amount)
        holder = value if type(value) is dict else {}
        return {**holder, steps[0]: within(holder.get(steps[0]), steps[1:])}

    return within(system, key.split(".")[1:])


def read_statuses(actor: Actor, draft: Draft[Any]) -> None:
    conditions: dict[str, object] = {}
    for effect in actor.node["effects"]:
        if effect["disabled"].flag():
            continue
        known = [CONDITIONS[one.text] for one in effect["statuses"] if one.text in CONDITIONS]
        conditions |= {condition: {} for condition in known}
        if not known and effect["system.duration"].text == "once":
            name = effect["name"].text
            draft.estimate(f"{name} counts on every check until you remove it, not just the next")
    draft.status["conditions"] = conditions or None
