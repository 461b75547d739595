"""Who can reach the server, and at which addresses. Flags win over what the console has set."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from pydantic import BaseModel, ValidationError
from typing_extensions import TypedDict

from holotable_rules import Refusal

from ..addresses import is_loopback, network_cards
from ..settings import EVERYWHERE, PublicUrl, Settings, StartupError
from ..store.files import write_whole

logger = logging.getLogger(__name__)


class Choices(BaseModel, frozen=True):
    """Kept beside the database, so that a backup restored elsewhere opens no network."""

    network: bool = False
    public_url: PublicUrl | None = None


class Address(TypedDict):
    url: str
    card: str | None
    """The network card that has it. The public address has none."""


class Reach:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._choices = _remembered(settings)
        self._changing = asyncio.Lock()
        self._listen: Callable[[str], Awaitable[None]] | None = None
        self._cards: dict[str, str] = {}
        self.host = settings.host
        """Where it listens now."""
        self.host_is_fixed = "host" in settings.model_fields_set
        self.problem: str | None = None
        """Why the network, which was left on, could not be let in at this start."""

    @property
    def is_open(self) -> bool:
        return not is_loopback(self.host)

    @property
    def public_url(self) -> str | None:
        return self._settings.url if self._settings.public_url else self._choices.public_url

    @property
    def network_url(self) -> str | None:
        return next((one["url"] for one in self._local()), None)

    async def start(self, listen: Callable[[str], Awaitable[None]]) -> None:
        """`listen` moves the server to a host, or leaves it where it was and raises."""
        self._listen = listen
        # Before listening, so that the first answer cannot come ahead of the greeting.
        if self._choices.network or self.host in EVERYWHERE:
            self._cards = network_cards()
        await listen(self.host)
        if self._choices.network and not self.host_is_fixed:
            try:
                await self._move(network=True)
            except Refusal as refusal:
                self.problem = refusal.message

    async def addresses(self) -> list[Address]:
        """Those to give to players, the likeliest first. A laptop's can change at any time."""
        if self.host in EVERYWHERE:
            self._cards = await asyncio.to_thread(network_cards)
        public = [Address(url=self.public_url, card=None)] if self.public_url else []
        return public + self._local()

    def _local(self) -> list[Address]:
        cards = self._cards if self.host in EVERYWHERE else {self.host: "Network"}
        return [
            Address(url=self._settings.url_at(ip), card=cards[ip]) for ip in cards if self.is_open
        ]

    async def set_network(self, network: bool) -> None:
        if self.host_is_fixed:
            raise _fixed("--host or HOLOTABLE_HOST")
        async with self._changing:
            was_open = self.is_open
            await self._move(network)
            self.problem = None
            try:
                await self._remember(network=network)
            except Refusal as refusal:
                # A full disk must never keep the network in.
                if was_open and not network:
                    message = "The network is shut out, but only until the next start."
                    raise Refusal("unavailable", f"{message} {refusal.message}") from refusal
                await self._move(was_open)
                raise

    async def set_public_url(self, url: str | None) -> None:
        if self._settings.public_url:
            raise _fixed("--public-url or HOLOTABLE_PUBLIC_URL")
        async with self._changing:
            await self._remember(public_url=url)

    async def _move(self, network: bool) -> None:
        host = "0.0.0.0" if network else self._settings.host
        if host == self.host:
            return
        if self._listen is None:
            raise Refusal("not_allowed", "The program that runs this server decides who gets in.")
        try:
            await self._listen(host)
        except StartupError as error:
            raise Refusal("unavailable", f"The network switch has not moved. {error}") from error
        self.host = host

    async def _remember(self, **changes: object) -> None:
        choices, path = self._choices.model_copy(update=changes), self._settings.choices_file
        try:
            await asyncio.to_thread(write_whole, path, choices.model_dump_json().encode())
        except OSError as error:
            message = f"The setting could not be saved in {path}: {error.strerror}."
            raise Refusal("unavailable", message) from error
        self._choices = choices


def _fixed(source: str) -> Refusal:
    message = f"Holotable was started with {source}, which wins. Start it without that first."
    return Refusal("not_allowed", message)


def _remembered(settings: Settings) -> Choices:
    try:
        return Choices.model_validate_json(settings.choices_file.read_bytes())
    except FileNotFoundError:
        return Choices()
    except (OSError, ValidationError):
        logger.warning("%s cannot be read, so its settings are off.", settings.choices_file)
        return Choices()
