"""Active effects. A live actor's figures hold them already, and a stored one's do not."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ....reading.effects import MODES, OPERATIONS, mode_of
from ....reading.foundry import Actor, Document
from ....reading.nodes import Node

_OPERATIONS = OPERATIONS | {"custom": OPERATIONS["add"]}
_PRIORITY = {mode: 10 * number for number, mode in enumerate(MODES)} | {"subtract": 20}
_SYSTEM = r"(?:system|data)\."
_OWN_KEY = re.compile(rf"{_SYSTEM}(.+)")
_ITEM_KEY = re.compile(
    rf"(?:{_SYSTEM})?(?:items\.)?(skill|specialization|(?:vehicle-|starship-)?weapon)s?"
    rf"\.(.+?)\.{_SYSTEM}(.+)"
)
Place = tuple[str, ...]
"""A path of the actor's, or an item's type and name with a path of its own."""


@dataclass(frozen=True, slots=True)
class Change:
    effect: str
    mode: str
    value: Node
    priority: float

    def applied_to(self, figure: float) -> float | None:
        """None for a formula, which only Foundry can work out."""
        amount, operation = self.value.real, _OPERATIONS.get(self.mode)
        return None if amount is None or not operation else operation(figure, amount)


def is_prepared(actor: Actor) -> bool:
    """Only the system's preparation writes an attribute's `text`."""
    return actor.is_live or (
        actor.node["effects"].value is None and bool(actor.system["attributes.agi.text"])
    )


def stored_changes(actor: Actor) -> dict[Place, list[Change]]:
    changes: dict[Place, list[Change]] = {}
    for effect in _in_force(actor):
        for node in effect.first("changes", "system.changes"):
            key, mode = node["key"].text, mode_of(node)
            priority = node["priority"].real or _PRIORITY.get(mode, 0)
            if found := _ITEM_KEY.fullmatch(key) or _OWN_KEY.fullmatch(key):
                change = Change(_name(effect), mode, node["value"], priority)
                changes.setdefault(found.groups(), []).append(change)
    return {
        place: sorted(listed, key=lambda one: one.priority) for place, listed in changes.items()
    }


def counted_twice(actor: Actor) -> list[str]:
    """The effects that a live actor has both from an item and as a copy of its own."""
    applied = list(actor.node["appliedEffects"])
    items = {item.id for item in actor.items}
    from_items = {(one["parent.id"].text, _name(one)) for one in applied}
    copies = (one for one in applied if one["parent.id"].text not in items)
    return [_name(one) for one in copies if (_source(one), _name(one)) in from_items]


def _in_force(actor: Actor) -> Iterator[Node]:
    """Until version 11 an item's effect was copied to its owner, and the copy is what counts."""
    own = list(actor.node["effects"])
    copied = {(_source(effect), _name(effect)) for effect in own}

    def passed_on(item: Document) -> Iterator[Node]:
        for effect in item.node["effects"]:
            if effect["transfer"].flag(default=True) and (item.id, _name(effect)) not in copied:
                yield effect

    every = [*own, *(effect for item in actor.items for effect in passed_on(item))]
    return (effect for effect in every if not effect["disabled"].flag())


def _name(effect: Node) -> str:
    return effect.first("name", "label").text


def _source(effect: Node) -> str | None:
    """The id of the item that it came from."""
    _, is_item, item = effect["origin"].text.rpartition("Item.")
    return item if is_item else None
