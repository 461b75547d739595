"""A table's state. Every part is frozen, so a new state shares what did not change."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from pydantic import Field, field_validator

from ..limits import MAX_CONDITIONS
from ..model import Json, Model, Name
from ..names import find, slug
from .conditions import Condition
from .switches import Pack, R, Switches, configured

Kind = Literal["pc", "key_npc", "npc", "vehicle"]
KINDS: tuple[Kind, ...] = ("pc", "key_npc", "npc", "vehicle")
SlotState = Literal["waiting", "current", "done", "unclaimed"]
Answer = Name | Annotated[int, Field(ge=-(10**6), le=10**6)]


def derived(default: object) -> Any:
    """Declare a status field that `Game.settle` works out. Whatever is sent for it is ignored."""
    return Field(default=default, json_schema_extra={"readOnly": True})


class Status(Model):
    """What play changes on a combatant. Everyone who can see the combatant sees this too."""

    gm_only: ClassVar[frozenset[str]] = frozenset()
    """Fields for the GM alone: any that could hold part of a secret roll or of a sheet."""

    conditions: Annotated[dict[Name, Condition], Field(max_length=MAX_CONDITIONS)] = {}
    standing: Annotated[dict[Name, Answer], Field(max_length=50)] = {}
    """Standing answers, by choice."""
    health: str = derived("")
    """The combatant's state in a word or two."""
    defeated: bool = derived(False)
    """Out of the fight, and skipped in the turn order."""

    @field_validator("conditions")
    @classmethod
    def _by_id(cls, conditions: dict[str, Condition]) -> dict[str, Condition]:
        return {slug(name): condition for name, condition in conditions.items()}

    def count(self, condition_id: str) -> int:
        """How many times a condition is in effect now."""
        condition = self.conditions.get(condition_id)
        return condition.count if condition and not condition.starts else 0

    def has(self, condition_id: str) -> bool:
        return condition_id in self.conditions and not self.conditions[condition_id].starts

    def modifiers(self, *names: str, general: bool = True) -> Iterator[tuple[str, str]]:
        """The label and modifier of each GM-defined condition that bears on a roll.

        `names` are what the roll goes by: its skill, its attribute, "attack". A condition that
        names nothing bears on every `general` roll.
        """
        for condition_id, condition in self.conditions.items():
            if not condition.modifier or condition.starts:
                continue
            wanted = condition.applies_to
            if any(find(name, wanted) for name in names) if wanted else general:
                yield condition.label or condition_id.replace("_", " "), condition.modifier


class Shared(Model):
    """What a game keeps for the whole table. Its fields appear beside `round` and `order`."""

    gm_only: ClassVar[frozenset[str]] = frozenset()


S = TypeVar("S", bound=Shared)


@dataclass(frozen=True, slots=True)
class Combatant:
    id: str
    name: str
    kind: Kind
    sheet: Model
    status: Status
    hidden: bool = False


class Slot(Model):
    """A place in the turn order."""

    combatant: str | None = None
    """Who earned it. A side keeps its slot when that combatant leaves."""
    rank: tuple[float, ...]
    """Initiative and its tie-breaks; the highest goes first."""
    side: str | None = None
    """Set where any member of a side may claim the slot."""
    state: SlotState = "waiting"


class Encounter(Model):
    slots: tuple[Slot, ...]
    acting: str | None = None
    acted: tuple[str, ...] = ()
    """Whose turn has begun this round."""

    @property
    def members(self) -> list[str]:
        return [slot.combatant for slot in self.slots if slot.combatant]


@dataclass(frozen=True, slots=True)
class Table:
    """One group's campaign."""

    game: "StateModels[Any, Any]"
    name: str
    rules: Switches
    shared: Shared
    combatants: Mapping[str, Combatant]
    round: int = 1
    clock: float = 0
    """Minutes of game time."""
    encounter: Encounter | None = None
    hidden: frozenset[str] = frozenset()
    """The ids of the hidden combatants, kept so that no request has to scan for them."""


class StateModels(Generic[R, S]):
    """The part of a `Game` that says what its tables are made of."""

    id: str
    title: str
    switches: type[R]
    shared: type[S]
    sheets: Mapping[Kind, type[Model]]
    statuses: Mapping[Kind, type[Status]]
    packs: Mapping[str, Pack] = {}
    default_packs: Sequence[str] = ()

    def new_table(
        self, name: str = "Table", packs: Sequence[str] | None = None, rules: Json | None = None
    ) -> Table:
        chosen = self.default_packs if packs is None else packs
        switches = configured(self.switches(), self.packs, chosen, rules or {})
        return Table(self, name, switches, self.shared(), {})
