"""The Mod and the extension of release 0.1.0, against today's server and today's other part."""

import pytest

from tests.roll20.frames import typed_lines
from tests.roll20.hits import Hits
from tests.roll20.stand_in import download, rows, until
from tests.roll20.traffic import first_release
from tests.roll20.worker import Worker


@pytest.fixture
def files(tmp_path):
    return first_release(tmp_path / "first")


async def test_the_first_mod_and_extension_still_play(game, begin):
    table = (await begin("saga")).table
    hits = await Hits.on_a_guard(game, table)
    await hits.from_chat()
    hits.from_the_console()
    await hits.landed()

    weapon = {"WeaponName": "Pistol", "damage": "3d6"}
    sheet = {"level": 1, "HP": (9, 9), **rows("attack", weapon)}
    hero = await game.token("Rook", await game.character("Rook", sheet, game.ana), (12, 10))
    menu = await game.say(game.ana, "!ht", hero, expect="Pistol")
    faces = "faces.attack=19 faces.damage=1,2,3 ask=no"
    await game.press(game.gm, menu, "Pistol", hits.token, typed=faces, expect="Rook hits", to=None)
    await game.shows(hits.token, bar1_value=30 - hits.count - 6)
    # That Mod asks for fields that a sheet may lack, which Roll20 logs and survives.
    game.faults[:] = [one for one in game.faults if "No attribute or sheet field" not in one]


async def test_a_mixed_pair_does_nothing_and_says_why(game, worker, server, files, tmp_path):
    today = await Worker.open(download(tmp_path / "today") / "extension")
    table = server.new_table()
    for relay in (worker, today):
        await relay.pair(table)
    mod, later = tmp_path / "today" / "holotable.js", tmp_path / "later.js"
    later.write_text(mod.read_text("utf-8").replace('BUILD = "', 'BUILD = "later'), "utf-8")

    for script, relay, said in (
        (files / "holotable.js", today, "come from different downloads"),
        (mod, worker, "update the extension"),
        (later, today, "another table or version"),
    ):
        game.script, since = script, len(game.chat)
        await game.start()
        tab = await relay.join(game, game.gm)
        await until(lambda since=since: typed_lines(game, since), "the relay's knock")
        await game.say(game.ben, "!ht roll 3D")
        await game.give_up()
        await game.card(said, since, to=game.ben)
        tab.leave()
    await today.close()
    assert table.call("log.get")["events"] == []
