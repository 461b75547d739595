"""A combatant while a request works on it."""

from typing import Any, Generic, TypeVar

from .conditions import Condition, Moment
from .model import Model
from .state import Combatant, Status

SheetT = TypeVar("SheetT", bound=Model)
StatusT = TypeVar("StatusT", bound=Status)


class Participant(Generic[SheetT, StatusT]):
    """The working copy of a combatant. A request has one of each, so it is never out of date.

    Reading `name` or `sheet` is noted: text that names a hidden combatant is secret, and so are
    odds that rest on a sheet.
    """

    __slots__ = ("_sheet", "consulted", "id", "kind", "named", "original", "status")

    def __init__(self, original: Combatant) -> None:
        parts: tuple[Any, Any] = original.sheet, original.status
        self.original = original
        self.id = original.id
        self.kind = original.kind
        self._sheet: SheetT = parts[0]
        self.status: StatusT = parts[1]
        self.named = False
        self.consulted = False

    @property
    def name(self) -> str:
        self.named = True
        return self.original.name

    @property
    def sheet(self) -> SheetT:
        self.consulted = True
        return self._sheet

    @sheet.setter
    def sheet(self, sheet: SheetT) -> None:
        self._sheet = sheet

    @property
    def changed(self) -> bool:
        return self.status is not self.original.status or self._sheet is not self.original.sheet

    def update(self, **fields: Any) -> None:
        """Set fields of the status."""
        present = self.status.__dict__
        for field, value in fields.items():
            if present[field] != value:
                self.status = self.status.but(**fields)
                return

    def has(self, condition_id: str) -> bool:
        return condition_id in self.status.conditions and self.status.has(condition_id)

    def add_condition(
        self, condition_id: str, until: Moment | None = None, *, stack: bool = False, **details: Any
    ) -> None:
        """Give a condition. One already there is renewed or, with `stack`, counted again."""
        condition = Condition(until=until, **details)
        if present := self.status.conditions.get(condition_id):
            condition = present.stacked(condition) if stack else present.renewed(condition)
        self.update(conditions={**self.status.conditions, condition_id: condition})

    def remove_conditions(self, *condition_ids: str) -> None:
        present = self.status.conditions
        self.update(conditions={key: present[key] for key in present if key not in condition_ids})


Anyone = Participant[Any, Any]
