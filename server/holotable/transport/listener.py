"""The listening socket, which can move between this computer alone and the whole network."""

import asyncio
import errno
import ssl

from aiohttp import web

from ..addresses import is_loopback
from ..settings import StartupError


class Listener:
    def __init__(self, runner: web.AppRunner, port: int, tls: ssl.SSLContext | None) -> None:
        self._runner = runner
        self._port = port
        self._tls = tls
        self._host: str | None = None

    async def move_to(self, host: str) -> None:
        """Open connections stay, except the network's when the new host is loopback."""
        try:
            await self._listen(host)
        except OSError as error:
            if self._host:
                await self._listen(self._host)
            raise StartupError(self._explain(host, error)) from error
        self._host = host
        if is_loopback(host) and self._runner.server:
            for connection in self._runner.server.connections:
                if connection.transport and is_from_network(connection.transport):
                    connection.transport.abort()

    async def _listen(self, host: str) -> None:
        # Linux will not listen on one address and on all of them at once.
        for site in self._runner.sites:
            await site.stop()
        await web.TCPSite(
            self._runner, host, self._port, ssl_context=self._tls, backlog=1024
        ).start()

    def _explain(self, host: str, error: OSError) -> str:
        if error.errno == errno.EADDRINUSE:
            return (
                f"Port {self._port} is already in use. Stop the program that has it, or choose "
                "another with --port."
            )
        return f"Cannot listen on {host}, port {self._port}: {error.strerror or error}."


def is_from_network(connection: web.BaseRequest | asyncio.BaseTransport) -> bool:
    """Only ever a reason to shut out: a proxy's connections come to loopback from anywhere."""
    own = connection.get_extra_info("sockname")
    return bool(own) and not is_loopback(own[0])
