"""What a GM's own condition can apply to, and what it adds there."""

from ...state.selectors import Selectors, is_number
from ..dice import formula
from ..dice.modifiers import Modifier
from ..registry import Someone
from ..skills import ABILITIES, SHORT_NAMES, SKILLS

_FIGURES = ("defense", "defenses", "general", "reflex", "fortitude", "will", "threshold")

SELECTORS = Selectors(
    names=("attack", "ranged", "melee", "damage", "check", *_FIGURES, *SKILLS, *ABILITIES),
    also_written={
        **SHORT_NAMES,
        "ref": "reflex",
        "fort": "fortitude",
        "damage threshold": "threshold",
        "utf": "use the force",
    },
    on_sheet=lambda who: (*who.sheet.skills, *(weapon.name for weapon in who.sheet.weapons)),
    fits=lambda modifier, name: is_number(modifier) or name not in _FIGURES,
)


def from_conditions(who: Someone, *names: str, general: bool = True) -> list[Modifier]:
    """What the GM's own conditions add to a roll or a score that goes by `names`."""
    found = []
    for label, modifier, times in SELECTORS.bearing_on(who, *names, general=general):
        added = formula.read(modifier)
        terms = tuple(term._replace(number=term.number * times) for term in added.terms)
        found.append(Modifier("condition", label, added.bonus * times, terms))
    return found
