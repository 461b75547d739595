"""The way in: a table, a request and dice go in; a result and the new table come out."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from typing_extensions import TypedDict

from ..dice.rolls import label_of
from ..dice.sources import Dice, SystemDice
from ..dice.tray import Kept, Tray
from ..errors import Refusal
from ..game import game_of
from ..methods import Method, Params, RollParams
from ..model import Json, validate
from ..names import suggestion
from ..play import AnyPlay, Play
from ..results import Outcome, Report
from ..state.changes import Delta, delta
from ..state.participant import Anyone
from ..state.roster import GM, Caller
from ..state.status import Answer
from ..state.table import Table
from ..state.views import View
from .authority import acting_combatant, check_roll_params, check_sheets_read
from .choices import Answers, Pause, Question

_SYSTEM_DICE = SystemDice()


class Progress(TypedDict):
    """All that a request needs to run again with the same dice and answers."""

    kept: Kept
    manual: list[str]
    typed: dict[str, list[int]]
    """Typed-in faces for rolls that have yet to come up."""
    answers: dict[str, Answer]


class OpenChoice(TypedDict):
    key: str
    """Where its answer goes in `Progress.answers`."""
    choice: str
    owner: str | None
    text: str
    options: list[Answer]
    labels: list[str]
    default: Answer


@dataclass(frozen=True, slots=True)
class Resolution:
    table: Table
    """The new state; the old one while choices are open."""
    report: Report
    delta: Delta
    named_hidden: list[str]
    """The hidden combatants that the report speaks of."""
    open_choices: list[OpenChoice]
    progress: Progress

    @property
    def changes(self) -> list[Json]:
        return View(self.table.game).changes(self.delta)


def find_method(table: Table, name: str) -> Method[Any, Any]:
    methods = game_of(table).methods
    if name not in methods:
        message = f'A {table.game.title} table has no method "{name}".{suggestion(name, methods)}'
        raise Refusal("unknown_method", message)
    return methods[name]


def resolve(
    table: Table,
    method_name: str,
    params: Mapping[str, Any],
    *,
    dice: Dice = _SYSTEM_DICE,
    caller: Caller = GM,
    progress: Progress | None = None,
    ask: bool = True,
    secret: bool = False,
) -> Resolution:
    """Play one request, or raise `Refusal`.

    Pass an earlier `progress` to run it again with the same dice. With `ask` false, open choices
    take their defaults whatever the request says. `secret` says that only the GM will hear it.
    """
    method = find_method(table, method_name)
    if method.is_query:
        raise Refusal("invalid_params", f"{method_name} only answers a question; it plays nothing.")
    request = validate(method.params, params)
    extras = _roll_params(table, caller, method, request)
    earlier = progress or Progress(kept={}, manual=[], typed=extras.faces, answers={})
    tray = Tray(dice, earlier["typed"], earlier["kept"], earlier["manual"])
    answers = Answers(extras.choices, earlier["answers"])
    play: AnyPlay = Play(
        table,
        caller,
        tray,
        answers,
        ask=ask and extras.ask,
        override=extras.override,
        secret=secret,
    )
    actor = acting_combatant(play, method, request)
    open_choices: list[OpenChoice] = []
    try:
        outcome = method.run(play, request)
        if method_name in play.game.own_methods:
            play.game.request_ends(play)
    except Pause as pause:
        open_choices = [_open_choice(key, one) for key, one in pause.questions.items()]
        outcome = _waiting(pause)
        play.moves, play.offers = [], []
    tray.check_counts()
    for typed, rolled in tray.misnamed():
        play.step("faces", f'The faces typed for "{typed}" were not used. This roll is "{rolled}".')
    after = table if open_choices else play.finish()
    hidden = table.hidden | after.hidden
    return Resolution(
        table=after,
        report=_report(play, method_name, actor, outcome),
        delta=delta(table, after, play.moves),
        named_hidden=[key for key, who in play.participants.items() if who.named and key in hidden],
        open_choices=open_choices,
        progress=Progress(
            kept=tray.kept,
            manual=sorted(tray.manual),
            typed={name: list(faces) for name, faces in tray.typed.items()},
            answers=answers.given,
        ),
    )


def query(table: Table, method_name: str, params: Mapping[str, Any], caller: Caller = GM) -> Json:
    """Answer a method that changes nothing, such as `statblock.parse`."""
    method = find_method(table, method_name)
    play, request, _ = _without_dice(table, caller, method, params)
    answer: Json = method.run(play, request).image()
    return answer


def actor_of(
    table: Table, method_name: str, params: Mapping[str, Any], caller: Caller = GM
) -> str | None:
    """The id of the combatant who would act in a request."""
    _, _, actor = _without_dice(table, caller, find_method(table, method_name), params)
    return actor.id if actor else None


def refusal_ahead(
    table: Table, method_name: str, params: Mapping[str, Any], caller: Caller = GM
) -> Refusal | None:
    """How a request would be refused. Every check comes before the first die, so it stops there."""
    method = find_method(table, method_name)
    try:
        play, request, _ = _without_dice(table, caller, method, params)
        with suppress(_DieTossed):
            method.run(play, request)
    except Refusal as refusal:
        return refusal
    return None


@dataclass(frozen=True, slots=True)
class Forecast:
    odds: Json


def forecast(
    table: Table, method_name: str, params: Mapping[str, Any], caller: Caller = GM
) -> Forecast:
    """The exact chances of a request, with open choices at their defaults."""
    method = find_method(table, method_name)
    if method.chances is None:
        covered = ", ".join(name for name, one in game_of(table).methods.items() if one.chances)
        raise Refusal("invalid_params", f"There are no odds for {method_name}, only for {covered}.")
    if params.get("faces"):
        raise Refusal("invalid_params", "Odds are for dice not yet rolled. Leave out the faces.")
    play, request, _ = _without_dice(table, caller, method, params)
    try:
        found = method.chances(play, request)
    finally:
        # A refusal rests on the sheets too, and could be used to probe them.
        check_sheets_read(play)
    odds: Json = found.image() | ({} if found.joint is None else {"joint": found.joint})
    # Sums of floats can land a hair outside the range of a chance.
    odds["chances"] = {name: min(max(p, 0.0), 1.0) for name, p in odds["chances"].items()}
    labels = {name: label_of(name) for name in (*odds["chances"], *odds["totals"])}
    return Forecast({"method": method_name, **odds, "labels": labels, "steps": play.steps})


class _DieTossed(RuntimeError):
    pass


class _NoDice:
    def toss(self, sides: int) -> int:
        raise _DieTossed("Odds and queries must not roll dice.")


_NO_EXTRAS = RollParams()


def _roll_params(
    table: Table, caller: Caller, method: Method[Any, Any], request: Params
) -> RollParams:
    if not isinstance(request, RollParams):
        return _NO_EXTRAS
    check_roll_params(table, caller, method, request)
    return request


def _without_dice(
    table: Table, caller: Caller, method: Method[Any, Any], params: Mapping[str, Any]
) -> tuple[AnyPlay, Params, Anyone | None]:
    request = validate(method.params, params)
    extras = _roll_params(table, caller, method, request)
    tray, answers = Tray(_NoDice(), {}, {}, ()), Answers(extras.choices, {})
    play: AnyPlay = Play(table, caller, tray, answers, override=extras.override)
    return play, request, acting_combatant(play, method, request)


def _open_choice(key: str, question: Question[Any]) -> OpenChoice:
    return OpenChoice(
        key=key,
        choice=question.choice.id,
        owner=question.owner.id if question.owner else None,
        text=question.text,
        options=list(question.options),
        labels=list(question.options.values()),
        default=question.default,
    )


def _waiting(pause: Pause) -> Outcome:
    names = dict.fromkeys(
        one.owner.name if one.owner else "the GM" for one in pause.questions.values()
    )
    return Outcome(summary=f"Waiting for {' and '.join(names)} to choose", headline="Deciding")


def _report(play: AnyPlay, method: str, actor: Anyone | None, outcome: Outcome) -> Report:
    report = Report(
        method=method,
        summary=outcome.summary,
        headline=outcome.headline,
        tone=outcome.tone,
        rolls=play.rolls,
        outcome=outcome.image(),
        steps=play.steps,
    )
    if actor:
        report["actor"] = actor.id
    if play.offers:
        report["offers"] = play.offers
    if play.overridden:
        report["override"] = play.overridden
    return report
