"""Reading the log as one audience may see it."""

import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from pydantic_core import to_json
from typing_extensions import TypedDict

from holotable_rules import Table

from ..access.audience import Audience, is_worth_sending
from ..limits import MAX_LOG_PAGE_BYTES
from ..protocol.wire import Event
from ..store import log_rows
from .entries import Entry
from .told import Told, told


class Page(TypedDict):
    events: list[Event]
    next: int | None
    """The `before` or `after` of the next page."""


@dataclass(frozen=True)
class LogReader:
    """The log as it stood at `seq`, however long the reading takes."""

    table_id: str
    table: Table
    seq: int
    audience: Audience
    waiting: Mapping[int, Entry]

    def told(self, database: sqlite3.Connection, after: int = 0) -> Iterator[Told]:
        look_up = partial(log_rows.entry_at, database, self.table_id)
        for entry, event in self._seen(database, after):
            yield told(entry, event, look_up, self.audience)

    def page(
        self, database: sqlite3.Connection, after: int | None, before: int | None, limit: int
    ) -> bytes:
        """The JSON of a `Page`. One of very large events ends early."""
        texts: dict[int, bytes] = {}
        size, following = 0, None
        for _, event in self._seen(database, after or 0, before, newest_first=after is None):
            if len(texts) == limit or size > MAX_LOG_PAGE_BYTES:
                following = next(reversed(texts))
                break
            texts[event["seq"]] = text = to_json(event)
            size += len(text)
        events = b",".join(texts[seq] for seq in sorted(texts))
        return b'{"events":[%b],"next":%b}' % (events, to_json(following))

    def names(self) -> dict[str, str]:
        """The names of the combatants that this audience can see now."""
        seen = self.audience.table(self.table)["combatants"]
        return {key: combatant["name"] for key, combatant in seen.items()}

    def _seen(
        self,
        database: sqlite3.Connection,
        after: int,
        before: int | None = None,
        *,
        newest_first: bool = False,
    ) -> Iterator[tuple[Entry, Event]]:
        end = self.seq + 1 if before is None else min(before, self.seq + 1)
        rows = log_rows.between(database, self.table_id, after, end, newest_first=newest_first)
        undone_since: set[int] = set()
        checked = self.seq
        for state, stored in rows:
            seq = stored["seq"]
            entry = self.waiting.get(seq, stored)
            event = self.audience.event(self.table, entry)
            if not is_worth_sending(event):
                continue
            if state == "undone":
                for _, later in log_rows.between(database, self.table_id, checked):
                    undone_since.update(later["undoes"]["seqs"] if "undoes" in later else ())
                    checked = later["seq"]
                if seq not in undone_since:
                    event["undone"] = True
            if seq not in self.waiting:
                event.pop("prompt", None)
                event.pop("prompts", None)
            yield entry, event
