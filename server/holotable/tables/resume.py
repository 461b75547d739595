"""Bringing a socket up to date: on hello, and when the lease passes to it."""

import asyncio

from pydantic_core import to_json

from ..access.audience import GAME_MASTERS, Audience, is_worth_sending
from ..limits import MAX_BACKLOG_BYTES, MAX_REPLAY_EVENTS
from ..store import log_rows, table_rows
from .feed import Subscriber, notice
from .live import LiveTable


def subscribe(
    live: LiveTable, subscriber: Subscriber, audience: Audience, since: int | None, *, apply: bool
) -> None:
    """Nothing here awaits, so no event can fall between the replay and the live feed."""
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
    holder.send(notice("lease", to_json({"applying": True, "since": since})))
    _catch_up(live, holder, GAME_MASTERS, since)


def _catch_up(live: LiveTable, subscriber: Subscriber, audience: Audience, since: int) -> None:
    frames = None
    if 0 <= live.seq - since <= MAX_REPLAY_EVENTS:
        missed = log_rows.between(live.database.reader, live.id, since, live.seq + 1)
        entries = (live.waiting.get(entry["seq"], entry) for _, entry in missed)
        events = (audience.event(live.game, entry) for entry in entries)
        frames = [notice("event", to_json(event)) for event in events if is_worth_sending(event)]
    # A replay that filled the backlog would get the socket dropped, again and again.
    if frames is None or sum(map(len, frames)) > MAX_BACKLOG_BYTES // 2:
        frames = [notice("snapshot", to_json(live.view(audience)))]
    for frame in frames:
        subscriber.send(frame)
