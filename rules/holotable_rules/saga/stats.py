"""What a combatant's sheet and status add up to."""

from .dice.modifiers import Modifier
from .registry import Someone
from .sheet import SIZES

HELPLESS_STEP = 5
# The last step is helplessness, which brings no penalty of its own.
_TRACK = (0, -1, -2, -5, -10, 0)


def penalty(who: Someone) -> int:
    return _TRACK[who.status.condition_step]


def track(who: Someone, text: str = "Condition track") -> Modifier:
    return Modifier("condition_track", text, penalty(who))


def hit_points(who: Someone) -> int:
    left = who.status.hit_points
    return who.sheet.max_hit_points if left is None else left


def shield_rating(who: Someone) -> int:
    left = who.status.shield_rating
    return who.sheet.shield_rating if left is None else left


def base_attack(who: Someone) -> int:
    return who.sheet.level if who.sheet.base_attack is None else who.sheet.base_attack


def grapple_size(who: Someone) -> int:
    return 5 * (SIZES.index(who.sheet.size) - SIZES.index("medium"))


def is_flat_footed(who: Someone) -> bool:
    """It has lost its Dexterity bonus to Reflex, for whatever reason."""
    return is_helpless(who) or who.has("flat_footed") or who.has("held_in_pin")


def is_machine(who: Someone) -> bool:
    return who.kind == "vehicle" or who.sheet.nature in ("droid", "object")


def is_being(who: Someone) -> bool:
    return who.kind != "vehicle" and who.sheet.nature != "object"


def is_at_half(who: Someone) -> bool:
    """At half its hit points or less."""
    return 2 * hit_points(who) <= who.sheet.max_hit_points


def is_heroic(who: Someone) -> bool:
    heroic = who.sheet.heroic
    return who.kind in ("pc", "key_npc") if heroic is None else heroic


def is_spent(who: Someone) -> bool:
    """At 0 hit points, or at the bottom of the condition track."""
    return hit_points(who) == 0 or who.status.condition_step == HELPLESS_STEP


def is_down(who: Someone) -> bool:
    has = who.status.conditions and (who.has("unconscious") or who.has("dead"))
    return bool(has) or is_spent(who)


def is_helpless(who: Someone) -> bool:
    return is_down(who) or who.has("helpless")


def health(who: Someone) -> str:
    if who.has("dead"):
        return "destroyed" if is_machine(who) else "dead"
    if is_down(who):
        return "disabled" if is_machine(who) else "unconscious"
    left, full = hit_points(who), who.sheet.max_hit_points
    hurt = "damaged" if is_machine(who) else "hurt"
    word = "unharmed" if left == full else hurt if left * 2 > full else f"badly {hurt}"
    return f"{word} ({penalty(who)})" if penalty(who) else word


def settle(who: Someone) -> None:
    """Keep the status within the sheet, after a request, a hand edit or a new sheet."""
    sheet, status = who.sheet, who.status
    carried = {weapon.name for weapon in sheet.weapons}
    who.update(
        hit_points=min(hit_points(who), sheet.max_hit_points),
        # Unset while there is no generator, so that one added to the sheet starts charged.
        shield_rating=min(shield_rating(who), sheet.shield_rating) if sheet.shield_rating else None,
        weapons={name: state for name, state in status.weapons.items() if name in carried},
        penalty=penalty(who),
    )
    # The rules give this condition the DC of its waking check; one given by hand has none.
    unconscious = status.conditions.get("unconscious")
    if unconscious and unconscious.amount and not is_spent(who):
        who.remove_conditions("unconscious", "knocked_out")
