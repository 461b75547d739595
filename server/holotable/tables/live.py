"""One table in memory. Its requests run one at a time, and are committed before anyone hears."""

import asyncio
import hashlib
import json
import logging
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, cast

from pydantic_core import to_json

from holotable_rules import Dice, Refusal, Table
from holotable_rules.game import game_of

from ..access.audience import Audience, is_worth_sending
from ..log.entries import Entry, can_be_undone
from ..protocol.wire import TableCard, TableView
from ..store import log_rows, table_rows
from ..store.database import Database, Write
from ..store.log_rows import Logged, Remembered
from . import prompts
from .feed import Feed, notice
from .transaction import Transaction

_RETRY_SECONDS = 5
logger = logging.getLogger(__name__)


class Receipt(NamedTuple):
    """Digests of a caller's `request_key`, and of the request that came with it."""

    request: bytes
    digest: bytes

    @classmethod
    def of(cls, audience: Audience, request_key: str, request: object) -> "Receipt":
        texts = to_json([audience.name, request_key]), json.dumps(request, sort_keys=True).encode()
        return cls(*(hashlib.blake2b(text, digest_size=16).digest() for text in texts))

    def check(self, first_digest: bytes) -> None:
        if first_digest != self.digest:
            message = "This request_key was already used for another request. Use a new one."
            raise Refusal("invalid_params", message)


class LiveTable:
    def __init__(
        self, table_id: str, table: Table, acked: int | None, database: Database, dice: Dice
    ) -> None:
        self.id = table_id
        self.table = table
        self.game = game_of(table)
        self.acked = acked
        self.database = database
        self.feed = Feed()
        self.seq = log_rows.last_seq(database.reader, table_id)
        waiting = log_rows.waiting(database.reader, table_id)
        self.waiting: Mapping[int, Entry] = prompts.reopened(waiting, table)
        """These stand in for their stored entries, whose deadlines may be out of date."""
        self._dice = dice
        self._lock = asyncio.Lock()
        self._closed = False
        self._timer: asyncio.Task[None] | None = None
        self._watch_prompts()

    @property
    def card(self) -> TableCard:
        return TableCard(id=self.id, name=self.table.name, game=self.game.id)

    def view(self, audience: Audience) -> TableView:
        open_prompts = [one for entry in self.waiting.values() for one in audience.prompts(entry)]
        view = {**audience.table(self.table), **self.card, "seq": self.seq, "prompts": open_prompts}
        return cast(TableView, view)

    async def change(
        self, audience: Audience, receipt: Receipt | None, work: Callable[[Transaction], Entry]
    ) -> bytes:
        """Play, commit and publish a request, and return its result as `audience` may see it."""
        async with self._lock:
            if receipt and (entry := self._recall(receipt)):
                return to_json(audience.event(self.game, entry))
            transaction = self._transaction()
            try:
                entry = work(transaction)
            except Refusal:
                # Dice that fell before the refusal stay in the log.
                await self._commit(transaction, list(self._writes(transaction)))
                raise
            is_logged = bool(transaction.entries) and transaction.entries[-1] is entry
            writes = list(self._writes(transaction))
            if receipt:
                remembered = Remembered(
                    *receipt, entry["seq"], None if is_logged else to_json(entry)
                )
                writes.append(log_rows.remember(self.id, remembered))
            published = await self._commit(transaction, writes)
        if is_logged and audience in published:
            return published[audience]
        return to_json(audience.event(self.game, entry))

    async def close(self) -> None:
        """Let the running request finish, and take no more."""
        async with self._lock:
            self._closed = True
            if self._timer:
                self._timer.cancel()

    def _transaction(self) -> Transaction:
        if self._closed:
            raise Refusal(
                "unavailable", "This table is closed: deleted, or the server is stopping."
            )
        return Transaction(self.table, self.seq, self.waiting, self._dice)

    def _recall(self, receipt: Receipt) -> Entry | None:
        found = log_rows.recall(self.database.reader, self.id, receipt.request)
        if found is None:
            return None
        digest, entry = found
        receipt.check(digest)
        return entry if "prompts" not in entry else self.waiting.get(entry["seq"], entry)

    def _writes(self, transaction: Transaction) -> Iterator[Write]:
        for entry in transaction.entries:
            state: log_rows.State = "stands" if can_be_undone(entry) else "final"
            yield log_rows.append(
                self.id, Logged("waiting" if "prompts" in entry else state, entry)
            )
            yield from table_rows.update(self.id, entry["delta"])
            if "earlier" in entry:
                yield log_rows.mark(self.id, entry["earlier"][-1], "continued")
            if "undoes" in entry:
                yield from (
                    log_rows.mark(self.id, seq, "undone") for seq in entry["undoes"]["seqs"]
                )

    async def _commit(
        self, transaction: Transaction, writes: Sequence[Write]
    ) -> dict[Audience, bytes]:
        if not writes:
            return {}
        done = self.database.commit(writes)
        try:
            await asyncio.shield(done)
        except asyncio.CancelledError:
            # The writer goes on regardless, and memory must not fall behind the disk.
            await done
            self._adopt(transaction)
            raise
        return self._adopt(transaction)

    def _adopt(self, transaction: Transaction) -> dict[Audience, bytes]:
        """Make what was committed the present state, and return its last event as published."""
        prompts_changed = transaction.waiting is not self.waiting
        self.table, self.seq, self.waiting = transaction.table, transaction.seq, transaction.waiting
        if prompts_changed:
            self._watch_prompts()
        sent = {}

        def frames_for(audience: Audience) -> Iterator[bytes]:
            for entry in transaction.entries:
                if is_worth_sending(event := audience.event(self.game, entry)):
                    text = to_json(event)
                    if entry is transaction.entries[-1]:
                        sent[audience] = text
                    yield notice("event", text)

        self.feed.publish(frames_for)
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
                    transaction = self._transaction()
                    prompts.time_out(transaction)
                    await self._commit(transaction, list(self._writes(transaction)))
            except Exception:
                logger.exception("A prompt at table %s could not take its default", self.id)
                await asyncio.sleep(_RETRY_SECONDS)
