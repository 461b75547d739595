"""A combatant's features as its panel shows them: a list, tick boxes and buttons."""

from collections.abc import Callable, Iterator
from typing import Literal

from ..engine.params import Control
from ..model import Model
from ..names import counted
from ..panel import Panel
from ..play import AnyPlay
from ..state.participant import Anyone
from . import paying
from .checking import stem
from .gathering import choosable, holdings
from .sentences import in_plain_words
from .situation import AnySituation, Held, Situation, all_hold
from .vocabulary import CHOSEN

State = Literal["applied", "in_totals", "reminder", "unknown"]


class Shown(Model):
    name: str
    """As the sheet prints it."""
    state: State
    """Holotable does nothing with a `reminder`, and has no definition of an `unknown` one."""
    text: str
    uses_left: int | None = None


def _lacks_choice(play: AnyPlay, who: Anyone, held: Held) -> bool:
    """Whether it is for one weapon group or skill, and the sheet names none that there is."""
    known = play.book.vocabulary.facts
    said = [held.definition.facts[0]]
    said += [one.facts[0] for clauses in held.definition.clauses.values() for one in clauses]
    facts = [known[name] for one in said for name, values in one.items() if CHOSEN in values]
    words = (*(word for fact in facts for word in fact.values), *play.game.selectors.on_sheet(who))
    return bool(facts) and set(map(stem, words)).isdisjoint(map(stem, held.choices))


def shown(play: AnyPlay, who: Anyone) -> Iterator[Shown]:
    book, own = play.book, holdings(play, who).by_id
    listed, seen = book.vocabulary.listed(who), set()
    for printed in (*listed.features, *listed.always, *listed.counted):
        if not (read := book.read(printed)):
            is_counted = printed in listed.counted
            text = "The sheet's figures hold it." if is_counted else "The GM applies it by hand."
            yield Shown(name=printed, state="in_totals" if is_counted else "unknown", text=text)
            continue
        if (read.id, read.choices) in seen:
            continue
        seen.add((read.id, read.choices))
        use, held = read.definition.feature.use, own.get(read.id)
        text, state = in_plain_words(book.vocabulary, read.definition), _state(use)
        if not held and printed in listed.counted:
            state, text = "in_totals", "The sheet's figures hold it."
        elif not held and not play.rules.apply_features:
            state, text = "reminder", f"This table keeps features as reminders. {text}"
        elif _lacks_choice(play, who, read):
            state, text = "unknown", f"Say in brackets what it was taken for. {text}"
        left = paying.uses_left(Situation(play, who), held) if held else None
        yield Shown(name=printed, state=state, text=text, uses_left=left)


def _state(use: str) -> State:
    return "in_totals" if use == "in_totals" else "reminder" if use == "reminder" else "applied"


def _detail(situation: AnySituation, held: Held) -> str:
    left = paying.uses_left(situation, held)
    price = paying.price_in_words(situation, held)
    each = " a point" * any("amount" in one for one in held.definition.feature.cost.values())
    return ", ".join(
        filter(None, (price + each, "" if left is None else f"{counted(left, 'use')} left"))
    )


def boxes(situation: AnySituation, *moments: str) -> tuple[Control, ...]:
    """The features that can be ticked for a roll. Each one's name is a key of `use`."""
    controls = []
    for held in choosable(situation, *moments):
        definition = held.definition
        clauses = (one for moment in moments for one in definition.clauses.get(moment, ()))
        hints = (
            next((one.rule.ask for one in clauses if one.rule.ask), ""),
            _detail(situation, held),
        )
        hint = ", ".join(filter(None, hints))
        box = Control(
            name=held.id,
            label=f"{held.name} ({hint})" if hint else held.name,
            type="boolean",
            description=in_plain_words(situation.play.book.vocabulary, definition),
        )
        if (most := paying.most(situation, held)) > 1:
            box = box.but(type="number", minimum=0, maximum=most)
        controls += [box] * (most > 0)
    return tuple(controls)


def needs_of(situation: AnySituation, held: Held) -> tuple[Control, ...]:
    """The amount and the option of an action, where there is a choice of them."""
    feature, needs = held.definition.feature, []
    least, most = paying.least(held), paying.most(situation, held)
    if feature.amount and most > least:
        needs += [Control(name="amount", type="number", minimum=least, maximum=most, default=least)]
    if len(options := list(feature.options)) > 1:
        needs += [Control(name="option", type="choice", values=options, default=options[0])]
    return tuple(needs)


def add_actions(
    panel: Panel, play: AnyPlay, who: Anyone, options: Callable[[Held], tuple[str, ...] | None]
) -> None:
    """`options` gives a game's own params for a feature, or None if it has a method of its own."""
    situation = Situation(play, who)
    for held in holdings(play, who).by_id.values():
        feature = held.definition.feature
        is_idle = feature.for_ != "owners" and not all_hold(held.definition.tests, situation, held)
        if feature.use != "action" or is_idle or (own := options(held)) is None:
            continue
        is_aimed = feature.targets in ("one", "several")
        names = ["targets"] * (feature.targets in ("any", "allies", "party", "foes"))
        foe = [Control(name="against", type="combatant")] * (
            feature.against and feature.targets == "one"
        )
        aim = "target" if feature.targets == "one" else "against" if feature.against else None
        panel.add(
            held.name,
            "feature.use",
            *names,
            *own,
            params={"name": held.name},
            group="feature",
            detail=_detail(situation, held),
            description=in_plain_words(play.book.vocabulary, held.definition),
            target=aim,
            targets="targets" if feature.targets == "several" else None,
            distance="meters" if is_aimed and "meters" in own else None,
            needs=(*needs_of(situation, held), *foe),
        )
    for key, condition in who.status.conditions.items():
        definition = play.book.definitions.get(condition.feature or "")
        if definition and not condition.until and options(Held(definition)) is not None:
            panel.add(
                f"End {condition.label}", "feature.end", params={"name": key}, group="feature"
            )
    if who.status.auto_react:
        panel.add("Ask before reacting", "prompt.auto", params={"on": False}, group="feature")
    elif who.kind != "pc":
        panel.add("React unasked", "prompt.auto", group="feature")
