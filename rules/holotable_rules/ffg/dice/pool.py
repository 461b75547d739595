"""Putting a pool together from its modifiers, and rolling it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...dice.rolls import Die
from ...errors import Refusal
from ...names import counted
from ...play import AnyPlay
from ...state.participant import Anyone
from .symbols import FACES, SYMBOLS, Score, symbol_words

MAX_DICE = 40

Terms = Mapping[str, int]
"""Counts of dice, symbols, upgrades and downgrades. Dice below zero are taken away."""
Pool = Counter[str]
"""Counts of dice and of added symbols, ready to roll."""

_UPGRADES = {
    "upgrade": ("ability", "proficiency"),
    "difficulty_upgrade": ("difficulty", "challenge"),
}
_DOWNGRADES = {
    "downgrade": ("proficiency", "ability"),
    "difficulty_downgrade": ("challenge", "difficulty"),
}
TERMS = (*FACES, *SYMBOLS, *_UPGRADES, *_DOWNGRADES)


@dataclass(frozen=True, slots=True)
class Modifier:
    """One reason for part of a pool."""

    rule: str
    reason: str
    terms: Terms
    base: bool = False
    """Part of the base pool, and so worth a step even when it comes to no dice."""


def size(pool: Pool) -> int:
    return sum(pool[kind] for kind in FACES)


def dice_in(pool: Pool) -> dict[str, int]:
    return {kind: pool[kind] for kind in FACES}


def added_symbols(terms: Terms) -> list[str]:
    return [symbol for symbol in SYMBOLS for _ in range(terms.get(symbol, 0))]


def in_words(terms: Terms) -> str:
    """Write "2 proficiency + 1 difficulty", which also reads back as the same pool."""
    text = ""
    for term in TERMS:
        if count := terms.get(term, 0):
            text += f" {'+' if count > 0 else '-'} {_term_words(term, abs(count))}"
    return text.removeprefix(" + ").strip() or "no dice"


def _term_words(term: str, count: int) -> str:
    if term in FACES:
        return f"{count} {term}"
    return symbol_words(term, count) if term in SYMBOLS else counted(count, term.replace("_", " "))


def _add(pool: Pool, term: str, count: int) -> None:
    if count > 0 and (term in FACES or term in SYMBOLS):
        pool[term] += count


def _upgrade(pool: Pool, term: str, count: int) -> None:
    if term in _UPGRADES:
        lesser, greater = _UPGRADES[term]
        converted = min(count, pool[lesser])
        # With nothing left to convert, one upgrade adds a die and the next converts it.
        pairs, odd = divmod(count - converted, 2)
        pool.update({lesser: odd - converted, greater: converted + pairs})


def _downgrade(pool: Pool, term: str, count: int) -> None:
    if term in _DOWNGRADES:
        greater, lesser = _DOWNGRADES[term]
        converted = min(count, pool[greater])
        pool.update({greater: -converted, lesser: converted})


def _remove(pool: Pool, term: str, count: int) -> None:
    if count < 0:
        pool[term] = max(pool[term] + count, 0)


def combine(parts: Sequence[Terms]) -> tuple[Pool, list[int]]:
    """The pool, and how many dice each part added to it or took away."""
    pool: Pool = Counter()
    shares = [0] * len(parts)
    for stage in (_add, _upgrade, _downgrade, _remove):
        for index, terms in enumerate(parts):
            before = size(pool)
            for term, count in terms.items():
                stage(pool, term, count)
            shares[index] += size(pool) - before
    if size(pool) > MAX_DICE or sum(pool[symbol] for symbol in SYMBOLS) > MAX_DICE:
        raise Refusal("limit", f"A pool holds at most {MAX_DICE} dice and as many added symbols.")
    return +pool, shares


def assemble(
    play: AnyPlay, roll: str | None, modifiers: Sequence[Modifier], whose: Anyone | None = None
) -> Pool:
    """Combine the modifiers, with a step for each.

    `roll` is None where nothing will be rolled. `whose` names the steps where several roll.
    """
    lead = f"{whose.name}, " if whose else ""
    bearing = [one for one in modifiers if one.base or any(one.terms.values())]
    pool, shares = combine([one.terms for one in bearing])
    for one, dice in zip(bearing, shares, strict=True):
        figures: dict[str, object] = {"roll": roll, "dice": dice} if roll else {}
        if roll and (successes := Score.of(added_symbols(one.terms)).successes):
            figures["amount"] = successes
        play.step(one.rule, f"{lead}{one.reason}: {in_words(one.terms)}", **figures)
    return pool


def roll_pool(play: AnyPlay, name: str, pool: Pool, roller: Anyone | None) -> Score:
    hand = play.hand(name, roller)
    dice = [
        Die(kind=kind, sides=len(faces), face=face, counted=True, symbols=list(faces[face - 1]))
        for kind, faces in FACES.items()
        if pool[kind]
        for face in hand.draw_many(kind, len(faces), pool[kind])
    ]
    score = Score.of([*(symbol for die in dice for symbol in die["symbols"]), *added_symbols(pool)])
    _mark_cancelled(dice, score)
    play.record(hand, roller, in_words(pool), dice, score.successes, symbols=score.symbols())
    return score


def _mark_cancelled(dice: list[Die], score: Score) -> None:
    """Strike out, from the first die on, as many of each symbol as are no longer left."""
    shown = Counter(symbol for die in dice for symbol in die["symbols"])
    shown.update(success=shown["triumph"], failure=shown["despair"])
    lost = shown - Counter(score.symbols())
    for die in dice:
        cancelled = []
        for symbol in die["symbols"]:
            cancelled.append(lost[symbol] > 0)
            lost[symbol] -= 1
        if any(cancelled):
            die["cancelled"] = cancelled
