"""What features add to a roll or a score, with bonuses of one type not adding up."""

from collections.abc import Sequence

from ...features.gathering import Bonus, Counting, bonuses_in, counting, words_in
from ...features.situation import NUMBER, Situation, Terms
from ..dice.modifiers import Modifier, Term
from ..registry import SagaPlay, Someone

Scene = Situation[SagaPlay, Someone]
STACKING = ("dodge", "circumstance")
TYPES = (
    *STACKING,
    *(
        "competence",
        "deflection",
        "equipment",
        "force",
        "insight",
        "luck",
        "mastery",
        "morale",
        "rage",
    ),
)


def as_modifier(rule: str, text: str, terms: Terms) -> Modifier:
    dice = (
        Term(abs(count), int(term[1:]), 1 if count > 0 else -1)
        for term, count in terms.items()
        if term and count
    )
    return Modifier(rule, text, terms.get(NUMBER, 0), tuple(dice))


def _worth(bonus: Bonus) -> float:
    return sum(n * ((int(term[1:]) + 1) / 2 if term else 1) for term, n in bonus.terms.items())


def from_rules(
    scene: Scene, rules: Counting, base: Sequence[Modifier] = (), *, off_guard: bool = False
) -> list[Modifier]:
    """The modifiers to add to `base`. One that does not count is listed, and then taken off."""
    ignored, bonuses = words_in(rules, "ignore"), bonuses_in(scene, rules)
    added = [
        Modifier(ignored[one.rule].id, ignored[one.rule].name, -one.amount)
        for one in base
        if one.rule in ignored and one.amount < 0
    ]
    for bonus in bonuses:
        if bonus.type == "dodge" and off_guard:
            continue
        rivals = (one for one in bonuses if one.type == bonus.type)
        is_typed = bonus.type and bonus.type not in STACKING and _worth(bonus) > 0
        why = f"lost to {ignored[bonus.type].name}" if bonus.type in ignored and bonus.type else ""
        if is_typed and not why and (best := max(rivals, key=_worth)) is not bonus:
            why = f"no more than {best.name}"
        modifier = as_modifier(bonus.id, bonus.name, bonus.terms)
        if not why:
            added.append(modifier)
        elif modifier.amount:
            cancelled = Modifier("stacking", f"That {bonus.type} bonus is {why}", -modifier.amount)
            added += [modifier._replace(dice=()), cancelled]
    return added


def from_features(
    scene: Scene, moment: str, base: Sequence[Modifier] = (), *, off_guard: bool = False
) -> list[Modifier]:
    rules = counting(scene, moment)
    return from_rules(scene, rules, base, off_guard=off_guard) if rules else []
