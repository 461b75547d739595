"""Where a named roll's faces come from: an earlier run, the request, or the dice."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..errors import Refusal
from ..limits import MAX_DICE_PER_REQUEST
from ..names import counted
from .rolls import Die, Roll
from .sources import Dice
from .typed import Face, TypedFaces, Whose

Kept = dict[str, dict[str, list[int]]]
"""Faces by roll and by kind of die, so that a Wild Die stays one when the pool changes size."""

# Stands in for a face that was not typed: it neither explodes nor fumbles.
_HARMLESS_FACE = 2
_NOBODYS = Whose()


class Hand:
    """The dice of one named roll."""

    def __init__(self, name: str, tray: "Tray", whose: Whose, *, hangs_on_dice: bool) -> None:
        self.name = name
        self.tossed = False
        """The dice source has added to it in this run."""
        self.typed: tuple[str, Sequence[Face]] | None = None
        self._tray = tray
        self._whose = whose
        self._hangs_on_dice = hangs_on_dice
        self._kept = tray.kept.setdefault(name, {})
        self._used: dict[str, int] = {}
        self._taken = 0

    @property
    def manual(self) -> bool:
        return self.name in self._tray.manual

    def draw(self, kind: str, sides: int) -> int:
        """Toss one die. Typed-in faces are used in the order of these calls."""
        return self.draw_many(kind, sides, 1)[0]

    def draw_many(self, kind: str, sides: int, count: int) -> list[int]:
        tray = self._tray
        tray.spend(count)
        die = f"{kind}:{sides}"
        faces = self._kept.setdefault(die, [])
        start = self._used.get(die, 0)
        self._used[die] = end = start + count
        missing = end - len(faces)
        if missing <= 0:
            return faces[start:end]
        if not (self.typed or self.tossed) and tray.typed.is_live:
            self.typed = tray.typed.take(self.name, self._whose)
        if self.typed:
            tray.manual.add(self.name)
            faces.extend([self._next_typed(self.typed[1], kind, sides) for _ in range(missing)])
        else:
            self.tossed = tray.tossed = True
            faces.extend(map(tray.dice.toss, [sides] * missing))
        return faces[start:end]

    def check_count(self, *, finished: bool) -> None:
        """Refuse too few typed faces and, once no more dice can join the roll, too many."""
        given = len(self.typed[1]) if self.typed else 0
        if self._taken > given or (finished and self._taken < given):
            self._misfit(
                f'the roll "{self.name}" needs {counted(self._taken, "face")}, '
                f"but {given} {'was' if given == 1 else 'were'} typed in"
            )

    def _next_typed(self, typed: Sequence[Face], kind: str, sides: int) -> int:
        self._taken += 1
        if self._taken > len(typed):
            return min(_HARMLESS_FACE, sides)
        meant, _, face = str(typed[self._taken - 1]).rpartition(":")
        which = f'face {self._taken} of the roll "{self.name}"'
        if meant not in ("", kind):
            self._misfit(f"{which} was typed for a {meant} die, but that is a {kind} die")
        if not 1 <= int(face) <= sides:
            self._misfit(f"{which} is {face}, but that die shows 1 to {sides}")
        return int(face)

    def _misfit(self, why: str) -> None:
        self._tray.typed.misfit(
            self.typed[0] if self.typed else self.name, why, hangs_on_dice=self._hangs_on_dice
        )
        raise Refusal("invalid_params", f"{why[0].upper()}{why[1:]}.")


class Tray:
    """Every hand of one request."""

    def __init__(self, dice: Dice, typed: TypedFaces, kept: Kept, manual: Iterable[str]) -> None:
        self.dice = dice
        self.typed = typed
        self.kept = {name: _copy(by_die) for name, by_die in kept.items()}
        self.manual = set(manual)
        self.tossed = False
        self._earlier = kept, frozenset(self.manual)
        self._hands: dict[str, Hand] = {}
        self._rollers: set[str] = set()
        self._budget = MAX_DICE_PER_REQUEST

    def hand(self, name: str, whose: Whose = _NOBODYS) -> Hand:
        """Start a roll. A name's second use in a request is `name#2`, and so on."""
        unique, uses = name, 1
        while unique in self._hands:
            uses += 1
            unique = f"{name}#{uses}"
        # Whether a roller's first roll comes up is settled before any die falls.
        is_first = bool(whose.owners) and self._rollers.isdisjoint(whose.owners)
        self._rollers.update(whose.owners)
        hand = Hand(unique, self, whose, hangs_on_dice=self.tossed and not is_first)
        self._hands[unique] = hand
        return hand

    def spend(self, count: int) -> None:
        self._budget -= count
        if self._budget < 0:
            raise Refusal("limit", f"One request rolls at most {MAX_DICE_PER_REQUEST} dice.")

    def check_counts(self) -> None:
        for hand in self._hands.values():
            hand.check_count(finished=True)

    def close(self) -> None:
        """Each hand points back here, which would leave them all to the cycle collector."""
        self._hands.clear()

    def put_back_typed(self) -> list[str]:
        """Forget this run, but for the dice that it tossed. Returns the rolls that were typed."""
        (kept, manual), typed = self._earlier, [n for n, one in self._hands.items() if one.typed]
        self.kept |= {name: _copy(kept.get(name, {})) for name in typed}
        self.manual, self._hands, self._budget = set(manual), {}, MAX_DICE_PER_REQUEST
        self._rollers = set()
        self.typed.again()
        return typed

    def list_strays(self, rolls: dict[str, Roll]) -> None:
        """Add the dice that this run tossed and no roll shows, so that none goes unrecorded."""
        for name, by_die in self.kept.items():
            dice = rolls[name]["dice"] if name in rolls else []
            shown = Counter(f"{d['kind']}:{d['sides']}" for d in dice if not d.get("fixed"))
            strays = []
            for die, faces in by_die.items():
                kind, _, sides = die.partition(":")
                if len(faces) > len(self._earlier[0].get(name, {}).get(die, ())):
                    left = faces[shown[die] :]
                    strays += [
                        Die(kind=kind, sides=int(sides), face=f, counted=False) for f in left
                    ]
            if strays:
                bare = Roll(pool="unfinished", dice=[], total=0, manual=False)
                rolls[name] = {**rolls.get(name, bare), "dice": [*dice, *strays]}


def _copy(by_die: dict[str, list[int]]) -> dict[str, list[int]]:
    return {die: list(faces) for die, faces in by_die.items()}
