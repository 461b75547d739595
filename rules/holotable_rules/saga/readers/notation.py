"""Saga's figures and names, as sheets and stat blocks write them."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from ...features.book import shipped
from ...model import Json
from ...names import fold
from ...reading.draft import Draft
from ..features.words import VOCABULARY
from ..sheet import APPLIED_TALENTS, SIZES, Weapon
from ..skills import SKILLS

SagaDraft = Draft[Weapon]

_DICE = r"[0-9]+d[0-9]+"
_TIMES = r"(?: ?[x×*] ?[0-9]+)?"
# The 2 of "2-square burst" is no damage.
_TERM = rf"(?:{_DICE}{_TIMES}|[0-9]+(?!-[a-z]))(?![0-9]|d[0-9])"
_SUM = rf"{_TERM}(?: ?[+\-−–]+ ?{_TERM})*"
_DAMAGE = re.compile(rf"\({_SUM}\){_TIMES}|{_SUM}", re.IGNORECASE)
_SQUARES = r"(?:[0-9x]{1,6}-square ?)"
_DAMAGE_NOTE = re.compile(
    r"(?<![a-z])(?:(?P<damage_type>stun|ion|fire|sonic|cold|energy|piercing|slashing|bludgeoning)"
    rf"|{_SQUARES}?(?:(?P<splash>splash)|(?P<area>burst|cone|area ?attack)|(?P<autofire>autofire))"
    rf"|{_SQUARES}reach|see ?below)(?![a-z])",
    re.IGNORECASE,
)
_NATURAL = "bite|claw|gore|horn|kick|slam|sting|tail|tendril|tentacle|tongue|trample|wing"
_MELEE_TYPES = (
    ("lightsaber", r"light ?sab(?:er|re)|lightfoil|lightwhip|\bshoto\b"),
    ("unarmed", rf"unarmed|combat gloves|\b(?:{_NATURAL})s?\b"),
)
_EXPLOSIVE = r"(?:grenade|detonator)(?!s? (?:launcher|gun))"
_RANGED_TYPES = (
    ("thrown", rf"{_EXPLOSIVE}|\b(?:spear|javelin|knife|dagger|light ?sab(?:er|re))\b"),
    ("slugthrower", r"slug"),
    ("ranged", r"bow\b|bowcaster|missile|torpedo|launcher|flame|\bsling\b|\bdart|mass.driver"),
)
_SKILLS = {fold(skill): skill for skill in SKILLS}
_LISTED_SKILL = re.compile(r"([^\W\d][^,;+−–-]{0,60}?) ([+−–-]) ?([0-9]{1,3})(?: \((.*)\))?")
_BRACKET_OR_SEPARATOR = re.compile(r"[(),;]")


def damage_in(text: str) -> tuple[str, str]:
    """Part "3d10, 2-square autofire" into the dice that it opens with, if any, and the rest."""
    found = _DAMAGE.match(text)
    return (found[0], text[found.end() :].strip(" ,;()")) if found else ("", text)


def damage_notes(text: str) -> tuple[Json, str]:
    """The fields that "(stun), 2-square burst" gives, and the words that give none."""
    fields: Json = {}
    # In "or 2d6 (stun)" and "(3d6 stun)" the type is that of other dice.
    if re.search(_DICE, text):
        return fields, plain_words(text)
    for note in _DAMAGE_NOTE.finditer(text):
        if note["damage_type"]:
            fields["damage_type"] = note["damage_type"].lower()
        elif note["autofire"]:
            # The printed bonus is what is rolled, so the penalty for autofire is not added to it.
            fields |= {"area": True, "deflectable": True}
        elif note.lastgroup:
            fields[note.lastgroup] = True
    return fields, plain_words(_DAMAGE_NOTE.sub(" ", text))


def plain_words(text: str) -> str:
    return " ".join(re.sub(r"[(),;*]", " ", text).split())


def listed(text: str) -> list[str]:
    """Part a list at each comma or semicolon that is outside brackets."""
    parts, depth, start = [], 0, 0
    for mark in _BRACKET_OR_SEPARATOR.finditer(text):
        if mark[0] in "()":
            depth = max(depth + (1 if mark[0] == "(" else -1), 0)
        elif not depth:
            parts.append(text[start : mark.start()])
            start = mark.end()
    return [part.strip() for part in (*parts, text[start:]) if part.strip()]


def weapon_kind(description: str, *, melee: bool) -> Json:
    """The fields that follow from a weapon's name and group."""
    kind, area = _kind(description.lower(), melee)
    return {"type": kind, "area": area}


@lru_cache(maxsize=1024)
def _kind(description: str, melee: bool) -> tuple[str, bool]:
    types, usual = (_MELEE_TYPES, "melee") if melee else (_RANGED_TYPES, "blaster")
    kind = next((one for one, words in types if re.search(words, description)), usual)
    return kind, kind == "thrown" and bool(re.search(_EXPLOSIVE, description))


def size_in(text: str) -> str | None:
    """The size that "Colossal (frigate)" opens with."""
    return next((size for size in SIZES if text.lower().startswith(size)), None)


def skill_name(written: str) -> str:
    """The rulebook's name for "useTheForce" or "Use the Force". One's own stays as it is."""
    return _SKILLS.get(fold(written), written)


def skills_in(text: str) -> dict[str, tuple[int, str]]:
    """Each bonus and its note in "Climb +9 (may reroll), Scent, Stealth +13"."""
    found = filter(None, map(_LISTED_SKILL.fullmatch, listed(text)))
    return {
        skill_name(name): (int(digits) * (1 if sign == "+" else -1), note)
        for name, sign, digits, note in (one.groups("") for one in found)
    }


def base_name(name: str) -> str:
    """What "Weapon Focus (Pistols)" and "weapon focus" have in common."""
    return fold(name.partition("(")[0])


def is_applied(name: str) -> bool:
    """Whether the rules apply a feat or a talent by its name, so that the GM must not."""
    features = (
        one for one in shipped(VOCABULARY, "saga") if one.use not in ("in_totals", "reminder")
    )
    return any(base_name(name) in map(fold, (one.name, *one.also)) for one in features)


def list_features(draft: SagaDraft, names: Iterable[str]) -> None:
    """List talents, feats and powers, with one that is taken twice as "Rebuke (2)"."""
    counts = Counter(filter(None, names))
    for name, count in counts.items():
        draft.feature(name if count == 1 else f"{name} ({count})")
    known = set(map(base_name, counts))
    draft.sheet["talents"] = [talent for talent in APPLIED_TALENTS if fold(talent) in known]
