"""Commands that make, list and move tables."""

import asyncio
import json
from pathlib import Path
from typing import Annotated, BinaryIO

import aiohttp
import typer

from holotable_rules import GAMES, Refusal
from holotable_rules.model import Json

from ..client import Offline
from ..store.files import write_whole
from .arguments import read_params
from .link import Link, linked
from .options import AsJson
from .output import say, say_json, say_table

app = typer.Typer(name="table", help="Make, list, export and import tables.", no_args_is_help=True)
_ROUTES = {".csv": "log.csv", ".md": "log.md"}


@app.command("new")
@linked("url", "key", "data")
def new_table(
    link: Link,
    name: str,
    game: Annotated[str, typer.Option(help=", ".join(GAMES))] = next(iter(GAMES)),
    packs: Annotated[
        list[str] | None, typer.Option("--pack", help="In place of the usual packs; or none.")
    ] = None,
    rules: Annotated[
        list[str] | None, typer.Option("--rule", help="A switch, as name=value.")
    ] = None,
    samples: Annotated[bool, typer.Option(help="Start with sample combatants.")] = False,
    as_json: AsJson = False,
) -> None:
    """Make a table."""
    chosen = [pack for pack in packs if pack != "none"] if packs else None
    settings = {"packs": chosen, "rules": read_params(rules or ()), "samples": samples}
    made = link.call("table.create", name=name, game=game, **settings)
    _say_new_table(made, as_json)


def _say_new_table(made: Json, as_json: bool) -> None:
    if as_json:
        say_json(made)
        return
    say(f"Table {made['id']} is ready. Its keys are shown this once:", "bold")
    say(f"  GM:     {made['keys']['gm']}\n  Viewer: {made['keys']['viewer']}")


@app.command("list")
@linked("url", "key", "data")
def list_tables(link: Link, as_json: AsJson = False) -> None:
    """List the server's tables."""
    listed = link.call("table.list")
    if as_json:
        say_json(listed)
    else:
        rows = ((one["id"], one["name"], one["game"], one["seq"]) for one in listed["tables"])
        say_table(("Id", "Name", "Game", "Results"), rows)


@app.command("export")
@linked()
def export_table(
    link: Link, file: Annotated[Path, typer.Argument(help="A .csv or .md file gets just the log.")]
) -> None:
    """Save a whole table for another server, or its log for reading."""
    download(link.at_table(), _ROUTES.get(file.suffix.lower(), "table.jsonl"), file)


def download(link: Link, route: str, file: Path, **query: str) -> None:
    if file.exists():
        raise Refusal("invalid_params", f"{file} already exists. Choose another name.")
    write_whole(file, asyncio.run(_http(link, route, None, **query)))
    say(f"Saved {file}.")


@app.command("import")
@linked("url", "key", "data")
def import_table(link: Link, file: Path, as_json: AsJson = False) -> None:
    """Add an exported table to this server, with new keys."""
    with file.open("rb") as upload:
        reply = asyncio.run(_http(link, "table.jsonl", upload))
    _say_new_table(json.loads(reply), as_json)
    if not as_json:
        say("Players need new links, and bridges and overlays have to be connected again.")


async def _http(link: Link, route: str, upload: BinaryIO | None, **query: str) -> bytes:
    try:
        async with aiohttp.request(
            "POST" if upload else "GET",
            f"{link.url}/{route}",
            data=upload,
            params=query | ({"table": link.table} if link.table else {}),
            headers={"Authorization": f"Bearer {link.key}"},
            timeout=aiohttp.ClientTimeout(sock_connect=30),
        ) as response:
            if not response.ok:
                error = (await response.json())["error"]
                raise Refusal(error["data"]["kind"], error["message"])
            return await response.read()
    except aiohttp.ClientError as error:
        raise Offline(f"No Holotable server answers at {link.url} ({error}).") from error
