"""The figures of a status that a table follows."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Resource:
    """Points that a combatant holds."""

    field: str
    noun: str
    rule: str = ""
    """The rule that a refusal to spend names, if that is not the field."""
