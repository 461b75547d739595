"""What every route needs from the application."""

from urllib.parse import urlsplit

from aiohttp import web

from ..dispatch import Dispatcher

DISPATCHER = web.AppKey("dispatcher", Dispatcher)


def base_url(request: web.Request) -> str:
    """The server's address, as the one who asks can reach it."""
    hub = request.app[DISPATCHER].hub
    public = hub.reach.public_url
    # A tunnel's address may last one evening, so it goes only to those who came through it.
    if public and (hub.settings.public_url or urlsplit(public).netloc.lower() == request.host):
        return public
    return str(request.url.origin())
