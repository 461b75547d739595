"""Counting the actions of a round, and what they cost."""

from ..errors import Refusal
from ..model import FieldOf
from ..names import counted, slug
from .registry import Character, D6Play, Someone
from .stats import helpless, in_encounter, is_vehicle
from .status import Round

ACTION_CAP = 4
_FRESH = Round()
_WAYS_OUT = {
    "unconscious": "Revive them with first aid, or wait until they wake",
    "in a bacta tank": "Let time pass until they are healed",
    "destroyed": "Repair it first",
    "dead": "Pick someone else, or edit their wounds",
}


def this_round(who: Someone) -> Round:
    return who.status.this_round or _FRESH


def update_round(who: Someone, **fields: FieldOf[Round]) -> None:
    who.update(this_round=this_round(who).but(**fields))


def other_actions(who: Someone, more: int = 0) -> int:
    """This round's actions apart from speed actions, with the Force powers being kept up."""
    now = this_round(who)
    upkeep = 0 if is_vehicle(who) else sum(who.status.powers_up.values())
    return max(now.declared, now.taken + more) + upkeep


def speed_actions(who: Someone) -> int:
    now = this_round(who)
    return max(now.declared_speed, now.speed_actions)


def pace(who: Someone) -> int:
    """This round's speed and overspeed actions together."""
    return speed_actions(who) + this_round(who).declared_overspeed


def action_penalty(
    play: D6Play, who: Someone, *, moving: bool = False, more: int = 0
) -> tuple[int, str]:
    """The dice that this round's actions, and `more`, take off a roll; and the actions in words."""
    others, now = other_actions(who, more), this_round(who)
    if now is _FRESH and others < 2:
        return 0, ""
    speed, overspeed = speed_actions(who), now.declared_overspeed
    if play.rules.strict_action_penalty:
        dice = max(others + speed + overspeed - 1, 0)
    else:
        dice = overspeed + max(others - 1, 0) + (0 if moving else max(speed - 1, 0))
    if not dice:
        return 0, ""
    tally = {"action": others, "speed action": speed, "overspeed action": overspeed}
    return dice, ", ".join(counted(count, noun) for noun, count in tally.items() if count)


def check_awake(play: D6Play, who: Someone) -> None:
    if state := helpless(play, who):
        way_out = _WAYS_OUT.get(state, "Heal them first")
        play.forbid("helpless", f"{who.name} is {state} and cannot act. {way_out}.")


def check_able(play: D6Play, who: Someone) -> None:
    """Refuse someone who can take no action now."""
    check_awake(play, who)
    if who.has("no_actions"):
        until = who.status.conditions["no_actions"].until
        span = f"through round {until.round}" if until and until.round else "for now"
        if in_encounter(play, who):
            play.forbid(
                "no_actions", f"{who.name} can take no action {span}. Wait for that to pass."
            )
        else:
            play.step("no_actions", f"{who.name} has lost actions, but no encounter counts them")
    if only := this_round(who).only_action:
        message = f"{who.name} has given this whole round to {only}. Wait for the next round."
        play.forbid("only_action", message)


def can_react(play: D6Play, who: Someone) -> bool:
    """Whether there is room for one more action."""
    now = this_round(who)
    if helpless(play, who) or now.only_action:
        return False
    if who.has("no_actions") and in_encounter(play, who):
        return False
    has_room = other_actions(who) + speed_actions(who) < ACTION_CAP or now.taken < now.declared
    return has_room or not play.rules.action_cap


def declare(play: D6Play, who: Someone, actions: int | None) -> None:
    """A declaration can grow during the round, but never shrink."""
    if actions and actions > this_round(who).declared:
        update_round(who, declared=actions)
    check_cap(play, who)


def take_action(
    play: D6Play,
    who: Someone,
    declared: int | None = None,
    cost: int = 1,
    *,
    reaction: bool = False,
) -> None:
    """Count an action. A reaction uses one that was declared, or adds one."""
    check_able(play, who)
    if not reaction and who.has("combining"):
        play.forbid(
            "combined_actions", f"{who.name} is part of a combined action, and can only react."
        )
    if not (play.encounter or declared or cost > 1 or other_actions(who)):
        # A lone action costs nothing, and outside an encounter nothing remembers it.
        return
    update_round(who, taken=this_round(who).taken + cost)
    declare(play, who, declared)
    now = this_round(who)
    if 0 < now.declared < now.taken and not reaction:
        play.forbid(
            "declared_actions",
            f"{who.name} declared {counted(now.declared, 'action')}, and this makes {now.taken}. "
            f"Declare {now.taken} actions, or wait for the next round.",
        )


def keep_up(who: Character, power: str, cost: int) -> None:
    # From here on the power's actions are counted as upkeep, and must not count twice.
    now = this_round(who)
    raised = tuple(dict.fromkeys((*(now.powers_raised or ()), power)))
    taken, declared = max(now.taken - cost, 0), max(now.declared - cost, 0)
    update_round(who, taken=taken, declared=declared, powers_raised=raised)
    who.update(powers_up={**who.status.powers_up, power: cost})


def drop_powers(who: Character, *powers: str) -> None:
    """One that was raised this round has still taken its actions."""
    now, up = this_round(who), who.status.powers_up
    if cost := sum(up[power] for power in powers if power in (now.powers_raised or ())):
        update_round(who, taken=now.taken + cost, declared=now.declared and now.declared + cost)
    who.update(powers_up={name: up[name] for name in up if name not in powers})
    dropped, conditions = set(map(slug, powers)), who.status.conditions
    who.remove_conditions(*(key for key in conditions if conditions[key].feature in dropped))


def has_acted(who: Someone) -> bool:
    now = this_round(who)
    return bool(now.taken or now.speed_actions or now.powers_raised)


def take_whole_round(play: D6Play, who: Someone, doing: str) -> None:
    check_able(play, who)
    if has_acted(who):
        message = f"{who.name} has already acted, and {doing} takes the whole round. Wait a round."
        play.forbid("only_action", message)
    update_round(
        who, only_action=doing, taken=1, declared=0, declared_speed=0, declared_overspeed=0
    )


def check_cap(play: D6Play, who: Someone) -> None:
    if play.rules.action_cap and (count := other_actions(who) + speed_actions(who)) > ACTION_CAP:
        play.forbid(
            "action_cap",
            f"A round holds at most {ACTION_CAP} actions, and {who.name} would take {count}. "
            "Take fewer, or wait for the next round.",
        )


def declare_speed(who: Someone, speed: int, overspeed: int) -> None:
    now = this_round(who)
    update_round(
        who,
        declared_speed=max(now.declared_speed, speed),
        declared_overspeed=max(now.declared_overspeed, overspeed),
    )


def check_speed_actions_allowed(play: D6Play) -> None:
    if play.rules.movement != "speed_actions":
        raise Refusal(
            "not_allowed",
            "This table moves by speeds, and not by speed actions. Choose a speed.",
            "movement",
        )


def check_counted(play: D6Play, who: Someone, what: str) -> None:
    if not in_encounter(play, who):
        message = f"{what} lasts for a round of an encounter. Start one with {who.name} in it."
        raise Refusal("not_allowed", message, "encounter")
