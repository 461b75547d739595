"""What the modifier of a GM's own condition applies to, in the words that a GM would type."""

import functools
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..names import fold, suggestion
from .conditions import Condition
from .participant import Anyone

_FILLER = re.compile(
    r"\b(all|any|every|the|to|rolls?|checks?|tests?|skills?|scores?|dice|pools?)\b"
)
_EVERY_ROLL = "everything"


class Bearing(NamedTuple):
    label: str
    modifier: str
    times: int


def is_number(modifier: str) -> bool:
    return modifier.lstrip("+-").isdecimal()


@dataclass(frozen=True, eq=False)
class Selectors:
    names: Sequence[str] = ()
    """The rolls and figures of a game that a modifier can reach."""
    also_written: Mapping[str, str] = field(default_factory=dict)
    on_sheet: Callable[[Any], Iterable[str]] = lambda who: ()
    """Further names that one combatant's rolls go by: their own skills and weapons."""
    fits: Callable[[str, str], bool] = lambda modifier, name: True
    """Whether such a modifier can do anything there. The name is empty for every roll."""

    def bearing_on(self, who: Anyone, *names: str, general: bool = True) -> Iterator[Bearing]:
        """The conditions that bear on a roll or a figure, which goes by `names`.

        A condition that names nothing bears on every `general` roll.
        """
        for key, one in who.status.conditions.items():
            if not one.modifier or one.starts:
                continue
            wanted = {_meant(self, word) for word in one.applies_to or (_EVERY_ROLL,)}
            is_named = any(_meant(self, name) in wanted for name in names)
            if is_named or (general and _EVERY_ROLL in wanted):
                yield Bearing(one.label or key.replace("_", " "), one.modifier, one.count)

    def warnings(self, condition: Condition, who: Anyone | None) -> Iterator[str]:
        """A sentence on each part of a condition that would do nothing."""
        words, modifier = condition.applies_to or (), condition.modifier
        if not modifier:
            yield from (f'"{word}" has no modifier to go with it' for word in words)
            return
        known = [*self.names, *(self.on_sheet(who) if who else ())]
        reached = {_meant(self, name) for name in known}
        for word in words or ("every roll",):
            name = _meant(self, word)
            if name not in reached and name != _EVERY_ROLL:
                hint = suggestion(word, self.names).rstrip(".")
                yield f'"{word}" names no roll or figure, so it does nothing{hint and "."}{hint}'
            elif not self.fits(modifier, "" if name == _EVERY_ROLL else name):
                wanted = "dice or symbols" if is_number(modifier) else "a plain number"
                yield f'{modifier} does nothing to "{word}", which takes {wanted}'


@functools.cache
def _spellings(selectors: Selectors) -> dict[str, str]:
    written = {"to hit": "attack", "skills": "check", **selectors.also_written}
    own = {fold(name): fold(name) for name in selectors.names}
    return {fold(word): fold(name) for word, name in written.items()} | own


@functools.lru_cache(maxsize=4096)
def _meant(selectors: Selectors, typed: str) -> str:
    """ "Attack rolls" is `attack`, "Reflex Defense" `reflex` and "all checks" `check`."""
    text = typed.lower().replace("defence", "defense")
    bare = " ".join(_FILLER.sub("", text).split())
    if not bare:
        return "check" if re.search("check|skill|test", text) else _EVERY_ROLL
    narrow = re.sub(r" (attack|defense|weapon)s?$", "", bare)
    known = _spellings(selectors)
    forms = [fold(form) for one in (text, bare) for form in (one, one.removesuffix("s"))]
    is_plain = not bare.endswith(("defense", "defenses")) or narrow not in ("ranged", "melee")
    forms += [fold(narrow)] if is_plain else []
    return next((known[form] for form in forms if form in known), forms[-1].removesuffix("s"))
