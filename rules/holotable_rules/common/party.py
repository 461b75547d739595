"""One check that the GM calls for from the whole party."""

import math
from collections.abc import Iterator
from typing import Any

from ..dice.distributions import Odds
from ..errors import Refusal
from ..methods import Method, Params
from ..model import Json, SkillName, validate
from ..play import AnyPlay
from ..results import Outcome, tone_of
from ..state.participant import Anyone
from ..state.sides import party
from .time import PartyParams


class PartyCheckParams(PartyParams):
    skill: SkillName


class PartyCheckOutcome(Outcome):
    checks: dict[str, Json]
    """The outcome of each one's check."""


def _requests(
    play: AnyPlay, params: PartyCheckParams, check: Method[Any, Any], fixed: Json
) -> Iterator[tuple[Anyone, Params]]:
    called = party(play, params.combatants or None, hidden=False)
    if not (able := [who for who in called if not play.game.defeated(who)]):
        raise Refusal("not_found", "Nobody is there to make this check. Say who rolls.")
    for who in called:
        if who not in able:
            play.notice("party", f"{who.name} is {play.game.health(who)}, and makes no check")
    own = params.model_fields_set.intersection(check.params.model_fields) - {"faces", "choices"}
    given = params.model_dump(mode="json", include=own)
    return ((who, validate(check.params, {**given, **fixed, "actor": who.id})) for who in able)


def each_checks(
    play: AnyPlay, params: PartyCheckParams, check: Method[Any, Any], **fixed: object
) -> PartyCheckOutcome:
    """Play a game's own check for each of them, with the params that the two have in common."""
    made: dict[str, Outcome] = {}
    for who, request in _requests(play, params, check, fixed):
        made[who.id] = check.run(play, request)
        play.step("party", made[who.id].summary)
    passed = sum(one.tone == "success" for one in made.values())
    is_judged = any(one.tone != "neutral" for one in made.values())
    return PartyCheckOutcome(
        summary=". ".join(one.summary for one in made.values()),
        headline=f"{passed} of {len(made)} succeed" if is_judged else "Party check",
        tone=tone_of(passed > 0 if is_judged else None),
        checks={key: one.image() for key, one in made.items()},
    )


def each_ones_odds(
    play: AnyPlay, params: PartyCheckParams, check: Method[Any, Any], **fixed: object
) -> Odds:
    each = {}
    for who, request in _requests(play, params, check, fixed):
        if check.chances and "success" in (found := check.chances(play, request).chances):
            each[f"success.{who.id}"] = found["success"]
    anyone = {"anyone_succeeds": 1 - math.prod(1 - one for one in each.values())} if each else {}
    return Odds(chances=anyone | each)
