"""Reading a file of characters that the GM uploads. Nothing is stored."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from aiohttp import web
from pydantic_core import to_json

from holotable_rules import Game, Refusal
from holotable_rules.files import check_size, read_files
from holotable_rules.limits import MAX_NAME

from . import streams
from .calls import table_and_key

routes = web.RouteTableDef()
# One thread, so that reading can never crowd the event loop out of the interpreter.
_READING_THREAD = ThreadPoolExecutor(max_workers=1, thread_name_prefix="reading")


@routes.post("/read")
async def read(request: web.Request) -> web.StreamResponse:
    live, key = table_and_key(request)
    if not key.audience.caller.is_gm:
        raise Refusal("forbidden", "Only the GM may import a file.")
    check_size(request.content_length or 0)
    chunks, size = [], 0
    async for chunk in streams.receive(request):
        check_size(size := size + len(chunk))
        chunks.append(chunk)
    name = request.query.get("name", "The file")[:MAX_NAME]
    body = await asyncio.get_running_loop().run_in_executor(
        _READING_THREAD, _read, live.game, name, chunks
    )
    return await streams.send_json(request, body)


def _read(game: Game[Any, Any], name: str, chunks: list[bytes]) -> bytes:
    reading = read_files(game, [(name, b"".join(chunks))])
    # One record at a time, since the encoder lets no other thread run.
    records = b",".join([to_json(record) for record in reading.records])
    return b'{"records":[%b],"refused":%b}' % (records, to_json(reading.refused))
