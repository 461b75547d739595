"""The skill list, by attribute."""

from ..names import fold

_OPERATED = (
    "aquatic vehicle, ground vehicle, hover vehicle, jet pack, pod racer, powersuit, "
    "repulsorlift, rocket pack, submersible vehicle, swoop, walker"
)
_REPAIRED = (
    "aquatic vehicle, armor, blaster, capital ship, capital ship weapon, droid, equipment, "
    "ground vehicle, hover vehicle, lightsaber, repulsorlift, space transports, starfighter, "
    "starship weapon, submersible vehicle, walker"
)


def _names(listed: str, suffix: str = "") -> tuple[str, ...]:
    return tuple(name + suffix for name in listed.split(", "))


SKILLS_BY_ATTRIBUTE = {
    "dexterity": _names(
        "acrobatics, archaic guns, artillery, blaster, blaster artillery, bowcaster, bows, "
        "brawling parry, dodge, firearms, flamethrower, grenade, lightsaber, melee combat, "
        "melee parry, missile weapons, pick pocket, running, thrown weapons, vehicle blasters"
    ),
    "knowledge": _names(
        "alien species, bureaucracy, business, cultures, intimidation, languages, "
        "law enforcement, planetary systems, scholar, streetwise, survival, tactics, value, "
        "willpower"
    ),
    "mechanical": _names(
        "archaic starship piloting, astrogation, beast riding, capital ship gunnery, "
        "capital ship piloting, capital ship shields, communications, sensors, space transports, "
        "starfighter piloting, starship gunnery, starship shields"
    )
    + _names(_OPERATED, " operation"),
    "perception": _names(
        "bargain, command, con, forgery, gambling, hide, investigation, persuasion, search, sneak"
    ),
    "strength": _names("brawling, climbing/jumping, lifting, stamina, swimming"),
    "technical": _names(
        "computer programming/repair, demolitions, droid programming, first aid, security"
    )
    + _names(_REPAIRED, " repair"),
}
ATTRIBUTES = tuple(SKILLS_BY_ATTRIBUTE)
ATTRIBUTE_OF = {skill: owner for owner, skills in SKILLS_BY_ATTRIBUTE.items() for skill in skills}
FORCE_SKILLS = ("control", "sense", "alter")
ADVANCED_SKILLS = ("engineering", "medicine")
SKILLS = (*ATTRIBUTE_OF, *ADVANCED_SKILLS, *FORCE_SKILLS)

_ALSO_WRITTEN = {
    **{attribute[:length]: attribute for attribute in ATTRIBUTES for length in (3, 4)},
    **{f"(A) {skill}": skill for skill in ADVANCED_SKILLS},
    **{f"{skill} (A)": skill for skill in ADVANCED_SKILLS},
    **{f"{name} {op}": f"{name} operation" for name in _names(_OPERATED) for op in ("op", "ops")},
    "aquatic ship operation": "aquatic vehicle operation",
    "astrogation calculating": "astrogation",
    "blasters": "blaster",
    "climbing": "climbing/jumping",
    "jumping": "climbing/jumping",
    "computer programming": "computer programming/repair",
    "demolition": "demolitions",
    "grenades": "grenade",
    "melee": "melee combat",
    "missile weapon": "missile weapons",
    "sensors operation": "sensors",
    "space transport": "space transports",
    "undersea vehicle operation": "submersible vehicle operation",
}
_BY_SPELLING = {
    **{fold(written): name for written, name in _ALSO_WRITTEN.items()},
    **{fold(name): name for name in (*ATTRIBUTES, *SKILLS)},
}


def known_name(typed: str) -> str | None:
    """The rulebook's name for a skill or an attribute, if it has one."""
    return _BY_SPELLING.get(fold(typed))


def skill_name(typed: str) -> str:
    """The name under which a sheet keeps a skill, the rulebook's or one's own."""
    return known_name(typed) or " ".join(typed.lower().split())
