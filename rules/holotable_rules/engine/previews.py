"""A look at a request before it is made, by playing it on dice that mean nothing."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Any

from ..dice.rolls import Die, Roll
from ..dice.tray import Hand, Tray
from ..dice.typed import TypedFaces
from ..errors import Refusal
from ..methods import RollParams
from ..model import validate
from ..names import in_words
from ..play import Play
from ..state.participant import Anyone
from ..state.roster import Caller
from ..state.table import Table
from .authority import acting_combatant
from .choices import Answers, Prospects
from .resolver import Resolution, find_method, forecast, ticked

_DULL_FACE = 3
"""No die explodes or fumbles on it."""


class _DullDice:
    def toss(self, sides: int) -> int:
        return min(_DULL_FACE, sides)


class _Reached(Exception):
    pass


class _UpToARoll(Play[Any, Any, Anyone]):
    is_wanted: Callable[[Anyone | None], bool]
    found: Roll | None = None

    def record(
        self, hand: Hand, roller: Anyone | None, pool: str, dice: list[Die], total: int, **more: Any
    ) -> None:
        super().record(hand, roller, pool, dice, total, **more)
        if self.is_wanted(roller):
            self.found = self.rolls[hand.name]
            raise _Reached


def own_roll(
    table: Table,
    name: str,
    params: Mapping[str, Any],
    caller: Caller,
    readable: Collection[str] | None = None,
) -> Roll | None:
    """The first roll that the one who acts would make, even if a rule forbids it just now.

    With `readable`, there is none if the request names anyone else whose sheet is not the caller's
    to read.
    """
    method = find_method(table, name)
    request = validate(method.params, params)
    tray = Tray(_DullDice(), TypedFaces({}, {}), {}, ())
    answers = Answers(request.choices if isinstance(request, RollParams) else {}, {})
    play = _UpToARoll(table, caller, tray, answers, override=True, use=ticked(request))
    with suppress(Refusal, _Reached):
        actor, crews = acting_combatant(play, method, request), play.game.crews
        if not actor:
            return None
        own = {actor, *filter(None, map(play.find, _crew(play, actor))), *crews.rides(play, actor)}
        play.is_wanted = own.__contains__
        method.run(play, request)
    if not play.found or not caller.controls(play.found["roller"]):
        return None
    others = (who for who in play.participants.values() if who.named and who not in own)
    unread = {who.id for who in others if not caller.reads_sheet(who.id, who.kind)}
    return play.found if readable is None or unread <= set(readable) else None


def _crew(play: _UpToARoll, actor: Anyone) -> Mapping[str, str]:
    return play.game.crews.seats(play, actor) if actor.kind == "vehicle" else {}


def prospects(
    table: Table, params: Mapping[str, Any], waiting: Resolution, key: str, *, is_overt: bool
) -> Prospects | None:
    """The odds of each answer to one open choice of a waiting request, where there are any.

    After a roll they rest on the chooser's own dice. Before any, they are the request's chance of
    succeeding, which is given only if it `is_overt`: its dice are about to be seen anyway.
    """
    name, question = waiting.report["method"], (waiting.questions or {}).get(key)
    if question and question.prospects:
        return question.prospects()
    is_ahead = find_method(table, name).chances and not waiting.report["rolls"]
    if not (question and question.owner and is_overt and is_ahead):
        return None
    given = {**params.get("choices", {}), **waiting.progress["answers"]}
    firsts = {}
    for answer in question.options:
        ahead = {**params, "faces": {}, "choices": given | {key: answer}}
        if not (chances := forecast(table, name, ahead).odds["chances"]):
            return None
        first = next(iter(chances))
        firsts[answer] = chances.get(f"{first}.{question.owner.id}", chances[first])
    goal = "that it hits" if first == "hit" else f"for {in_words(first).lower()}"
    return Prospects(goal, firsts) if len(set(firsts.values())) > 1 else None
