"""One table in memory. Its requests run one at a time, and are committed before anyone hears."""

import asyncio
import gc
import hashlib
import json
import logging
import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pydantic_core import from_json, to_json

from holotable_rules import Dice, Refusal, Table
from holotable_rules.dice.arrays import load_numpy
from holotable_rules.game import game_of
from holotable_rules.state.images import restored
from holotable_rules.state.status import Combatant

from ..access.audience import Audience, is_worth_sending
from ..log.entries import Entry
from ..protocol.wire import TableCard
from ..store import log_rows, table_rows
from ..store.database import Database, Write
from ..store.image_rows import Trail
from ..store.log_rows import Remembered
from ..store.threads import Lane, off_loop, on_loop
from . import prompts
from .feed import Feed, notice
from .transaction import Transaction

_RETRY_SECONDS = 5
_FEW_COMBATANTS = 4
_LONG_LOAD_SECONDS = 0.2
_in_order = json.JSONEncoder(sort_keys=True, check_circular=False).encode
logger = logging.getLogger(__name__)


class Receipt(NamedTuple):
    """Digests of a caller's `request_key`, and of the request that came with it."""

    request: bytes
    digest: bytes

    @classmethod
    def of(cls, audience: Audience, request_key: str, request: object) -> "Receipt":
        key = to_json([audience.name, request_key])
        return cls(_digest(key), _digest(_in_order(request).encode()))

    def check(self, first_digest: bytes) -> None:
        if first_digest != self.digest:
            message = "This request_key was already used for another request. Use a new one."
            raise Refusal("invalid_params", message)


class _Played(NamedTuple):
    """A transaction that is ready to be committed."""

    transaction: Transaction
    writes: list[Write]
    trail: Trail


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, ValueError) as error:
        logger.exception("A stored table could not be read")
        message = "This table's data is damaged, or comes from a newer Holotable."
        raise Refusal("unavailable", message) from error


