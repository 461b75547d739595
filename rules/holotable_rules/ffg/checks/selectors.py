"""What a GM's own condition can apply to, and what it adds there."""

from collections.abc import Iterator

from ...state.selectors import Selectors, is_number
from ..dice.notation import parse_terms
from ..dice.pool import Modifier
from ..registry import Someone
from ..sheet import Characteristics
from ..skills import SKILLS, SPELLINGS
from . import ratings

_FIGURES = ("damage", "soak")
_DEFENSES = ("defense", "rangeddefense", "meleedefense")


def _fits(modifier: str, name: str) -> bool:
    return name in _DEFENSES or is_number(modifier) == (name in _FIGURES)


SELECTORS = Selectors(
    names=(
        *("check", "attack", "ranged", "melee", "initiative", *_FIGURES),
        *("defense", "ranged defense", "melee defense", *Characteristics.model_fields, *SKILLS),
    ),
    also_written={**SPELLINGS, "armor": "soak", "combat": "attack"},
    on_sheet=lambda who: (*ratings.skill_names(who), *(one.name for one in who.sheet.weapons)),
    fits=_fits,
)


def dice_from(who: Someone, *names: str, general: bool = True) -> Iterator[Modifier]:
    for label, modifier, times in SELECTORS.bearing_on(who, *names, general=general):
        if not is_number(modifier):
            terms = {term: count * times for term, count in parse_terms(modifier).items()}
            yield Modifier("condition", label, terms)


def added_to(who: Someone, *names: str) -> int:
    """What conditions add to a figure: damage, soak or defense."""
    bearing = SELECTORS.bearing_on(who, *names, general=False)
    return sum(int(one.modifier) * one.times for one in bearing if is_number(one.modifier))
