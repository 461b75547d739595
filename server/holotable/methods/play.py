"""Prompts and odds: the parts of play that need more than one run of the rules."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import NotRequired, cast

from typing_extensions import TypedDict

from holotable_rules import Refusal, SeededDice, forecast
from holotable_rules.dice.distributions import Totals
from holotable_rules.engine.choices import Prospects
from holotable_rules.engine.previews import own_roll, prospects
from holotable_rules.methods import Faces, TypedAnswer
from holotable_rules.model import Json, Model, Name
from holotable_rules.results import Step

from ..tables import prompts, undo
from ..tables.transaction import Transaction
from .history import Seq, amended
from .registry import Call, method

# Few threads, so that odds can never crowd the event loop out of the interpreter.
_ODDS_THREADS = ThreadPoolExecutor(max_workers=2, thread_name_prefix="odds")


class AnswerParams(Model):
    prompt: Name
    value: TypedAnswer
    faces: Faces = {}
    """Real dice for what is still to be rolled."""
    remember: bool = False
    """Make this the owner's standing answer."""


@method("prompt.answer", "player", relayed=True)
async def answer(call: Call, params: AnswerParams) -> bytes:
    """Answer a prompt. The request goes on with the dice already rolled."""
    return await call.change(
        lambda transaction: prompts.answer(
            transaction,
            call.audience,
            params.prompt,
            params.value,
            params.faces,
            remember=params.remember,
        )
    )


class OddsParams(Model):
    method: Name
    params: Json = {}
    amending: Seq | None = None
    """GM only: a result. The odds are as things stood before it, as they would for `amend`."""


class OddsResult(TypedDict):
    method: str
    chances: dict[str, float]
    totals: dict[str, Totals]
    difficulty: NotRequired[int]
    dice: NotRequired[dict[str, int]]
    joint: NotRequired[list[dict[str, float]]]
    labels: dict[str, dict[str, str]]
    """For each chance and total: its `label`, and its `subject` if it is about one combatant."""
    steps: list[Step]
    pool: NotRequired[str]
    """What the one who acts would roll."""
    notices: list[str]
    """Those of the steps that a result would carry on its face."""


@method("odds", "player", relayed=True)
async def odds(call: Call, params: OddsParams) -> OddsResult:
    """The exact chances of a request, as things stand. Nothing is rolled or changed."""
    table, caller = call.table.table, call.audience.caller
    request = {k: v for k, v in params.params.items() if k not in ("request_key", "visibility")}
    if params.amending is not None and not caller.is_gm:
        raise Refusal("forbidden", "Only the GM may amend a result.")

    def work() -> Json:
        then = table
        if params.amending is not None:
            then = undo.before_all(table, amended(call, params.amending, past_turns=True))
        found = call.audience.odds(then, forecast(then, params.method, request, caller))
        roll = own_roll(then, params.method, request, caller)
        return found | ({"pool": roll["pool"]} if roll else {})

    return cast(OddsResult, await asyncio.get_running_loop().run_in_executor(_ODDS_THREADS, work))


class PromptParams(Model):
    prompt: Name


class PromptOdds(TypedDict):
    goal: NotRequired[str]
    """Completes a chance, as in "40% to reach 15". Left out for a choice that has no odds."""
    chances: list[float | None]
    """For each of the prompt's options."""


@method("prompt.odds", "player", relayed=True)
async def prompt_odds(call: Call, params: PromptParams) -> PromptOdds:
    """The chances that go with each answer to a prompt. Nothing is rolled or changed."""
    table, audience = call.table.table, call.audience
    waiting, prompt = prompts.find(call.table.waiting, audience, params.prompt)
    request, secrecy = waiting["request"], waiting["secrecy"]

    def work() -> Prospects | None:
        again = Transaction(table, 0, {}, SeededDice(0)).attempt(request, secrecy)
        key, is_overt = waiting["answer_keys"][params.prompt], audience.hears(secrecy)
        return prospects(table, request["params"], again, key, is_overt=is_overt)

    found = await asyncio.get_running_loop().run_in_executor(_ODDS_THREADS, work)
    if not found:
        return PromptOdds(chances=[None] * len(prompt["options"]))
    return PromptOdds(goal=found.goal, chances=list(map(found.chances.get, prompt["options"])))
