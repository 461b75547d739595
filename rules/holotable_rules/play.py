"""The working state of one request. Rules read and change the table only through this."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Generic

from .dice.rolls import Die, Roll
from .dice.tray import Hand, Tray
from .engine.choices import A, Answers, Pause, Question, option_meant
from .errors import Refusal
from .game import game_of
from .model import Json, Model, validate
from .results import Move, Offer, Step
from .state.figures import Resource
from .state.participant import Anyone, WhoT
from .state.roster import Caller, Roster
from .state.status import Combatant
from .state.switches import R
from .state.table import S, Table


class Play(Roster[WhoT], Generic[R, S, WhoT]):
    """Collects a request's rolls, reasons and changes. The first table stays untouched."""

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
    ) -> None:
        super().__init__(table.combatants, caller)
        self.before = table
        parts: tuple[Any, Any] = table.rules, table.shared
        self.game = game_of(table)
        self.name = table.name
        self.rules: R = parts[0]
        self.shared: S = parts[1]
        self.round = table.round
        self.clock = table.clock
        self.encounter = table.encounter
        self.secret = secret
        """Only the GM hears this result, so no follow-up may let a player probe its dice."""
        self.rolls: dict[str, Roll] = {}
        self.steps: list[Step] = []
        self.offers: list[Offer] = []
        self.moves: list[Move] = []
        self.overridden: list[str] = []
        self._tray = tray
        self._answers = answers
        self._ask = ask
        self._override = override

    def is_secret_from(self, who: Anyone) -> bool:
        """Whether this combatant's player will be kept from the result, as far as it has got."""
        others = (one for one in self.participants.values() if one is not who)
        return self.secret or any(
            one.named and one.original.hidden and self.caller.is_gm for one in others
        )

    def step(self, rule: str, text: str, **figures: Any) -> None:
        """Give a reason. `figures` are the optional fields of `Step`."""
        step: Any = {"rule": rule, "text": text, **figures}
        self.steps.append(step)

    def forbid(self, rule: str, message: str) -> None:
        """Refuse on a game rule, naming the way out. With `override` this notes it and returns."""
        if not self._override:
            raise Refusal("not_allowed", message, rule)
        self.overridden.append(rule)
        self.step(rule, f"The GM overrides this rule: {message}")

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

    def hand(self, name: str) -> Hand:
        """Start a named roll: draw from the hand, then `record` it."""
        return self._tray.hand(name)

    def record(
        self, hand: Hand, roller: Anyone | None, pool: str, dice: list[Die], total: int, **more: Any
    ) -> None:
        """List a roll in the result, before acting on its total. Record it again if dice join."""
        hand.check_count(finished=False)
        roll: Any = {"pool": pool, "dice": dice, "total": total, "manual": hand.manual, **more}
        if roller:
            roller.named = True
            roll["roller"] = roller.id
        self.rolls[hand.name] = roll

    def roll_plain(self, name: str, count: int, sides: int, roller: Anyone | None = None) -> int:
        """Roll and record ordinary dice, as for a table or a duration, and return their sum."""
        hand = self.hand(name)
        faces = hand.draw_many("plain", sides, count)
        dice = [Die(kind="plain", sides=sides, face=face, counted=True) for face in faces]
        self.record(hand, roller, f"{count}d{sides}", dice, sum(faces))
        return sum(faces)

    def choose(self, question: Question[A]) -> A:
        """Get an answer. The request may stop here, and run again from its start with one."""
        return self.choose_all([question])[0]

    def assume(self, question: Question[A]) -> A:
        """The answer given ahead or for good, or else the default. Nobody is prompted."""
        try:
            return self.choose(question)
        except Pause:
            return question.default

    def choose_all(self, questions: Sequence[Question[A]]) -> list[A]:
        """Get answers to independent questions, which are all open at once."""
        values: list[A] = []
        unanswered: dict[str, Question[A]] = {}
        for question in questions:
            key = self._answers.key(question)
            callers_own = self.caller.controls(question.owner.id if question.owner else None)
            answer = self._answers.to(question, key, callers_own=callers_own)
            value = None if answer is None else option_meant(answer, question.options)
            if answer is None and self._ask and len(question.options) > 1:
                unanswered[key] = question
            elif answer is not None and value is None:
                label = question.options[question.default]
                self.step("choice", f'"{answer}" is not open here, so the default applies: {label}')
            values.append(question.default if value is None else value)
        if unanswered:
            raise Pause(unanswered)
        return values

    def offer(self, label: str, method: str, params: Json, owner: Anyone | None) -> None:
        """Suggest a follow-up request, as a button for `owner` and the GM."""
        offer = Offer(label=label, method=method, params=params)
        if owner:
            owner.named = True
            offer["owner"] = owner.id
        self.offers.append(offer)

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
        )

    def _settled(self, who: Anyone, stored: Combatant | None) -> Combatant:
        self.game.settle(who, self.rules)
        who.update(health=self.game.health(who), defeated=self.game.defeated(who))
        _check_storable(who.status, "status")
        if who.sheet is not who.original.sheet:
            _check_storable(who.sheet, "sheet")
        after = replace(who.original, sheet=who.sheet, status=who.status)
        return stored if stored and stored == after else after


def _check_storable(part: Model, name: str) -> None:
    # Copies are not validated, and a value out of bounds would stop the table from loading.
    validate(type(part), part.image(), name)


AnyPlay = Play[Any, Any, Anyone]
