"""Making, listing and reading tables."""

from typing import cast

from typing_extensions import TypedDict

from holotable_rules.common.table import PackNames
from holotable_rules.model import Json, Model, Name
from holotable_rules.names import match

from ..hub import NewTable, with_samples
from ..protocol.wire import Nothing, TableCard, TableView
from ..store import table_rows
from ..store.threads import off_loop
from .registry import Call, Encoded, NoParams, method


class CreateParams(Model):
    name: Name
    game: Name
    packs: PackNames | None = None
    """The house-rule documents to have on. Without this, the game's usual ones."""
    rules: Json = {}
    """Single switches, applied after the packs."""
    samples: bool = False
    """Start with a few combatants to try things on."""


@method("table.create", "admin", makes_secret=True)
async def create(call: Call, params: CreateParams) -> NewTable:
    """Make a table, with a GM key and a viewer key."""
    hub = call.hub
    game = await hub.game(match(params.game, hub.games, "There is no game", "invalid_params"))
    table = game.new_table(params.name, params.packs, params.rules)
    if params.samples:
        table = await off_loop(lambda: with_samples(table))
    return await hub.add_table(table)


class ListedTable(TableCard):
    seq: int


class TableList(TypedDict):
    tables: list[ListedTable]


@method("table.list", "admin")
async def list_tables(call: Call, params: NoParams) -> TableList:
    """List every table, oldest first."""
    tables = await call.hub.database.read(table_rows.list_tables)
    return TableList(tables=cast(list[ListedTable], tables))


@method("table.delete", "admin")
async def delete(call: Call, params: NoParams) -> Nothing:
    """Delete a table for good, with its log and its keys."""
    await call.hub.delete_table(call.table)
    return Nothing()


@method("table.get", "viewer", relayed=True)
async def get(call: Call, params: NoParams) -> Encoded[TableView]:
    """The table, as the caller may see it."""
    async with call.table.feed.turn:
        return Encoded(await off_loop(lambda: call.table.view(call.audience)))
