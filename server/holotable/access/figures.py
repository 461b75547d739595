"""What the audience filter takes out under `hide_npc_figures`.

While the switch is on, the rules word each result without an NPC's figures. What is left to do
is the data beside the words, and the results that were worded before.
"""

from collections.abc import Callable
from typing import Any

from holotable_rules import Caller, Table
from holotable_rules.engine.resolver import Forecast
from holotable_rules.model import Json
from holotable_rules.results import Report, Step
from holotable_rules.state.changes import Delta
from holotable_rules.state.status import Status

from ..log.entries import Entry, own_effect

_LEFT_OUT = Step(rule="hide_npc_figures", text="These odds leave out how much an NPC can take")


def status_without_figures(status: Json, model: type[Status]) -> Json:
    seen = {field: value for field, value in status.items() if field in model.in_plain_sight}
    # A rule may note any number there, such as the hit points at which a power was raised.
    seen["conditions"] = {
        key: {field: value for field, value in one.items() if field != "amount"}
        for key, one in status["conditions"].items()
    }
    return seen


def report_without_figures(table: Table, caller: Caller, entry: Entry, report: Report) -> Report:
    """Text is never edited, so older words that could hold a figure are replaced whole."""
    changed = _changed(table, caller, entry)
    seen = report.copy()
    if changed:
        seen["outcome"] = _without(report["outcome"], table.game.telling_figures.__contains__)
    if "figures_hidden" in entry:
        return seen
    seen["steps"] = []
    if changed:
        states = [f"{one['name']}: {one['status']['health']}" for one in changed if one]
        seen["summary"] = "; ".join(states) or "Something happens out of sight"
        seen["headline"] = "Figures hidden" if report["headline"] else ""
        if report["method"] == "undo":
            seen["summary"] = f"Undone. {seen['summary']}"
    return seen


def odds_without_figures(table: Table, caller: Caller, found: Forecast) -> Json:
    """The chance that a blow fells someone tells what they have left."""
    if all(caller.reads_sheet(key, table.combatants[key].kind) for key in found.about):
        return found.odds
    telling = table.game.telling_figures
    odds = dict(found.odds)
    for part in ("chances", "labels"):
        odds[part] = _without(odds[part], lambda name: name.partition(".")[0] in telling)
    if odds["chances"] != found.odds["chances"]:
        odds["steps"] = [*odds["steps"], _LEFT_OUT]
    return odds


def turns_the_switch(delta: Delta) -> bool:
    values = {image.get("rules", {}).get("hide_npc_figures", False) for image in delta["table"]}
    return len(values) > 1


def _changed(table: Table, caller: Caller, entry: Entry) -> list[Json | None]:
    """Those whose hidden figures it changed, with None for one whom it speaks of unnamed."""
    game = table.game
    tracks = {one.field for one in game.tracks if not one.levels}
    fields = tracks | {one.field for one in game.resources} | game.telling_figures
    changed: list[Json | None] = []
    for key, (old, new) in own_effect(entry)["combatants"].items():
        if not (old and new) or caller.reads_sheet(key, new["kind"]):
            continue
        if all(old["status"].get(field) == new["status"].get(field) for field in fields):
            continue
        if not new["hidden"]:
            changed.append(new)
        elif key in entry["secrecy"]["hidden"]:
            changed.append(None)
    return changed


def _without(value: Any, is_telling: Callable[[str], bool]) -> Any:
    if isinstance(value, dict):
        return {key: _without(one, is_telling) for key, one in value.items() if not is_telling(key)}
    return [_without(one, is_telling) for one in value] if isinstance(value, list) else value
