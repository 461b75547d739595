"""The Destiny pool."""

from typing import Annotated, Literal

from pydantic import Field

from ...errors import Refusal
from ...methods import Params, RollParams
from ...model import AsTyped, CombatantId, Note
from ...results import Outcome
from ..registry import FfgPlay, Someone, method
from ..status import MAX_DESTINY, Destiny

ForceSide = Literal["light", "dark"]
OTHER: dict[ForceSide, ForceSide] = {"light": "dark", "dark": "light"}
Points = Annotated[int, Field(ge=0, le=MAX_DESTINY // 2)]


def force_side(play: FfgPlay, who: Someone | None) -> ForceSide:
    """Whose points a combatant spends. A roll with no combatant is the players'."""
    return "light" if who is None or play.game.side(play, who) == "pc" else "dark"


def points(play: FfgPlay, side: ForceSide) -> int:
    return play.shared.destiny.light if side == "light" else play.shared.destiny.dark


def may_spend(play: FfgPlay, side: ForceSide) -> bool:
    return side == "light" or play.caller.is_gm


def require(play: FfgPlay, side: ForceSide) -> None:
    if not may_spend(play, side):
        raise Refusal("forbidden", "Only the GM spends dark side Destiny Points.")
    if not points(play, side):
        play.forbid(
            "destiny",
            f"There is no {side} side Destiny Point to spend. Wait for the other side to spend "
            "one, or start a game session to roll the pool.",
        )


def flip(play: FfgPlay, side: ForceSide) -> None:
    """Turn a point over to the other side, if there is one."""
    if points(play, side):
        gained = min(points(play, OTHER[side]) + 1, MAX_DESTINY)
        pool = {side: points(play, side) - 1, OTHER[side]: gained}
        play.shared = play.shared.but(destiny=Destiny(**pool))
        play.step("destiny", f"A {side} side Destiny Point flips: {in_words(play)}")


def in_words(play: FfgPlay) -> str:
    return f"{points(play, 'light')} light, {points(play, 'dark')} dark"


class DestinyOutcome(Outcome):
    destiny: Destiny


class SetDestinyParams(Params):
    light: Points | None = None
    dark: Points | None = None


@method("ffg.set_destiny", bookkeeping=True)
def set_destiny(play: FfgPlay, params: SetDestinyParams) -> DestinyOutcome:
    """Set the Destiny pool by hand. A side that is left out stays as it is."""
    play.shared = play.shared.but(destiny=play.shared.destiny.but(**params.image()))
    return DestinyOutcome(summary=f"Destiny: {in_words(play)}", destiny=play.shared.destiny)


class SpendDestinyParams(RollParams):
    actor: CombatantId | None = None
    side: Annotated[ForceSide, AsTyped] | None = None
    """The actor's side if left out, or with no actor the GM's."""
    reason: Note | None = None


@method("ffg.spend_destiny", actor="actor")
def spend_destiny(play: FfgPlay, params: SpendDestinyParams) -> DestinyOutcome:
    """Spend a Destiny Point on a talent or a fact of the story."""
    who = play.combatant(params.actor) if params.actor else None
    side = params.side or (force_side(play, who) if who else "dark")
    require(play, side)
    flip(play, side)
    spender = who.name if who else "The GM" if side == "dark" else "The party"
    reason = f": {params.reason}" if params.reason else ""
    return DestinyOutcome(
        summary=f"{spender} spends a {side} side Destiny Point{reason}",
        headline=f"Destiny: {in_words(play)}",
        destiny=play.shared.destiny,
    )
