"""Reading the files of characters that are uploaded. Nothing is stored."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from aiohttp import BodyPartReader, web
from pydantic_core import to_json

from holotable_rules import Game, Refusal
from holotable_rules.engine.authority import check_players_edit
from holotable_rules.files import check_size, read_files
from holotable_rules.limits import MAX_NAME
from holotable_rules.model import Model

from ..library.files import entries_in
from ..limits import MAX_UPLOADED_FILES
from ..tables.live import LiveTable
from . import streams
from .calls import table_and_key

Reader = Callable[[Game[Any, Any], list[tuple[str, bytes]]], Model]
routes = web.RouteTableDef()
# One thread, so that reading can never crowd the event loop out of the interpreter.
_READING_THREAD = ThreadPoolExecutor(max_workers=1, thread_name_prefix="reading")


@routes.post("/read")
async def read(request: web.Request) -> web.StreamResponse:
    live, key = table_and_key(request)
    if key.grant.role == "player":
        check_players_edit(live.table.rules)
    elif not key.audience.caller.is_gm:
        raise Refusal("forbidden", "A spectator cannot import a character.")
    return await _answer(request, live, read_files)


@routes.post("/library/read")
async def read_for_library(request: web.Request) -> web.StreamResponse:
    live, key = table_and_key(request)
    if not key.audience.caller.is_gm:
        raise Refusal("forbidden", "Only the GM may import a file into the library.")
    return await _answer(request, live, entries_in)


async def _answer(request: web.Request, live: LiveTable, reader: Reader) -> web.StreamResponse:
    check_size(request.content_length or 0)
    files: list[tuple[str, list[bytes]]] = []
    size = 0
    async for name, chunks in _files(request):
        if len(files) >= MAX_UPLOADED_FILES:
            raise Refusal("limit", f"Send {MAX_UPLOADED_FILES:,} files at most.")
        files.append((name[:MAX_NAME], []))
        async for chunk in chunks:
            check_size(size := size + len(chunk))
            files[-1][1].append(chunk)

    def work() -> bytes:
        return _encoded(dict(reader(live.game, [(name, b"".join(parts)) for name, parts in files])))

    body = await asyncio.get_running_loop().run_in_executor(_READING_THREAD, work)
    return await streams.send_json(request, body)


async def _files(request: web.Request) -> AsyncIterator[tuple[str, AsyncIterable[bytes]]]:
    """The body is one file, or a form with several."""
    if request.content_type != "multipart/form-data":
        yield request.query.get("name", "The file"), streams.receive(request)
        return
    with streams.well_formed():
        form = await request.multipart()
        while isinstance(part := await streams.in_time(form.next()), BodyPartReader):
            yield part.filename or "The file", streams.receive_part(part)


def _encoded(lists: Mapping[str, Sequence[object]]) -> bytes:
    # One record at a time, since the encoder lets no other thread run.
    fields = (
        b'"%b":[%b]'
        % (name.encode(), b",".join([to_json(one, exclude_none=True) for one in listed]))
        for name, listed in lists.items()
    )
    return b"{%b}" % b",".join(fields)
