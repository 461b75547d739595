"""What the symbols of any check can buy."""

from collections.abc import Callable

from ...engine import timing, turns
from .. import stats
from ..conditions import pile_on, through_turns
from ..economy import MAX_MANEUVERS
from ..harm import wounds
from ..registry import Someone
from ..vehicles import crews
from .spender import UNLIMITED, Purchase, Spender

_STANCES = ("aiming", "cover", "guarded", "evasive")


def _freely(spender: Spender) -> int:
    return UNLIMITED


def _with_target(limit: int) -> Callable[[Spender], int]:
    return lambda spender: limit if spender.target and not stats.defeated(spender.target) else 0


def _on_target(effect: Callable[[Spender, Someone], None]) -> Callable[[Spender], None]:
    return lambda spender: effect(spender, spender.target) if spender.target else None


def _for_target(condition: str) -> Callable[[Spender], None]:
    return _on_target(
        lambda spender, who: pile_on(crews.operator(spender.play, who), condition, spender.times)
    )


def _for_ally(condition: str) -> Callable[[Spender], None]:
    return lambda spender: pile_on(
        crews.operator(spender.play, spender.others[0]), condition, spender.times
    )


def _through_next_turn(condition: str) -> Callable[[Spender], None]:
    return lambda spender: spender.who.add_condition(
        condition, through_turns(spender.play, spender.who)
    )


def _strain_to_shed(spender: Spender) -> int:
    field = stats.track(spender.who, strain=True)
    left = 0 if field == "wounds" else stats.taken(spender.who, field)
    return left + spender.unspent.bought.get("recover_strain", 0)


def _recover_strain(spender: Spender) -> None:
    wounds.mend(spender.play, spender.who, spender.times, stats.track(spender.who, strain=True))


def _suffer_strain(spender: Spender) -> None:
    wounds.suffer(spender.play, spender.who, spender.times, strain=True)


def _pass_boost(spender: Spender) -> None:
    passed = spender.play.shared.passed_boosts
    total = passed.get(spender.who.id, 0) + spender.times
    spender.play.shared = spender.play.shared.but(passed_boosts={**passed, spender.who.id: total})


def _can_maneuver(spender: Spender) -> int:
    return (
        turns.takes_part(spender.play, spender.who) and spender.who.status.maneuvers < MAX_MANEUVERS
    )


def _maneuver(spender: Spender) -> None:
    spender.who.add_condition("extra_maneuver", timing.end_of_round(spender.play))


def _expose(spender: Spender, target: Someone) -> None:
    target.add_condition("exposed", timing.end_of_round(spender.play))


def _raise_defense(spender: Spender) -> None:
    shielded = crews.vehicle_of(spender.play, spender.who) or spender.who
    shielded.add_condition("defense_up", through_turns(spender.play, spender.who), stack=True)


def _give_opening(spender: Spender, target: Someone) -> None:
    foe = crews.operator(spender.play, target)
    foe.add_condition("free_maneuver", through_turns(spender.play, foe))


def _stance(spender: Spender) -> str | None:
    return next((one for one in _STANCES if spender.who.has(one)), None)


def _lose_stance(spender: Spender) -> str:
    stance = _stance(spender) or ""
    spender.who.remove_conditions(stance)
    return "Loses cover" if stance == "cover" else f"No longer {stance}"


def _can_fall(spender: Spender) -> int:
    return not spender.who.has("prone") and not crews.vehicle_of(spender.play, spender.who)


GENERAL = {
    "recover_strain": Purchase("Recover strain", 1, _recover_strain, _strain_to_shed),
    "boost_next": Purchase("Boost die for the next ally", 1, _pass_boost, _freely),
    "notice": Purchase("Spot a useful detail", 1),
    "maneuver": Purchase("A second maneuver", 2, _maneuver, _can_maneuver),
    "setback_target": Purchase(
        "Setback die for {target}", 2, _for_target("setback_next"), _with_target(UNLIMITED)
    ),
    "boost_ally": Purchase(
        "Boost die for {other}", 2, _for_ally("boost_next"), _freely, others="ally"
    ),
    "negate_defense": Purchase(
        "No defense for {target} this round", 3, _on_target(_expose), _with_target(1)
    ),
    "ignore_environment": Purchase("Ignore the environment", 3, _through_next_turn("unhindered")),
    "raise_defense": Purchase("+1 defense", 3, _raise_defense),
    "upgrade_ally": Purchase(
        "Upgrade for {other}", 1, _for_ally("upgrade_next"), _freely, rare=True, others="ally"
    ),
    "hinder_target": Purchase(
        "Difficulty upgrade for {target}",
        1,
        _for_target("difficulty_upgrade_next"),
        _with_target(UNLIMITED),
        rare=True,
    ),
    "decisive_deed": Purchase("A decisive deed", 1, rare=True),
    "suffer_strain": Purchase("Suffer strain", 1, _suffer_strain, _freely, bad=True),
    "lose_maneuver": Purchase(
        "Lose a maneuver's benefit",
        1,
        _lose_stance,
        lambda spender: bool(_stance(spender)),
        bad=True,
    ),
    "foe_maneuver": Purchase(
        "Free maneuver for {target}", 2, _on_target(_give_opening), _with_target(1), bad=True
    ),
    "boost_target": Purchase(
        "Boost die for {target}", 2, _for_target("boost_next"), _with_target(UNLIMITED), bad=True
    ),
    "setback_ally": Purchase(
        "Setback die for {other}", 2, _for_ally("setback_next"), _freely, bad=True, others="ally"
    ),
    "fall_prone": Purchase(
        "Fall prone", 3, lambda spender: spender.who.add_condition("prone"), _can_fall, bad=True
    ),
    "enemy_edge": Purchase("The enemy gains an edge", 3, bad=True),
    "hinder_ally": Purchase(
        "Difficulty upgrade for {other}",
        1,
        _for_ally("difficulty_upgrade_next"),
        _freely,
        bad=True,
        rare=True,
        others="ally",
    ),
}
