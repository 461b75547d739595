"""What every route needs from the application."""

from aiohttp import web

from ..dispatch import Dispatcher

DISPATCHER = web.AppKey("dispatcher", Dispatcher)


def base_url(request: web.Request) -> str:
    """The server's address, as the one who asks can reach it."""
    settings = request.app[DISPATCHER].hub.settings
    return settings.url if settings.public_url else str(request.url.origin())
