"""Reading the log as one audience may see it."""

import itertools
import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from typing_extensions import TypedDict

from holotable_rules import Table
from holotable_rules.game import game_of

from ..access.audience import Audience, is_worth_sending
from ..protocol.wire import Event
from ..store import log_rows
from .entries import Entry


class Page(TypedDict):
    events: list[Event]
    next: int | None
    """The `before` or `after` of the next page."""


@dataclass(frozen=True)
class LogReader:
    table_id: str
    table: Table
    seq: int
    audience: Audience
    waiting: Mapping[int, Entry]

    def events(
        self,
        database: sqlite3.Connection,
        after: int = 0,
        before: int | None = None,
        *,
        newest_first: bool = False,
    ) -> Iterator[Event]:
        end = self.seq + 1 if before is None else min(before, self.seq + 1)
        rows = log_rows.between(database, self.table_id, after, end, newest_first=newest_first)
        for state, entry in rows:
            event = self.audience.event(game_of(self.table), self.waiting.get(entry["seq"], entry))
            if not is_worth_sending(event):
                continue
            if state == "undone":
                event["undone"] = True
            if state != "waiting":
                event.pop("prompt", None)
                event.pop("prompts", None)
            yield event

    def page(
        self, database: sqlite3.Connection, after: int | None, before: int | None, limit: int
    ) -> Page:
        backward = after is None
        found = self.events(database, after or 0, before, newest_first=backward)
        events = list(itertools.islice(found, limit + 1))
        following = events[limit - 1]["seq"] if len(events) > limit else None
        return Page(events=sorted(events[:limit], key=lambda event: event["seq"]), next=following)

    def names(self) -> dict[str, str]:
        """The names of the combatants that this audience can see now."""
        seen = self.audience.table(self.table)["combatants"]
        return {key: combatant["name"] for key, combatant in seen.items()}
