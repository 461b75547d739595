"""Keys, pairing, and the applying bridge's place in the log."""

from collections import Counter
from dataclasses import replace
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from holotable_rules import Refusal
from holotable_rules.limits import MAX_COMBATANTS
from holotable_rules.model import AsTyped, CombatantId, Model, Name
from holotable_rules.names import ids_meant

from ..access.keys import Grant, Key, Minted, mint, reassignment, revocation
from ..access.pairing import CODE_SECONDS, relay_secret
from ..hub import dismiss
from ..limits import MAX_KEYS
from ..protocol.wire import Nothing, Role, TableCard
from ..tables import resume
from .registry import Call, NoParams, method

Combatants = Annotated[tuple[CombatantId, ...], Field(max_length=MAX_COMBATANTS)]
_ONLY_PLAYERS = "Only a player's key is limited to combatants."


class KeyParams(Model):
    role: Annotated[Role, AsTyped]
    name: Name
    """Whose key it is, for the GM's list."""
    combatants: Combatants = ()
    """Those that a player's key acts for."""


class NewKey(TypedDict):
    id: str
    key: str


@method("key.create", "gm", makes_secret=True)
async def create_key(call: Call, params: KeyParams) -> NewKey:
    """Make a key. It is shown this once."""
    minted = await _issue(call, grant_for(call, params.role, params.name, params.combatants))
    return NewKey(id=minted.id, key=minted.secret)


class ListedKey(TypedDict):
    id: str
    role: Role
    name: str
    combatants: list[str]
    connections: int
    applying: bool


class KeyList(TypedDict):
    keys: list[ListedKey]


@method("key.list", "gm")
async def list_keys(call: Call, params: NoParams) -> KeyList:
    """List the table's keys and who is connected. An admin with no table gets the admin keys."""
    live = call.chosen_table
    sockets = live.feed if live else call.hub.sockets
    connections = Counter(socket.key.id for socket in sockets if socket.key)
    holder = live.feed.holder if live else None
    return KeyList(
        keys=[
            ListedKey(
                id=key.id,
                role=key.grant.role,
                name=key.grant.name,
                combatants=list(key.grant.combatants),
                connections=connections[key.id],
                applying=holder is not None and holder.key == key,
            )
            for key in call.hub.keyring.of_table(live.id if live else None)
        ]
    )


class RevokeParams(Model):
    id: Name


@method("key.revoke", "gm")
async def revoke(call: Call, params: RevokeParams) -> Nothing:
    """Revoke a key, and close its sockets."""
    hub, key = call.hub, key_with(call, params.id)
    await hub.database.commit([revocation(key)])
    hub.pairing.withdraw(key.id)
    dismiss(hub.sockets_of(key), "This key has been revoked.")
    return Nothing()


class UpdateKeyParams(Model):
    id: Name
    combatants: Combatants
    """All those that it acts for from now on."""


@method("key.update", "gm")
async def update_key(call: Call, params: UpdateKeyParams) -> Nothing:
    """Change whom a player's key acts for. Its sockets close, and come back with the new rights."""
    hub, key = call.hub, key_with(call, params.id)
    if key.grant.role != "player":
        raise Refusal("invalid_params", _ONLY_PLAYERS)
    ids = tuple(_combatant_id(call, typed) for typed in params.combatants)
    await hub.database.commit([reassignment(key, ids)])
    for socket in hub.sockets_of(key):
        socket.restart("The GM has changed your characters.")
    return Nothing()


def key_with(call: Call, key_id: str) -> Key:
    live = call.chosen_table
    keys = call.hub.keyring.of_table(live.id if live else None)
    key = next((one for one in keys if one.id == key_id), None)
    if key is None:
        raise Refusal("not_found", "No key here has that id. The list of keys gives each one's id.")
    return key


class PairParams(Model):
    role: Annotated[Role, AsTyped] = "gm"
    name: Name = "Bridge"
    combatants: Combatants = ()


class PairingCode(TypedDict):
    code: str
    seconds: int


@method("pair.create", "gm", makes_secret=True)
async def create_code(call: Call, params: PairParams) -> PairingCode:
    """Make a one-time code that can be traded for a key."""
    grant = grant_for(call, params.role, params.name, params.combatants)
    code = call.hub.pairing.offer(grant, call.key.id if call.key else "")
    return PairingCode(code=code, seconds=CODE_SECONDS)


class RedeemParams(Model):
    code: Name
    name: Name | None = None
    """What is pairing, for the GM's list of keys."""


class Paired(TypedDict):
    key: str
    role: Role
    table: TableCard | None


@method("pair.redeem", "anyone")
async def redeem(call: Call, params: RedeemParams) -> Paired:
    """Trade a pairing code for a key."""
    offer = call.hub.pairing.redeem(params.code, call.address)
    grant = offer.grant
    card = call.hub.table(grant.table_id).card if grant.table_id else None
    if offer.secret:
        # Its key may have been revoked or renewed since.
        call.hub.keyring.authenticate(offer.secret)
        return Paired(key=offer.secret, role=grant.role, table=card)
    if params.name and grant.role != "player":
        grant = replace(grant, name=params.name)
    return Paired(key=(await _issue(call, grant)).secret, role=grant.role, table=card)


class RelaySecret(TypedDict):
    secret: str


@method("pair.secret", "gm")
async def tell_secret(call: Call, params: NoParams) -> RelaySecret:
    """The secret with which the table's Roll20 Mod and its relays sign what they put in chat."""
    return RelaySecret(secret=relay_secret(call.hub.relay_seed, call.table.id))


class AckParams(Model):
    seq: Annotated[int, Field(ge=0)]


# A refused acknowledgement would go unnoticed, and its event be applied twice.
@method("bridge.ack", "gm", unmetered=True)
async def acknowledge(call: Call, params: AckParams) -> Nothing:
    """Say that the applying bridge has applied everything up to `seq`."""
    live = call.table
    if call.socket is None or live.feed.holder is not call.socket:
        raise Refusal("forbidden", "Only the socket that holds the lease may acknowledge.")
    if params.seq > live.seq:
        raise Refusal("invalid_params", f"The table's latest seq is {live.seq}.")
    await resume.acknowledge(live, params.seq)
    return Nothing()


def grant_for(call: Call, role: Role, name: str, combatants: tuple[str, ...]) -> Grant:
    if combatants and role != "player":
        raise Refusal("invalid_params", _ONLY_PLAYERS)
    if role != "admin":
        ids = tuple(_combatant_id(call, typed) for typed in combatants)
        return Grant(call.table.id, role, name, ids)
    if not call.is_admin:
        raise Refusal("forbidden", "Only an admin may make another admin key.")
    return Grant(None, role, name)


def _combatant_id(call: Call, typed: str) -> str:
    """A name becomes its id. An unknown id stays, since a bridge may add that combatant later."""
    known = call.table.table.combatants
    named = ids_meant(typed, {key: one.name for key, one in known.items()})
    return named[0] if typed not in known and len(named) == 1 else typed


def new_key(call: Call, grant: Grant) -> Minted:
    if len(call.hub.keyring.of_table(grant.table_id)) >= MAX_KEYS:
        raise Refusal("limit", f"A table has at most {MAX_KEYS} keys. Revoke some first.")
    return mint(grant)


async def _issue(call: Call, grant: Grant) -> Minted:
    minted = new_key(call, grant)
    await call.hub.database.commit([minted.write])
    return minted
