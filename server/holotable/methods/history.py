"""The log, and going back on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from pydantic import Field

from holotable_rules import Refusal
from holotable_rules.model import Json, Model

from ..limits import MAX_LOG_PAGE, MAX_STATISTICS_EVENTS
from ..log import reading, statistics
from ..log.entries import Entry
from ..store import log_rows
from ..tables import standing, undo
from .registry import Call, Encoded, NoParams, method

Seq = Annotated[int, Field(ge=0, lt=log_rows.LAST_SEQ - 1)]


class _ResultParams(Model):
    seq: Seq | None = None
    """The result to take back. Without it, the latest that still stands."""


class UndoParams(_ResultParams):
    skip_upkeep: bool = False
    """Pass over hand edits and other bookkeeping, which have no card in a VTT's chat."""


@method("undo", "gm", relayed=True)
async def take_back(call: Call, params: UndoParams) -> bytes:
    """Take back the latest result. It can be repeated, and never rewinds the dice."""
    return await call.change(
        lambda transaction: undo.undo(
            transaction, _target(call, params.seq, skip_upkeep=params.skip_upkeep)
        )
    )


class AmendParams(_ResultParams):
    params: Json = {}
    """The params to correct. Null drops one."""
    past_turns: bool = False
    """Reach it although turns have ended since. They are undone first, and played again after."""


@method("amend", "gm", takes_visibility=True, relayed=True)
async def amend(call: Call, params: AmendParams) -> bytes:
    """Play the latest request again, with corrected params and the same dice."""
    return await call.change(
        lambda transaction: undo.amend(
            transaction,
            amended(call, params.seq, past_turns=params.past_turns),
            params.params,
            call.visibility,
        )
    )


def amended(call: Call, seq: int | None, *, past_turns: bool) -> list[Entry]:
    """What an amend takes back, newest first: any changes of turn, and then the result itself."""
    if not past_turns:
        return [_target(call, seq, to_amend=True)]
    with _standing(call) as entries:
        return standing.pick_past_turns(call.table.game, entries, seq)


def _target(
    call: Call, seq: int | None, *, to_amend: bool = False, skip_upkeep: bool = False
) -> Entry:
    with _standing(call) as entries:
        return standing.pick(
            call.table.game, entries, seq, to_amend=to_amend, skip_upkeep=skip_upkeep
        )


@contextmanager
def _standing(call: Call) -> Iterator[Iterator[Entry]]:
    """The entries that can still be undone, newest first."""
    with call.hub.database.connect() as database:
        rows = log_rows.between(database, call.table.id, newest_first=True, undoable=True)
        yield (logged.entry for logged in rows)


class LogParams(Model):
    before: Seq | None = None
    after: Seq | None = None
    seq: Seq | None = None
    """Just this result."""
    limit: Annotated[int, Field(ge=1, le=MAX_LOG_PAGE)] = 50


@method("log.get", "viewer", relayed=True)
async def get_log(call: Call, params: LogParams) -> Encoded[reading.Page]:
    """A page of the log, oldest first, as the caller may see it."""
    after, before = params.after, params.before
    if params.seq is not None:
        if (after, before) != (None, None):
            raise Refusal("invalid_params", "Give seq by itself, without before or after.")
        after, before = params.seq - 1, params.seq + 1
    reader = log_reader(call)
    return await call.hub.database.read(
        lambda db: Encoded(reader.page(db, after, before, params.limit)), call.table.reading
    )


@method("log.stats", "viewer", relayed=True)
async def log_statistics(call: Call, params: NoParams) -> statistics.Statistics:
    """Each roller's server-rolled faces, with a test of their fairness."""
    reader = log_reader(call)
    since = max(reader.seq - MAX_STATISTICS_EVENTS, 0)
    return await call.hub.database.read(
        lambda db: statistics.of(reader.told(db, since), reader.names()), call.table.reading
    )


def log_reader(call: Call) -> reading.LogReader:
    live = call.table
    return reading.LogReader(live.id, live.table, live.seq, call.audience, live.waiting)
