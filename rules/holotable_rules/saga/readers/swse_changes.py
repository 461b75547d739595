"""The `swse` system keeps every rule as a change, a key and a value, on an item or an effect."""

from collections.abc import Iterable

from ...reading.nodes import Node


def effect_paths(holder: str) -> list[str]:
    fields = ("name", "disabled", "changes.*.key", "changes.*.value")
    return [f"{holder}effects.*.{field}" for field in fields]


def switched_on(holder: Node) -> list[Node]:
    """The effects of an actor or an item that count now."""
    return [effect for effect in holder["effects"] if not effect["disabled"].flag()]


def changes_to(key: str, holders: Iterable[Node]) -> list[Node]:
    return [one for holder in holders for one in holder["changes"] if one["key"].value == key]


def numbers_for(key: str, holders: Iterable[Node]) -> list[int]:
    numbers = (change["value"].number for change in changes_to(key, holders))
    return [number for number in numbers if number is not None]
