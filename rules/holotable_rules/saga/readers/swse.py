"""Actors of Foundry's `swse` system, which works out every total on the live actor and stores none.

Its stored layouts differ between releases. The actor's own getters are the same in all of them, and
in older releases nothing is worked out until one is called, so those are what is read.
"""

import re
from collections.abc import Iterator

from ...errors import Refusal
from ...model import Json
from ...names import find
from ...reading.draft import Draft
from ...reading.foundry import Actor, Document, System
from ...reading.nodes import Node
from ..sheet import APPLIED_TALENTS, Sheet, Weapon
from ..skills import ABILITIES
from . import swse_attacks
from .notation import SagaDraft, list_features, size_in, skill_name
from .swse_changes import changes_to, effect_paths, switched_on

_DEFENSES = {"reflex": "ref", "fortitude": "fort", "will": "will"}
_SKILL_FIELDS = ("label", "value", "variable", "title")
_PATHS = (
    *("characterLevel", "baseAttackBonus", "isHeroic", "isDroid", "takesFullDamageFromIon"),
    "size.name",
    *("health.max", "shields.max", "system.overrides", "system.settings.isNPC", "system.isNPC"),
    *(f"attributes.*.{field}" for field in ("total", "value", "skip")),
    *(f"defense.{name}.{field}" for name in _DEFENSES for field in ("total", "override")),
    *(f"defense.{short}.value" for short in _DEFENSES.values()),
    *("defense.reflex.abilityBonus", "defense.reflex.defenseModifiers.*.total"),
    *("defense.damageThreshold.total", "defense.damageReduction", "defense.dr"),
    *("defense.situationalBonuses", "effects.*.statuses", *effect_paths("")),
    *(
        f"{skills}.*.{within}{field}"
        for skills in ("system.skills", "skills")
        for within in ("", "situationalSkills.*.")
        for field in _SKILL_FIELDS
    ),
    *("inactiveFeats.*._id", "items.*.finalName", "items.*.system.quantity"),
    *("items.*.system.changes.*.key", "items.*.system.changes.*.modifier"),
    *("items.*.effects.*.disabled", "items.*.effects.*.changes.*.key"),
    *swse_attacks.PATHS,
)
_FEATURE_TYPES = (
    *("feat", "talent", "forcePower", "forceTechnique", "forceSecret", "forceRegimen"),
    "starShipManeuver",
)
_ALWAYS_IN_TOTALS = re.compile(r"(Greater )?Weapon (Focus|Specialization)|Melee Smash")
_POST = re.compile(r" \((?:pilot|copilot|commander|systems? operator|engineer)\)$", re.IGNORECASE)
_TRACK_IN_SKILL = re.compile(r"Condition Modifier: (-[0-9]{1,2})\b")
_HELPLESS_DEXTERITY = -5


def _recognises(actor: Actor) -> bool:
    """Many systems have a `health`. A compendium's actor may have only its list of parts."""
    system = actor.system
    is_saga = system.first("forcePoints", "darkSideScore", "crewQuality", "equippedIds")
    return bool(system["providedItems"] or (system["health"] and is_saga)) and not system["hp"]


def _read(actor: Actor) -> SagaDraft:
    if not actor.is_live:
        message = (
            "The swse system saves no defenses, attack bonuses or skill totals in its files. "
            "Put the actor on a map in a Foundry world that is paired with this table."
        )
        raise Refusal("invalid_params", message)
    draft, node = Draft(Sheet, Weapon), actor.node
    is_vehicle = "vehicle" in actor.type
    is_npc = actor.type == "npc" or actor.system.first("settings.isNPC", "isNPC").flag()
    draft.kind = "vehicle" if is_vehicle else "npc" if is_npc else actor.hero_kind
    abilities = _abilities(draft, node["attributes"])
    draft.sheet |= {
        "level": draft.figure(node["characterLevel"], "Level"),
        "base_attack": node["baseAttackBonus"].number,
        "max_hit_points": _needed(draft, node["health.max"], "Maximum hit points", zero=False),
        "size": size_in(node["size.name"].text),
        "abilities": abilities,
        "skills": _skills(draft, actor),
        "damage_reduction": _damage_reduction(draft, actor),
        "shield_rating": _shield_rating(draft, actor),
        **_defenses(draft, actor, abilities["dexterity"]),
    }
    if not draft.sheet["size"]:
        draft.estimate("No size is given: Medium is used")
    if not is_vehicle:
        cyborg = "cyborg" if node["takesFullDamageFromIon"].flag() else None
        draft.sheet["nature"] = "droid" if node["isDroid"].flag() else cyborg
        draft.sheet["heroic"] = node["isHeroic"].flag() if node["isHeroic"] else None
    in_totals = swse_attacks.read_attacks(draft, actor)
    list_features(draft, _features(actor, in_totals))
    return draft


def _needed(draft: SagaDraft, node: Node, label: str, *, zero: bool = True) -> int | None:
    if node.number or (zero and node.number == 0):
        return node.number
    draft.estimate(f"{label}: the game system gives no figure, so 10 is used")
    return None


def _abilities(draft: SagaDraft, scores: Node) -> dict[str, int | None]:
    by_name = {ability: scores[ability[:3]] for ability in ABILITIES}
    for ability in by_name:
        draft.clicks[f"@{ability[:3]}roll"] = {"skill": ability}
    # `skip` marks a droid's Constitution, and a vehicle's Wisdom and Charisma.
    return {
        name: None
        if one["skip"].flag()
        else draft.figure(one.first("total", "value"), name.title())
        for name, one in by_name.items()
    }


