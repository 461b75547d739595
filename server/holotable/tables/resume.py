"""Bringing a socket up to date: on hello, and when the lease passes to it."""

import asyncio
import logging
from contextlib import suppress

from pydantic_core import to_json

from holotable_rules import Refusal

from ..access.audience import GAME_MASTERS, Audience, is_worth_sending
from ..limits import MAX_BACKLOG_BYTES, MAX_REPLAY_EVENTS
from ..store import log_rows, table_rows
from ..store.threads import off_loop
from .feed import Subscriber, notice
from .live import LiveTable

logger = logging.getLogger(__name__)


def subscribe(
    live: LiveTable, subscriber: Subscriber, audience: Audience, since: int | None, *, apply: bool
) -> None:
    live.feed.add(subscriber, audience, claims_lease=apply)
    if live.feed.holder is subscriber:
        _grant_lease(live, subscriber, since)
    elif since is not None:
        _catch_up(live, subscriber, audience, since)


def unsubscribe(live: LiveTable, subscriber: Subscriber, audience: Audience) -> None:
    held = live.feed.holder is subscriber
    live.feed.remove(subscriber, audience)
    if held and (heir := live.feed.holder):
        # Not at once: when the server stops or a key is revoked, the heir is about to go too.
        asyncio.get_running_loop().call_soon(_pass_lease, live, heir)


def _pass_lease(live: LiveTable, heir: Subscriber) -> None:
    if live.feed.holder is heir:
        _grant_lease(live, heir, None)


async def acknowledge(live: LiveTable, seq: int) -> None:
    if live.acked is None or seq > live.acked:
        live.acked = seq
        await live.database.commit([table_rows.acknowledge(live.id, seq)])


def _grant_lease(live: LiveTable, holder: Subscriber, since: int | None) -> None:
    if since is None:
        since = live.seq if live.acked is None else live.acked
    lease = notice("lease", to_json({"applying": True, "since": since}))
    _catch_up(live, holder, GAME_MASTERS, since, lease)


def _catch_up(
    live: LiveTable, subscriber: Subscriber, audience: Audience, since: int, *first: bytes
) -> None:
    """The replay has the feed's turn, so no event can fall between it and the live feed."""
    feed = live.feed

    async def replay() -> None:
        try:
            with suppress(Refusal):
                await live.load()
                async with feed.turn:
                    if feed.has(subscriber, audience):
                        frames = await off_loop(lambda: _missed(live, audience, since))
                        for frame in (*first, *frames) if feed.has(subscriber, audience) else ():
                            subscriber.send(frame)
        finally:
            if feed.behind.get(subscriber) is asyncio.current_task():
                del feed.behind[subscriber]

    feed.behind[subscriber] = asyncio.create_task(replay())


def _missed(live: LiveTable, audience: Audience, since: int) -> list[bytes]:
    try:
        if (frames := _events(live, audience, since)) is not None:
            return frames
    except Exception:
        logger.exception("The log of table %s could not be replayed", live.id)
    return [notice("snapshot", live.view(audience))]


def _events(live: LiveTable, audience: Audience, since: int) -> list[bytes] | None:
    if not 0 <= live.seq - since <= MAX_REPLAY_EVENTS:
        return None
    frames, size = [], 0
    with live.database.connect() as database:
        for _, entry in log_rows.between(database, live.id, since, live.seq + 1):
            event = audience.event(live.table, live.waiting.get(entry["seq"], entry))
            if is_worth_sending(event):
                frames.append(notice("event", to_json(event)))
                size += len(frames[-1])
            # A replay that filled the backlog would get the socket dropped, again and again.
            if size > MAX_BACKLOG_BYTES // 2:
                return None
    return frames
