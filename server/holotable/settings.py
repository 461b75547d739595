"""Settings, from flags and from HOLOTABLE_* variables."""

from pathlib import Path
from typing import Annotated

import platformdirs
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

from .addresses import DEFAULT_PORT, exposes_keys, is_loopback

EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
PublicUrl = Annotated[str, Field(pattern=r"^https?://[^\s?#]+$")]


class StartupError(Exception):
    """Why the server cannot start, and what to do about it."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="HOLOTABLE_", env_ignore_empty=True)

    host: str = "127.0.0.1"
    port: Annotated[int, Field(ge=1, le=65_535)] = DEFAULT_PORT
    data: Path = Field(default_factory=lambda: platformdirs.user_data_path("holotable", False))
    public_url: PublicUrl | None = None
    tls_cert: Path | None = None
    tls_key: Path | None = None
    admin_key: Annotated[str, Field(min_length=16)] | None = Field(default=None, repr=False)
    rate_limit: Annotated[float, Field(ge=0)] = 100
    heartbeat: Annotated[float, Field(gt=0, le=20)] = 15

    @property
    def database(self) -> Path:
        return self.data / "holotable.db"

    @property
    def admin_key_file(self) -> Path:
        return self.data / "admin.key"

    @property
    def relay_key_file(self) -> Path:
        return self.data / "relay.key"

    @property
    def choices_file(self) -> Path:
        """What the console's Server screen has set."""
        return self.data / "hosting.json"

    @property
    def address_file(self) -> Path:
        """Where the server notes its address, so that commands on this computer find it."""
        return self.data / "address"

    @property
    def direct_url(self) -> str:
        return self.url_at(EVERYWHERE.get(self.host, self.host))

    @property
    def url(self) -> str:
        """The address to give to people."""
        return (self.public_url or self.direct_url).rstrip("/")

    @property
    def own_url(self) -> str:
        """The address for programs on this computer. A certificate bears only the public name."""
        return self.url if self.tls_cert else self.direct_url

    @property
    def exposes_keys(self) -> bool:
        """Whether keys could cross a network unencrypted on their way to this server."""
        return exposes_keys(self.url) or not (self.tls_cert or is_loopback(self.host))

    def url_at(self, host: str) -> str:
        scheme = "https" if self.tls_cert else "http"
        return f"{scheme}://{f'[{host}]' if ':' in host else host}:{self.port}"
