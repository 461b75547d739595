"""The damage that an action deals, and the actions that are too particular for rules."""

from typing import Any

from ...features.actions import Use
from ...names import counted
from ...state.conditions import END_OF_ENCOUNTER
from .. import stats
from ..checks.skill_checks import aid_bonus
from ..combat.defenses import evades
from ..combat.weapons import METERS_PER_SQUARE
from ..dice import modifiers
from ..dice.d20 import D20
from ..dice.formula import Formula
from ..dice.modifiers import Modifier, Term
from ..downtime.healing import regained, restore
from ..harm import damage
from ..harm.damage import Hit, Resistance
from ..registry import SagaPlay, Someone
from ..sheet import SIZES
from ..stats import HELPLESS_STEP
from .bonuses import from_rules

SagaUse = Use[SagaPlay, Someone]
Results = dict[Someone, dict[str, Any]]
BOOSTED = ("force_thrust", "vital_transfer")
_FAILS = {"result": ("failure",)}
_BOOSTED_THRUST = -5


def _works(results: Results, who: Someone) -> bool:
    return who in results and "success" in results[who]["result"]


def _is_boosted(use: SagaUse) -> bool:
    return bool(use.situation.facts["boosted"])


def _thrown(use: SagaUse) -> Someone | None:
    """Whom Move Object lifts, as opposed to whom it strikes."""
    first = use.targets[0]
    is_lifted = len(use.targets) > 1 or use.option == "lift"
    return first if is_lifted and first is not use.situation.who else None


def has_struck(use: SagaUse) -> bool:
    last = use.targets[-1]
    return use.held.definition.key == "move_object" and last not in (
        _thrown(use),
        use.situation.who,
    )


def defense_for(use: SagaUse, target: Someone) -> str | None:
    if use.held.definition.key != "move_object" or use.targets == [use.situation.who]:
        return None
    return "will" if target is _thrown(use) else "reflex"


def check(play: SagaPlay, use: SagaUse) -> None:
    key, target = use.held.definition.key, use.targets[0]
    if key == "move_object" and len(use.targets) > 2:
        play.forbid(key, "Name the one who is thrown, and then the one who is struck.")
    if key == "vital_transfer" and (stats.is_machine(target) or target.has("dead")):
        play.forbid(key, f"{use.held.name} heals only the living. Pick someone else.")


def _deal(play: SagaPlay, use: SagaUse, halves: dict[Someone, int]) -> None:
    """Roll the action's own damage once, and deal each their share of it, in halves."""
    added = from_rules(use.situation, use.rules(use.situation, "power_damage"))
    if not added or not any(halves.values()):
        return
    amount = max(
        Formula(modifiers.dice_in(added)).roll(play, "damage", use.situation.who, added), 1
    )
    for who, share in halves.items():
        if share:
            harm = damage.inflict(
                play, Resistance.of(who, Hit(use.word("damage_type"))), amount * share // 2
            )
            use.done.append(f"{who.name} takes {damage.in_words(who, harm)}")


def _halves(play: SagaPlay, use: SagaUse, who: Someone, results: Results) -> int:
    is_halved = bool(use.word("half_on_miss"))
    is_area = is_halved and use.held.definition.feature.targets == "several"
    share = 2 if _works(results, who) else int(is_halved)
    if is_area and evades(play, who):
        play.step("evasion", f"{who.name} has Evasion")
        return share - 1
    return share


def _move_object(play: SagaPlay, use: SagaUse, results: Results, total: int) -> None:
    thrown, medium = _thrown(use), SIZES.index("medium")
    largest = SIZES[min(medium + use.held.amount - 1, len(SIZES) - 1)]
    use.done.append(f"it can move something {largest.title()}")
    if thrown:
        bulk = max(SIZES.index(thrown.sheet.size) - medium, 0) + 1
        if bulk > use.held.amount or not _works(results, thrown):
            results.update(dict.fromkeys(results, _FAILS))
            return
        use.held = use.held._replace(amount=bulk + _is_boosted(use))
    if has_struck(use) and any(_works(results, one) for one in results if one is not thrown):
        _deal(play, use, {one: 2 * _works(results, one) for one in results})


def _force_thrust(play: SagaPlay, use: SagaUse, results: Results, total: int) -> None:
    user = use.situation.who
    for who in results:
        resists = (
            Modifier("ability", "Strength", who.sheet.abilities.modifier("strength")),
            Modifier("base_attack", "Base attack", stats.base_attack(who)),
            Modifier("size", "Size", stats.grapple_size(who)),
            stats.track(who),
            Modifier("force_points", "Force Point", _BOOSTED_THRUST * _is_boosted(use)),
        )
        check = D20(who, resists, triumphs=play.rules.triumph)
        margin = total - check.roll(play, f"opposed.{who.id}").total
        if margin <= 0:
            results[who] = _FAILS
            use.done.append(f"{who.name} stands firm")
            continue
        squares = 1 + margin // 5
        play.move(
            who, squares * METERS_PER_SQUARE, away_from=user if who is not user else use.targets[0]
        )
        use.done.append(f"{who.name} is pushed {counted(squares, 'square')}")
        dice = str(Formula((Term(1 + 2 * _is_boosted(use), 6, 1),)))
        params = {"target": who.id, "amount": dice}
        play.offer(
            f"{who.name} strikes something larger ({dice})", damage.damage.name, params, None
        )


def _vital_transfer(play: SagaPlay, use: SagaUse, results: Results, total: int) -> None:
    user = use.situation.who
    for who in results:
        healed = restore(who, (use.held.amount + 1) * max(who.sheet.level, 1))
        use.done.append(f"{who.name} regains {regained(play, who, healed)}")
        if healed > 1 and not _is_boosted(use):
            bare = Resistance(user, Hit(), immune=False, shields=0, reduction=0, threshold=healed)
            harm = damage.inflict(play, bare, healed // 2)
            use.done.append(f"{user.name} takes {damage.in_words(user, harm)}")


def _negotiate(play: SagaPlay, use: SagaUse, results: Results, total: int) -> None:
    for who in (one for one in results if _works(results, one)):
        if who.status.condition_step + 1 < HELPLESS_STEP:
            use.done += filter(None, [damage.move_down(play, who, 1)])
        else:
            who.add_condition("talked_down", END_OF_ENCOUNTER)
            use.done.append(f"{who.name} stops attacking, unless attacked")


def _aid(play: SagaPlay, use: SagaUse, results: Results, total: int) -> None:
    use.held = use.held._replace(amount=aid_bonus(play, use.situation.who))


_MECHANICS = {
    "move_object": _move_object,
    "force_thrust": _force_thrust,
    "vital_transfer": _vital_transfer,
    "negotiator": _negotiate,
    "aid": _aid,
}


def apply(play: SagaPlay, use: SagaUse, results: Results, total: int) -> None:
    """`results` has those whom the action reaches. A mechanic may change how it goes for them."""
    if not results:
        return
    if mechanic := _MECHANICS.get(use.held.definition.key):
        mechanic(play, use, results, total)
    else:
        _deal(play, use, {who: _halves(play, use, who, results) for who in results})
