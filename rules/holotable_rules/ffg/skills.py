"""The skill list, with the characteristic behind each skill."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from ..model import AsTyped, SkillName
from ..names import fold

Characteristic = Annotated[
    Literal["brawn", "agility", "intellect", "cunning", "willpower", "presence"], AsTyped
]

_FIELDS = ("core worlds", "education", "lore", "outer rim", "underworld", "warfare", "xenology")
MELEE = ("brawl", "melee", "lightsaber")
RANGED = ("ranged (light)", "ranged (heavy)", "gunnery")
PILOTING = ("piloting (planetary)", "piloting (space)")
_BY_CHARACTERISTIC: dict[Characteristic, tuple[str, ...]] = {
    "brawn": ("athletics", "resilience", *MELEE),
    "agility": ("coordination", "stealth", *PILOTING, *RANGED),
    "intellect": (
        *("astrogation", "computers", "mechanics", "medicine"),
        *(f"knowledge ({field})" for field in _FIELDS),
    ),
    "cunning": ("deception", "perception", "skulduggery", "streetwise", "survival"),
    "willpower": ("coercion", "discipline", "vigilance"),
    "presence": ("charm", "cool", "leadership", "negotiation"),
}
SKILLS = dict(sorted((skill, one) for one, own in _BY_CHARACTERISTIC.items() for skill in own))

OPPOSED_BY = {
    "charm": "cool",
    "coercion": "discipline",
    "deception": "discipline",
    "leadership": "discipline",
    "perception": "stealth",
    "skulduggery": "perception",
    "stealth": "perception",
}
"""The skill that resists, where it is not the same one."""

SPELLINGS = {
    **{fold(skill.partition("(")[2]): skill for skill in SKILLS if "(" in skill},
    **{fold(skill): skill for skill in SKILLS},
    "core": "knowledge (core worlds)",
    "outer": "knowledge (outer rim)",
    "skullduggery": "skulduggery",
}


def listed_name(typed: str) -> str:
    """Turn "Ranged: Light" or "Lore" into its name in the skill list. Others stay as typed."""
    return SPELLINGS.get(fold(typed), typed)


def form_of(skill: str) -> tuple[str, Characteristic | None]:
    """Split "Lightsaber (Willpower)" into the skill and the characteristic that it rolls."""
    base, _, rest = skill.partition("(")
    characteristic = next((one for one in _BY_CHARACTERISTIC if one == fold(rest)), None)
    return (listed_name(base.strip()), characteristic) if characteristic else (skill, None)


def title(skill: str) -> str:
    return skill.title() if skill in SKILLS else skill


Skill = Annotated[SkillName, AfterValidator(listed_name)]
