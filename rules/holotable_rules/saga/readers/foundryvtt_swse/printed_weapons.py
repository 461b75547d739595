"""Attacks whose totals are printed: an NPC's, a beast's, a droid's and a vehicle's."""

import re
from collections.abc import Iterator

from ....names import fold
from ....reading.foundry import Actor, Document
from ....reading.nodes import Node
from ..attack_lines import Line, arm_printed, lines_in
from ..notation import SagaDraft, damage_in
from .shapes import beast, modifier, stat_block
from .weapons import is_melee, printed_total, range_of

_VEHICLE_BANDS = {
    "blaster-cannons": (120, 240, 600, 1200),
    "ion-cannons": (300, 600, 1500, 3000),
    "laser-cannons": (150, 300, 750, 1500),
    "missiles-torpedoes": (450, 900, 2250, 4500),
    "point-defense": (150, 300, 750, 1500),
    "shieldbuster-torpedoes": (450, 900, 2250, 4000),
    "tractor-beams": (150, 300, 750, 1500),
    "turbolasers": (600, 1200, 3000, 6000),
}
"""In squares of character scale."""
_CUT_SHORT = re.compile(r"\([0-9]+d[0-9]+[+-][0-9]+")
_ITEM_OPTION = re.compile(r"(.*) \(with (.*)\)")


def arm_stat_block(actor: Actor, draft: SagaDraft) -> tuple[set[str], dict[bool, int]]:
    """Returns the feats that the lines hold, and the bonus with any other weapon, by `melee`."""
    lines = list(_text_lines(actor))
    items = [item for item in actor.items_of("weapon") if printed_total(item)]
    # The system's own importer makes items of a droid's list.
    if not items:
        lines += _droid_lines(actor, draft)
    for item in items:
        _add_item(lines, item)
    options = fold(" ".join(one.text for one in stat_block(actor)["Attack Options"]))
    for line in lines:
        if f"autofire{fold(line.name)}" in options:
            line.extras["autofire"] = True
    if actor.system["npcStatblock.attacks"]:
        draft.skip("Changes typed over the printed attacks", "the printed figures are used")
    general = {
        line.melee: line.bonus
        for line in reversed(lines)
        if fold(line.name) == "byweapon" and line.bonus is not None
    }
    return arm_printed(draft, lines), general


def _text_lines(actor: Actor) -> Iterator[Line]:
    for reach in ("melee", "ranged"):
        found = beast(actor)[reach] or stat_block(actor)[f"{reach.title()} Weapons"]
        text = found.text or ", ".join(one.text for one in found)
        for line in lines_in(text, melee=reach == "melee"):
            # The sheet gives a row to each stretch between commas, even those within brackets.
            line.clicks.append(f"line {fold(re.split('[,;]', line.source)[0])}")
            yield line


def _add_item(lines: list[Line], item: Document) -> None:
    """The packs make an item of each printed line, but drop some of what the line says."""
    bonus, damage = printed_total(item) or (None, "")
    named = _ITEM_OPTION.fullmatch(item.name)
    name, option = named.groups() if named else (item.name, "")
    dice = damage_in(damage)[0]
    alike = [one for one in lines if fold(one.name) == fold(name) and one.bonus == bonus]
    same = [one for one in alike if dice in ("", damage_in(one.damage)[0])]
    # A spear can be wielded and thrown with the same figures.
    same.sort(
        key=lambda one: (one.melee != is_melee(item), one.option != option, bool(one.clicks[1:]))
    )
    if not same:
        kind = item.system["damageType"].text if not alike else ""
        same.append(Line(name, bonus, damage, is_melee(item), option, extras={"damage_type": kind}))
        lines += same
    line = same[0]
    line.clicks.append(item.id)
    if not line.melee:
        autofire = any(fold(one.text) == "autofire" for one in item.system["properties"])
        line.extras |= range_of(item) | {"autofire": autofire}


def _droid_lines(actor: Actor, draft: SagaDraft) -> list[Line]:
    lines: list[Line] = []
    for reach in ("melee", "ranged"):
        for entry in actor.system["attacks"][reach]:
            words, damage = entry["name"].text.split(), entry["damage"].text
            joined = words[:1] == ["and"]
            name = " ".join(words[joined:]) or f"{reach.title()} attack"
            if joined and lines:
                lines[-1].joined = True
            if _CUT_SHORT.fullmatch(damage):
                damage += ")x2"
                draft.estimate(
                    f"{name}: the pack has lost the multiplier of its damage. x2 is used"
                )
            lines.append(Line(name, entry["bonus"].number, damage, reach == "melee", joined=joined))
    return lines


def arm_vehicle(actor: Actor, draft: SagaDraft) -> None:
    system = actor.system
    guns = {
        f"system-weapons-{index}": (gun["name"].text, gun)
        for index, gun in system["weapons"].entries()
    }
    guns |= {
        item.id: (item.name, item.system) for item in actor.items_of("weapon", "vehicleWeapon")
    }
    lines = [
        Line(
            name or "Weapon",
            _gun_bonus(actor, draft, name, gun),
            gun["damage"].text,
            melee=False,
            extras={"range_squares": _VEHICLE_BANDS.get(gun["rangeProfileSlug"].text)},
            clicks=[click],
        )
        for click, (name, gun) in guns.items()
    ]
    arm_printed(draft, lines)
    if unranged := ", ".join(one.name for one in draft.weapons if not one.range_squares):
        draft.estimate(f"{unranged}: no range is given, so distance brings no penalty")
    if marked := [name for name, gun in guns.values() if "*" in gun["rawSource"].text]:
        names = ", ".join(dict.fromkeys(marked))
        draft.skip(f"{names}: an asterisk, usually -20 against small targets", "not applied")
    if not guns and system["vehicleWeaponDataStatus"].text == "needs-source-statblock":
        draft.skip("Its weapons", "the pack does not list them")
    if draft.weapons and any(system["crewPositions"]):
        draft.estimate("Its crew fire with each weapon's own bonus, not with their base attack")


def _gun_bonus(actor: Actor, draft: SagaDraft, name: str, gun: Node) -> int | None:
    """A gun from the pack of vehicle weapons has dice and no bonus."""
    printed, base = gun.first("attackBonus", "bonus"), actor.system["baseAttackBonus"].number
    if printed or base is None or not damage_in(gun["damage"].text)[0]:
        return printed.number
    bonus = base + modifier(draft.sheet["abilities"], "int")
    draft.estimate(
        f"{name} has no attack bonus: {bonus:+} is used, from the vehicle's base attack and "
        "Intelligence"
    )
    return bonus
