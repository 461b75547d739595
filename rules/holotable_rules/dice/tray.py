"""Where a named roll's faces come from: an earlier run, the request, or the dice."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..errors import Refusal
from ..limits import MAX_DICE_PER_REQUEST
from ..names import counted
from .sources import Dice

Kept = dict[str, dict[str, list[int]]]
"""Faces by roll and by kind of die, so that a Wild Die stays one when the pool changes size."""

# Stands in for a face that was not typed: it neither explodes nor fumbles.
_HARMLESS_FACE = 2


class Hand:
    """The dice of one named roll."""

    def __init__(self, name: str, tray: "Tray") -> None:
        self.name = name
        self._tray = tray
        self._kept = tray.kept.setdefault(name, {})
        self._used: dict[str, int] = {}
        self._typed = tray.typed.pop(name, None)
        self._taken = 0
        if self._typed is not None:
            tray.manual.add(name)

    @property
    def manual(self) -> bool:
        return self.name in self._tray.manual

    def draw(self, kind: str, sides: int) -> int:
        """Toss one die. Typed-in faces are used in the order of these calls."""
        return self.draw_many(kind, sides, 1)[0]

    def draw_many(self, kind: str, sides: int, count: int) -> list[int]:
        self._tray.spend(count)
        die = f"{kind}:{sides}"
        faces = self._kept.setdefault(die, [])
        start = self._used.get(die, 0)
        self._used[die] = end = start + count
        toss = self._tray.dice.toss if self._typed is None else self._next_typed
        faces.extend([toss(sides) for _ in range(end - len(faces))])
        return faces[start:end]

    def check_count(self, *, finished: bool) -> None:
        """Refuse too few typed faces and, once no more dice can join the roll, too many."""
        if self._typed is None:
            return
        given = len(self._typed)
        if self._taken > given or (finished and self._taken < given):
            raise Refusal(
                "invalid_params",
                f'The roll "{self.name}" needs {counted(self._taken, "face")}, '
                f"but {given} {'was' if given == 1 else 'were'} typed in.",
            )

    def _next_typed(self, sides: int) -> int:
        typed = self._typed or ()
        self._taken += 1
        if self._taken > len(typed):
            return min(_HARMLESS_FACE, sides)
        face = typed[self._taken - 1]
        if not 1 <= face <= sides:
            raise Refusal(
                "invalid_params",
                f'Face {self._taken} of the roll "{self.name}" is {face}, '
                f"but that die shows 1 to {sides}.",
            )
        return face


class Tray:
    """Every hand of one request."""

    def __init__(
        self, dice: Dice, typed: Mapping[str, Sequence[int]], kept: Kept, manual: Iterable[str]
    ) -> None:
        self.dice = dice
        self.typed = dict(typed)
        self.kept = {
            name: {die: list(faces) for die, faces in by_die.items()}
            for name, by_die in kept.items()
        }
        self.manual = set(manual)
        self._hands: dict[str, Hand] = {}
        self._budget = MAX_DICE_PER_REQUEST

    def hand(self, name: str) -> Hand:
        """Start a roll. A name's second use in a request is `name#2`, and so on."""
        unique, uses = name, 1
        while unique in self._hands:
            uses += 1
            unique = f"{name}#{uses}"
        self._hands[unique] = hand = Hand(unique, self)
        return hand

    def spend(self, count: int) -> None:
        self._budget -= count
        if self._budget < 0:
            raise Refusal("limit", f"One request rolls at most {MAX_DICE_PER_REQUEST} dice.")

    def check_counts(self) -> None:
        for hand in self._hands.values():
            hand.check_count(finished=True)

    def misnamed(self) -> Iterator[tuple[str, str]]:
        """Faces typed for `resist` when the server rolled `resist.<id>`, or the other way round."""
        for typed in self.typed:
            for rolled in self._hands:
                alike = rolled.startswith(f"{typed}.") or typed.startswith(f"{rolled}.")
                if alike and rolled not in self.manual:
                    yield typed, rolled
                    break
