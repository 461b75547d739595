"""Faces of real dice that someone has typed in, and which roll each list is for."""

from collections.abc import Collection, Mapping, Sequence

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


def stands_for(typed: str, roll: str, owners: Collection[str]) -> bool:
    """Whether `attack.kira` is another name for the roll `attack`, which is these owners'."""
    kind, _, subject = typed.partition(".")
    # Damage goes by its dealer or by its target, and some dice are nobody's.
    return kind == roll and (subject in owners or kind == "damage" or not owners)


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

    def take(self, roll: str, owners: Collection[str]) -> tuple[str, Sequence[Face]] | None:
        """The name and the faces that were typed for a roll."""
        name = self._name_for(roll, owners)
        if name is None or name in self._why_not:
            return None
        allowed = self._typists.get(name, {}).get("combatants")
        if owners and allowed is not None and not set(owners) & set(allowed):
            self._why_not[name] = "those dice are someone else's"
            return None
        if name != roll and "." not in name:
            self._lent.add(name)
        return name, self.left.pop(name)

    def _name_for(self, roll: str, owners: Collection[str]) -> str | None:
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
        return next((name for name in self.left if stands_for(name, roll, owners)), None)

    def misfit(self, name: str, why: str) -> None:
        """Set faces aside if they may not be meant for this roll, or cannot be corrected now."""
        if name in self._lent or self._typists.get(name, {}).get("carried"):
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