class LiveTable:
    def __init__(
        self, table_id: str, table: Table, acked: int | None, database: Database, dice: Dice
    ) -> None:
        self.id = table_id
        self.table = table
        """It has no combatants until `load` has run."""
        self.game = game_of(table)
        self.acked = acked
        self.database = database
        self.feed = Feed()
        self.seq = log_rows.last_seq(database.reader, table_id)
        self.waiting: Mapping[int, Entry] = {}
        """These stand in for their stored entries, whose deadlines may be out of date."""
        self.reading = Lane()
        """For the log and downloads."""
        self.asking = Lane()
        """For the rules' queries, which should not wait behind those."""
        self.closed = False
        self._loaded = False
        self._trail = Trail()
        self._dice = dice
        self._lock = asyncio.Lock()
        self._timer: asyncio.Task[None] | None = None

    @property
    def card(self) -> TableCard:
        return TableCard(id=self.id, name=self.table.name, game=self.game.id)

    async def load(self) -> None:
        """Read the combatants and the open prompts, unless that has been done."""
        if self._loaded:
            return
        async with self._lock:
            if not self._loaded:
                self.check_open()
                self.table, self.waiting = await self.database.read(self._stored)
                self._loaded = True
                self._watch_prompts()
                # Only some rolls need NumPy, so it is imported meanwhile and nobody waits.
                asyncio.get_running_loop().run_in_executor(None, load_numpy)

    def view(self, audience: Audience) -> bytes:
        """The JSON of a `TableView`. Call it off the loop, with the feed's turn."""
        open_prompts = [one for entry in self.waiting.values() for one in audience.prompts(entry)]
        view = {**audience.table(self.table), **self.card, "seq": self.seq, "prompts": open_prompts}
        seen = view.pop("combatants")
        # One combatant at a time, since the encoder lets no other thread run.
        parts = [b"," + to_json({key: seen.pop(key)})[1:-1] for key in list(seen)]
        first = b"".join(parts[:1])[1:]
        return b"".join([to_json(view)[:-1], b',"combatants":{', first, *parts[1:], b"}}"])

    async def change(
        self,
        audience: Audience,
        receipt: Receipt | None,
        work: Callable[[Transaction], Entry],
        *,
        brief: bool = False,
    ) -> bytes:
        """Play, commit and publish a request, and return its result as `audience` may see it.

        `work` runs off the loop, unless it is `brief` whatever the size of the table.
        """
        async with self._lock:
            key = receipt and log_rows.recall(self.database.reader, self.id, receipt.request)
            if receipt and key:
                receipt.check(key.digest)
                return await self.database.read(lambda db: self._repeat(db, audience, key))
            transaction = self._transaction()
            # A request may have to finish those that wait, which could be any.
            run = on_loop if brief and not self.waiting else off_loop
            entry = await run(partial(_entry_or_refusal, work, transaction))
            encode = partial(self._played_with, transaction, entry, receipt)
            try:
                played = await run(encode)
            except asyncio.CancelledError:
                # Its dice have fallen, so it counts all the same.
                await self._commit(await run(encode))
                raise
            published = await self._commit(played, audience)
            if isinstance(entry, Refusal):
                raise entry
            if published and _is_last(transaction, entry):
                return published

            def result() -> bytes:
                return to_json(audience.event(self.table, entry))

            return await off_loop(result) if _is_bulky(entry) else result()

    async def close(self) -> None:
        """Let the running request finish, and take no more."""
        async with self._lock, self.feed.turn:
            self.closed = True
            if self._timer:
                self._timer.cancel()

    def check_open(self) -> None:
        if self.closed:
            raise Refusal(
                "unavailable", "This table is closed: deleted, or the server is stopping."
            )

    def _stored(self, database: sqlite3.Connection) -> tuple[Table, Mapping[int, Entry]]:
        # The features are read on first use, which would otherwise be by a roll on the loop.
        _ = self.game.shipped
        table = self.table
        cast: dict[str, Combatant] = {}
        began = time.thread_time()
        with refusing_damage():
            # One at a time, so that the images of all the sheets are never held at once.
            for image in table_rows.read_combatants(database, self.id):
                cast.update(restored(table, None, {image["id"]: image}).combatants)
                # A full collection holds every thread, for as long as there are sheets to visit.
                if time.thread_time() - began > _LONG_LOAD_SECONDS:
                    gc.freeze()
            table = restored(replace(table, combatants=cast), None, {})
            return table, prompts.reopened(log_rows.waiting(database, self.id), table)

    def _transaction(self) -> Transaction:
        self.check_open()
        return Transaction(self.table, self.seq, self.waiting, self._dice)

    def _repeat(self, database: sqlite3.Connection, audience: Audience, key: Remembered) -> bytes:
        self.check_open()
        if key.unlogged:
            entry = from_json(key.unlogged)
        else:
            entry = self.waiting.get(key.seq) or log_rows.entry_at(database, self.id, key.seq)
        return to_json(audience.event(self.table, entry))

    def _played_with(
        self, transaction: Transaction, entry: Entry | Refusal, receipt: Receipt | None
    ) -> _Played:
        played = self._played(transaction)
        if receipt and not isinstance(entry, Refusal):
            unlogged = None if _is_last(transaction, entry) else to_json(entry)
            remembered = Remembered(*receipt, entry["seq"], unlogged)
            played.writes.extend(log_rows.remember(self.id, [remembered]))
        return played

    def _played(self, transaction: Transaction) -> _Played:
        writes, trail = log_rows.append(self.id, transaction.entries, self._trail)
        for entry in transaction.entries:
            writes += table_rows.update(self.id, entry["delta"])
        return _Played(transaction, writes, trail)

    async def _commit(self, played: _Played, asker: Audience | None = None) -> bytes | None:
        """Returns the last event, if `asker` was among those whom it was built for."""
        if not played.writes:
            return None
        transaction, sent = played.transaction, None

        def adopt() -> None:
            self.table, self.seq, self._trail = transaction.table, transaction.seq, played.trail
            self.waiting = transaction.waiting

        def frames_for(audience: Audience) -> list[bytes]:
            nonlocal sent
            frames = []
            for entry in transaction.entries:
                if is_worth_sending(event := audience.event(self.table, entry)):
                    frames.append(notice("event", text := to_json(event)))
                    if _is_last(transaction, entry) and audience == asker:
                        sent = text
            return frames

        done, waiting = self.database.commit(played.writes), self.waiting
        bulky = len(transaction.entries) > 1 or any(map(_is_bulky, transaction.entries))
        try:
            await done
        finally:
            # A cancelled caller goes on too: neither memory nor the feed may fall behind the disk.
            try:
                if not done.exception():
                    await self.feed.publish(adopt, frames_for, bulky=bulky)
            finally:
                if self.waiting is not waiting:
                    self._watch_prompts()
        return sent

    def _watch_prompts(self) -> None:
        if self._timer and self._timer is not asyncio.current_task():
            self._timer.cancel()
        self._timer = asyncio.create_task(self._time_out_prompts()) if self.waiting else None

    async def _time_out_prompts(self) -> None:
        while self._timer is asyncio.current_task():
            await asyncio.sleep(prompts.deadline(self.waiting.values()) - time.time())
            try:
                async with self._lock:
                    await self._commit(await off_loop(self._timed_out))
            except Exception:
                logger.exception("A prompt at table %s could not take its default", self.id)
                await asyncio.sleep(_RETRY_SECONDS)

    def _timed_out(self) -> _Played:
        transaction = self._transaction()
        prompts.time_out(transaction)
        return self._played(transaction)


def _digest(text: bytes) -> bytes:
    return hashlib.blake2b(text, digest_size=16).digest()


def _entry_or_refusal(
    work: Callable[[Transaction], Entry], transaction: Transaction
) -> Entry | Refusal:
    try:
        return work(transaction)
    except Refusal as refusal:
        # Dice that fell before the refusal stay in the log.
        return refusal


def _is_last(transaction: Transaction, entry: Entry) -> bool:
    return bool(transaction.entries) and transaction.entries[-1] is entry


def _is_bulky(entry: Entry) -> bool:
    return bool(entry["delta"]["table"]) or len(entry["delta"]["combatants"]) > _FEW_COMBATANTS
