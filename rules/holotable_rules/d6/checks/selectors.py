"""What a GM's own condition can apply to."""

from ...state.selectors import Selectors
from ..registry import Someone
from ..skills import ATTRIBUTES, SKILLS
from ..stats import is_vehicle

_ROLLS = (
    *("check", "attack", "ranged", "melee", "defense", "damage", "resist"),
    *("movement", "maneuver", "ram", "force", "initiative"),
)


def _on_sheet(who: Someone) -> list[str]:
    weapons = [weapon.name for weapon in who.sheet.weapons]
    if is_vehicle(who):
        return [*weapons, *who.sheet.crew_skills]
    return [*weapons, *who.sheet.skills, *(one.name for one in who.sheet.specializations)]


SELECTORS = Selectors(
    names=(*_ROLLS, *ATTRIBUTES, *SKILLS),
    also_written={
        **{name[:length]: name for name in ATTRIBUTES for length in (3, 4)},
        **dict.fromkeys(("soak", "resistance", "damage resistance", "resist damage"), "resist"),
        **dict.fromkeys(("climbing", "jumping"), "climbing/jumping"),
        "hull": "resist",
        "move": "movement",
        "force power": "force",
        "shooting": "ranged",
    },
    on_sheet=_on_sheet,
)
