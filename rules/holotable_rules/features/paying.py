"""Choosing a feature for a roll, by a tick box or at a prompt, and paying for it."""

from collections.abc import Callable
from typing import Any

from ..engine.choices import Question
from ..limits import MAX_AMOUNT
from ..names import counted, suggestion
from ..play import AnyPlay
from ..state.participant import Anyone
from ..state.status import Answer, Spent
from . import lasting
from .checking import ANSWERS
from .gathering import choosable, holdings
from .gathering import lasting as in_effect
from .sentences import facts_in_words
from .situation import AnySituation, Held, PlayT, Situation, WhoT, all_hold

_UNSET = "unset"
_ANY_ANSWER: dict[Answer, str] = {one: str(one) for one in (_UNSET, *ANSWERS)}
_RETURN = {
    "round": "next round",
    "encounter": "with the next encounter",
    "day": "with a new day",
    "session": "with the next game session",
}


def own(play: AnyPlay, who: Anyone, typed: str) -> Held | None:
    by_id, read = holdings(play, who).by_id, play.book.read(typed)
    by_name = (one for one in by_id.values() if typed in (one.id, one.name))
    return by_id.get(read.id if read else "") or next(by_name, None)


def owned(play: AnyPlay, who: Anyone, typed: str) -> Held | None:
    """The feature that a request names. One that the GM lets through comes at its first rank."""
    if held := own(play, who, typed):
        return held
    read = play.book.read(typed)
    listed = map(play.book.read, play.book.vocabulary.listed(who).features)
    if read and not play.rules.apply_features and any(one and one.id == read.id for one in listed):
        message = f"{read.name} is only a reminder, as this table does not apply features."
    else:
        hint = suggestion(typed, (one.name for one in holdings(play, who).by_id.values()))
        message = f'{who.name} has no feature "{typed}" that Holotable can apply.{hint}'
    play.forbid("features", message)
    return read


def uses_left(situation: AnySituation, held: Held) -> int | None:
    if not held.definition.uses:
        return None
    spent = (situation.who.status.uses or {}).get(held.id)
    return max(held.definition.uses(situation, held) - (spent.count if spent else 0), 0)


def least(held: Held) -> int:
    """The smallest amount that can be picked for an action."""
    return int("least" not in held.definition.check)


def most(situation: AnySituation, held: Held) -> int:
    """The largest amount that can be picked."""
    return min(held.definition.most(situation, held), MAX_AMOUNT) if held.definition.most else 1


def prices(situation: AnySituation, held: Held) -> dict[str, int]:
    each = {name: price(situation, held) for name, price in held.definition.cost.items()}
    return {name: price for name, price in each.items() if price > 0}


def price_in_words(situation: AnySituation, held: Held) -> str:
    costs = situation.play.book.vocabulary.costs
    each = prices(situation, held).items()
    return " and ".join(counted(n, costs[name].noun, costs[name].plural) for name, n in each)


def why_not(situation: AnySituation, held: Held) -> str | None:
    """What keeps someone from using a feature now."""
    play, who, definition = situation.play, situation.who, held.definition
    if not all_hold(definition.tests, situation, held):
        needs = facts_in_words(play.book.vocabulary, definition.facts)
        return f"{who.name} can use {held.name} only {needs}."
    if uses_left(situation, held) == 0 and definition.feature.per:
        return f"{who.name} has used up {held.name}. It returns {_RETURN[definition.feature.per]}."
    if definition.most and held.amount > (limit := most(situation, held)):
        return f"{who.name} can put at most {limit} into {held.name}."
    costs = play.book.vocabulary.costs
    lacks = (costs[name].lacks(play, who, n) for name, n in prices(situation, held).items())
    return next(filter(None, lacks), None)


def pay(situation: AnySituation, held: Held) -> None:
    play, who = situation.play, situation.who
    if reason := why_not(situation, held):
        play.forbid(held.id, reason)
    for name, price in prices(situation, held).items():
        play.book.vocabulary.costs[name].pay(play, who, price)
    count_use(play, who, held)


def count_use(play: AnyPlay, who: Anyone, held: Held) -> None:
    per = held.definition.feature.per
    # Outside an encounter a request is a round by itself.
    if per and (play.encounter or per != "round"):
        uses = who.status.uses or {}
        count = uses[held.id].count + 1 if held.id in uses else 1
        who.update(uses={**uses, held.id: Spent(count=min(count, 10 * MAX_AMOUNT), per=per)})


def give_back(who: Anyone, held: Held, *, every: bool = False) -> None:
    uses = dict(who.status.uses or {})
    if (spent := uses.pop(held.id, None)) and spent.count > 1 and not every:
        uses[held.id] = spent.but(count=spent.count - 1)
    who.update(uses=uses or None)


def _take(situation: Situation[PlayT, WhoT], held: Held) -> Situation[PlayT, WhoT]:
    play: Any = situation.play
    who = situation.who
    # A Force power's several rolls are one use.
    if (who.id, held.id) not in play.paid:
        play.paid.add((who.id, held.id))
        price = price_in_words(situation, held)
        if price or held.definition.uses:
            play.step(held.id, f"{who.name} uses {held.name}" + (f", for {price}" if price else ""))
        pay(situation, held)
        if held.definition.lasts and play.encounter:
            lasting.grant(situation, held, who)
    return situation._replace(taken=(*situation.taken, held))


def used_up(situation: Situation[PlayT, WhoT], *moments: str) -> Situation[PlayT, WhoT]:
    """Take what has waited for one roll, which counts on no other."""
    who = situation.who
    for held in list(in_effect(situation)):
        if held.definition.feature.once and _counts(situation, held, moments):
            who.remove_conditions(held.definition.key)
            situation = situation._replace(taken=(*situation.taken, held))
    return situation


