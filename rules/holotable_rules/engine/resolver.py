"""The way in: a table, a request and dice go in; a result and the new table come out."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, NotRequired

from typing_extensions import TypedDict

from ..dice.rolls import label_of
from ..dice.sources import Dice, SystemDice
from ..dice.tray import Kept, Tray
from ..dice.typed import Face, SetAside, TypedFaces, Typist
from ..errors import Refusal
from ..game import game_of
from ..methods import FeatureParams, Method, Params, RollParams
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
from .authority import acting_combatant, check_able, check_roll_params, check_sheets_read
from .choices import Answers, Pause, Question
from .unnamed import Unnamed, own_side, witnesses

_SYSTEM_DICE = SystemDice()
_REFUSED = Outcome(summary="Refused after its dice were rolled", headline="Refused")


class Progress(TypedDict):
    """All that a request needs to run again with the same dice and answers."""

    kept: Kept
    manual: list[str]
    typed: dict[str, list[Face]]
    """Typed-in faces for rolls that have yet to come up."""
    answers: dict[str, Answer]
    typists: NotRequired[dict[str, Typist]]
    meant: NotRequired[dict[str, str]]
    """The id that each typed name stood for."""


def with_faces(progress: Progress, faces: Mapping[str, list[Face]], caller: Caller) -> Progress:
    """Add faces that this caller has typed in."""
    if not faces:
        return progress
    typist = Typist() if caller.combatants is None else Typist(combatants=sorted(caller.combatants))
    typists = progress.get("typists", {}) | dict.fromkeys(faces, typist)
    return {**progress, "typed": {**progress["typed"], **faces}, "typists": typists}


def past_correcting(progress: Progress) -> Progress:
    """Have typed faces that do not fit named as unused, in place of a refusal."""
    typists = progress.get("typists", {})
    return {**progress, "typists": {name: {**typists[name], "carried": True} for name in typists}}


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
    unnamed: Unnamed | None = None
    """The report for its caller and its `witnesses`, where it speaks of someone hidden."""
    witnesses: Sequence[str] = ()
    questions: Mapping[str, Question[Any]] | None = None
    """What `open_choices` were made from."""

    @property
    def changes(self) -> list[Json]:
        return View(self.table.game).changes(self.delta)


class CutShort(Refusal):
    """A refusal that came after dice were tossed. `done` has those dice, and changes nothing."""

    def __init__(self, refusal: Refusal, done: Resolution) -> None:
        super().__init__(refusal.kind, refusal.message, refusal.rule)
        self.done = done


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
    private: bool = False,
) -> Resolution:
    """Play one request, or raise `Refusal`.

    Pass an earlier `progress` to run it again with the same dice. With `ask` false, open choices
    take their defaults whatever the request says. `secret` says that only the GM will hear it, and
    `private` that only the GM and the caller will.
    """
    method = find_method(table, method_name)
    if method.is_query:
        raise Refusal("invalid_params", f"{method_name} only answers a question; it plays nothing.")
    request = validate(method.params, params)
    extras = _roll_params(table, caller, method, request)
    run = _Run(method, request, extras, caller, ask, secret, private)
    fresh = Progress(kept={}, manual=[], typed={}, answers={})
    done, play = run.on(table, progress or with_faces(fresh, extras.faces, caller), dice)
    hidden = done.named_hidden
    if not hidden or secret or (caller.is_gm and not method.overt):
        return done
    # Running it again words it without their names, so that no text has to be edited.
    again, _ = run._replace(masked=hidden).on(table, done.progress, _NoDice())
    prompts = {one["key"]: one["text"] for one in again.open_choices}
    return replace(
        done,
        unnamed=Unnamed(report=own_side(again.report, hidden), prompts=prompts),
        witnesses=witnesses(play) if method.overt and not private else (),
    )


class _Run(NamedTuple):
    method: Method[Any, Any]
    request: Params
    extras: RollParams
    caller: Caller
    ask: bool
    secret: bool
    private: bool
    masked: Sequence[str] = ()

    def on(self, table: Table, earlier: Progress, dice: Dice) -> tuple[Resolution, AnyPlay]:
        typed = TypedFaces(earlier["typed"], earlier.get("typists", {}))
        tray, is_first_try = Tray(dice, typed, earlier["kept"], earlier["manual"]), True
        while True:
            answers = Answers(self.extras.choices, earlier["answers"])
            play = self._play(table, tray, answers)
            play.masked = self.masked
            play.meant |= earlier.get("meant", {})
            actor = acting_combatant(play, self.method, self.request)
            try:
                outcome, pause = self._outcome(play, actor)
                tray.check_counts()
                after = table if pause else play.finish()
                break
            except SetAside:
                tray.put_back_typed()
                is_first_try = False
            except Refusal as refusal:
                if not tray.tossed:
                    raise
                for name in tray.put_back_typed():
                    play.rolls.pop(name, None)
                tray.list_strays(play.rolls)
                play.steps, play.moves, play.offers, play.notices = [], [], [], {}
                report = _report(play, self.method.name, actor, _REFUSED)
                done = _resolution(play, table, report, None, _progress(play, tray, answers))
                raise CutShort(refusal, done) from None
        tray.close()
        if pause or not is_first_try:
            tray.list_strays(play.rolls)
        # What the GM typed can hold the id of someone hidden.
        if not pause and not (self.masked and self.caller.is_gm):
            _notice_unused(play, typed, answers)
        report = _report(play, self.method.name, actor, outcome)
        return _resolution(play, after, report, pause, _progress(play, tray, answers)), play

    def _play(self, table: Table, tray: Tray, answers: Answers) -> AnyPlay:
        return Play(
            table,
            self.caller,
            tray,
            answers,
            ask=self.ask and self.extras.ask,
            lapsed=self.extras.ask and not self.ask,
            override=self.extras.override,
            secret=self.secret,
            private=self.private,
            overt=self.method.overt,
            use=ticked(self.request),
        )

    def _outcome(self, play: AnyPlay, actor: Anyone | None) -> tuple[Outcome, Pause | None]:
        try:
            check_able(play, self.method, actor)
            outcome = self.method.run(play, self.request)
            # Only those queued by now, so that no trigger sets off another.
            due, play.later = play.later, []
            for trigger in due:
                trigger()
            play.later.clear()
            if self.method.name in play.game.own_methods:
                play.game.request_ends(play)
        except Pause as pause:
            play.moves, play.offers, play.notices = [], [], {}
            play.stop_asking()
            return _waiting(pause), pause
        return outcome, None


def _notice_unused(play: AnyPlay, typed: TypedFaces, answers: Answers) -> None:
    if typed.left:
        for text in typed.unused():
            play.notice("faces", text)
    for name, wanted in play.use.items():
        held = play.ticked.get(name)
        if wanted and not (held and any(key == held.id for _, key in play.paid)):
            play.notice("unused", f"{held.name if held else name} did not come into this")
    for name in answers.unused():
        play.notice("choice", f'The answer given for "{name}" was not needed')


def _progress(play: AnyPlay, tray: Tray, answers: Answers) -> Progress:
    left = {name: list(faces) for name, faces in tray.typed.left.items()}
    made = Progress(kept=tray.kept, manual=sorted(tray.manual), typed=left, answers=answers.given)
    if left:
        made["typists"] = tray.typed.carried()
    if play.meant:
        made["meant"] = play.meant
    return made


def _resolution(
    play: AnyPlay, after: Table, report: Report, pause: Pause | None, progress: Progress
) -> Resolution:
    questions = pause.questions.items() if pause else ()
    hidden = play.before.hidden | after.hidden
    lead = _blow_in_words(play) if pause else ""
    return Resolution(
        table=after,
        report=report,
        delta=delta(play.before, after, play.moves),
        named_hidden=[key for key, who in play.participants.items() if who.named and key in hidden],
        open_choices=[_open_choice(key, one, lead) for key, one in questions],
        progress=progress,
        questions=pause.questions if pause else None,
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
        play, request, actor = _without_dice(table, caller, method, params)
        with suppress(_DieTossed):
            check_able(play, method, actor)
            method.run(play, request)
    except Refusal as refusal:
        return refusal
    return None


@dataclass(frozen=True, slots=True)
class Forecast:
    odds: Json
    about: Sequence[str] = ()
    """The combatants whose sheets they rest on."""


def forecast(
    table: Table, method_name: str, params: Mapping[str, Any], caller: Caller = GM
) -> Forecast:
    """The exact chances of a request, with open choices at their defaults."""
    method = find_method(table, method_name)
    if method.chances is None:
        covered = ", ".join(name for name, one in game_of(table).methods.items() if one.chances)
        which = f"{method_name}, only for {covered}" if caller.is_gm else "this"
        raise Refusal("invalid_params", f"There are no odds for {which}.")
    if params.get("faces"):
        raise Refusal(
            "invalid_params", "Odds are for dice not yet rolled. Leave out the real dice."
        )
    play, request, actor = _without_dice(table, caller, method, params)
    try:
        check_able(play, method, actor)
        found = method.chances(play, request)
    finally:
        # A refusal rests on the sheets too, and could be used to probe them.
        check_sheets_read(play)
    odds: Json = found.image() | ({} if found.joint is None else {"joint": found.joint})
    # Sums of floats can land a hair outside the range of a chance.
    odds["chances"] = {name: min(max(p, 0.0), 1.0) for name, p in odds["chances"].items()}
    labels = {name: {**label_of(name)} for name in (*odds["chances"], *odds["totals"])}
    labels |= {
        name: {**one, "label": "No effect"}
        for name, one in labels.items()
        if one["label"] == "None"
    }
    about = [key for key, who in play.participants.items() if who.consulted]
    reasons = {"steps": play.steps, "notices": list(play.notices)}
    return Forecast({"method": method_name, **odds, "labels": labels, **reasons}, about)


class _DieTossed(RuntimeError):
    pass


class _NoDice:
    def toss(self, sides: int) -> int:
        raise _DieTossed("Odds and queries must not roll dice.")


_NO_EXTRAS = RollParams()


def ticked(request: Params) -> Mapping[str, int]:
    return request.use if isinstance(request, FeatureParams) else {}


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
    tray, answers = Tray(_NoDice(), TypedFaces({}, {}), {}, ()), Answers(extras.choices, {})
    play: AnyPlay = Play(
        table, caller, tray, answers, override=extras.override, use=ticked(request), has_dice=False
    )
    return play, request, acting_combatant(play, method, request)


def _blow_in_words(play: AnyPlay) -> str:
    if not play.blow:
        return ""
    attacker, target, weapon = play.blow
    armed = "" if attacker.id in play.masked else f" with {weapon}"
    return f"{attacker.name} attacks{f' {target.name}' if target else ''}{armed}. "


def _open_choice(key: str, question: Question[Any], lead: str) -> OpenChoice:
    return OpenChoice(
        key=key,
        choice=question.choice.id,
        owner=question.owner.id if question.owner else None,
        text=lead + question.text,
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
        summary=". ".join((outcome.summary.removesuffix("."), *play.notices))
        if play.notices
        else outcome.summary,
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
