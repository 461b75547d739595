"""The server itself: who can reach it, its first table, and stopping it."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from holotable_rules import Refusal
from holotable_rules.model import Model

from .. import __version__
from ..access.reach import Address
from ..addresses import public_address
from ..hub import NewTable
from ..protocol.wire import Nothing, TableCard
from .registry import Call, NoParams, method
from .tables import CreateParams, create


class ServerView(TypedDict):
    version: str
    data: str
    """The data folder."""
    network: bool
    """Whether other devices on the local network can connect."""
    network_problem: str | None
    """Why the network, which was left on, could not be let in at this start."""
    public_url: str | None
    addresses: list[Address]
    fixed: dict[str, str]
    """The `host` and the `public_url`, if a flag or a variable has set them."""
    starter: TableCard | None
    """The table that the first start made, while it is the only one and nobody has used it."""


@method("server.get", "admin")
async def describe(call: Call, params: NoParams) -> ServerView:
    """The server's version, its data folder, and how it can be reached."""
    settings, reach = call.hub.settings, call.hub.reach
    fixed = {"host": reach.host_is_fixed and settings.host, "public_url": settings.public_url}
    starter = call.hub.unused_starter()
    return ServerView(
        version=__version__,
        data=str(settings.data.absolute()),
        network=reach.is_open,
        network_problem=reach.problem,
        public_url=reach.public_url,
        addresses=await reach.addresses(),
        fixed={name: value for name, value in fixed.items() if value},
        starter=starter.card if starter else None,
    )


class HostingParams(Model):
    network: bool | None = None
    """Let the local network in, or shut it out and close its connections."""
    public_url: Annotated[str, Field(max_length=200)] | None = None
    """The address of a tunnel or a proxy, for invitations. An empty text takes it away."""


@method("server.configure", "admin")
async def configure(call: Call, params: HostingParams) -> ServerView:
    """Change one of the ways in which the server is reached, at once and for later starts."""
    if params.network is not None and params.public_url is not None:
        # Either can fail, and a refusal must have changed nothing.
        raise Refusal("invalid_params", "Give network or public_url, one in each call.")
    if params.public_url is not None:
        await call.hub.reach.set_public_url(public_address(params.public_url))
    if params.network is not None:
        await call.hub.reach.set_network(params.network)
    return await describe(call, NoParams())


@method("server.begin", "admin", makes_secret=True)
async def begin(call: Call, params: CreateParams) -> NewTable:
    """Make a table in place of the one that the first start made. A used one is kept."""
    hub = call.hub
    made = await create(call, params)
    if starter := hub.unused_starter(besides=made["id"]):
        # The pairing code that the start printed goes on working.
        hub.pairing.redirect(starter.id, made["id"])
        await hub.delete_table(starter)
    return made


@method("server.stop", "admin")
async def stop(call: Call, params: NoParams) -> Nothing:
    """Stop the server. Everything is saved already."""
    call.hub.stopping.set()
    return Nothing()
