"""Everything that one server holds: its database, its keys and its tables."""

import asyncio
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import cached_property
from typing import Any

from typing_extensions import TypedDict

from holotable_rules import GAMES, Dice, Game, Refusal, SystemDice, Table, resolve
from holotable_rules.game import game_of
from holotable_rules.names import ids_meant, suggestion
from holotable_rules.state.images import combatant_image, load_table, table_image

from .access.keys import Grant, Key, Keyring, admin_key, kept_key, mint
from .access.pairing import Pairing
from .access.reach import Reach
from .access.throttle import Throttle
from .settings import Settings, StartupError
from .simulations import Forecasting
from .store import library_rows, log_rows, table_rows
from .store.database import Database
from .store.folder import lock_folder
from .store.sweeper import Sweeper, release
from .store.threads import Lane
from .tables.feed import Subscriber
from .tables.live import LiveTable, refusing_damage
from .workers import Workers

Games = Mapping[str, Game[Any, Any]]
_BURST_SECONDS = 10
_STARTER = "first"
"""How the id of the table that a first start makes begins. No other id can, being hexadecimal."""


class FirstKeys(TypedDict):
    gm: str
    viewer: str


class NewTable(TypedDict):
    id: str
    keys: FirstKeys


class Hub:
    def __init__(self, settings: Settings, database: Database, games: Games, dice: Dice) -> None:
        self.settings = settings
        self.database = database
        self.games = games
        self.dice = dice
        self.keyring = Keyring(database.reader, admin_key(settings))
        self.pairing = Pairing()
        self.reach = Reach(settings)
        self.stopping = asyncio.Event()
        self.requests = Throttle(settings.rate_limit, settings.rate_limit * _BURST_SECONDS)
        self.sockets: dict[Subscriber, None] = {}
        """Every socket that has said hello."""
        self.downloads: Counter[str] = Counter()
        """How many are under way, by key id."""
        self.importing = Lane()
        self.describing = Lane()
        """For the games' schemas, which are slow to build the first time."""
        self.shelving = asyncio.Lock()
        """Held while a shelf is read and then changed."""
        self.workers = Workers()
        self.forecasts: dict[str, Forecasting] = {}
        """The latest of each table."""
        self.sweeper = Sweeper(database)
        self._live: dict[str, LiveTable] = {}
        self._ready: dict[str, Game[Any, Any]] = {}
        self._readying = Lane()

    async def game(self, game_id: str) -> Game[Any, Any]:
        """A game is imported on first use, off the loop. Those of the tables are always ready."""
        if game_id not in self._ready:
            self._ready[game_id] = await self._readying.run(lambda: _ready(self.games[game_id]))
        return self._ready[game_id]

    async def every_game(self) -> list[Game[Any, Any]]:
        return [await self.game(game_id) for game_id in self.games]

    @cached_property
    def relay_seed(self) -> str:
        """Its file is made when a relay first pairs, so that no start depends on it."""
        try:
            return kept_key(self.settings.relay_key_file)
        except (OSError, StartupError) as error:
            message = "The server cannot use relay.key in its data folder. Delete it, or make room."
            raise Refusal("unavailable", message) from error

    def table(self, table_id: str) -> LiveTable:
        """A table by its id, opened on first use. Its `load` reads the rest."""
        if table_id not in self._live:
            stored = table_rows.read_table(self.database.reader, table_id)
            if stored is None:
                raise Refusal("not_found", "That table no longer exists.")
            with refusing_damage():
                table = load_table(self._ready[stored.game], stored.image, {})
            self._live[table_id] = LiveTable(
                table_id, table, stored.acked, self.database, self.dice
            )
        return self._live[table_id]

    def table_named(self, typed: str) -> LiveTable:
        """A table by its id, or by a name that only one has."""
        if typed in self._live:
            return self._live[typed]
        names = {one["id"]: one["name"] for one in table_rows.list_tables(self.database.reader)}
        matches = ids_meant(typed, names)
        if len(matches) > 1:
            message = f'Several tables are called "{typed}". Give the id: {", ".join(matches)}.'
            raise Refusal("invalid_params", message)
        if not matches:
            hint = suggestion(typed, names.values())
            raise Refusal("not_found", f'There is no table "{typed}".{hint}')
        return self.table(matches[0])

    async def add_table(self, table: Table, table_id: str | None = None) -> NewTable:
        """`table_id` is that of an import, whose other rows are there already."""
        await self.game(table.game.id)
        table_id = table_id or new_table_id()
        gm, viewer = mint(Grant(table_id, "gm", "GM")), mint(Grant(table_id, "viewer", "Viewer"))
        row = table_rows.create(table_id, table.game.id, table_image(table))
        cast = table_rows.put(table_id, [combatant_image(one) for one in table.combatants.values()])
        await self.database.commit([row, *cast, gm.write, viewer.write, release(table_id)])
        return NewTable(id=table_id, keys=FirstKeys(gm=gm.secret, viewer=viewer.secret))

    async def add_starter(self) -> None:
        """A table that commands and bridges can use before anyone has opened the console."""
        table = with_samples(next(iter(self.games.values())).new_table("My table"))
        await self.add_table(table, _STARTER + new_table_id()[len(_STARTER) :])

    def unused_starter(self, besides: str | None = None) -> LiveTable | None:
        """That table, while there is no other, nothing is logged and it has no new key or shelf."""
        tables = table_rows.list_tables(self.database.reader)
        match [one for one in tables if one["id"] != besides]:
            case [{"id": str(table_id), "game": game, "seq": 0}] if table_id.startswith(_STARTER):
                names = [key.grant.name for key in self.keyring.of_table(table_id)]
                shelves = library_rows.shelves(self.database.reader, game, table_id)
                if names == ["GM", "Viewer"] and all(one.owner != table_id for one in shelves):
                    return self.table(table_id)
        return None

    async def delete_table(self, live: LiveTable) -> None:
        await live.close()
        self.stop_forecast(live.id)
        try:
            # Its shelves stay, for the admin and for those with whom they are shared.
            await self.database.commit(
                [*table_rows.delete(live.id), library_rows.orphan_shelves(live.id)]
            )
        finally:
            self.forecasts.pop(live.id, None)
            self._live.pop(live.id, None)
            self.sweeper.sweep(live.id)
            dismiss(live.feed, "The table has been deleted.")

    def sockets_of(self, key: Key) -> list[Subscriber]:
        return [one for one in self.sockets if one.key and one.key.id == key.id]

    def stop_forecast(self, table_id: str) -> None:
        if forecasting := self.forecasts.get(table_id):
            forecasting.cancel()

    async def close(self) -> None:
        for table_id in self.forecasts:
            self.stop_forecast(table_id)
        self.workers.stop()
        self.sweeper.stop()
        for live in list(self._live.values()):
            await live.close()


