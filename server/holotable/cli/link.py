"""Reaching a server from the command line."""

import asyncio
import functools
import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from holotable_rules import Refusal
from holotable_rules.model import Json

from ..access.keys import admin_key
from ..addresses import base_url, exposes_keys
from ..client import Client
from .options import load_settings
from .output import warn

T = TypeVar("T")
_OPTIONS = {
    "url": (str, "The server's address."),
    "key": (str, "A key, if not this computer's admin key."),
    "table": (str, "The table's name or id, if there are several."),
    "data": (Path, "The server's data folder."),
}


def linked(*names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the options that pick a server, or just those named, as its `link`."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def run(**arguments: Any) -> None:
            link = Link(*(arguments.pop(name, None) for name in _OPTIONS))
            command(link, **arguments)

        _, *own = inspect.signature(command).parameters.values()
        parameters = [*own, *map(_option, names or _OPTIONS)]
        run.__annotations__ = {one.name: one.annotation for one in parameters}
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        return run

    return decorate


def _option(name: str) -> inspect.Parameter:
    kind, text = _OPTIONS[name]
    option = typer.Option(
        envvar=f"HOLOTABLE_{name.upper()}", help=text, rich_help_panel="Which server"
    )
    annotation: Any = Annotated[kind | None, option]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


@dataclass(frozen=True)
class Link:
    """The options as given. What they leave out comes from this computer's data folder."""

    given_url: str | None
    given_key: str | None
    table: str | None
    data: Path | None

    @property
    def url(self) -> str:
        settings = load_settings(data=self.data)
        if not self.given_url and settings.address_file.exists():
            return settings.address_file.read_text(encoding="utf-8") or settings.url
        return base_url(self.given_url or settings.url)

    @property
    def key(self) -> str:
        settings = load_settings(data=self.data)
        if not (self.given_key or settings.admin_key or settings.admin_key_file.exists()):
            message = f"There is no admin key in {settings.data}. Start `holotable serve` first"
            raise Refusal("unauthorized", f"{message}, or give --data or --key.")
        _warn_once_if_exposed(self.url)
        return self.given_key or admin_key(settings)

    def call(self, method: str, /, **params: Any) -> Json:
        return self.using(lambda client: client.call(method, **params))

    def using(self, work: Callable[[Client], Awaitable[T]], since: int | None = None) -> T:
        async def run() -> T:
            async with Client(self.url, self.key, table=self.table, since=since) as client:
                return await work(client)

        return asyncio.run(run())

    def address_for(self, *, another_device: bool = False) -> str:
        """The address to pass on, which need not be the one that this command used."""
        others = self.call("invitation.addresses")["addresses"] if another_device else []
        address: str = others[0]["url"] if others else self.using(_hello)["public_url"] or self.url
        return address

    def at_table(self) -> "Link":
        """An admin who names no table means the only one."""
        if self.table or self.using(_hello)["table"]:
            return self
        tables = self.call("table.list")["tables"]
        if len(tables) != 1:
            names = ", ".join(f'"{one["name"]}" ({one["id"]})' for one in tables[:20])
            advice = (
                f"Choose one with --table: {names}." if tables else "Try `holotable table new`."
            )
            raise Refusal("invalid_params", f"The server has {len(tables)} tables. {advice}")
        return replace(self, table=tables[0]["id"])


async def _hello(client: Client) -> Json:
    return client.hello


@functools.cache
def _warn_once_if_exposed(url: str) -> None:
    if exposes_keys(url):
        warn(f"The key crosses the network to {url} unencrypted.")
