"""Running the server until it is told to stop."""

import asyncio
import gc
import logging
import signal
import ssl
import sys
from collections.abc import Callable
from dataclasses import dataclass

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.log import server_logger

from .access.keys import CONSOLE, Grant
from .hub import Hub, open_hub
from .settings import Settings, StartupError
from .store import table_rows
from .store.backups import keeping_backups
from .store.files import write_whole
from .transport.app import make_app
from .transport.listener import Listener

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Welcome:
    """What a GM needs in order to begin."""

    console_code: str
    table_name: str | None
    pairing_code: str | None
    network_url: str | None
    network_problem: str | None


async def serve(settings: Settings, on_ready: Callable[[Welcome], None]) -> None:
    """Return once a signal or the console has stopped the server."""
    tls = _tls(settings)
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with open_hub(settings) as hub:
        hub.stopping = stop
        # A first start that a full disk cut short has left a database, but no address.
        if not (settings.address_file.exists() or table_rows.list_tables(hub.database.reader)):
            await hub.add_starter()
        # No access log, and no malformed requests in the log: either could hold a key.
        server_logger.addFilter(_is_our_fault)
        runner = web.AppRunner(make_app(hub), access_log=None, shutdown_timeout=5)
        await runner.setup()
        try:
            await hub.reach.start(Listener(runner, settings.port, tls).move_to)
            _note_address(settings)
            _tune_interpreter()
            on_ready(_welcome(hub))
            async with keeping_backups(settings.database):
                await stop.wait()
        finally:
            await runner.cleanup()


def _note_address(settings: Settings) -> None:
    try:
        write_whole(settings.address_file, settings.own_url.encode())
    except OSError as error:
        logger.warning("Commands may need --url, as the address could not be noted: %s", error)


def _tune_interpreter() -> None:
    # State is frozen and makes few cycles, so frequent collections would only add pauses.
    gc.freeze()
    gc.set_threshold(20_000)
    # A request gives up the interpreter a dozen times, and each time waits this long behind odds.
    sys.setswitchinterval(0.0005)


def _is_our_fault(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


def _welcome(hub: Hub) -> Welcome:
    console_code = hub.pairing.offer(CONSOLE)
    tables = table_rows.list_tables(hub.database.reader)
    name = code = None
    if tables:
        name, code = tables[-1]["name"], hub.pairing.offer(Grant(tables[-1]["id"], "gm", "Bridge"))
    return Welcome(console_code, name, code, hub.reach.network_url, hub.reach.problem)


def _tls(settings: Settings) -> ssl.SSLContext | None:
    if settings.tls_cert is None and settings.tls_key is None:
        return None
    if settings.tls_cert is None or settings.tls_key is None:
        raise StartupError("Give both --tls-cert and --tls-key, or neither.")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(settings.tls_cert, settings.tls_key)
    except OSError as error:
        raise StartupError(
            f"Cannot use {settings.tls_cert} and {settings.tls_key} for TLS ({error.strerror}). "
            "They must be a PEM certificate and its key."
        ) from error
    return context
