"""What a block leaves unsaid about its weapons, settled as the rules would and reported."""

from ....names import fold
from ...combat.weapons import filled_in
from ...gear import Weapon
from ...sheet import Specialization, VehicleSheet
from .draft import Draft


def completed_weapons(draft: Draft) -> list[Weapon]:
    """Give each weapon its skill. An assumed range stays off the sheet, so each shot says so."""
    mount = draft.sheet["scale"] if draft.model is VehicleSheet else None
    weapons = []
    for weapon in draft.weapons:
        usual = filled_in(weapon, mount, False)
        skill = usual.skill
        is_plain = fold(skill) in fold(weapon.name) or weapon.damage.adds_strength
        armed = weapon.but(skill=skill)
        if "stun_only" in usual.traits and "stun_only" not in weapon.traits:
            armed = armed.but(traits=(*weapon.traits, "stun_only"))
            draft.estimate(f"{weapon.name} is taken by its name to deal only stun damage")
        for _, remark in filled_in(armed if is_plain else weapon, mount, False).remarks:
            draft.estimate(remark)
        special = weapon.specialization or _specialization(draft, armed)
        weapons.append(armed.but(specialization=special))
    return weapons


def _specialization(draft: Draft, weapon: Weapon) -> str | None:
    """Tie a "KX-9 Carbine" to its bearer's "blaster: blaster carbine"."""
    name = fold(weapon.name)
    own: list[Specialization] = draft.sheet.get("specializations", [])
    suited = [
        one.name
        for one in own
        if one.skill == weapon.skill
        and (fold(one.name).replace(fold(one.skill), "") or fold(one.name))
        in name.replace(fold(one.skill), "")
    ]
    best = max(suited, key=len, default=None)
    if best and fold(best) != name:
        draft.estimate(f"{weapon.name} is taken to use the specialization {best}")
    return best
