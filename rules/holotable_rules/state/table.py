"""A table's state. Every part is frozen, so a new state shares what did not change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, TypeVar

from ..features.model import NO_HOMEBREW, Homebrew
from ..model import Json, Model
from .figures import Resource, Track
from .status import Combatant, Kind, Status
from .switches import Pack, R, Switches, configured

SlotState = Literal["waiting", "current", "done", "unclaimed"]


class Shared(Model):
    """What a game keeps for the whole table. Its fields appear beside `round` and `order`."""

    gm_only: ClassVar[frozenset[str]] = frozenset()

    @classmethod
    def shown_with(cls, image: Json) -> Json:
        """Further fields, worked out from those that an audience sees."""
        return {}


S = TypeVar("S", bound=Shared)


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
    homebrew: Homebrew = NO_HOMEBREW
    """The GM's own features and roll tables, which nobody else sees."""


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
    tracks: Sequence[Track] = ()
    resources: Sequence[Resource] = ()
    telling_figures: frozenset[str] = frozenset()
    """Beside those two: the status fields, outcome fields and chances that give figures away."""

    def read_homebrew(self, image: Json) -> Homebrew:
        return Homebrew.model_validate(image) if image else NO_HOMEBREW

    def new_table(
        self, name: str = "Table", packs: Sequence[str] | None = None, rules: Json | None = None
    ) -> Table:
        chosen = self.default_packs if packs is None else packs
        switches = configured(self.switches(), self.packs, chosen, rules or {})
        return Table(self, name, switches, self.shared(), {})
