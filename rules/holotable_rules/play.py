"""The working state of one request. Rules read and change the table only through this."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Generic

from .dice.rolls import Die, Roll
from .dice.tray import Hand, Tray
from .dice.typed import Whose
from .engine.choices import A, Answers, Pause, Question, option_meant
from .errors import Refusal
from .features.book import Book
from .features.situation import Held
from .game import game_of
from .model import Json, Model, differs_from_default, validate
from .names import in_words
from .results import Move, Offer, Step
from .state.figures import Resource
from .state.participant import Anyone, WhoT
from .state.roster import Caller, Roster
from .state.status import Combatant
from .state.switches import R
from .state.table import S, Table


class Play(Roster[WhoT], Generic[R, S, WhoT]):
    """Collects a request's rolls, reasons and changes. The first table stays untouched."""

    # An instance with more than 30 other attributes is much slower to make and to read.
    __slots__ = ("_answers", "_ask", "_lapsed", "_override", "_overt", "_private", "_tray", "blow")

    def __init__(
        self,
        table: Table,
        caller: Caller,
        tray: Tray,
        answers: Answers,
        *,
        ask: bool = False,
        override: bool = False,
        secret: bool = False,
        private: bool = False,
        overt: bool = False,
        lapsed: bool = False,
        use: Mapping[str, int] = {},
        has_dice: bool = True,
    ) -> None:
        super().__init__(table.combatants, caller)
        self.before = table
        parts: tuple[Any, Any] = table.rules, table.shared
        self.game = game_of(table)
        self.name = table.name
        self.rules: R = parts[0]
        self.shared: S = parts[1]
        self.homebrew = table.homebrew
        self.round = table.round
        self.clock = table.clock
        self.encounter = table.encounter
        self.secret = secret
        """Only the GM hears this result, so no follow-up may let a player probe its dice."""
        self.notices: dict[str, None] = {}
        self.rolls: dict[str, Roll] = {}
        self.steps: list[Step] = []
        self.offers: list[Offer] = []
        self.moves: list[Move] = []
        self.overridden: list[str] = []
        self.has_dice = has_dice
        """False for odds and queries, which roll nothing."""
        self.use = use
        """The features that the request ticks, as it names them."""
        self.ticked: dict[str, Held] = {}
        """Those of them that a roller turned out to have."""
        self.paid: set[tuple[str, str]] = set()
        """Who has paid for which feature."""
        self.later: list[Callable[[], None]] = []
        """Triggers that wait for the blow to be over."""
        self.blow: tuple[Anyone, Anyone | None, str] | None = None
        """Who is attacking whom, and with what, for a prompt to open with."""
        self._tray = tray
        self._answers = answers
        self._ask = ask
        self._override = override
        self._private = private
        self._overt = overt
        self._lapsed = lapsed

    @property
    def book(self) -> Book:
        return self.game.book(self.homebrew)

    def is_secret_from(self, who: Anyone) -> bool:
        """Whether this combatant's player will be kept from the result, as far as it has got."""
        others = (one for one in self.participants.values() if one is not who)
        is_covert = self.caller.is_gm and not self._overt
        return self.secret or (is_covert and any(o.named and o.original.hidden for o in others))

    def would_tell(self, who: Anyone) -> bool:
        """Whether a count of theirs is seen by someone who is kept from these dice."""
        is_seen = who.kind == "pc" or not who.original.hidden
        return is_seen and (self._private or self.is_secret_from(who))

    def figure(self, who: Anyone, exact: str, vague: str) -> str:
        """Word something that tells what `who` has left, or had in all. Everyone reads one text."""
        return vague if self.rules.hide_npc_figures and who.kind != "pc" else exact

    def step(self, rule: str, text: str, **figures: Any) -> None:
        """Give a reason. `figures` are the optional fields of `Step`."""
        step: Any = {"rule": rule, "text": text, **figures}
        self.steps.append(step)

    def notice(self, rule: str, text: str) -> None:
        """Say something on the result's face: that typed input went unused, or what was assumed."""
        if text not in self.notices:
            self.notices[text] = None
            self.step(rule, text)

    def unused(self, params: Model, why: str, *names: str) -> None:
        """Name those of these params that were given, although they have no place here."""
        if params.model_fields_set.isdisjoint(names):
            return
        given = [name for name in names if name in params.model_fields_set]
        if typed := [name for name in given if differs_from_default(params, name)]:
            self.notice("unused", f"Not used, since {why}: {', '.join(typed).replace('_', ' ')}")

    def forbid(self, rule: str, message: str) -> None:
        """Refuse on a game rule, naming the way out. With `override` this notes it and returns."""
        if not self._override:
            raise Refusal("not_allowed", message, rule)
        step = Step(rule=rule, text=f"The GM overrides this rule: {message}")
        if step not in self.steps:
            self.overridden.append(rule)
            self.steps.append(step)

    def leave_to_gm(self, doing: str) -> None:
        """Refuse a player something that only some values of a param do. See also `GmOnly`."""
        if not self.caller.is_gm:
            raise Refusal("forbidden", f"Only the GM may {doing}. Leave that out, or ask the GM.")

    def spend(self, who: Anyone, resource: Resource, way_out: str) -> None:
        """Take one point, or refuse someone who has none."""
        if not getattr(who.status, resource.field):
            message = f"{who.name} has no {resource.noun}. {way_out}"
            self.forbid(resource.rule or resource.field, message)
        who.gain(**{resource.field: -1})

    def hand(self, name: str, roller: Anyone | None = None) -> Hand:
        """Start a named roll: draw from the hand, then `record` it."""
        if not self._tray.typed.is_live:
            return self._tray.hand(name)
        crews, owners = self.game.crews, []
        if roller and roller.kind == "vehicle":
            owners = [roller.id, *crews.seats(self, roller)]
        elif roller:
            owners = [roller.id, *(one.id for one in crews.rides(self, roller))]
        involved = [key for key, who in self.participants.items() if who.named]
        return self._tray.hand(name, Whose(owners, involved))

    def record(
        self, hand: Hand, roller: Anyone | None, pool: str, dice: list[Die], total: int, **more: Any
    ) -> None:
        """List a roll in the result, before acting on its total. Record it again if dice join."""
        hand.check_count(finished=False)
        roll: Any = {"pool": pool, "dice": dice, "total": total, "manual": hand.manual, **more}
        if hand.manual and hand.tossed:
            roll["topped_up"] = True
        if roller:
            roller.named = True
            roll["roller"] = roller.id
        self.rolls[hand.name] = roll

    def roll_plain(self, name: str, count: int, sides: int, roller: Anyone | None = None) -> int:
        """Roll and record ordinary dice, as for a table or a duration, and return their sum."""
        hand = self.hand(name, roller)
        faces = hand.draw_many("plain", sides, count)
        dice = [Die(kind="plain", sides=sides, face=face, counted=True) for face in faces]
        self.record(hand, roller, f"{count}d{sides}", dice, sum(faces))
        return sum(faces)

    def choose(self, question: Question[A]) -> A:
        """Get an answer. The request may stop here, and run again from its start with one."""
        return self.choose_all([question])[0]

    def stop_asking(self) -> None:
        """Once a request has paused, working out a question's prospects must not pause it again."""
        self._ask = False

    def assume(self, question: Question[A]) -> A:
        """The answer given ahead or for good, or else the default. Nobody is prompted."""
        value = self._answer(question, self._answers.key(question), is_asked=False)
        return question.default if value is None else value

    def choose_all(self, questions: Sequence[Question[A]]) -> list[A]:
        """Get answers to independent questions, which are all open at once."""
        values: list[A] = []
        unanswered: dict[str, Question[A]] = {}
        for question in questions:
            key, is_open = self._answers.key(question), len(question.options) > 1
            value = self._answer(question, key, is_asked=is_open and (self._ask or self._lapsed))
            if value is None and question.owner and question.owner.status.auto_react:
                is_reaction = question.auto is not None or question.choice.by != "actor"
                value = _by_itself(question) if is_reaction else None
            if value is None and is_open and self._ask:
                unanswered[key] = question
            elif value is None and is_open and self._lapsed:
                whom = f" for {question.owner.name}" if question.owner else ""
                about, label = question.choice.id, question.options[question.default]
                # An NPC's feature is named only when it has changed the result.
                if (
                    about not in self.game.choices
                    and question.owner
                    and question.owner.kind != "pc"
                ):
                    about = "feature"
                self.notice("choice", f"Nobody chose{whom} ({in_words(about)}: {label})")
            values.append(question.default if value is None else value)
        if unanswered:
            raise Pause(unanswered)
        return values

    def _answer(self, question: Question[A], key: str, *, is_asked: bool) -> A | None:
        owner = question.owner
        callers_own = self.caller.controls(owner.id if owner else None)
        answer = self._answers.to(question, key, callers_own=callers_own)
        is_telling = question.choice.telling and key not in self._answers.given
        if is_telling and owner and self.would_tell(owner):
            if is_asked or answer is not None:
                text = (
                    f"{owner.name} spends nothing after a secret roll, as that would give it away"
                )
                self.notice("secret", text)
            return question.default
        if answer is None:
            return None
        if (value := option_meant(answer, question.options)) is None:
            label = question.options[question.default]
            self.notice("choice", f'"{answer}" is not open here, so the default applies: {label}')
        return question.default if value is None else value

    def offer(self, label: str, method: str, params: Json, owner: Anyone | None) -> Offer:
        """Suggest a follow-up request, as a button for `owner` and the GM."""
        offer = Offer(label=label, method=method, params=params)
        if owner:
            owner.named = True
            offer["owner"] = owner.id
        self.offers.append(offer)
        return offer

    def move(
        self,
        who: Anyone,
        meters: float,
        *,
        heading: float | None = None,
        toward: Anyone | None = None,
        away_from: Anyone | None = None,
    ) -> None:
        """Have the bridge move a token. With no direction it goes the way it faces."""
        if meters <= 0:
            return
        move = Move(type="move", combatant=who.id, meters=meters)
        if heading is not None:
            move["heading"] = heading % 360
        elif toward:
            move["toward"] = toward.id
        elif away_from:
            move["away_from"] = away_from.id
        self.moves.append(move)

    def finish(self) -> Table:
        """The table as this request leaves it."""
        before, combatants = self.before, self._combatants
        settled = {}
        for who in (
            self.everyone() if self.rules is not before.rules else list(self.participants.values())
        ):
            stored = before.combatants.get(who.id)
            is_new = who.original is not stored or self.rules is not before.rules
            if who.id in combatants and (who.changed or is_new):
                settled[who.id] = self._settled(who, stored)
        for key in [key for key, one in settled.items() if one.status.defeated]:
            for who in self._let_go(key):
                settled[who.id] = self._settled(who, before.combatants.get(who.id))
        hidden = before.hidden
        if combatants is not before.combatants:
            hidden = frozenset(key for key, one in combatants.items() if one.hidden)
        if self.shared is not before.shared:
            _check_storable(self.shared, "table")
        return Table(
            game=self.game,
            name=self.name,
            rules=self.rules,
            shared=self.shared,
            combatants={**combatants, **settled} if settled else combatants,
            round=self.round,
            clock=self.clock,
            encounter=self.encounter,
            hidden=hidden,
            homebrew=self.homebrew,
        )

    def _let_go(self, fallen: str) -> Iterator[WhoT]:
        """End what someone has sustained, and give those who were under it."""
        for key, stored in self._combatants.items():
            conditions = self.participants.get(key, stored).status.conditions.items()
            held = [name for name, one in conditions if one.sustained and one.source == fallen]
            if held and (who := self.find(key)):
                who.release_from(fallen, only=held)
                yield who

    def _settled(self, who: Anyone, stored: Combatant | None) -> Combatant:
        self.game.settle(who, self.rules)
        who.update(health=self.game.health(who), defeated=self.game.defeated(who))
        _check_storable(who.status, "status")
        if who.sheet is not who.original.sheet:
            _check_storable(who.sheet, "sheet")
        was = who.original
        after = Combatant(was.id, was.name, was.kind, who.sheet, who.status, was.hidden)
        return stored if stored and stored == after else after


def _by_itself(question: Question[A]) -> A:
    return question.default if question.auto is None else question.auto


def _check_storable(part: Model, name: str) -> None:
    # Copies are not validated, and a value out of bounds would stop the table from loading.
    validate(type(part), part.image(), name)


AnyPlay = Play[Any, Any, Anyone]
