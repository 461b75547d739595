"""Printing for people and for scripts. Names are shown as typed, never read as markup."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NoReturn

from rich.console import Console
from rich.table import Table
from rich.text import Text

from holotable_rules import Refusal

_CONTROLS = {code: " " for code in (*range(0x20), *range(0x7F, 0xA0)) if chr(code) != "\n"}


def text(value: object, style: str = "") -> Text:
    """Control characters go, since a terminal would obey them."""
    return Text(str(value).translate(_CONTROLS), style)


def say(line: object = "", style: str = "") -> None:
    Console(soft_wrap=True).print(text(line, style))


def warn(line: str) -> None:
    Console(soft_wrap=True, stderr=True).print(text(f"Warning: {line}", "yellow"))


def say_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def say_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(text, row))
    Console().print(table)


def say_fields(fields: Mapping[str, Any], depth: int = 0) -> None:
    """Any result, as an indented outline."""
    for name, value in fields.items():
        if isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
            value = {str(number): item for number, item in enumerate(value, 1)}
        if isinstance(value, dict) and value:
            say(f"{'  ' * depth}{name}:")
            say_fields(value, depth + 1)
        else:
            say(f"{'  ' * depth}{name}: {_plain(value)}")


def _plain(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or value in ([], {}):
        return "none"
    return ", ".join(map(_plain, value)) if isinstance(value, list) else str(value)


def fail(error: Exception) -> NoReturn:
    message = str(error)
    if isinstance(error, OSError) and error.filename:
        message = f"{error.filename}: {error.strerror}."
    if "--json" in sys.argv:
        kind = error.kind if isinstance(error, Refusal) else "unavailable"
        say_json({"error": {"kind": kind, "message": message}})
    Console(soft_wrap=True, stderr=True).print(text(message, "red"))
    sys.exit(1)
