"""The rulebook's skills, through the spellings that printed blocks use."""

from ... import skills
from .tokens import nearest, pattern, tidy, unbracketed

_LONGEST = 4
"""Words in a skill's name."""
_ALSO_WRITTEN = [
    (pattern(written), meant)
    for written, meant in (
        (r"\([as]\)", ""),
        (r"\bprog\b\.?", "programming"),
        (r"\b(?:ops?|operations)\b\.?", "operation"),
        (r"\bpilot$", "piloting"),
        (r"\bweapons repair", "weapon repair"),
        (r"^(space transport)s? piloting", r"\1"),
        (r"armour", "armor"),
        (r"sabre", "saber"),
    )
]
_DIVIDER = pattern(r"[:;,]| - ")


def rulebook_name(written: str) -> str | None:
    for spelling, meant in _ALSO_WRITTEN:
        written = spelling.sub(meant, written)
    tries = (written, f"{written}s", written.lower().removesuffix("s"), f"{written} operation")
    return next(filter(None, map(skills.known_name, tries)), None)


def divided(written: str) -> tuple[str, str]:
    """Part "blaster: rifle" or "blaster (rifle)" into a skill and a specialization, if any."""
    outside, inside = unbracketed(written)
    skill, *rest = (tidy(part) for part in _DIVIDER.split(outside, maxsplit=1))
    return rulebook_name(skill) or skill.lower(), ", ".join(filter(None, [*rest, inside]))


def opening_skill(written: str) -> tuple[str, str] | None:
    """The rulebook skill that opens "survival arctic", and the words after it."""
    words = written.split()
    for count in range(min(_LONGEST, len(words) - 1), 0, -1):
        known = skills.known_name(" ".join(words[:count]))
        if known in skills.SKILLS:
            # "Space transport repair" is another skill, misspelt.
            is_other = nearest(written, skills.SKILLS) not in (None, known)
            return None if is_other else (str(known), " ".join(words[count:]))
    return None