def _ready(game: Game[Any, Any]) -> Game[Any, Any]:
    """Build what the loop needs in order to open a table and look up a method."""
    _ = game.methods, game.new_table()
    return game


def new_table_id() -> str:
    return secrets.token_hex(5)


def with_samples(table: Table) -> Table:
    for sample in game_of(table).samples:
        table = resolve(table, "combatant.put", sample).table
    return table


def dismiss(sockets: Iterable[Subscriber], reason: str) -> None:
    for socket in list(sockets):
        socket.dismiss(reason)


@asynccontextmanager
async def open_hub(
    settings: Settings, games: Games = GAMES, dice: Dice | None = None
) -> AsyncIterator[Hub]:
    """Take the data folder for this process, and give it back afterwards."""
    async with AsyncExitStack() as stack:
        stack.callback(lock_folder(settings).release)
        database = Database(settings.database)
        stack.push_async_callback(database.close)
        hub = Hub(settings, database, games, dice or SystemDice())
        stack.push_async_callback(hub.close)
        for game_id in table_rows.games_played(database.reader) & games.keys():
            await hub.game(game_id)
        # Loading them starts the timers of their prompts.
        for table_id in log_rows.tables_with_prompts(database.reader):
            with suppress(Refusal):
                await hub.table(table_id).load()
        yield hub
