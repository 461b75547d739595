"""What a command or a server leaves unloaded, and what it keeps off the event loop."""

import subprocess
import sys
import threading

import pytest
import typer

from holotable.cli import make_app
from holotable.hub import open_hub
from holotable.methods import games
from tests.support.direct import WITH_TOY, Direct, settings_in
from tests.support.server import ADMIN_KEY

LISTING = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from holotable.cli import main
main()
"""
OF_THE_SERVER = {"aiohttp", "holotable.hub"}
OTHER_GAMES = {"holotable_rules.saga", "holotable_rules.ffg"}


@pytest.mark.parametrize(
    ("line", "unused"),
    [
        ("roll 4D+2", {"numpy", "asyncio", "websockets", "sqlite3", "pydantic_settings"}),
        ("odds 4D+2", set()),
    ],
)
def test_dice_load_no_server_and_only_their_own_game(line, unused):
    command = [sys.executable, "-c", LISTING, *line.split()]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split())
    assert "holotable_rules.d6" in loaded
    assert loaded & (unused | OF_THE_SERVER | OTHER_GAMES) == set()


def test_each_command_is_found_without_the_whole_command_line():
    every = typer.main.get_command(make_app()).commands.keys()
    for name in every:
        assert {name} <= typer.main.get_command(make_app(name)).commands.keys() < every


class Watched(dict):
    """Games that note on which threads they are looked up, which is when one is imported."""

    def __init__(self):
        super().__init__(WITH_TOY)
        self.threads = {}

    def __getitem__(self, name):
        self.threads.setdefault(name, set()).add(threading.current_thread())
        return super().__getitem__(name)


async def test_a_server_starts_with_its_tables_games_and_loads_others_off_the_loop(
    tmp_path, monkeypatch
):
    async with open_hub(settings_in(tmp_path), WITH_TOY) as hub:
        made = await Direct(hub).call(ADMIN_KEY, "table.create", name="Toys", game="toy")
    watched, describing, describe = Watched(), [], games._description
    monkeypatch.setattr(
        games,
        "_description",
        lambda game: describing.append(threading.current_thread()) or describe(game),
    )
    async with open_hub(settings_in(tmp_path), watched) as hub:
        server = Direct(hub)
        assert (await server.call(made["keys"]["gm"], "game.describe"))["id"] == "toy"
        assert list(watched.threads) == ["toy"]
        await server.call(ADMIN_KEY, "table.create", name="Saga", game="saga")
        assert list(watched.threads) == ["toy", "saga"]
        await server.call(ADMIN_KEY, "game.list")
    assert watched.threads.keys() == WITH_TOY.keys()
    assert len(describing) == 1
    assert threading.current_thread() not in set(describing).union(*watched.threads.values())


def test_a_game_is_whole_however_it_is_first_reached():
    code = "import holotable_rules; print(*holotable_rules.saga.GAME.methods)"
    listed = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert listed == list(WITH_TOY["saga"].methods)
    assert {"saga.attack", "combatant.put"} <= set(listed)
