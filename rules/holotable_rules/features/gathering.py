"""Which features count at a moment, and what they add. Nothing here changes any state."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from ..play import AnyPlay
from ..state.participant import Anyone
from .book import Holdings
from .situation import NUMBER, AnySituation, Clause, Held, Terms, all_hold

Counting = list[tuple[Held, Clause]]


_FEATURE = attrgetter("feature")


class Bonus(NamedTuple):
    id: str
    name: str
    terms: Terms
    type: str | None = None


def holdings(play: AnyPlay, who: Anyone) -> Holdings:
    found: Holdings | None = who.holdings
    if found is None:
        book = play.book
        listed = book.vocabulary.listed(who)
        if not play.rules.apply_features:
            listed = listed._replace(features=())
        found = who.holdings = book.holdings(listed, who.kind)
    return found


def knows(play: AnyPlay, who: Anyone, mechanic: str) -> Held | None:
    """The feature by which someone has a built-in mechanic."""
    own: Holdings = who.holdings or holdings(play, who)
    return own.by_key.get(mechanic)


def is_under(who: Anyone, key: str) -> bool:
    """Whether a feature is in effect on someone, and not merely a GM's condition of its name."""
    return who.has(key) and who.status.conditions[key].feature is not None


def lasting(situation: AnySituation) -> Iterator[Held]:
    """The features that someone is under."""
    play, other = situation.play, situation.other
    for key, condition in situation.who.status.conditions.items():
        if condition.starts:
            continue
        if not (definition := play.book.definitions.get(condition.feature)):
            if mark := play.book.marks.get(key):
                yield mark
            continue
        if definition.feature.against and not (other and other.id == condition.against):
            continue
        amount = condition.amount or 1
        yield Held(definition, amount, (condition.note,) if condition.note else (), amount)


def has_any(situation: AnySituation, moment: str) -> bool:
    """A quick way to spare those with no features the work of describing a situation."""
    who = situation.who
    own = who.holdings or holdings(situation.play, who)
    if moment in own.passive or moment in own.optional or situation.taken:
        return True
    return bool(who.status.conditions) and _may_be_under(situation)


def _may_be_under(situation: AnySituation) -> bool:
    conditions, marks = situation.who.status.conditions, situation.play.book.marks
    return any(map(_FEATURE, conditions.values())) or not marks.keys().isdisjoint(conditions)


def _candidates(situation: AnySituation, moments: Sequence[str]) -> Counting:
    who, taken = situation.who, situation.taken
    passive = (who.holdings or holdings(situation.play, who)).passive
    found = [pair for moment in moments for pair in passive.get(moment, ())] if passive else []
    if not (taken or (who.status.conditions and _may_be_under(situation))):
        return found
    for held in taken:
        is_partly = held.definition.feature.use == "always"
        clauses = (one for moment in moments for one in held.definition.clauses.get(moment, ()))
        found += [(held, one) for one in clauses if one.is_optional or not is_partly]
    for held in lasting(situation):
        if not held.definition.feature.once and all(one.id != held.id for one in taken):
            clauses = (one for moment in moments for one in held.definition.clauses.get(moment, ()))
            found += [(held, one) for one in clauses if not one.rule.ask and "used" not in one.when]
    return found


def counting(situation: AnySituation, *moments: str) -> Counting:
    """The rules that hold. One that names several of these moments counts once."""
    own = situation.who.holdings
    is_bare = own and not (own.passive or situation.taken or situation.who.status.conditions)
    if is_bare or not (found := _candidates(situation, moments)):
        return []
    once = {id(pair[1]): pair for pair in found}.values() if len(moments) > 1 else found
    return [(held, clause) for held, clause in once if all_hold(clause.tests, situation, held)]


def times(situation: AnySituation, held: Held, clause: Clause) -> int:
    return max(clause.times(situation, held), 0) if clause.times else 1


def bonuses_in(situation: AnySituation, rules: Counting) -> list[Bonus]:
    """One for each feature and type of bonus."""
    sums: dict[tuple[str, str | None], Bonus] = {}
    for held, clause in rules:
        if not clause.terms or not (factor := times(situation, held, clause)):
            continue
        terms = {term: count * factor for term, count in clause.terms.items()}
        if earlier := sums.get(key := (held.id, clause.type)):
            summed = Counter(earlier.terms)
            summed.update(terms)
            terms = dict(summed)
        sums[key] = Bonus(held.id, held.name, terms, clause.type)
    return list(sums.values())


def bonuses(situation: AnySituation, *moments: str) -> list[Bonus]:
    rules = counting(situation, *moments)
    return bonuses_in(situation, rules) if rules else []


def number(situation: AnySituation, moment: str, *, explained: bool = True) -> int:
    """What features add to a plain figure, with a step for each."""
    total = 0
    for bonus in bonuses(situation, moment):
        total += (amount := bonus.terms.get(NUMBER, 0))
        if explained and amount:
            situation.play.step(bonus.id, f"{bonus.name}: {amount:+}")
    return total


def words_in(rules: Counting, consequence: str) -> dict[str, Held]:
    """The values that rules give a consequence, each with a feature that does."""
    return {word: held for held, clause in rules for word in clause.then.get(consequence, ())}


def may_hold(situation: AnySituation, held: Held, clause: Clause) -> bool:
    """Whether a rule holds as far as the situation is known."""
    return all(test(situation, held) is not False for test in clause.tests)


def choosable(situation: AnySituation, *moments: str) -> list[Held]:
    """The features that might be chosen at these moments."""
    optional = holdings(situation.play, situation.who).optional
    found = {
        held.id: held
        for moment in moments
        for held in optional.get(moment, ())
        if all(test(situation, held) is not False for test in held.definition.tests)
        and any(
            one.is_optional and may_hold(situation, held, one)
            for one in held.definition.clauses[moment]
        )
    }
    return list(found.values())


def undecided(situation: AnySituation, *moments: str) -> list[Held]:
    """The features that count, or might if more were known."""
    pairs = _candidates(situation, moments)
    return list({h.id: h for h, clause in pairs if may_hold(situation, h, clause)}.values())


def note_left_out(situation: AnySituation, *moments: str) -> None:
    """For odds: name the features at moments that they do not reach."""
    for held in (*undecided(situation, *moments), *choosable(situation, *moments)):
        leave_out(situation.play, held)


def note_answered(play: AnyPlay, held: Held) -> None:
    """For odds: name a feature that is asked about after the roll."""
    play.step(held.id, f"These odds hold {held.name} only if it is used without asking")


def leave_out(play: AnyPlay, held: Held) -> None:
    step = {"rule": held.id, "text": f"These odds leave out {held.name}, which follows the roll"}
    if step not in play.steps:
        play.step(held.id, step["text"])
