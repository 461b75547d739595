"""A result as it is told to those who take part in it, with the hidden ones left unnamed."""

from collections.abc import Collection
from typing import Any

from typing_extensions import TypedDict

from ..dice.rolls import label_of
from ..play import AnyPlay
from ..results import Report


class Unnamed(TypedDict):
    report: Report
    prompts: dict[str, str]
    """The text of each open choice, by its key."""


def witnesses(play: AnyPlay) -> list[str]:
    """Those in plain sight whom the result speaks of, and whoever is aboard with them."""
    named = [who for who in play.participants.values() if who.named and not who.original.hidden]
    crafts = (who for who in named if who.kind == "vehicle")
    aboard = [key for craft in crafts for key in play.game.crews.seats(play, craft)]
    return sorted({*(who.id for who in named), *aboard} - play.before.hidden)


def own_side(report: Report, hidden: Collection[str]) -> Report:
    """Leave out the hidden ones' dice, figures and ids."""
    rolls = {
        name: roll
        for name, roll in report["rolls"].items()
        if roll.get("roller") not in hidden and label_of(name).get("subject") not in hidden
    }
    told = Report(
        method=report["method"],
        summary=report["summary"],
        headline=report["headline"],
        tone=report["tone"],
        rolls=rolls,
        outcome={
            field: _without(value, hidden)
            for field, value in report["outcome"].items()
            if not _is(value, hidden)
        },
        steps=[step for step in report["steps"] if "roll" not in step or step["roll"] in rolls],
    )
    if "actor" in report and report["actor"] not in hidden:
        told["actor"] = report["actor"]
    if offers := [one for one in report.get("offers", ()) if _without(one, hidden) == one]:
        told["offers"] = offers
    return told


def _without(value: Any, ids: Collection[str]) -> Any:
    if isinstance(value, dict):
        kept = (key for key in value if key not in ids and not _is(value[key], ids))
        return {key: _without(value[key], ids) for key in kept}
    if isinstance(value, list):
        return [_without(item, ids) for item in value if not _is(item, ids)]
    return value


def _is(value: object, ids: Collection[str]) -> bool:
    return isinstance(value, str) and value in ids
