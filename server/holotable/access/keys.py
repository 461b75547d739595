"""Keys: who a client is. Only their hashes are stored."""

import hashlib
import hmac
import secrets
import sqlite3
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from holotable_rules import Refusal

from ..protocol.wire import Role
from ..settings import Settings, StartupError
from ..store.database import Write
from ..store.files import write_whole
from .audience import GAME_MASTERS, VIEWERS, Audience

_COLUMNS = "id, table_id, role, name, combatants"


@dataclass(frozen=True, slots=True)
class Grant:
    """What a key is for."""

    table_id: str | None
    role: Role
    name: str
    combatants: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Key:
    id: str
    grant: Grant

    @property
    def audience(self) -> Audience:
        if self.grant.role == "player":
            return Audience.of_key(self.id, self.grant.combatants, self.grant.name)
        return VIEWERS if self.grant.role == "viewer" else GAME_MASTERS


@dataclass(frozen=True, slots=True)
class Minted:
    id: str
    secret: str
    write: Write


CONSOLE = Grant(None, "admin", "Console")
_OWNER = Key("owner", Grant(None, "admin", "The server's owner"))


def mint(grant: Grant) -> Minted:
    secret = _new_secret(grant)
    key_id = secrets.token_hex(6)
    values = (
        _hashed(secret),
        key_id,
        grant.table_id,
        grant.role,
        grant.name,
        to_json(grant.combatants),
    )
    return Minted(key_id, secret, ("INSERT INTO keys VALUES (?, ?, ?, ?, ?, ?)", values))


def remint(key: Key) -> Minted:
    """Another secret for the same key, in place of the one that it has."""
    secret = _new_secret(key.grant)
    write = "UPDATE keys SET hash = ? WHERE id = ?", (_hashed(secret), key.id)
    return Minted(key.id, secret, write)


def _new_secret(grant: Grant) -> str:
    # The prefix lets a proxy route by table without reading the database.
    return f"{grant.table_id or 'admin'}.{secrets.token_urlsafe(24)}"


def revocation(key: Key) -> Write:
    return "DELETE FROM keys WHERE id = ? AND table_id IS ?", (key.id, key.grant.table_id)


def reassignment(key: Key, combatants: tuple[str, ...]) -> Write:
    return "UPDATE keys SET combatants = ? WHERE id = ?", (to_json(combatants), key.id)


def admin_key(settings: Settings) -> str:
    """The configured admin key, or the one in the data folder."""
    return settings.admin_key or kept_key(settings.admin_key_file)


def kept_key(path: Path) -> str:
    """The random key in this file, made on first use."""
    if not path.exists():
        write_whole(path, f"{path.stem}.{secrets.token_urlsafe(24)}\n".encode(), 0o600)
    key = path.read_text(encoding="utf-8-sig").strip()
    if len(key) < 16:
        raise StartupError(f"{path} holds no usable key. Delete it, and a new one is made.")
    return key


class Keyring:
    def __init__(self, database: sqlite3.Connection, admin_secret: str) -> None:
        self._database = database
        self._admin_hash = _hashed(admin_secret)

    def authenticate(self, secret: str) -> Key:
        hashed = _hashed(secret.strip())
        if hmac.compare_digest(hashed, self._admin_hash):
            return _OWNER
        query = f"SELECT {_COLUMNS} FROM keys WHERE hash = ?"
        row = self._database.execute(query, (hashed,)).fetchone()
        if row is None:
            message = (
                "This key is wrong or has been revoked. Pair again, or ask the GM for a new one."
            )
            raise Refusal("unauthorized", message)
        return _key(*row)

    def of_table(self, table_id: str | None) -> list[Key]:
        """A table's keys; for None, the admin keys that consoles have paired for."""
        query = f"SELECT {_COLUMNS} FROM keys WHERE table_id IS ? ORDER BY rowid"
        return [_key(*row) for row in self._database.execute(query, (table_id,))]


def _key(key_id: str, table_id: str | None, role: Any, name: str, combatants: bytes) -> Key:
    return Key(key_id, Grant(table_id, role, name, tuple(from_json(combatants))))


def _hashed(secret: str) -> bytes:
    # A key is 192 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).digest()
