from dataclasses import dataclass
from functools import partial

import pytest

from tests.roll20.browser import Browser
from tests.roll20.sheets import sheet_defaults
from tests.roll20.stand_in import Game, Seat, download, is_served, until
from tests.roll20.worker import Worker
from tests.support.server import ServedTable
from tests.support.sharing import server, shared_server

__all__ = ["server", "shared_server"]


@pytest.fixture
def files(tmp_path):
    return download(tmp_path / "download")


async def open_game(files):
    """Any test fails if the Mod did something that would stop Roll20's sandbox."""
    game = await Game.open(files / "holotable.js")
    yield game
    await game.close()
    assert game.faults == []


game = pytest.fixture(open_game, name="game")
other_game = pytest.fixture(open_game, name="other_game")


@pytest.fixture
async def new_browser(playwright, files, tmp_path):
    opened = []

    async def new_browser():
        profile = tmp_path / f"profile-{len(opened)}"
        opened.append(await Browser.open(playwright, files / "extension", profile))
        return opened[-1]

    yield new_browser
    for browser in opened:
        await browser.close()


@pytest.fixture
async def worker(files, game):
    worker = await Worker.open(files / "extension")
    yield worker
    await worker.close()


@dataclass
class Evening:
    table: ServedTable
    relay: Browser | Worker
    tab: Seat


async def open_evening(server, game, relay, game_id, habits=None, **settings):
    """Make a table, pair the relay, start the Mod and open the game as its GM."""
    await game.do("useSheet", sheet_defaults(game_id))
    table = server.new_table(game_id, **settings)
    await relay.pair(table)
    await game.start(**(habits or {}))
    tab = await relay.join(game, game.gm)
    await until(lambda: is_served(table), "the relay")
    await game.say(game.gm, "!ht check", expect="✓ Link")
    return Evening(table, relay, tab)


@pytest.fixture
def begin(server, game, worker):
    return partial(open_evening, server, game, worker)


@pytest.fixture
async def begin_in_chromium(server, game, new_browser):
    return partial(open_evening, server, game, await new_browser())
