"""What the symbols of an attack can also buy: criticals, weapon qualities and mishaps."""

from collections.abc import Callable
from typing import Any, TypeVar

from ...engine import timing, turns
from .. import stats
from ..checks.deal import UNLIMITED, Attack, Deal, Purchase
from ..conditions import pile_on, through_turns
from ..gear import UNARMED
from ..harm import injuries, wounds
from ..registry import Someone
from . import weapons
from .weapons import DAMAGE_STEPS, DESTROYED

T = TypeVar("T")
_QUALITY = 2
_BLAST_ON_A_MISS = 3
_NEVER = 10**6


def _of_attack(rule: Callable[[Attack], T], otherwise: T) -> Callable[[Deal], T]:
    return lambda deal: rule(attack) if (attack := deal.attack()) else otherwise


def _purchase(
    label: str,
    cost: int | Callable[[Attack], int],
    apply: Callable[[Attack], str | None],
    limit: Callable[[Attack], int],
    **more: Any,
) -> Purchase:
    price = cost if isinstance(cost, int) else _of_attack(cost, _NEVER)
    return Purchase(label, price, _of_attack(apply, None), _of_attack(limit, 0), **more)


def _can_be_hurt(target: Someone) -> bool:
    return not stats.defeated(target) or injuries.outlasts_defeat(target)


def _criticals(attack: Attack) -> int:
    if not attack.shot.criticals_open or not _can_be_hurt(attack.target):
        return 0
    # Minions make no roll, so paying twice on one hit would add nothing.
    bought = attack.deal.unspent.bought.get("critical", 0)
    return bought + 1 if stats.is_group(attack.target) else UNLIMITED


def _critical(attack: Attack) -> str:
    deal = attack.deal
    attack.note(criticals_open=attack.shot.criticals_open - 1, dealt=0)
    extra = ("critical", "Bought more than once", injuries.PER_RANK * (deal.times - 1))
    bonuses = [*attack.arm.vicious(), extra]
    name = injuries.inflict(deal.play, attack.target, bonuses, deal.who, attack.shot.zone)
    return f"Critical: {name}"


def _strike(attack: Attack, target: Someone, damage: int) -> int:
    deal, arm = attack.deal, attack.arm
    hit = arm.hit(damage, stun=attack.shot.stun)
    return injuries.land(deal.play, target, hit, deal.who, arm.vicious(), attack.shot.zone)


def _hit_again(attack: Attack) -> None:
    hits = [_strike(attack, attack.target, attack.shot.damage) for _ in range(attack.deal.times)]
    attack.note(criticals_open=attack.shot.criticals_open + sum(map(bool, hits)))


def _further_hits(limit: Callable[[Attack], int]) -> Callable[[Attack], int]:
    return lambda attack: limit(attack) if attack.hit and _can_be_hurt(attack.target) else 0


def in_blast(attack: Attack, who: Someone) -> bool:
    """Whether a blast can still catch someone. It spares a lone target that took the hit itself."""
    spared = who is attack.target and attack.hit and not stats.is_group(who)
    return not spared and who.id not in attack.shot.blasted


def _blast_cost(attack: Attack) -> int:
    """The blast is bought once, and then reaches whoever else turns out to stand in it."""
    if "blast" in attack.deal.unspent.bought:
        return 0
    return _QUALITY if attack.hit else _BLAST_ON_A_MISS


def _blast(attack: Attack) -> None:
    named = dict.fromkeys([*([] if attack.hit else [attack.target]), *attack.deal.others])
    caught = [who for who in named if in_blast(attack, who)]
    for who in caught:
        _strike(attack, who, attack.arm.weapon.rating("blast") + max(attack.shot.successes, 0))
    attack.note(blasted=(*attack.shot.blasted, *(who.id for who in caught)))


def _having(quality: str) -> Callable[[Attack], int]:
    return lambda attack: attack.on_person and attack.arm.weapon.rating(quality) > 0


def _lasting(label: str, quality: str, condition: str) -> Purchase:
    def apply(attack: Attack) -> None:
        until = through_turns(attack.deal.play, attack.target, attack.arm.weapon.rating(quality))
        attack.target.add_condition(condition, until)

    return _purchase(label, _QUALITY, apply, _having(quality))


def _burn(attack: Attack) -> None:
    play, target, arm = attack.deal.play, attack.target, attack.arm
    # Outside the turn order this round's turn counts as gone, though it is yet to be played out.
    starts = None if turns.takes_part(play, target) else timing.start_of_round(play)
    damage = arm.base_damage(attack.deal.who) * (wounds.SCALE if arm.mounted else 1)
    until = through_turns(play, target, arm.weapon.rating("burn"))
    target.add_condition("burning", until, amount=damage, starts=starts)


