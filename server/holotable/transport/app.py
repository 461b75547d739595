"""The aiohttp application."""

import asyncio
from collections.abc import AsyncIterator

from aiohttp import web
from aiohttp.typedefs import Handler

from ..dispatch import Dispatcher
from ..hub import Hub
from ..limits import MAX_FRAME_BYTES
from . import calls, pages, uploads
from .context import DISPATCHER
from .listener import is_from_network
from .sockets import Sockets
from .stalls import Stalls

# Any page may call: there are no cookies, so a request has only the rights of the key it brings.
_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Allow-Private-Network": "true",
    "X-Content-Type-Options": "nosniff",
}


def make_app(hub: Hub) -> web.Application:
    app = web.Application(client_max_size=MAX_FRAME_BYTES, middlewares=[_shut_out, calls.refusals])
    app[DISPATCHER] = Dispatcher(hub)
    stalls = Stalls()
    sockets = Sockets(app[DISPATCHER], stalls)
    app.add_routes([web.get("/ws", sockets.handle), *calls.routes, *uploads.routes, *pages.routes])
    app.add_routes(web.options(path, _preflight) for path in ("/rpc", "/health"))

    async def chores(_: web.Application) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(one) for one in (sockets.beat(), stalls.keep_looking())]
        yield
        for task in tasks:
            task.cancel()

    app.cleanup_ctx.append(chores)
    app.on_shutdown.append(lambda _: sockets.close_all())
    app.on_response_prepare.extend([_add_headers, stalls.watch])
    return app


@web.middleware
async def _shut_out(request: web.Request, handler: Handler) -> web.StreamResponse:
    """For a connection that was still shaking hands when the network was shut out."""
    if not request.app[DISPATCHER].hub.reach.is_open and is_from_network(request):
        raise web.HTTPForbidden(text="The GM has not let the network in.")
    return await handler(request)


async def _preflight(request: web.Request) -> web.Response:
    return web.Response(status=204)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
