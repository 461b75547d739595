"""Listing what a check's symbols can buy, and spending each of them once."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from ...engine import turns
from ...errors import Refusal
from ...limits import MAX_TARGETS
from ...methods import RollParams
from ...model import AsTyped, CombatantId, Json, Model
from ...results import Outcome
from .. import economy, stats
from ..combat.attack_purchases import FROM_ATTACKS, in_blast
from ..dice.symbols import Score, symbol_words
from ..harm import injuries
from ..registry import FfgPlay, Someone, method
from ..status import Shot, Unspent
from ..vehicles import crews
from .purchases import GENERAL
from .spender import UNLIMITED, Purchase, Spender

PURCHASES = {**FROM_ATTACKS, **GENERAL}
_BUTTONS_PER_PURCHASE = 6
_BOUGHT_IN_BULK = ("critical", "recover_strain", "suffer_strain")
_WORTH_A_TRIUMPH = 3
_CHECK_NUMBERS = 10**6

if TYPE_CHECKING:
    OptionId = str
else:
    OptionId = Literal[tuple(PURCHASES)]


class Option(Model):
    """Something that the symbols left can buy."""

    option: str
    label: str
    cost: dict[str, int]
    """By symbol."""


def _unspent(score: Score) -> Unspent:
    left = score.symbols()
    return Unspent.model_validate(
        {name: left[name] for name in left if name in Unspent.model_fields}
    )


def bank(
    play: FfgPlay,
    who: Someone,
    score: Score,
    target: Someone | None = None,
    shot: Shot | None = None,
) -> None:
    """Keep a check's symbols for spending, in place of the last one's."""
    unspent = _unspent(score).but(
        target=target.id if target else None,
        shot=shot,
        secret=play.is_secret_from(who),
        private=play.would_tell(who) or None,
    )
    who.update(unspent=unspent, checks=who.status.checks % _CHECK_NUMBERS + 1)


def _payment(
    purchase: Purchase, price: int, unspent: Unspent, times: int = 1, *, rare_first: bool = False
) -> Counter[str] | None:
    """The symbols that pay, with a Triumph or Despair only where the others fall short."""
    common, rare = purchase.symbols
    if price and not (getattr(unspent, common) or getattr(unspent, rare)):
        return None
    paid: Counter[str] = Counter()
    for _ in range(times):
        has_common = getattr(unspent, common) - paid[common] >= price
        has_rare = getattr(unspent, rare) - paid[rare] >= (price if purchase.rare else 1)
        if has_common and not purchase.rare and not (rare_first and has_rare and price):
            paid[common] += price
        elif has_rare:
            paid[rare] += price if purchase.rare else 1
        else:
            return None
    return +paid


def _price(purchase: Purchase, spender: Spender) -> int:
    return purchase.cost if isinstance(purchase.cost, int) else purchase.cost(spender)


def _left(option: str, spender: Spender) -> int:
    return PURCHASES[option].limit(spender) - spender.unspent.bought.get(option, 0)


def _label(purchase: Purchase, spender: Spender) -> str:
    target = spender.target.name if spender.target and "{target}" in purchase.label else ""
    others = " and ".join(who.name for who in spender.others) or target
    return purchase.label.format(target=target, other=others) + _times(spender)


def _times(spender: Spender) -> str:
    return f" ×{spender.times}" * (spender.times > 1)


def _cost_words(paid: Counter[str]) -> str:
    return " and ".join(symbol_words(*one) for one in paid.items()) or "already paid for"


def _side_of(play: FfgPlay, who: Someone) -> Iterator[Someone]:
    """The others on a combatant's side who are worth a button."""
    members = turns.running(play).members if turns.takes_part(play, who) else None
    near = play.everyone() if members is None else filter(None, map(play.find, members))
    own = play.game.side(play, who)
    for other in near:
        apart = (
            other is who or other.original.hidden or (members is None and stats.is_vehicle(other))
        )
        if not apart and play.game.side(play, other) == own and not stats.defeated(other):
            yield other


