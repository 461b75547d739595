"""What happens as rounds and minutes pass."""

from typing import TypeGuard

from ...names import counted
from ..dice.throw import roll_table
from ..economy import this_round, update_round
from ..harm.infliction import suffer
from ..harm.wounds import Victim, kill, recover_to
from ..registry import Character, D6Play, Someone
from ..stats import CREWS, in_encounter, is_vehicle
from ..vehicles.chases import drop_out

_DEATH_DICE = 2


def is_dying(who: Someone) -> TypeGuard[Character]:
    mortal = not is_vehicle(who) and who.status.wounds == "mortally_wounded"
    return mortal and not who.has("stabilized") and not who.has("in_bacta")


def cling_to_life(play: D6Play, rounds: int) -> None:
    """Make the death rolls of so many rounds. Thirteen rounds settle it."""
    for who in filter(is_dying, play.everyone()):
        for _ in range(rounds):
            who.gain(rounds_dying=1)
            count = who.status.rounds_dying
            why = f"{who.name} has been mortally wounded for {counted(count, 'round')}"
            total = roll_table(play, f"death.{who.id}", _DEATH_DICE, why, who)
            fate = "dies" if total < count else "holds on"
            play.step("death", f"{total} against {count}: {who.name} {fate}")
            if total < count:
                kill(who)
                break


def clear_round(play: D6Play, *, moving_on: bool) -> None:
    for who in play.everyone():
        motion = this_round(who).motion if moving_on else None
        who.update(this_round=None, last_motion=motion, reactions={})


def steady(play: D6Play) -> None:
    """End what waits for someone's next action or move, once the fight or the moment is over."""
    for who in play.everyone():
        who.remove_conditions("dazed_resisted", "out_of_control")


def run_out(play: D6Play, who: Someone, condition_id: str) -> None:
    if is_vehicle(who):
        if condition_id == "breaking_up":
            play.step("system", f"{who.name} is destroyed")
            suffer(play, who, "destroyed", f".{who.id}")
    elif condition_id == "stunned_out":
        Victim(play, who, f".{who.id}").come_round()
    elif condition_id == "stabilized" and is_dying(who):
        play.step("death", f"{who.name} got no healing within the hour, and dies")
        kill(who)
    elif condition_id == "in_bacta" and who.status.wounds != "dead":
        recover_to(play, who, "healthy")
        who.remove_conditions("prone")
        play.step("bacta", f"{who.name} leaves the tank, healed")


def forget(play: D6Play, gone: Someone) -> None:
    CREWS.unseat(play, gone)
    drop_out(play, gone.id)
    for who in play.everyone():
        now = this_round(who)
        if gone.id in now.exchanges:
            update_round(who, exchanges=tuple(one for one in now.exchanges if one != gone.id))
        if now.hull_spender == gone.id:
            update_round(who, hull_spender=None)


def end_lone_round(play: D6Play) -> None:
    """Outside an encounter a request is a round by itself, so its tallies end with it."""
    for who in list(play.participants.values()):
        is_counted = who.status.this_round or who.status.reactions
        if is_counted and who.changed and not in_encounter(play, who):
            who.update(this_round=None, reactions={})
