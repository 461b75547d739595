"""What has befallen each of a combatant's weapons. A status keeps that in `weapons`, by name."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, Protocol, TypeVar

from ..model import FieldOf, Model
from ..names import match
from .participant import Anyone


class _Named(Protocol):
    @property
    def name(self) -> str: ...


W = TypeVar("W", bound=_Named)
M = TypeVar("M", bound=Model)


def by_name(weapons: Iterable[W]) -> dict[str, W]:
    """Of two with the same name, the first counts."""
    named: dict[str, W] = {}
    for weapon in weapons:
        named.setdefault(weapon.name, weapon)
    return named


def weapon_named(owner: Anyone, weapons: Iterable[W], typed: str) -> W:
    known = by_name(weapons)
    return known[match(typed, known, f"{owner.name} has no weapon")]


class WeaponStates(Generic[M]):
    """Reads and writes one game's states. `fresh` is that of a weapon that nothing has befallen."""

    def __init__(self, fresh: M) -> None:
        self._fresh = fresh

    def of(self, owner: Anyone, weapon: _Named) -> M:
        return self._all(owner).get(weapon.name, self._fresh)

    def update(self, owner: Anyone, weapon: _Named, **fields: FieldOf[M]) -> None:
        self._store(owner, {**self._all(owner), weapon.name: self.of(owner, weapon).but(**fields)})

    def update_all(self, owner: Anyone, change: Callable[[M], M]) -> None:
        self._store(owner, {name: change(state) for name, state in self._all(owner).items()})

    def _all(self, owner: Anyone) -> Mapping[str, M]:
        states: Mapping[str, M] = vars(owner.status)["weapons"]
        return states

    def _store(self, owner: Anyone, states: Mapping[str, M]) -> None:
        """Keep the states that say something, of the weapons that are still on the sheet."""
        carried = by_name(vars(owner.sheet)["weapons"])
        kept = {name: one for name, one in states.items() if name in carried and one != self._fresh}
        owner.update(**{"weapons": kept})
