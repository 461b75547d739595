"""The log as CSV and as Markdown. In both, users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime

from holotable_rules.dice.rolls import Roll

from ..protocol.wire import Event

_COLUMNS = ("seq", "time", "actor", "method", "summary", "rolls", "reasons", "visibility", "undone")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&!$]")


def as_csv(events: Iterable[Event], names: Mapping[str, str]) -> Iterator[str]:
    # Excel reads UTF-8 only after this mark.
    yield "\N{BYTE ORDER MARK}" + _csv_row(_COLUMNS)
    for event in _told(events):
        actor = event.get("actor", "")
        yield _csv_row(
            (
                str(event["seq"]),
                _when(event),
                names.get(actor, actor),
                event["method"],
                event["summary"],
                "; ".join(roll_text(name, roll) for name, roll in event["rolls"].items()),
                "; ".join(step["text"] for step in event["steps"]),
                event["visibility"],
                "yes" if event.get("undone") else "no",
            )
        )


def as_markdown(events: Iterable[Event], title: str) -> Iterator[str]:
    yield f"# {_escaped(title)}\n"
    for event in _told(events):
        summary = _escaped(event["summary"])
        heading = f"~~{summary}~~ (undone)" if event.get("undone") else summary
        lines = [roll_text(name, roll) for name, roll in event["rolls"].items()]
        lines += [step["text"] for step in event["steps"]]
        secret = "" if event["visibility"] == "public" else f", {event['visibility']}"
        yield f"\n## {event['seq']}. {heading}\n\n{_when(event)}{secret}\n\n"
        yield "".join(f"- {_escaped(line)}\n" for line in lines)


def roll_text(name: str, roll: Roll) -> str:
    faces = []
    for die in roll["dice"]:
        face = "+".join(die["symbols"]) or "blank" if "symbols" in die else str(die["face"])
        kind = "" if die["kind"] == "plain" else f"{die['kind'].replace('_', ' ')} "
        faces.append(kind + face + ("" if die["counted"] else " (dropped)"))
    left = ", ".join(f"{count} {symbol}" for symbol, count in roll.get("symbols", {}).items())
    total = (left or "nothing") if "symbols" in roll else roll["total"]
    typed = ", typed in" if roll["manual"] else ""
    return f"{name} {roll['pool']} ({', '.join(faces)}) = {total}{typed}"


def _told(events: Iterable[Event]) -> Iterator[Event]:
    return (event for event in events if "summary" in event)


def _when(event: Event) -> str:
    return datetime.fromtimestamp(event["time"], UTC).strftime("%Y-%m-%d %H:%M:%S UTC")


def _csv_row(cells: Iterable[str]) -> str:
    # A spreadsheet would run a cell that starts like a formula.
    line = io.StringIO()
    csv.writer(line).writerow("'" + c if c.startswith(_FORMULA_STARTS) else c for c in cells)
    return line.getvalue()


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
