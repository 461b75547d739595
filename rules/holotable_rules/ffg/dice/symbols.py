"""The seven dice, and how their symbols cancel."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ...names import counted

_LETTERS = {
    "S": "success",
    "A": "advantage",
    "!": "triumph",
    "F": "failure",
    "T": "threat",
    "$": "despair",
    "L": "light",
    "N": "dark",
}
SYMBOLS = tuple(_LETTERS.values())


def _faces(row: str) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(_LETTERS[mark] for mark in face.strip("-")) for face in row.split())


FACES = {
    "proficiency": _faces("- S S SS SS A SA SA SA AA AA !"),
    "ability": _faces("- S S SS A A SA AA"),
    "boost": _faces("- - S SA AA A"),
    "challenge": _faces("- F F FF FF T T FT FT TT TT $"),
    "difficulty": _faces("- F FF T T T TT FT"),
    "setback": _faces("- - F F T T"),
    "force": _faces("N N N N N N NN L L LL LL LL"),
}
"""Each die's faces from 1 upward. The dice are in the order in which their faces are typed in."""

_NOUNS = {
    "success": ("success", "successes"),
    "failure": ("failure", "failures"),
    "light": ("light pip", "light pips"),
    "dark": ("dark pip", "dark pips"),
}


def symbol_words(symbol: str, count: int) -> str:
    return counted(count, *_NOUNS.get(symbol, (symbol.title(), symbol.title())))


@dataclass(frozen=True, slots=True)
class Score:
    """What is left after cancelling. Failures and Threat count below zero."""

    successes: int
    advantages: int
    triumphs: int
    despairs: int
    light: int
    dark: int

    @classmethod
    def of(cls, symbols: Iterable[str]) -> "Score":
        shown = Counter(symbols)
        return cls(
            successes=shown["success"] + shown["triumph"] - shown["failure"] - shown["despair"],
            advantages=shown["advantage"] - shown["threat"],
            triumphs=shown["triumph"],
            despairs=shown["despair"],
            light=shown["light"],
            dark=shown["dark"],
        )

    @property
    def success(self) -> bool:
        return self.successes > 0

    def symbols(self) -> dict[str, int]:
        counts = {
            "success": self.successes,
            "failure": -self.successes,
            "advantage": self.advantages,
            "threat": -self.advantages,
            "triumph": self.triumphs,
            "despair": self.despairs,
            "light": self.light,
            "dark": self.dark,
        }
        return {symbol: count for symbol, count in counts.items() if count > 0}

    def words(self, *leaving_out: str) -> str:
        shown = (one for one in self.symbols().items() if one[0] not in leaving_out)
        return ", ".join(symbol_words(*one) for one in shown)

    def __str__(self) -> str:
        return self.words() or "no symbols"
