"""A character, an NPC or a creature."""

import re

from ....model import Json
from ....names import fold
from ....reading.foundry import Actor, Document
from ....reading.nodes import Node
from ...sheet import CharacterSheet
from ...status import WOUNDS
from ..statblock.draft import Draft
from ..statblock.equipment import is_whole_suit
from ..statblock.tokens import pattern
from .scores import ATTRIBUTES, CUSTOM_ATTRIBUTES, Scores
from .skills import Skills
from .weapons import read_weapons

FULL_ARMOR = "holotable.fullArmor"
CUSTOM_FIELDS = {f"custom{number}": f"custom_field_{number}" for number in range(1, 5)}
"""Each with the setting that holds its label."""
_FEATURES = ("specialability", "advantage", "disadvantage", "cybernetic", "manifestation")
_DAMAGED_PIPS = {0: 0, 1: 1, 2: 3}
"""What each level of `damaged` takes off armor. Worse ones leave nothing."""
_USUAL_MAXIMUM = 15
_DROID = pattern(r"\bdroid\b")
_NATURAL = pattern(r"\bnatural\b")


def read_character(actor: Actor) -> Draft:
    draft, system = Draft(CharacterSheet), actor.system
    draft.kind = actor.hero_kind if actor.type == "character" else "npc"
    scores = Scores(actor, draft)
    skills = Skills(scores, with_bonuses=True)
    species = system["species.content"].text
    powers = [item.name for item in actor.items_of("manifestation") if item.name]
    trait = "creature" if actor.type == "creature" else "droid" if _DROID.search(species) else None
    draft.sheet |= {
        "type": system["chartype.content"].text or species or None,
        "attributes": _attributes(scores),
        "attribute_maximums": _maximums(scores),
        "skills": skills.codes,
        "untrained": skills.untrained,
        "specializations": skills.specializations,
        "move": scores.own("move.value", "Move", 10),
        "scale": scores.scale(scores.own("scale.score", "Scale"), "Its", "character"),
        "initiative": scores.modifier(scores.own("initiative.mod", "Initiative")),
        "armor": _armor(scores),
        "force_sensitive": system["metaphysicsextranormal.value"].flag(),
        "powers": list(dict.fromkeys(powers)),
        "traits": [trait] if trait else [],
    }
    read_weapons(scores, "weapon")
    for item in actor.items_of(*_FEATURES):
        draft.feature(item.name)
    for item in actor.items_of("gear", "armor"):
        if item.type == "gear" or not _is_worn(item):
            draft.keep(item.name, "equipment")
    if "lightsaber" in skills.codes:
        scores.leave_out("parry.mod", "A modifier to parrying with a lightsaber")
    if not system["use_wild_die"].flag(default=True):
        draft.skip("It rolls no Wild Die", "the table's rules decide that for everyone")
    draft.clicks |= {key: {"skill": name} for key, name in ATTRIBUTES.items()}
    draft.clicks |= {"brawlattack": {"skill": "brawling"}, "dodge": {}}
    _read_status(actor, draft)
    return draft


def _attributes(scores: Scores) -> dict[str, str]:
    for number, key in enumerate(CUSTOM_ATTRIBUTES, 1):
        if pips := scores.attributes[key]:
            why = "only its skills can be rolled"
            scores.draft.skip(f"Custom attribute {number}: {scores.code(pips)}", why)
    if not any(scores.attributes[key] for key in ATTRIBUTES):
        scores.draft.estimate("No attribute is filled in: 2D is rolled", "attributes")
        return {}
    return {name: scores.code(scores.attributes[key]) for key, name in ATTRIBUTES.items()}


def _maximums(scores: Scores) -> dict[str, str]:
    """A species' own limits. The system's default is not the rulebook's, and so is passed over."""
    limits = {
        name: scores.own(f"attributes.{key}.max", f"The limit of {name}")
        for key, name in ATTRIBUTES.items()
    }
    own = any(pips not in (0, _USUAL_MAXIMUM) for pips in limits.values())
    return {name: scores.code(pips) for name, pips in limits.items() if own and pips}


def _is_worn(item: Document) -> bool:
    return item.system["equipped.value"].flag()


def _armor(scores: Scores) -> Json | None:
    actor, draft = scores.actor, scores.draft
    worn = [item for item in actor.items_of("armor") if _is_worn(item)]
    armor: Json = {}
    for kind, field in (("physical", "pr"), ("energy", "er")):
        pips = scores.own(f"{field}.mod", f"The {kind} resistance modifier")
        for item in worn:
            lost = _DAMAGED_PIPS.get(scores.of(item, "damaged"))
            pips += 0 if lost is None else max(scores.of(item, field) - lost, 0)
        if pips < 0:
            draft.skip(f"{scores.modifier(pips)} to resist {kind} damage", "armor is at least 0D")
        if pips > 0 or worn:
            armor[kind] = scores.code(pips)
    if not worn:
        return armor | {"name": "Resistance modifier", "natural": True} if armor else None
    return armor | {
        "name": ", ".join(item.name for item in worn) or None,
        "full": any(_is_full(actor, draft, item.name) for item in worn),
        "natural": all(actor.type == "creature" or _NATURAL.search(item.name) for item in worn),
    }


def _is_full(actor: Actor, draft: Draft, name: str) -> bool:
    """The system has no field for this, so a GM lists such armor by name in the module."""
    if not actor.is_live:
        return is_whole_suit(draft, name)
    listed = re.split(r"[,;]", actor.setting(FULL_ARMOR).text)
    return any(part.strip() and fold(part) in fold(name) for part in listed)


def _read_status(actor: Actor, draft: Draft) -> None:
    system = actor.system
    draft.status |= {
        "character_points": draft.figure(system["characterpoints.value"], "Character Points"),
        "force_points": draft.figure(system["fatepoints.value"], "Force Points"),
    }
    for field, setting in CUSTOM_FIELDS.items():
        points = (system[f"{field}.value"] or system[field]).number
        if points and "darkside" in fold(actor.setting(setting).text):
            draft.status["dark_side_points"] = points
            draft.estimate("Dark Side Points are copied once, and Holotable then keeps its own")
    # The module keeps a live actor's wounds in step, by the table that its world has chosen.
    if not actor.is_live:
        _read_wounds(actor, draft, system["wounds"])


def _read_wounds(actor: Actor, draft: Draft, wounds: Node) -> None:
    if index := max(draft.figure(wounds["value"], "Wounds") or 0, 0):
        # The usual table for characters has a level for stunned, which is no wound.
        level = WOUNDS[min(index - (actor.type == "character"), len(WOUNDS) - 1)]
        draft.status["wounds"] = level
        named = level.replace("_", " ")
        draft.estimate(f"Wound level {index} is read as {named}, by the system's usual table")
    left, most = wounds["body_points.current"].number, wounds["body_points.max"].number
    if left is not None and most and left < most:
        draft.skip(f"Body points: {left} of {most}", "set its wounds by hand")
