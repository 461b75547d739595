"""Prompts and odds: the parts of play that need more than one run of the rules."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import NotRequired, cast

from typing_extensions import TypedDict

from holotable_rules import forecast
from holotable_rules.dice.distributions import Totals
from holotable_rules.methods import Faces, TypedAnswer
from holotable_rules.model import Json, Model, Name
from holotable_rules.results import Step

from ..tables import prompts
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


@method("odds", "player", relayed=True)
async def odds(call: Call, params: OddsParams) -> OddsResult:
    """The exact chances of a request, as things stand. Nothing is rolled or changed."""
    table, audience = call.table.table, call.audience
    request = {k: v for k, v in params.params.items() if k not in ("request_key", "visibility")}
    found = await asyncio.get_running_loop().run_in_executor(
        _ODDS_THREADS, forecast, table, params.method, request, audience.caller
    )
    return cast(OddsResult, audience.odds(table, found))
