"""Making, listing and describing tables."""

import functools
from typing import Any, cast

from typing_extensions import TypedDict

from holotable_rules import Game
from holotable_rules.common.table import PackNames
from holotable_rules.model import Json, Model, Name
from holotable_rules.names import match
from holotable_rules.state.switches import describe

from ..hub import NewTable, with_samples
from ..protocol.wire import Nothing, TableCard, TableView
from ..store import table_rows
from .registry import Call, NoParams, method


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
    game = call.hub.games[match(params.game, call.hub.games, "There is no game", "invalid_params")]
    table = game.new_table(params.name, params.packs, params.rules)
    return await call.hub.add_table(with_samples(table) if params.samples else table)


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


@method("table.get", "viewer")
async def get(call: Call, params: NoParams) -> TableView:
    """The table, as the caller may see it."""
    return call.table.view(call.audience)


class GameCard(TypedDict):
    id: str
    title: str
    packs: list[Json]
    switches: list[Json]


class GameList(TypedDict):
    games: list[GameCard]


@method("game.list", "viewer")
async def list_games(call: Call, params: NoParams) -> GameList:
    """List the games, each with the packs and switches of a new table."""
    return GameList(games=[_card(game) for game in call.hub.games.values()])


@functools.cache
def _card(game: Game[Any, Any]) -> GameCard:
    packs = [
        {"id": key, **pack.image(), "on": key in game.default_packs}
        for key, pack in game.packs.items()
    ]
    switches = describe(game.new_table().rules, game.packs)
    return GameCard(id=game.id, title=game.title, packs=packs, switches=switches)


class MethodCard(TypedDict):
    description: str
    params: Json
    actor: str | None
    rolls: list[str]
    choices: list[str]
    odds: bool
    gm_only: bool
    query: bool
    bookkeeping: bool


class ChoiceCard(TypedDict):
    description: str
    values: list[str | int]
    by: str


class FoundryCard(TypedDict):
    """What `actor.read` needs from one Foundry game system."""

    types: list[str]
    paths: list[str]
    settings: list[str]


class GameDescription(TypedDict):
    id: str
    title: str
    methods: dict[str, MethodCard]
    sheets: dict[str, Json]
    statuses: dict[str, Json]
    conditions: dict[str, str]
    skills: list[str]
    faces_order: str
    dice: dict[str, list[list[str]]]
    choices: dict[str, ChoiceCard]
    foundry: dict[str, FoundryCard]


@method("game.describe", "viewer")
async def describe_game(call: Call, params: NoParams) -> GameDescription:
    """The schemas of this table's methods, sheets and statuses, for building forms."""
    return _description(call.table.game)


@functools.cache
def _description(game: Game[Any, Any]) -> GameDescription:
    methods = {
        name: MethodCard(
            description=one.description,
            params=one.params.model_json_schema(),
            actor=one.actor,
            rolls=game.rolls_of(one),
            choices=[choice.id for choice in game.choices_of(one)],
            odds=one.chances is not None,
            gm_only=not (one.actor or one.anyone),
            query=one.is_query,
            bookkeeping=one.bookkeeping,
        )
        for name, one in game.methods.items()
    }
    return GameDescription(
        id=game.id,
        title=game.title,
        methods=methods,
        sheets={kind: model.model_json_schema() for kind, model in game.sheets.items()},
        statuses={kind: model.model_json_schema() for kind, model in game.statuses.items()},
        conditions=dict(game.conditions),
        skills=list(game.skills),
        faces_order=game.faces_order,
        dice={kind: list(map(list, faces)) for kind, faces in game.symbol_dice.items()},
        choices={
            key: ChoiceCard(description=one.description, values=list(one.values), by=one.by)
            for key, one in game.choices.items()
        },
        foundry={
            key: FoundryCard(types=[*one.types], paths=one.all_paths, settings=[*one.settings])
            for one in game.foundry_systems
            for key in one.ids
        },
    )