def _defenses(draft: SagaDraft, actor: Actor, dexterity: int | None) -> Json:
    """Without the condition track, which the totals hold and the rules apply."""
    defense = actor.node["defense"]
    steps = changes_to("condition", switched_on(actor.node))
    step = steps[0]["value"] if steps else Node()
    scores: dict[str, int | None] = {}
    held: dict[str, int] = {}
    for name, short in _DEFENSES.items():
        if name == "will" and draft.kind == "vehicle":
            continue
        total = defense[f"{name}.total"]
        # An override is a fixed figure, and so is the box on a sheet that works nothing out.
        fixed = (
            actor.system[f"overrides.{short}"] or defense[f"{name}.override"].number or not total
        )
        if not fixed:
            held[name] = step.number or 0
        figure = _needed(draft, total or defense[f"{short}.value"], f"{name.title()} Defense")
        scores[name] = None if figure is None else figure - held.get(name, 0)
    flat_footed = next(iter(defense["reflex.defenseModifiers"]), Node())["total"].number
    if "reflex" in held and flat_footed is not None:
        scores["flat_footed"] = flat_footed - held["reflex"]
    # Older releases put a helpless actor's Dexterity into Reflex, as the rules do once more.
    as_helpless = (
        step.text == "OUT" and defense["reflex.abilityBonus"].number == _HELPLESS_DEXTERITY
    )
    if as_helpless and "reflex" in held and scores["reflex"] is not None:
        without, own = scores["reflex"] - _HELPLESS_DEXTERITY, ((dexterity or 10) - 10) // 2
        scores |= {"reflex": without + own, "flat_footed": without + min(own, 0)}
    for bonus in defense["situationalBonuses"]:
        if bonus and not (actor.node["isDroid"].flag() and bonus.text.startswith("Immunity")):
            draft.skip(bonus.text, "apply it by hand")
    threshold = draft.figure(defense["damageThreshold.total"], "Damage threshold")
    if threshold is None:
        draft.estimate("No damage threshold is given: Fortitude and the bonus for size are used")
        return {"defenses": scores}
    return {"defenses": scores, "damage_threshold": threshold - held.get("fortitude", 0)}


def _damage_reduction(draft: SagaDraft, actor: Actor) -> int | None:
    total = draft.figure(actor.node["defense"].first("damageReduction", "dr"), "Damage reduction")
    for item in actor.items if total else ():
        for change in item.system["changes"]:
            key = change["key"].value
            if key == "damageReduction" and change["modifier"]:
                limit = f'{item.name} limits its damage reduction by "{change["modifier"].text}"'
                draft.estimate(f"{limit}, but all {total} counts against every type of damage")
            elif key == "blocksLightsaber":
                draft.skip(f"{item.name}: damage reduction against lightsabers", "apply it by hand")
    return total


def _shield_rating(draft: SagaDraft, actor: Actor) -> int | None:
    rating = actor.system["overrides.shields"].number or draft.figure(
        actor.node["shields.max"], "Shield rating"
    )
    statuses = (status.text for one in switched_on(actor.node) for status in one["statuses"])
    if not rating or "shield" in statuses:
        return rating
    draft.skip(f"Shield rating {rating}", "it counts only while the token has the Shield status")
    return None


def _skills(draft: SagaDraft, actor: Actor) -> dict[str, int]:
    # A stored `value` is stale. Only a skill that has been worked out has a `variable`.
    lists = (actor.system["skills"], actor.node["skills"])
    listed = next(filter(None, ([x for x in one if x["variable"]] for one in lists)), [])
    if not listed:
        draft.estimate("The sheet has no skill totals: checks use half the level and the ability")
    totals: dict[str, int] = {}
    for skill in (*listed, *(one for each in listed for one in each["situationalSkills"])):
        label = skill["label"].text
        total = draft.figure(skill["value"], label or "A skill")
        if total is None:
            continue
        # A vehicle has each skill by post, "Pilot (Copilot)", and the first is its usual one.
        name = skill_name(_POST.sub("", label) if draft.kind == "vehicle" else label)
        name = label if name in totals else name
        # Some releases add the condition track and some do not. The total's tooltip says which.
        track = _TRACK_IN_SKILL.search(skill["title"].text)
        totals[name] = total - (int(track[1]) if track else 0)
        draft.clicks[skill["variable"].text.lower()] = {"skill": name}
    return totals


def _features(actor: Actor, in_totals: set[str]) -> Iterator[str]:
    unearned = {feat["_id"].text for feat in actor.node["inactiveFeats"]}
    for item in actor.items_of(*_FEATURE_TYPES):
        if item.id not in unearned and not _is_counted(item, in_totals):
            uses = item.system["quantity"].number if item.type == "forcePower" else 1
            yield from [item.node["finalName"].text or item.name] * min(max(uses or 1, 1), 99)


def _is_counted(item: Document, in_totals: set[str]) -> bool:
    """Whether the totals hold it just now, such as a Rapid Shot that is switched on."""
    if _ALWAYS_IN_TOTALS.match(item.name) or find(item.name, APPLIED_TALENTS):
        return False
    switched = any(effect["changes"] for effect in switched_on(item.node))
    return switched or bool({item.id, item.name} & in_totals - {""})


SWSE = System(
    ids=("swse",),
    types=("character", "npc", "vehicle", "npc-vehicle"),
    paths=_PATHS,
    recognises=_recognises,
    read=_read,
    settings=(swse_attacks.RANGES_SETTING,),
    live_only=True,
)
