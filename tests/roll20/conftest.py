from dataclasses import dataclass

import pytest

from tests.roll20.browser import Browser, Tab
from tests.roll20.stand_in import Game, download, is_served, until
from tests.support.server import ServedTable


@pytest.fixture
def files(tmp_path, server):
    return download(tmp_path / "download", server.url)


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


@dataclass
class Evening:
    table: ServedTable
    browser: Browser
    tab: Tab


@pytest.fixture
def begin(server, game, new_browser):
    """Make a table, pair the extension, start the Mod and open the game as its GM."""

    async def begin(game_id, habits=None, **settings):
        table, browser = server.new_table(game_id, **settings), await new_browser()
        await browser.pair(table)
        await game.start(**(habits or {}))
        tab = await browser.join(game, game.gm)
        await until(lambda: is_served(table), "the relay")
        await game.say(game.gm, "!ht check", expect="✓ Link")
        return Evening(table, browser, tab)

    return begin