def _as_chosen_before(situation: AnySituation, held: Held) -> Held:
    """Ticking a feature again while it lasts changes nothing, and costs nothing."""
    play, who = situation.play, situation.who
    earlier = who.status.conditions.get(held.definition.key)
    if not earlier or earlier.feature != held.id or earlier.source != who.id:
        return held
    play.paid.add((who.id, held.id))
    if (amount := earlier.amount or 1) != held.amount:
        play.notice(held.id, f"{held.name} stays at {amount} for as long as it lasts")
    return held._replace(amount=amount)


def declare(situation: Situation[PlayT, WhoT], *moments: str) -> Situation[PlayT, WhoT]:
    """Pay for what the request ticks, and use up what waited for one roll. Call it before rolling.

    `moments` are those of this roll that come before the dice.
    """
    play: Any = situation.play
    who = situation.who
    situation = used_up(situation, *moments) if who.status.conditions else situation
    for typed, wanted in play.use.items():
        if not wanted or not (ticked := owned(play, who, typed)):
            continue
        if not ticked.definition.most and wanted not in (True, 1):
            play.notice("unused", f"{ticked.name} takes no amount, so it counts once")
        held = ticked._replace(amount=int(wanted) if ticked.definition.most else 1)
        play.ticked[typed] = held
        if any(one.id == held.id for one in situation.taken):
            continue
        if held.definition.entries.isdisjoint(moments):
            situation = situation._replace(wanted=(*situation.wanted, held))
        elif _counts(situation, held, moments, only_optional=True):
            situation = _take(situation, _as_chosen_before(situation, held))
    return situation


def _counts(
    situation: AnySituation, held: Held, moments: tuple[str, ...], *, only_optional: bool = False
) -> bool:
    clauses = (one for moment in moments for one in held.definition.clauses.get(moment, ()))
    fitting = (one for one in clauses if one.is_optional or not only_optional)
    is_usable = not only_optional or all_hold(held.definition.tests, situation, held)
    return is_usable and any(all_hold(one.tests, situation, held) for one in fitting)


def asked(
    situation: AnySituation, held: Held, lead: str, *, is_worth: bool = True, prompting: bool = True
) -> Held | None:
    """Ask whether a feature is used, and with what amount. Nothing is paid yet.

    Someone who reacts by themselves uses all that they can of it, if it `is_worth` that.
    """
    play, who, choice = situation.play, situation.who, held.definition.choice
    amounts = (held._replace(amount=n) for n in range(1, most(situation, held) + 1))
    able = {one.amount: one for one in amounts if not why_not(situation, one)}
    if not able or not choice or play.game.defeated(who):
        return None
    if ticked := next((one for one in situation.wanted if one.id == held.id), None):
        return able.get(min(ticked.amount, max(able)))
    options: dict[Answer, str] = {0 if held.definition.most else "no": "No"}
    for amount, one in able.items():
        label = f"{held.name} {amount}" if held.definition.most else held.name
        price = price_in_words(situation, one)
        options[amount if held.definition.most else "yes"] = (
            f"{label} ({price})" if price else label
        )
    # An answer of "up to 3", given ahead or for good, still uses the 2 that can be paid for.
    answer = play.assume(Question(choice, who, lead, _ANY_ANSWER, _UNSET))
    if answer == _UNSET:
        judged = [rule.ask for rule in held.definition.feature.rules if rule.ask]
        text = f"{lead} Use {held.name}" + (f", as this is {judged[0]}?" if judged else "?")
        default, *_, best = options
        auto = best if is_worth and not judged else default
        question = Question(choice, who, text.strip(), options, default, auto)
        unasked = auto if who.status.auto_react else default
        answer = play.choose(question) if prompting else unasked
    wanted = {"no": 0, "yes": MAX_AMOUNT}.get(answer, answer)
    return able.get(min(wanted, max(able)))


def offer(
    situation: Situation[PlayT, WhoT],
    moment: str,
    lead: Callable[[], str],
    *,
    paying: bool = True,
    worth: Callable[[Held], bool | None] = lambda held: True,
    only_one: bool = False,
) -> Situation[PlayT, WhoT]:
    """Offer each feature that can be chosen now. `lead` says what has happened.

    `worth` is None for one that could change nothing, and False for a poor bargain. Odds weigh
    each result by itself, and so do without `paying`.
    """
    play: Any = situation.play
    if moment not in holdings(play, situation.who).optional:
        return situation
    for held in choosable(situation, moment):
        is_open = _counts(situation, held, (moment,), only_optional=True)
        if not is_open or any(one.id == held.id for one in situation.taken):
            continue
        is_worth = worth(held)
        if is_worth is None:
            continue
        if not (chosen := asked(situation, held, lead(), is_worth=is_worth, prompting=paying)):
            continue
        if paying:
            play.paid.discard((situation.who.id, held.id))
            situation = _take(situation, chosen)
        else:
            situation = situation._replace(taken=(*situation.taken, chosen))
        if only_one:
            break
    return situation


def against(
    situation: Situation[PlayT, WhoT], target: WhoT, *moments: str
) -> Situation[PlayT, WhoT]:
    """A roll as its target sees it, with the reactions that come before the dice."""

    def lead() -> str:
        deed = "attacks" if situation.weapon else "is about to roll against"
        return f"{situation.who.name} {deed} {target.name}."

    play: Any = situation.play
    theirs = situation.as_seen_by(target)
    for moment in ("targeted", *moments) if holdings(play, target).optional else ():
        theirs = offer(theirs, moment, lead)
    return theirs
