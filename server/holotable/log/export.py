"""The log as CSV and as Markdown. In both, users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime

from holotable_rules.dice.rolls import Roll

from ..protocol.wire import Event
from .told import NewDice, Told

_COLUMNS = ("seq", "time", "actor", "method", "summary", "rolls", "reasons", "visibility", "undone")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&!$]")


def as_csv(results: Iterable[Told], present: Mapping[str, str]) -> Iterator[str]:
    # Excel reads UTF-8 only after this mark.
    yield "\N{BYTE ORDER MARK}" + _csv_row(_COLUMNS)
    for event, rolls, names in _reported(results):
        actor = event.get("actor", "")
        yield _csv_row(
            (
                str(event["seq"]),
                _when(event),
                present.get(actor) or names.get(actor, actor),
                event["method"],
                event["summary"],
                "; ".join(_rolled(rolls)),
                "; ".join(_reasons(event)),
                event["visibility"],
                "yes" if event.get("undone") else "no",
            )
        )


def as_markdown(results: Iterable[Told], title: str) -> Iterator[str]:
    yield f"# {_escaped(title)}\n"
    for event, rolls, _ in _reported(results):
        summary = _escaped(event["summary"])
        heading = f"~~{summary}~~ (undone)" if event.get("undone") else summary
        lines = [*_rolled(rolls), *_reasons(event)]
        secret = "" if event["visibility"] == "public" else f", {event['visibility']}"
        yield f"\n## {event['seq']}. {heading}\n\n{_when(event)}{secret}\n\n"
        yield "".join(f"- {_escaped(line)}\n" for line in lines)


def roll_text(name: str, roll: Roll) -> str:
    faces = []
    for die in roll["dice"]:
        face = "+".join(die["symbols"]) or "blank" if "symbols" in die else str(die["face"])
        kind = "" if die["kind"] == "plain" else f"{die['kind'].replace('_', ' ')} "
        marks = " (set)" * ("fixed" in die) + " (dropped)" * (not die["counted"])
        faces.append(kind + face + marks)
    left = ", ".join(f"{count} {symbol}" for symbol, count in roll.get("symbols", {}).items())
    total = (left or "nothing") if "symbols" in roll else roll["total"]
    typed = ", typed in" if roll["manual"] else ""
    return f"{name} {roll['pool']} ({', '.join(faces)}) = {total}{typed}"


def _rolled(rolls: Mapping[str, NewDice]) -> Iterator[str]:
    for name, new in rolls.items():
        manual = new.roll["manual"] and "topped_up" not in new.roll
        roll: Roll = {**new.roll, "dice": new.dice, "manual": manual}
        yield roll_text(name if new.is_whole else f"more dice for {name}", roll)


def _reasons(event: Event) -> list[str]:
    """A request that waits gives them all when it ends."""
    return [] if "pending" in event else [step["text"] for step in event["steps"]]


def _reported(results: Iterable[Told]) -> Iterator[Told]:
    return (one for one in results if "summary" in one.event)


def _when(event: Event) -> str:
    return datetime.fromtimestamp(event["time"], UTC).strftime("%Y-%m-%d %H:%M:%S UTC")


def _csv_row(cells: Iterable[str]) -> str:
    # A spreadsheet would run a cell that starts like a formula.
    line = io.StringIO()
    csv.writer(line).writerow("'" + c if c.startswith(_FORMULA_STARTS) else c for c in cells)
    return line.getvalue()


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