def _stun(attack: Attack) -> None:
    wounds.suffer(attack.deal.play, attack.target, attack.arm.weapon.rating("stun"), strain=True)


def _knockdown_cost(attack: Attack) -> int:
    return _QUALITY + max(attack.target.sheet.silhouette - 1, 0)


def _wear(attack: Attack, arm: weapons.Arm | None, steps: int) -> None:
    if arm:
        arm.update(damage=min(arm.state.damage + steps, DESTROYED))
        arm.owner.update(held=arm.name)
        attack.deal.play.step("item_damage", f"The {arm.name} is {DAMAGE_STEPS[arm.state.damage]}")


def _sunder_steps(attack: Attack) -> int:
    held = weapons.in_hand(attack.target)
    if not held or held.weapon.rating("cortosis") or not attack.arm.weapon.rating("sunder"):
        return 0
    return DESTROYED - held.state.damage + attack.deal.unspent.bought.get("sunder", 0)


def _is_armed(attack: Attack) -> int:
    return not stats.defeated(attack.target) and weapons.in_hand(attack.target) is not None


def _disable(attack: Attack) -> None:
    play, target = attack.deal.play, attack.target
    strain = attack.arm.hit(0, stun=attack.shot.stun).strains
    wounds.mend(play, target, attack.shot.dealt, stats.track(target, strain=strain))
    attack.note(dealt=0, criticals_open=max(attack.shot.criticals_open - 1, 0))
    target.add_condition("immobilized", through_turns(play, target))


def _can_disable(attack: Attack) -> int:
    untouched = "critical" not in attack.deal.unspent.bought
    return attack.hit and untouched and not stats.defeated(attack.target)


FROM_ATTACKS = {
    "critical": _purchase(
        "Critical on {target}",
        lambda attack: attack.arm.weapon.critical or _NEVER,
        _critical,
        _criticals,
    ),
    "auto_fire": _purchase(
        "Auto-fire: another hit",
        _QUALITY,
        _hit_again,
        _further_hits(lambda attack: UNLIMITED * attack.shot.auto_fire),
    ),
    "linked": _purchase(
        "Linked: another hit",
        _QUALITY,
        _hit_again,
        _further_hits(lambda attack: attack.arm.weapon.rating("linked")),
    ),
    "blast": _purchase(
        "Blast catches {other}",
        _blast_cost,
        _blast,
        lambda attack: UNLIMITED * attack.arm.weapon.rating("blast"),
        others="bystanders",
    ),
    "burn": _purchase("Set {target} burning", _QUALITY, _burn, _having("burn")),
    "concussive": _lasting("Stagger {target}", "concussive", "staggered"),
    "disorient": _lasting("Disorient {target}", "disorient", "disoriented"),
    "ensnare": _lasting("Ensnare {target}", "ensnare", "ensnared"),
    "knockdown": _purchase(
        "Knock {target} down",
        _knockdown_cost,
        lambda attack: attack.target.add_condition("prone"),
        _having("knockdown"),
    ),
    "stun": _purchase("Stun {target}", _QUALITY, _stun, _having("stun")),
    "sunder": _purchase(
        "Sunder {target}'s weapon",
        1,
        lambda attack: _wear(attack, weapons.in_hand(attack.target), attack.deal.times),
        _sunder_steps,
    ),
    "disarm": _purchase(
        "Disarm {target}",
        3,
        lambda attack: pile_on(attack.target, "disarmed"),
        lambda attack: _is_armed(attack) and not stats.is_vehicle(attack.target),
    ),
    "disable": _purchase("Hobble {target} in place of harm", 3, _disable, _can_disable),
    "destroy_weapon": _purchase(
        "Destroy {target}'s weapon",
        2,
        lambda attack: _wear(attack, weapons.in_hand(attack.target), DESTROYED),
        _is_armed,
        rare=True,
    ),
    "out_of_ammo": _purchase(
        "Out of ammunition",
        1,
        lambda attack: attack.arm.update(out_of_ammo=True),
        lambda attack: not attack.arm.weapon.is_melee,
        bad=True,
        rare=True,
    ),
    "damage_weapon": _purchase(
        "The weapon is damaged",
        1,
        lambda attack: _wear(attack, attack.arm, 1),
        lambda attack: attack.arm.weapon is not UNARMED,
        bad=True,
        rare=True,
    ),
}
