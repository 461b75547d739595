"""What needs no key: the pages, the bridges' downloads and the protocol's description."""

import asyncio
import functools
from pathlib import Path
from typing import Annotated, Any

from aiohttp import web
from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import to_json

from holotable_rules import Game, Refusal

from .. import downloads
from ..access import knocks
from ..downloads import overlay_file
from ..downloads.files import WEB
from . import openrpc
from .context import DISPATCHER, base_url

routes = web.RouteTableDef()
# Spelt out, since Windows takes these from a registry that other programs rewrite.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_OPTIONS = TypeAdapter(Annotated[dict[str, str], Field(max_length=100)])


@routes.get("/")
async def console(request: web.Request) -> web.StreamResponse:
    return _page(request, WEB / "console" / "index.html")


@routes.get("/overlay")
async def overlay(request: web.Request) -> web.StreamResponse:
    return _page(request, WEB / "overlay" / "index.html")


@routes.get(r"/web/{path:[\w-]+(/[\w-]+)*\.(js|css|svg)}")
async def web_file(request: web.Request) -> web.StreamResponse:
    return _page(request, WEB / request.match_info["path"])


def _page(request: web.Request, path: Path) -> web.StreamResponse:
    host = base_url(request).partition("://")[2].partition("/")[0]
    policy = (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        f"connect-src 'self' ws://{host} wss://{host}; base-uri 'none'; form-action 'none'"
    )
    headers = {
        "Content-Type": f"{_TYPES[path.suffix]}; charset=utf-8",
        "Content-Security-Policy": policy,
        "Cache-Control": "no-cache",
        "Referrer-Policy": "no-referrer",
    }
    return web.FileResponse(path, headers=headers)


@routes.get("/openrpc.json")
async def protocol(request: web.Request) -> web.Response:
    games = tuple(await request.app[DISPATCHER].hub.every_game())
    return web.json_response(body=await asyncio.to_thread(_protocol, games))


@functools.cache
def _protocol(games: tuple[Game[Any, Any], ...]) -> bytes:
    return to_json(openrpc.document(games))


@routes.post("/knock/{name:[0-9a-f]{32}}")
async def knock(request: web.Request) -> web.Response:
    hub, reached = request.app[DISPATCHER].hub, request.get_extra_info("sockname")
    knocks.answer(hub.settings.data, request.match_info["name"], reached, hub.pairing)
    return web.Response(status=204)


@routes.get("/bridge/foundry/module.json")
async def foundry_manifest(request: web.Request) -> web.Response:
    return web.json_response(downloads.foundry.manifest(base_url(request)))


@routes.get("/bridge/{host:foundry|roll20}.zip")
async def bridge_archive(request: web.Request) -> web.Response:
    host = request.match_info["host"]
    archive = await asyncio.to_thread(downloads.ARCHIVES[host], base_url(request))
    return _attachment(archive, f"holotable-{host}.zip", "application/zip")


@routes.post("/overlay.html")
async def overlay_download(request: web.Request) -> web.Response:
    try:
        options = _OPTIONS.validate_json(await request.read())
    except ValidationError:
        raise Refusal(
            "invalid_params", "Send the overlay's options as an object of texts."
        ) from None
    page = await asyncio.to_thread(overlay_file.render, base_url(request), options)
    return _attachment(page.encode(), "holotable-overlay.html", "text/html")


def _attachment(body: bytes, name: str, content_type: str) -> web.Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return web.Response(body=body, content_type=content_type, headers=headers)
