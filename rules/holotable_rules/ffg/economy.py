"""What a turn holds: claiming a slot, one action and up to two maneuvers."""

from typing import Annotated, Literal

from ..engine import timing, turns
from ..errors import Refusal
from ..methods import RollParams
from ..model import AsTyped
from . import stats
from .conditions import use_up
from .harm import wounds
from .registry import FfgPlay, Someone
from .vehicles import crews

MAX_MANEUVERS = 2
MANEUVER_STRAIN = 2
_LARGEST_ONE_SEATER = 3

Payment = Annotated[Literal["strain", "action"], AsTyped]


class ManeuverCost(RollParams):
    pay: Payment | None = None
    """What a second maneuver costs; strain where that is possible, if left out."""


def check_able(play: FfgPlay, who: Someone) -> None:
    if stats.defeated(who):
        way_out = "Repair it" if stats.is_vehicle(who) else "Heal them"
        play.forbid("incapacitated", f"{who.name} is {stats.health(who)}. {way_out} first.")


def acting(play: FfgPlay, typed: str, *, wreck: bool = False) -> Someone:
    """The combatant named or a vehicle's pilot. A `wreck` still has its nameless crew."""
    named = play.combatant(typed)
    who = crews.operator(play, named)
    if not play.caller.controls(who.id):
        raise Refusal("forbidden", f"You do not control the pilot of {named.name}.")
    if not (wreck and stats.is_vehicle(who) and not stats.is_lost(who)):
        check_able(play, who)
    return who


def is_out_of_turn(play: FfgPlay, who: Someone) -> bool:
    """In an encounter, neither acting nor able to take the open slot."""
    if not turns.takes_part(play, who):
        return False
    return turns.running(play).acting != who.id and not turns.can_claim(play, who)


def step_up(play: FfgPlay, who: Someone) -> None:
    """Take the open slot if it is this combatant's side's."""
    if not turns.can_claim(play, who):
        return
    if not play.has_dice:
        # Odds see what the start of the turn ends, but not the dice that it can call for.
        now = (play.round, who.id, "start")
        timing.expire(play, lambda at: (at.round, at.turn, at.edge) == now)
        return
    play.step("initiative_slots", f"{who.name} takes this slot")
    turns.begin_turn(play, who)
    if stats.defeated(who):
        message = f"{who.name} goes down as their turn starts. Claim the slot to play that out."
        play.forbid("incapacitated", message)


def warn_of_cost(play: FfgPlay, who: Someone, cost: str) -> None:
    """Tell a GM who checks for a player, ahead or in secret, what that takes from their turn."""
    is_unseen = play.secret or not play.has_dice
    if is_unseen and play.caller.is_gm and stats.is_pc(who) and turns.takes_part(play, who):
        slot = "this slot and " * turns.can_claim(play, who)
        play.notice("incidental", f"Unless it is incidental, this takes {slot}{cost} of {who.name}")


def _hindered(play: FfgPlay, who: Someone, rule: str, message: str) -> None:
    if turns.takes_part(play, who):
        play.forbid(rule, message)
    else:
        play.step(rule, f"Outside an encounter this is only a warning: {message}")


def use_action(play: FfgPlay, who: Someone) -> None:
    if who.has("staggered"):
        message = f"{who.name} is staggered, and takes no action until that ends."
        _hindered(play, who, "staggered", message)
    crewed = stats.is_vehicle(who) and who.sheet.silhouette > _LARGEST_ONE_SEATER
    if turns.takes_part(play, who) and not crewed:
        if who.status.actions:
            play.forbid(
                "one_action",
                f"{who.name} has used this round's action. Wait for the next round, or mark a "
                "check that is no action as incidental.",
            )
        who.update(actions=1)
    if stats.criticals(who, "at_the_brink"):
        play.step("at_the_brink", "At the Brink: every action costs strain")
        wounds.suffer(play, who, 1, strain=True)


def use_maneuver(
    play: FfgPlay, who: Someone, pay: Payment | None, *, keeps_aim: bool = False
) -> None:
    if not keeps_aim:
        who.remove_conditions("aiming")
    for condition in ("immobilized", "ensnared"):
        if who.has(condition):
            message = f"{who.name} is {condition}, and takes no maneuver until that ends."
            _hindered(play, who, condition, message)
    if not turns.takes_part(play, who):
        return
    if turns.running(play).acting != who.id and use_up(who, "free_maneuver"):
        play.step("maneuvers", f"{who.name} uses the opening for a maneuver out of turn")
        return
    if (
        turns.running(play).acting != who.id
        and not why_no_strain(who)
        and use_up(who, "ordered_to_move")
    ):
        play.step("maneuvers", f"{who.name} follows the order, out of turn")
        wounds.suffer(play, who, 1, strain=True, chosen=True)
        return
    taken = who.status.maneuvers
    if taken >= (1 if stats.criticals(who, "temporarily_lame") else MAX_MANEUVERS):
        play.forbid("maneuvers", f"{who.name} has no maneuver left. Wait for the next round.")
    elif taken or who.has("distracted") or who.has("hamstrung"):
        _pay_for_maneuver(play, who, pay)
    who.update(maneuvers=min(taken + 1, MAX_MANEUVERS))


def why_no_strain(who: Someone) -> str | None:
    """What keeps a combatant from taking strain by choice."""
    if stats.is_group(who):
        return f"{who.name}, as minions, cannot take strain by choice."
    if who.has("winded") or stats.criticals(who, "power_fluctuations"):
        return f"{who.name} cannot take strain by choice with that critical."
    return None


def is_too_much_strain(who: Someone, amount: int) -> bool:
    field = stats.track(who, strain=True)
    return stats.taken(who, field) + amount > stats.threshold(who, field)


def _pay_for_maneuver(play: FfgPlay, who: Someone, pay: Payment | None) -> None:
    if use_up(who, "extra_maneuver") or use_up(who, "free_maneuver"):
        play.step("maneuvers", "This maneuver is already paid for")
        return
    barred = why_no_strain(who)
    would_fall = is_too_much_strain(who, MANEUVER_STRAIN)
    has_action = not who.status.actions and not who.has("staggered")
    if pay == "action" or (pay is None and has_action and (barred or would_fall)):
        play.step("maneuvers", f"{who.name} gives up the action for this maneuver")
        use_action(play, who)
        return
    if barred:
        play.forbid("maneuvers", f"{barred} This maneuver needs the action, or 2 Advantage.")
    elif would_fall and pay is None:
        message = f"This maneuver's strain would put {who.name} out. Choose strain to insist."
        play.forbid("maneuvers", message)
    play.step("maneuvers", "A maneuver beyond the free one costs strain")
    wounds.suffer(play, who, MANEUVER_STRAIN, strain=True, chosen=True)


def keep_to_last_slot(play: FfgPlay, who: Someone) -> None:
    """Refuse a slowed combatant who claims a slot that an ally could take first."""
    slot = turns.current_slot(play)
    if not slot or not who.has("slowed_down") or turns.running(play).acting != who.id:
        return
    later = any(
        one.side == slot.side and one.state == "waiting" for one in turns.running(play).slots
    )
    if later and any(not one.has("slowed_down") for one in turns.claimants(play, slot)):
        play.forbid("slowed_down", f"{who.name} is slowed down. Let an ally take this slot.")
