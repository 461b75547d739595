"""Options that several commands share, and the connection that they describe."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from pydantic import ValidationError

from holotable_rules import Refusal
from holotable_rules.model import Json

from ..addresses import base_url, exposes_keys
from ..client import Client
from ..keys import admin_key
from ..settings import Settings, StartupError
from .output import warn

T = TypeVar("T")
_SERVER = "Which server and table"

Url = Annotated[
    str | None,
    typer.Option(envvar="HOLOTABLE_URL", help="The server's address.", rich_help_panel=_SERVER),
]
KeyOption = Annotated[
    str | None,
    typer.Option(
        envvar="HOLOTABLE_KEY",
        help="A key, if not this computer's admin key.",
        rich_help_panel=_SERVER,
    ),
]
TableOption = Annotated[
    str | None,
    typer.Option(
        envvar="HOLOTABLE_TABLE",
        help="Its name or id, if there are several.",
        rich_help_panel=_SERVER,
    ),
]
Data = Annotated[
    Path | None, typer.Option(help="The server's data folder.", rich_help_panel=_SERVER)
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


def load_settings(**flags: Any) -> Settings:
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        given_as = (
            f"--{name.replace('_', '-')}"
            if flags.get(name) is not None
            else f"HOLOTABLE_{name.upper()}"
        )
        raise StartupError(f"{given_as}: {fault['msg']}.") from None


def server_url(url: str | None, data: Path | None = None) -> str:
    settings = load_settings(data=data)
    if not url and settings.address_file.exists():
        url = settings.address_file.read_text(encoding="utf-8")
    return base_url(url or settings.url)


@dataclass(frozen=True)
class Link:
    """How to reach the server."""

    url: str
    key: str
    table: str | None

    @classmethod
    def of(cls, url: str | None, key: str | None, table: str | None, data: Path | None) -> "Link":
        settings, address = load_settings(data=data), server_url(url, data)
        if not (key or settings.admin_key or settings.admin_key_file.exists()):
            message = f"There is no admin key in {settings.data}. Start `holotable serve` first"
            raise Refusal("unauthorized", f"{message}, or give --data or --key.")
        if exposes_keys(address):
            warn(f"The key crosses the network to {address} unencrypted.")
        return cls(address, key or admin_key(settings), table)

    def call(self, method: str, /, **params: Any) -> Json:
        return self.using(lambda client: client.call(method, **params))

    def using(self, work: Callable[[Client], Awaitable[T]], since: int | None = None) -> T:
        async def run() -> T:
            async with Client(self.url, self.key, table=self.table, since=since) as client:
                return await work(client)

        return asyncio.run(run())

    def address_for(self, *, another_device: bool = False) -> str:
        """The address to pass on, which need not be the one that this command used."""
        hello = self.using(_hello)
        address: str = hello["public_url"] or (another_device and hello["network_url"]) or self.url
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
        return Link(self.url, self.key, tables[0]["id"])


async def _hello(client: Client) -> Json:
    return client.hello
