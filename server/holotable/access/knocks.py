"""Signing in by way of the data folder, so that no key is sent to whoever holds the port.

The app leaves an empty file with a random name, and tells the port that name. Only the folder's
owner can leave one, and only the folder's server can write the answer into it.
"""

import http.client
import secrets
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import BaseModel, ValidationError

from .. import __version__
from .keys import CONSOLE
from .pairing import Pairing

_WAIT_SECONDS = 10


class Answer(BaseModel):
    code: str
    version: str
    reached: tuple[str, int]
    """The server's end of the connection, which gives away a stranger who passed the knock on."""


def knock(folder: Path, address: str) -> Answer | None:
    """A code for the console, if what listens at `address` is this folder's server."""
    name = secrets.token_hex(16)
    note = _note(folder, name)
    note.touch(0o600, exist_ok=False)
    try:
        reached = _tell(address, name)
        answered = Answer.model_validate_json(note.read_bytes())
    except (OSError, http.client.HTTPException, ValidationError):
        return None
    finally:
        note.unlink()
    return answered if answered.reached == reached else None


def answer(folder: Path, name: str, reached: tuple[str, int], pairing: Pairing) -> None:
    note = _note(folder, name)
    if note.is_file() and not note.stat().st_size:
        code = pairing.offer(CONSOLE)
        written = Answer(code=code, version=__version__, reached=reached[:2])
        with note.open("r+b") as file:
            file.write(written.model_dump_json().encode())


def _note(folder: Path, name: str) -> Path:
    return folder / f"{name}.knock"


def _tell(address: str, name: str) -> tuple[str, int]:
    """Returns the far end of the connection."""
    url = urlsplit(address)
    kind = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
    connection = kind(url.netloc, timeout=_WAIT_SECONDS)
    try:
        connection.request("POST", f"{url.path}/knock/{name}")
        host, port, *_ = connection.sock.getpeername()
        connection.getresponse().close()
    finally:
        connection.close()
    return host, port
