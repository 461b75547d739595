"""Commands that work on the server's own computer."""

import asyncio
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from ..serving import Welcome, serve
from ..settings import Settings
from .options import Data, load_settings
from .output import say, warn

app = typer.Typer()


@app.command("serve")
def run_server(
    host: Annotated[str | None, typer.Option(help="Listen here, not on loopback only.")] = None,
    port: Annotated[int | None, typer.Option(help="7770 unless given.")] = None,
    data: Data = None,
    public_url: Annotated[str | None, typer.Option(help="The address behind a proxy.")] = None,
    tls_cert: Annotated[Path | None, typer.Option(help="A PEM certificate, for https.")] = None,
    tls_key: Annotated[Path | None, typer.Option(help="The certificate's key.")] = None,
) -> None:
    """Start the server. Ctrl-C stops it."""
    settings = load_settings(
        host=host, port=port, data=data, public_url=public_url, tls_cert=tls_cert, tls_key=tls_key
    )
    if settings.exposes_keys:
        warn("Keys will cross the network unencrypted. Use --tls-cert, or a proxy with https.")
    run_until_stopped(settings, greet)


def run_until_stopped(settings: Settings, on_ready: Callable[[Settings, Welcome], None]) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    asyncio.run(serve(settings, lambda welcome: on_ready(settings, welcome)))
    say("Holotable has stopped. Everything is saved.")


def greet(settings: Settings, welcome: Welcome) -> None:
    say(f"Holotable is running at {settings.url}", "bold")
    if welcome.network_url not in (None, settings.url):
        say(f"Other devices on your network reach it at {welcome.network_url}")
    if welcome.network_problem:
        warn(welcome.network_problem)
    elif welcome.network_url and not (settings.exposes_keys or settings.tls_cert):
        warn("Keys cross your network unencrypted. The console's Server screen can shut it out.")
    say(f"\n  Open the console:  {settings.url}/#pair={welcome.console_code}")
    if welcome.pairing_code:
        purpose = f'joins Foundry or Roll20 to "{welcome.table_name}"'
        say(f"  Pairing code:      {welcome.pairing_code}  ({purpose})")
    say("\nEach works once, for ten minutes. `holotable console` and `holotable pair` make more.")
    say(f"Your tables are kept in {settings.data}. Ctrl-C or the console stops the server.")
