"""Saga's figures and names, as sheets and stat blocks write them."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import get_args

from ...model import Json
from ...names import find
from ...reading.draft import Draft
from ..sheet import APPLIED_TALENTS, Size, Weapon
from ..skills import SKILLS

SagaDraft = Draft[Weapon]

_DICE = r"[0-9]+d[0-9]+"
_TIMES = r"(?: ?[x×*] ?[0-9]+)?"
_SUM = rf"(?:{_DICE}{_TIMES}|[0-9]+)(?: ?[+\-−–]+ ?(?:{_DICE}{_TIMES}|[0-9]+\b(?!-)))*"
_DAMAGE = re.compile(rf"\({_SUM}\){_TIMES}|{_SUM}(?![0-9d])", re.IGNORECASE)
_MELEE_TYPES = (("lightsaber", r"light ?sab(?:er|re)|lightfoil"), ("unarmed", r"unarmed"))
_RANGED_TYPES = (
    ("thrown", r"(?:grenade|detonator)(?! launcher)"),
    ("slugthrower", r"slug"),
    ("ranged", r"\bbow\b|missile|torpedo|launcher"),
)


def damage_in(text: str) -> tuple[str, str]:
    """Part "3d10, 2-square autofire" into the dice that it opens with, if any, and the rest."""
    found = _DAMAGE.match(text)
    return (found[0], text[found.end() :].strip(" ,;()")) if found else ("", text)


def weapon_kind(description: str, *, melee: bool) -> Json:
    """The fields that follow from a weapon's name and group."""
    types, usual = (_MELEE_TYPES, "melee") if melee else (_RANGED_TYPES, "blaster")
    kind = next((one for one, words in types if re.search(words, description.lower())), usual)
    return {"type": kind, "area": kind == "thrown"}


def size_in(text: str) -> str | None:
    """The size that "Colossal (frigate)" opens with."""
    return next((size for size in get_args(Size) if text.lower().startswith(size)), None)


def skill_name(written: str) -> str:
    """The rulebook's name for "useTheForce" or "Use the Force". One's own stays as it is."""
    return find(written, SKILLS) or written


def list_features(draft: SagaDraft, names: Iterable[str]) -> None:
    """List talents, feats and powers, with one that is taken twice as "Rebuke (2)"."""
    counts = Counter(filter(None, names))
    for name, count in counts.items():
        draft.feature(name if count == 1 else f"{name} ({count})")
    draft.sheet["talents"] = [talent for talent in APPLIED_TALENTS if find(talent, counts)]
