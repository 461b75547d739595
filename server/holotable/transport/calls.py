"""JSON-RPC over HTTP, and the files that need a key: logs and whole tables."""

import asyncio
import itertools
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import closing

from aiohttp import web
from aiohttp.typedefs import Handler

from holotable_rules import Refusal

from .. import __version__, transfer
from ..access.keys import Key
from ..dispatch import Origin
from ..limits import MAX_FRAME_BYTES, MAX_IMPORT_LINE_BYTES
from ..log import export
from ..log.reading import LogReader
from ..protocol import jsonrpc
from ..store.format import open_for_reading
from ..tables.live import LiveTable
from .context import DISPATCHER

routes = web.RouteTableDef()
_STATUS = {
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "limit": 429,
    "unavailable": 503,
}
_LINES_A_CHUNK = 200


@web.middleware
async def refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Give a refused download the same error as a refused call."""
    try:
        return await handler(request)
    except Refusal as refusal:
        return _json(jsonrpc.error(None, refusal), _STATUS.get(refusal.kind, 400))


@routes.get("/health")
async def health(request: web.Request) -> web.Response:
    return web.json_response({"status": "ok", "version": __version__})


@routes.post("/rpc")
async def rpc(request: web.Request) -> web.Response:
    try:
        call = jsonrpc.parse(await request.read())
    except web.HTTPRequestEntityTooLarge:
        refusal = Refusal("limit", f"A request may be {MAX_FRAME_BYTES // 1024} KiB at most.")
        return _json(jsonrpc.error(None, refusal), 413)
    except jsonrpc.BadFrame as fault:
        return _json(jsonrpc.error(fault.request_id, fault), 400)
    try:
        origin = Origin(request.remote or "", _key(request))
        result = await request.app[DISPATCHER].answer(origin, call.method, call.named_params())
    except Refusal as refusal:
        status = 401 if refusal.kind == "unauthorized" else 200
        return _json(jsonrpc.error(call.id, refusal), status)
    return _json(jsonrpc.reply(call.id, result)) if call.wants_reply else web.Response(status=204)


@routes.get("/log.csv")
async def log_csv(request: web.Request) -> web.StreamResponse:
    log = _log(request)
    return await _download(
        request, "text/csv", lambda db: export.as_csv(log.events(db), log.names())
    )


@routes.get("/log.md")
async def log_markdown(request: web.Request) -> web.StreamResponse:
    log = _log(request)
    title = log.table.name
    return await _download(
        request, "text/markdown", lambda db: export.as_markdown(log.events(db), title)
    )


@routes.get("/table.jsonl")
async def export_table(request: web.Request) -> web.StreamResponse:
    log = _log(request)
    if not log.audience.caller.is_gm:
        raise Refusal("forbidden", "Only the GM may export the whole table.")
    return await _download(
        request, "application/jsonl", lambda db: transfer.export_lines(db, log.table_id)
    )


@routes.post("/table.jsonl")
async def import_table(request: web.Request) -> web.Response:
    if _required_key(request).grant.role != "admin":
        raise Refusal("forbidden", "Only the server's admin may import a table.")
    return web.json_response(
        await transfer.import_lines(request.app[DISPATCHER].hub, _lines(request))
    )


def _json(body: bytes, status: int = 200) -> web.Response:
    return web.Response(body=body, status=status, content_type="application/json")


def _key(request: web.Request) -> Key | None:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    keyring = request.app[DISPATCHER].hub.keyring
    return keyring.authenticate(secret) if scheme.lower() == "bearer" else None


def _required_key(request: web.Request) -> Key:
    key = _key(request)
    if key is None:
        raise Refusal("unauthorized", "This needs a key, as a Bearer token.")
    request.app[DISPATCHER].count_request(key)
    return key


def table_and_key(request: web.Request) -> tuple[LiveTable, Key]:
    key = _required_key(request)
    live = request.app[DISPATCHER].table_for(key, request.query.get("table"))
    if live is None:
        raise Refusal("invalid_params", "An admin key has no table of its own. Add ?table=.")
    return live, key


def _log(request: web.Request) -> LogReader:
    live, key = table_and_key(request)
    return LogReader(live.id, live.table, live.seq, key.audience, live.waiting)


async def _download(
    request: web.Request, content_type: str, lines_of: Callable[[sqlite3.Connection], Iterator[str]]
) -> web.StreamResponse:
    """Stream text that is read off the event loop, so that a long log holds up no table."""
    response = web.StreamResponse(headers={"Content-Type": f"{content_type}; charset=utf-8"})
    await response.prepare(request)
    with closing(open_for_reading(request.app[DISPATCHER].hub.database.path)) as database:
        lines = lines_of(database)
        while chunk := await asyncio.to_thread("".join, itertools.islice(lines, _LINES_A_CHUNK)):
            await response.write(chunk.encode())
    return response


async def _lines(request: web.Request) -> AsyncIterator[bytes]:
    # aiohttp's own line reader stops far short of the first line of a large table.
    partial = bytearray()
    async for chunk in request.content.iter_any():
        first, *rest = chunk.split(b"\n")
        partial += first
        for following in rest:
            yield bytes(partial)
            partial = bytearray(following)
        if len(partial) > MAX_IMPORT_LINE_BYTES:
            raise Refusal("limit", "A line of this file is too long for an exported table.")
    yield bytes(partial)
