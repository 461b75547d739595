"""Faces of real dice that someone has typed in, and which roll each list is for."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

Face = int | str
"""A number, or one with its kind of die: "difficulty:3"."""


class Typist(TypedDict, total=False):
    """How a list of faces came into its request."""

    combatants: list[str]
    """Those of the player who typed it. Left out for the GM."""
    carried: bool
    """It has waited through a prompt, and whoever answers cannot be asked to correct it."""


class SetAside(Exception):
    """Some faces turn out not to be for the roll that took them. The request runs again without."""


class Whose(NamedTuple):
    """Whom a roll concerns."""

    owners: Collection[str] = ()
    """Its roller, with their vehicle or its crew. Some dice are nobody's."""
    involved: Collection[str] = ()


def stands_for(typed: str, roll: str, whose: Whose) -> bool:
    """Whether `attack.kira` is another name for the roll `attack`."""
    kind, _, subject = typed.partition(".")
    # Damage goes by its dealer or by its target.
    is_anyones = (kind == "damage" or not whose.owners) and subject in whose.involved
    return kind == roll and (subject in whose.owners or is_anyones)


class TypedFaces:
    def __init__(self, faces: Mapping[str, Sequence[Face]], typists: Mapping[str, Typist]) -> None:
        self._all = faces
        self._typists = typists
        self._why_not: dict[str, str] = {}
        self.left = dict(faces)
        self._lent: set[str] = set()
        """Plain names that a roll for one subject has taken."""

    def again(self) -> None:
        self.left, self._lent = dict(self._all), set()

    def take(self, roll: str, whose: Whose) -> tuple[str, Sequence[Face]] | None:
        """The name and the faces that were typed for a roll."""
        name = self._name_for(roll, whose)
        if name is None or name in self._why_not:
            return None
        allowed = self._typists.get(name, {}).get("combatants")
        if whose.owners and allowed is not None and set(allowed).isdisjoint(whose.owners):
            self._why_not[name] = "those dice are someone else's"
            return None
        if name != roll and "." not in name:
            self._lent.add(name)
        return name, self.left.pop(name)

    def _name_for(self, roll: str, whose: Whose) -> str | None:
        if roll in self.left:
            return roll
        kind, _, subject = roll.partition(".")
        if "#" in roll:
            return None
        if kind in self._lent:
            self._why_not[kind] = f'several make that roll, so say whose, as in "{kind}.<id>"'
            raise SetAside
        if subject:
            return kind if kind in self.left else None
        return next((name for name in self.left if stands_for(name, roll, whose)), None)

    def misfit(self, name: str, why: str, *, hangs_on_dice: bool) -> None:
        """Set faces aside where a refusal would do harm. Otherwise their typist can correct them.

        A player must not get a refusal on only some rolls, to roll again or to read a blind one.
        """
        typist = self._typists.get(name, {})
        is_telling = hangs_on_dice and "combatants" in typist
        if name in self._lent or typist.get("carried") or is_telling:
            self._why_not[name] = why
            raise SetAside

    def unused(self) -> list[str]:
        reasons = {name: self._why_not.get(name, "no roll needed them") for name in self.left}
        return [f'The faces typed for "{name}" were not used: {reasons[name]}' for name in reasons]

    def carried(self) -> dict[str, Typist]:
        return {name: {**self._typists.get(name, {}), "carried": True} for name in self.left}

    @property
    def is_live(self) -> bool:
        return bool(self.left or self._lent)
