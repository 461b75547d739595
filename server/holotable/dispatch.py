"""From a request to its result: who is calling, whether they may, and which method answers."""

import logging
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field
from pydantic_core import to_json

from holotable_rules import Refusal, query
from holotable_rules.model import AsTyped, Json, Model, Name, validate
from holotable_rules.names import suggestion

from .access.audience import VIEWERS, Audience
from .access.keys import Key
from .hub import Hub
from .log.entries import Entry
from .methods import SERVER_METHODS
from .methods.access import Combatants
from .methods.issued import Issued
from .methods.registry import Call, Encoded, ServerMethod, Who
from .protocol.wire import Visibility
from .tables import edits, prompts
from .tables.feed import Subscriber
from .tables.live import LiveTable, Receipt
from .tables.transaction import Transaction

_RANKS: dict[Who, int] = {"anyone": 0, "viewer": 1, "player": 2, "gm": 3, "admin": 4}
_NEEDS = {
    "player": "A viewer's key only watches. Ask the GM for a player's link.",
    "gm": "Only the GM may do that.",
    "admin": "Only the server's admin may do that.",
}
logger = logging.getLogger(__name__)


class Proxy(Model):
    user: Name
    name: Name | None = None
    """What the log calls them, where `user` is only an id."""
    combatants: Combatants = ()


class Envelope(Model):
    """The params that belong to no one method."""

    request_key: Name | None = None
    """The same key from the same caller returns the first result and changes nothing."""
    visibility: Annotated[Visibility, AsTyped] = "public"
    """`private` is for the caller and the GM, `blind` for the GM alone."""
    proxy: Proxy | None = Field(default=None, alias="as")
    """For a bridge: act with this player's rights only."""
    table: Name | None = None
    """For an admin key: the table's id or name."""


_ENVELOPE_FIELDS = ("request_key", "visibility", "as", "table")
_NO_ENVELOPE = Envelope()


@dataclass(slots=True)
class Origin:
    """Where a request comes from."""

    address: str
    key: Key | None
    table: LiveTable | None = None
    socket: Subscriber | None = None


class Dispatcher:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self._issued = Issued()

    async def answer(self, origin: Origin, name: str, params: Json) -> bytes:
        """The JSON of the result. Whatever goes wrong is raised as a `Refusal`."""
        try:
            return await self._answer(origin, name, params)
        except Refusal:
            raise
        except Exception as error:
            logger.exception("%r failed", name)
            message = "Holotable hit a fault of its own, and nothing has changed. Its log has more."
            raise Refusal("internal", message) from error

    def count_request(self, key: Key) -> None:
        if self.hub.requests.is_spent(key.id):
            rate = self.hub.settings.rate_limit
            raise Refusal("limit", f"Too many requests. A key may make {rate:g} a second.")
        self.hub.requests.spend(key.id)

    def table_for(self, key: Key, named: str | None) -> LiveTable | None:
        if key.grant.table_id is None:
            return self.hub.table_named(named) if named else None
        if named not in (None, key.grant.table_id):
            raise Refusal("forbidden", "This key belongs to one table, and cannot name another.")
        return self.hub.table(key.grant.table_id)

    async def _answer(self, origin: Origin, name: str, params: Json) -> bytes:
        own = SERVER_METHODS.get(name)
        if origin.key and not (own and own.unmetered):
            self.count_request(origin.key)
        if not origin.key and (own is None or own.who != "anyone"):
            message = "Give a key first: `hello` on a socket, or a Bearer token over HTTP."
            raise Refusal("unauthorized", message)
        outer = {field: params[field] for field in _ENVELOPE_FIELDS if field in params}
        envelope = validate(Envelope, outer) if outer else _NO_ENVELOPE
        inner = {field: value for field, value in params.items() if field not in outer}
        call, role = self._call(origin, envelope)
        call.visibility = envelope.visibility if "visibility" in outer else None
        if envelope.request_key:
            request = [name, inner, envelope.visibility]
            call.receipt = Receipt.of(call.audience, envelope.request_key, request)
        if call.chosen_table and name != "table.delete":
            await call.chosen_table.load()
        if origin.table and origin.socket:
            # No reply may overtake a replay.
            await origin.table.feed.caught_up(origin.socket)
        if own is None:
            return await self._play(call, role, name, inner)
        _require(role, own.who)
        if call.visibility and not own.takes_visibility:
            raise Refusal("invalid_params", f"{name} takes no visibility.")
        return await self._serve(call, own, inner)

    def _call(self, origin: Origin, envelope: Envelope) -> tuple[Call, Who]:
        key, table = origin.key, origin.table
        role: Who = key.grant.role if key else "anyone"
        audience = key.audience if key else VIEWERS
        if key and (envelope.table or not table):
            table = self.table_for(key, envelope.table)
        if proxy := envelope.proxy:
            _require(role, "gm")
            role, audience = "player", Audience.of_user(proxy.user, proxy.combatants, proxy.name)
        return Call(self.hub, origin.address, origin.socket, key, audience, table), role

    async def _serve(self, call: Call, own: ServerMethod, params: Json) -> bytes:
        key, receipt = call.key, call.receipt if own.makes_secret else None
        if key and receipt and (text := self._issued.recall(key.id, receipt)):
            return text
        result = await own.run(call, validate(own.params, params))
        result = result.text if isinstance(result, Encoded) else result
        text = result if isinstance(result, bytes) else to_json(result)
        if key and receipt:
            self._issued.remember(key.id, receipt, text)
        return text

    async def _play(self, call: Call, role: Who, name: str, params: Json) -> bytes:
        games = [call.table.game] if call.chosen_table else await self.hub.every_game()
        method = next((game.methods[name] for game in games if name in game.methods), None)
        if method is None:
            raise await self._unknown(name, call)
        if method.is_query:
            table, caller = call.table.table, call.audience.caller
            return await call.table.asking.run(lambda: to_json(query(table, name, params, caller)))
        _require(role, "player")
        by_gm = call.audience.caller.is_gm
        is_synced = method.synced and by_gm and call.table.feed.is_bridge(call.socket)

        def work(transaction: Transaction) -> Entry:
            if not by_gm and (method.synced or (method.edits and params.get("sheet"))):
                edits.check_not_synced(call.table, transaction, call.audience, name, params)
            entry = prompts.play(
                transaction, call.audience, name, params, call.visibility or "public"
            )
            if is_synced:
                entry["synced"] = True
                edits.tell_of_overwriting(call.table, transaction, entry)
            elif method.edits and not by_gm:
                entry["by"] = call.audience.label
            return entry

        # What one combatant does is bounded by its targets. The rest may touch everyone.
        brief = bool(method.actor) and not method.moves_time
        return await call.table.change(call.audience, call.receipt, work, brief=brief)

    async def _unknown(self, name: str, call: Call) -> Refusal:
        if name == "hello":
            return Refusal("invalid_params", "hello is only for the first call on a socket.")
        game = call.chosen_table.game if call.chosen_table else None
        owner = next((one for one in await self.hub.every_game() if name in one.methods), None)
        if game and owner:
            message = f"{name} is for {owner.title}, but this table plays {game.title}."
            return Refusal("unknown_method", message)
        hint = suggestion(name, [*SERVER_METHODS, *(game.methods if game else ())])
        return Refusal("unknown_method", f'There is no method "{name}".{hint}')


def _require(role: Who, least: Who) -> None:
    if _RANKS[role] < _RANKS[least]:
        raise Refusal("forbidden", _NEEDS[least])
