"""Long HTTP bodies, in and out. A peer that stops reading or sending is let go."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator

from aiohttp import web

from holotable_rules import Refusal

from ..limits import STALLED_SECONDS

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
                async with asyncio.timeout(STALLED_SECONDS):
                    await response.write(chunk[start : start + PIECE_BYTES])
                # A write waits only for a slow peer.
                await asyncio.sleep(0)
        async with asyncio.timeout(STALLED_SECONDS):
            await response.write_eof()
        whole = True
    except (ConnectionError, TimeoutError, Refusal):
        pass
    finally:
        # Without its last chunk, no client takes the body for a whole one.
        if not whole and request.transport:
            request.transport.abort()
    return response


async def send_json(request: web.Request, body: bytes) -> web.StreamResponse:
    if len(body) <= PIECE_BYTES:
        return web.Response(body=body, content_type="application/json")

    async def chunks() -> AsyncIterator[bytes]:
        yield body

    return await send(request, "application/json", chunks())


async def receive(request: web.Request) -> AsyncIterator[bytes]:
    while True:
        try:
            async with asyncio.timeout(STALLED_SECONDS):
                chunk = await request.content.readany()
        except (ConnectionError, TimeoutError):
            raise Refusal("invalid_params", "The file stopped arriving. Send it again.") from None
        if not chunk:
            return
        yield chunk
