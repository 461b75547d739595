"""Defenses and the damage threshold: printed, derived by the system, or worked out here."""

from ....reading.foundry import Actor
from ....reading.nodes import Node
from ..notation import SagaDraft
from .features import beast_feats
from .shapes import Feats, heroic_level, is_equipped, is_worked_out, modifier

_KEYS = {"reflex": "reflex", "fortitude": "fortitude", "will": "will", "flat_footed": "flatFooted"}
_PRINTED = {
    "reflex": ("reflexDefense", "defenses.reflex.total"),
    # `defenses.fortitude` is the default of 10 wherever a pack says `fort`.
    "fortitude": ("fortitudeDefense", "defenses.fort.total", "defenses.fortitude.total"),
    "will": ("willDefense", "defenses.will.total"),
    "flat_footed": ("flatFooted", "defenses.flatFooted.total"),
}
_BY_SIZE = {
    **{"fine": 10, "diminutive": 5, "tiny": 2, "small": 1},
    **{"large": -1, "huge": -2, "gargantuan": -5, "colossal": -10},
}
_BASE = 10
_DEFAULTS = ((10, 10), (30, 50))
"""The threshold and the hit points of an NPC, and of a vehicle, that a pack has not filled in."""
_IMPROVED_THRESHOLD = "Improved Damage Threshold"


def read_defenses(actor: Actor, draft: SagaDraft, *, printed: bool) -> None:
    if printed:
        _printed(actor, draft)
    elif is_worked_out(actor):
        _derived(actor, draft)
    else:
        _worked_out(actor, draft)
    if actor.type != "npc":
        return
    # What the GM types on an NPC's sheet is kept apart from the pack's figures, and wins.
    typed = actor.system["npcStatblock"]
    for name, key in _KEYS.items():
        if (total := draft.figure(typed[f"defenses.{key}"], _label(name))) is not None:
            draft.sheet["defenses"][name] = total
    if threshold := draft.figure(typed.first("defenses.dt", "core.dt"), "Damage threshold"):
        draft.sheet["damage_threshold"] = threshold


def _label(name: str) -> str:
    return f"{name.replace('_', '-').capitalize()} Defense"


def _printed(actor: Actor, draft: SagaDraft) -> None:
    system = actor.system
    found = {
        name: draft.figure(system.first(*paths), _label(name)) for name, paths in _PRINTED.items()
    }
    threshold = draft.figure(system["damageThreshold"], "Damage threshold")
    draft.sheet |= {"defenses": found, "damage_threshold": threshold or None}
    if system["npcStatblock.defenses"]:
        return
    is_default = not threshold or (threshold, system["hp.max"].number) in _DEFAULTS
    if is_default and {found["reflex"], found["fortitude"], found["will"]} <= {None, _BASE}:
        draft.estimate(
            "Its figures look like blanks or defaults: every defense is 10. Check its defenses, "
            "hit points and damage threshold"
        )
        return
    needed = ("reflex", "fortitude", *(() if actor.type == "vehicle" else ("will",)))
    for name in (name for name in needed if found[name] is None):
        draft.estimate(f"No {_label(name)} is given, so {_BASE} is used")
    if not threshold:
        improved = _IMPROVED_THRESHOLD in beast_feats(actor)
        more = f", without {_IMPROVED_THRESHOLD}" if improved else ""
        size = (draft.sheet["size"] or "medium").title()
        draft.estimate(
            f"No damage threshold is given, so it follows from Fortitude and {size} size{more}"
        )


def without_track(total: Node, holder: Node) -> int | None:
    """Derived totals can lag behind the track, so each records the penalty that it holds."""
    return None if total.number is None else total.number - (holder["conditionPenalty"].number or 0)


def _derived(actor: Actor, draft: SagaDraft) -> None:
    derived = actor.system["derived"]
    totals = {name: derived[f"defenses.{key}"] for name, key in _KEYS.items()}
    draft.sheet |= {
        "defenses": {name: without_track(one["total"], one) for name, one in totals.items()},
        "damage_threshold": without_track(derived["damageThreshold"], totals["fortitude"]),
    }


def _worked_out(actor: Actor, draft: SagaDraft) -> None:
    """An export holds none of what the system derives."""
    feats, level, abilities = Feats(actor), heroic_level(actor), draft.sheet["abilities"]
    worn = next((one.system for one in actor.items_of("armor") if is_equipped(one)), Node())

    def base(name: str) -> int:
        classes = (one.system[f"defenses.{name}"].number or 0 for one in actor.items_of("class"))
        return _BASE + max(classes, default=0) + ("Improved Defenses" in feats)

    dexterity, armor = modifier(abilities, "dex"), worn["reflexBonus"].number or 0
    if (limit := worn["maxDex"].number) is not None:
        dexterity = min(dexterity, limit)
    protection = armor or level
    if "Armored Defense" in feats:
        protection = max(armor, level + armor // 2 * ("Improved Armored Defense" in feats))
    standing = base("reflex") + protection + _BY_SIZE.get(draft.sheet["size"], 0)
    stamina = modifier(abilities, "str" if draft.sheet["nature"] == "droid" else "con")
    draft.sheet["defenses"] = {
        "reflex": standing + dexterity + feats.martial_arts,
        "flat_footed": standing + min(dexterity, 0),
        "fortitude": base("fortitude") + level + stamina + (worn["fortitudeBonus"].number or 0),
        "will": base("will") + level + modifier(abilities, "wis"),
    }
    draft.estimate(
        "The system's totals are missing, as in any export. Defenses and skills are worked out "
        "from classes, abilities, training and armor, without species bonuses and most feats"
    )
