"""Invitations: a key, a short code that stands for it, and what its link is made of."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from holotable_rules import Refusal
from holotable_rules.model import Model

from ..access.keys import Grant, Minted, remint
from ..access.reach import Address
from ..hub import dismiss
from ..limits import INVITATION_MINUTES
from ..store.threads import off_loop
from .access import KeyParams, RevokeParams, grant_for, key_with, new_key
from .registry import Call, NoParams, method


class Invitation(TypedDict):
    id: str
    key: str
    code: str
    """`pair.redeem` trades it for that same key, once."""
    seconds: int
    """How long the code lasts. The key lasts until it is revoked."""


@method("invitation.create", "gm", makes_secret=True)
async def create(call: Call, params: KeyParams) -> Invitation:
    """Make a key, and a short code for someone who cannot open its link."""
    grant = grant_for(call, params.role, params.name, params.combatants)
    return await _invite(call, grant, new_key(call, grant))


@method("invitation.renew", "gm", makes_secret=True)
async def renew(call: Call, params: RevokeParams) -> Invitation:
    """Invite a player again. They stay who they were, and their old link and code stop working."""
    key = key_with(call, params.id)
    if key.grant.role != "player":
        raise Refusal("invalid_params", "Only a player is invited again. Make others a new key.")
    invitation = await _invite(call, key.grant, remint(key))
    dismiss(call.hub.sockets_of(key), "The GM has made you a new invitation.")
    return invitation


async def _invite(call: Call, grant: Grant, minted: Minted) -> Invitation:
    seconds, issuer = INVITATION_MINUTES * 60, call.key.id if call.key else ""
    # The code comes first, so that being refused one changes no key.
    code = call.hub.pairing.offer(grant, issuer, secret=minted.secret, seconds=seconds)
    await call.hub.database.commit([minted.write])
    return Invitation(id=minted.id, key=minted.secret, code=code, seconds=seconds)


class Addresses(TypedDict):
    addresses: list[Address]
    network: bool
    """Whether other devices on the local network can connect."""


@method("invitation.addresses", "gm")
async def addresses(call: Call, params: NoParams) -> Addresses:
    """The addresses at which other devices can reach the server, the likeliest first."""
    return Addresses(addresses=await call.hub.reach.addresses(), network=call.hub.reach.is_open)


class QrParams(Model):
    link: Annotated[str, Field(pattern=r"^[!-~]+$", max_length=400)]


class QrCode(TypedDict):
    image: str
    """A PNG with one pixel for each square, as a `data:` URL."""


@method("invitation.qr", "gm")
async def draw(call: Call, params: QrParams) -> QrCode:
    """Draw a link as a QR code."""
    import segno

    def image() -> str:
        return segno.make_qr(params.link, error="m").png_data_uri()

    return QrCode(image=await off_loop(image))
