"""Long HTTP bodies, in and out. `Stalls` lets go of a peer that stops reading one."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator

from aiohttp import web

from holotable_rules import Refusal

from ..limits import UPLOAD_PAUSE_SECONDS

PIECE_BYTES = 64 * 1024


async def send(
    request: web.Request, content_type: str, chunks: AsyncIterable[bytes]
) -> web.StreamResponse:
    response = web.StreamResponse(headers={"Content-Type": f"{content_type}; charset=utf-8"})
    whole = False
    try:
        await response.prepare(request)
        async for chunk in chunks:
            for start in range(0, len(chunk), PIECE_BYTES):
                await response.write(chunk[start : start + PIECE_BYTES])
                # A write waits only for a slow peer.
                await asyncio.sleep(0)
        await response.write_eof()
        whole = True
    except (ConnectionError, Refusal):
        pass
    finally:
        # Without its last chunk, no client takes the body for a whole one.
        if not whole and request.transport:
            request.transport.abort()
    return response


async def send_json(request: web.Request, *parts: bytes) -> web.StreamResponse:
    """A long body comes in parts, since even copying it would hold up the loop."""
    if sum(map(len, parts)) <= PIECE_BYTES:
        return web.Response(body=b"".join(parts), content_type="application/json")

    async def chunks() -> AsyncIterator[bytes]:
        for part in parts:
            yield part

    return await send(request, "application/json", chunks())


async def receive(request: web.Request) -> AsyncIterator[bytes]:
    while True:
        try:
            async with asyncio.timeout(UPLOAD_PAUSE_SECONDS):
                chunk = await request.content.readany()
        except (ConnectionError, TimeoutError):
            raise Refusal("invalid_params", "The file stopped arriving. Send it again.") from None
        if not chunk:
            return
        yield chunk
