"""What the symbols of any check can buy."""

from collections.abc import Callable

from ...engine import timing, turns
from .. import stats
from ..conditions import pile_on, through_turns
from ..economy import MAX_MANEUVERS
from ..harm import wounds
from ..registry import Someone
from ..vehicles import crews
from .deal import UNLIMITED, Deal, Purchase

_STANCES = ("aiming", "cover", "guarded", "evasive")


def _freely(deal: Deal) -> int:
    return UNLIMITED


def _with_target(limit: int) -> Callable[[Deal], int]:
    return lambda deal: limit if deal.target and not stats.defeated(deal.target) else 0


def _on_target(effect: Callable[[Deal, Someone], None]) -> Callable[[Deal], None]:
    return lambda deal: effect(deal, deal.target) if deal.target else None


def _for_target(condition: str) -> Callable[[Deal], None]:
    return _on_target(
        lambda deal, who: pile_on(crews.operator(deal.play, who), condition, deal.times)
    )


def _for_ally(condition: str) -> Callable[[Deal], None]:
    return lambda deal: pile_on(crews.operator(deal.play, deal.others[0]), condition, deal.times)


def _through_next_turn(condition: str) -> Callable[[Deal], None]:
    return lambda deal: deal.who.add_condition(condition, through_turns(deal.play, deal.who))


def _strain_to_shed(deal: Deal) -> int:
    field = stats.track(deal.who, strain=True)
    left = 0 if field == "wounds" else stats.taken(deal.who, field)
    return left + deal.unspent.bought.get("recover_strain", 0)


def _recover_strain(deal: Deal) -> None:
    wounds.mend(deal.play, deal.who, deal.times, stats.track(deal.who, strain=True))


def _suffer_strain(deal: Deal) -> None:
    wounds.suffer(deal.play, deal.who, deal.times, strain=True)


def _pass_boost(deal: Deal) -> None:
    passed = deal.play.shared.passed_boosts
    total = passed.get(deal.who.id, 0) + deal.times
    deal.play.shared = deal.play.shared.but(passed_boosts={**passed, deal.who.id: total})


def _can_maneuver(deal: Deal) -> int:
    return turns.takes_part(deal.play, deal.who) and deal.who.status.maneuvers < MAX_MANEUVERS


def _maneuver(deal: Deal) -> None:
    deal.who.add_condition("extra_maneuver", timing.end_of_round(deal.play))


def _expose(deal: Deal, target: Someone) -> None:
    target.add_condition("exposed", timing.end_of_round(deal.play))


def _raise_defense(deal: Deal) -> None:
    shielded = crews.vehicle_of(deal.play, deal.who) or deal.who
    shielded.add_condition("defense_up", through_turns(deal.play, deal.who), stack=True)


def _give_opening(deal: Deal, target: Someone) -> None:
    foe = crews.operator(deal.play, target)
    foe.add_condition("free_maneuver", through_turns(deal.play, foe))


def _stance(deal: Deal) -> str | None:
    return next((one for one in _STANCES if deal.who.has(one)), None)


def _lose_stance(deal: Deal) -> str:
    stance = _stance(deal) or ""
    deal.who.remove_conditions(stance)
    return "Loses cover" if stance == "cover" else f"No longer {stance}"


def _can_fall(deal: Deal) -> int:
    return not deal.who.has("prone") and not crews.vehicle_of(deal.play, deal.who)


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
        "Lose a maneuver's benefit", 1, _lose_stance, lambda deal: bool(_stance(deal)), bad=True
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
        "Fall prone", 3, lambda deal: deal.who.add_condition("prone"), _can_fall, bad=True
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