def _variants(option: str, spender: Spender) -> list[Spender]:
    """A way of spending for each button that a purchase deserves."""
    purchase, play = PURCHASES[option], spender.play
    if purchase.others == "ally":
        allies = [spender.who, *_side_of(play, spender.who)]
        return [replace(spender, others=[who]) for who in allies[:_BUTTONS_PER_PURCHASE]]
    if purchase.others == "bystanders" and (attack := spender.attack()):
        near = [attack.target, *_side_of(play, attack.target)]
        caught = [who for who in near if who is not spender.who and in_blast(attack, who)]
        return [replace(spender, others=[who]) for who in caught[:_BUTTONS_PER_PURCHASE]]
    common = getattr(spender.unspent, purchase.symbols[0])
    most = min(common // _price(purchase, spender), _left(option, spender))
    return (
        [spender, replace(spender, times=most)]
        if option in _BOUGHT_IN_BULK and most > 1
        else [spender]
    )


def _squanders(option: str, price: int, paid: Counter[str]) -> bool:
    """A Triumph or Despair can buy a trifle, but a button for each would bury the rest."""
    purchase = PURCHASES[option]
    trifle = option in GENERAL and not purchase.rare and price < _WORTH_A_TRIUMPH
    return trifle and purchase.symbols[1] in paid


def offer(play: FfgPlay, who: Someone) -> list[Option]:
    """Offer whatever a combatant's symbols can still buy. Threat and Despair are the GM's."""
    base, options, is_down = Spender(play, who), [], stats.defeated(who)
    _offer_repeat(base)
    for option, purchase in PURCHASES.items():
        if is_down and not purchase.bad:
            continue
        price = _price(purchase, base)
        if _payment(purchase, price, base.unspent) is None or _left(option, base) < 1:
            continue
        for spender in _variants(option, base):
            paid = _payment(purchase, price, spender.unspent, spender.times) or Counter()
            label = _label(purchase, spender)
            options.append(Option(option=option, label=label, cost=paid))
            if not _squanders(option, price, paid):
                owner = None if purchase.bad or not paid or base.unspent.secret else who
                text = f"{label} ({_cost_words(paid)})"
                made = play.offer(text, "ffg.spend", _params(option, spender), owner)
                short = purchase.label.replace("{target}'s", "their")
                title = short.format(target="them", other="").strip()
                made["cost"], made["title"] = dict(paid), title + _times(spender)
                if spender.others:
                    made["variant"] = spender.others[0].name
    return options


def _params(option: str, spender: Spender) -> Json:
    params: Json = {"actor": spender.who.id, "option": option, "check": spender.who.status.checks}
    if spender.times > 1:
        params["times"] = spender.times
    if PURCHASES[option].others == "ally":
        params["ally"] = spender.others[0].id
    elif spender.others:
        params["targets"] = [who.id for who in spender.others]
    return params


def may_repeat(who: Someone, target: Someone) -> bool:
    opening = target.status.conditions.get("overpowered")
    return bool(opening and opening.source == who.id)


def _offer_repeat(spender: Spender) -> None:
    if (attack := spender.attack()) and may_repeat(spender.who, attack.target):
        params = {"attacker": spender.who.id, "target": attack.target.id, "repeat": True}
        owner = None if spender.unspent.secret else spender.who
        spender.play.offer(f"Attack {attack.target.name} again", "ffg.attack", params, owner)


def listed_for_nobody(score: Score) -> list[Option]:
    """What a roll with no combatant could buy, for the table to play out."""
    options = []
    for option, purchase in GENERAL.items():
        if isinstance(purchase.cost, int) and (
            paid := _payment(purchase, purchase.cost, _unspent(score))
        ):
            label = purchase.label.format(target="the target", other="an ally")
            options.append(Option(option=option, label=label, cost=paid))
    return options


class SpendParams(RollParams):
    actor: CombatantId
    """Whose latest check earned the symbols."""
    option: Annotated[OptionId, AsTyped]
    times: Annotated[int, Field(ge=1, le=100)] = 1
    """Buy it more than once. On a critical, each time after the first adds 10."""
    ally: CombatantId | None = None
    """Who gets the die or upgrade; the actor if left out."""
    targets: Annotated[list[CombatantId], Field(max_length=MAX_TARGETS)] = []
    """Who is caught in a blast."""
    triumph: bool = False
    """Pay with a Triumph or Despair, although there is enough Advantage or Threat."""
    check: Annotated[int, Field(ge=0, le=_CHECK_NUMBERS)] | None = None
    """The number of the check, as its offers give it. It is refused once there is a newer one."""


class SpendOutcome(Outcome):
    bought: list[str]
    cost: dict[str, int]
    options: list[Option]
    """What the symbols left can buy. A public purchase from a secret check lists nothing."""


def _others(play: FfgPlay, who: Someone, params: SpendParams) -> list[Someone]:
    kind = PURCHASES[params.option].others
    if (params.ally and kind != "ally") or (params.targets and kind != "bystanders"):
        raise Refusal(
            "invalid_params", f"{params.option} takes no {'ally' if params.ally else 'targets'}."
        )
    if kind != "ally":
        return list(dict.fromkeys(map(play.combatant, params.targets)))
    ally = play.combatant(params.ally) if params.ally else who
    crews.require_ally(play, ally, "spending")
    return [ally]


def _check_blast(spender: Spender) -> Spender:
    if not spender.play.caller.is_gm and (
        "blast" in spender.unspent.bought or len(spender.others) > 1
    ):
        raise Refusal("forbidden", "Name one bystander. The GM says who else stands in the blast.")
    attack = spender.attack()
    named = spender.others or ([attack.target] if attack else [])
    caught = [who for who in named if attack and in_blast(attack, who)]
    if not caught:
        message = "Name in targets someone whom this attack has not struck yet."
        raise Refusal("not_allowed", message, "blast")
    return replace(spender, others=caught, times=1)


@method("ffg.spend", actor="actor", while_down=True, rolls=injuries.ROLLS, choices=(injuries.LIMB,))
def spend(play: FfgPlay, params: SpendParams) -> SpendOutcome:
    """Spend Advantage, Triumph, Threat or Despair from a combatant's latest check."""
    who, purchase = play.combatant(params.actor), PURCHASES[params.option]
    if purchase.bad and not play.caller.is_gm:
        raise Refusal("forbidden", "Only the GM spends Threat and Despair.")
    if not purchase.bad:
        economy.check_able(play, who)
    spender = Spender(play, who, params.times, _others(play, who, params))
    is_stale = params.check not in (None, who.status.checks)
    if is_stale and play.caller.is_gm:
        message = f"{who.name} has rolled again since. Spend from the latest check."
        raise Refusal("not_allowed", message, "spending")
    paid = _payment(
        purchase,
        _price(purchase, spender),
        spender.unspent,
        spender.times,
        rare_first=params.triumph,
    )
    if is_stale or spender.locked or paid is None or _left(params.option, spender) < spender.times:
        # One sentence for all, since a secret check's roller must not learn which it is.
        message = (
            f"{who.name} cannot buy that now: too few symbols are left, it does not apply, or "
            "there has been another check since. Pick from the latest check's offers."
        )
        raise Refusal("not_allowed", message, "spending")
    if purchase.others == "bystanders":
        spender = _check_blast(spender)
    label = _label(purchase, spender)
    play.step("spending", f"{label}: {_cost_words(paid)}")
    headline = purchase.apply(spender) or label
    unspent = spender.unspent
    times = min(unspent.bought.get(params.option, 0) + spender.times, UNLIMITED)
    left = {symbol: getattr(unspent, symbol) - count for symbol, count in paid.items()}
    spender.update(bought={**unspent.bought, params.option: times}, **left)
    options = offer(play, who)
    is_wider = (unspent.secret and not play.secret) or (
        unspent.private and not play.would_tell(who)
    )
    rest = +Counter({symbol: getattr(spender.unspent, symbol) for symbol in purchase.symbols})
    if rest and not is_wider:
        play.step("spending", f"Left to spend: {_cost_words(rest)}")
    lead = f"The GM spends {who.name}'s" if purchase.bad else f"{who.name} spends"
    return SpendOutcome(
        summary=f"{lead} {_cost_words(paid)}. {headline}" if paid else headline,
        headline=headline,
        tone="failure" if purchase.bad else "success",
        bought=[headline],
        cost=paid,
        options=[] if is_wider else options,
    )
