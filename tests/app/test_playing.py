"""The frozen app plays, reads and serves as the wheel that it was made from does."""

import io
import json
import urllib.request
import zipfile
from pathlib import PurePosixPath

import pytest

from holotable import downloads
from holotable.downloads import overlay_file
from holotable.downloads.files import WEB, files_in
from holotable.transport import openrpc
from holotable_rules import GAMES
from holotable_rules.files import read_files
from holotable_rules.simulation.runs import simulate
from tests.acceptance.test_cases import test_worked_case  # noqa: F401
from tests.project.examples import blocks
from tests.rules.readers.test_oggdude import HERO, saved
from tests.support.fights import foes_of, heroes_of, party_of
from tests.support.peer import Peer

STAT_BLOCKS = {title: code for _, title, code in blocks("statblocks.md", "text")}
FILES = {
    "d6": ("Zoë.txt", STAT_BLOCKS["marine.txt"].replace("Customs", "Zoë’s")),
    "saga": ("guard.txt", STAT_BLOCKS["guard.txt"]),
    "ffg": ("pilot.xml", saved(HERO)),
}


def fetch(server, path, body=None, key=""):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    request = urllib.request.Request(server.url + path, body, {"Authorization": f"Bearer {key}"})
    with opener.open(request, timeout=60) as reply:
        return reply.read()


def unzipped(content):
    archive = zipfile.ZipFile(io.BytesIO(content))
    return {name: archive.read(name) for name in archive.namelist()}


def printed(server, *arguments):
    done = server.run(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_every_page_and_each_of_its_files_is_served(server):
    files = files_in(WEB)
    assert server.get("/") == files["console/index.html"]
    assert server.get("/overlay") == files["overlay/index.html"]
    wanted = [name for name in files if PurePosixPath(name).suffix in (".js", ".css", ".svg")]
    assert "client.js" in wanted
    assert [name for name in wanted if server.get(f"/web/{name}") != files[name]] == []


def test_every_method_is_there_with_its_descriptions(server):
    described = openrpc.document(tuple(GAMES.values()))
    assert json.loads(server.get("/openrpc.json")) == json.loads(json.dumps(described))


@pytest.mark.parametrize("host", downloads.ARCHIVES)
def test_a_bridge_downloads_whole(server, host):
    wanted = unzipped(downloads.ARCHIVES[host](server.url))
    assert unzipped(server.get(f"/bridge/{host}.zip")) == wanted


def test_the_overlay_the_log_and_a_table_download(server):
    assert fetch(server, "/overlay.html", b"{}").decode() == overlay_file.render(server.url, {})
    table = server.new_table("d6", {"pilot": {"name": "Zoë 星", "sheet": {}}})
    table.call("d6.roll", actor="pilot", code="3D")
    for log in ("/log.csv", "/log.md"):
        assert "Zoë 星" in server.get(log, table.gm).decode()
    exported = server.get("/table.jsonl", table.gm)
    copy = json.loads(fetch(server, "/table.jsonl", exported, server.admin_key))
    assert server.call(copy["keys"]["gm"], "log.get") == table.call("log.get")


async def test_a_socket_hears_a_roll(server):
    table = server.new_table("d6")
    viewer = await Peer.open(server.url, table.viewer)
    rolled = table.call("d6.roll", code="3D")
    assert (await viewer.next("event"))["summary"] == rolled["summary"]
    await viewer.socket.close()


@pytest.mark.parametrize("game", GAMES)
def test_a_forecast_is_played_in_other_processes(server, game):
    table, plan = server.new_table(game), {"entries": [foes_of(game, 2)]}
    table.call("combatant.spawn", entries=[heroes_of(game, 1)])
    outlook = table.call("encounter.simulate", **plan, runs=20, seed=3, seconds=300, wait=0)
    while outlook["state"] == "running":
        outlook = table.call("simulation.get", wait=10)
    assert outlook.items() >= simulate(party_of(game, 1), plan, 20, seed=3).items()


@pytest.mark.parametrize("game", GAMES)
def test_a_file_is_read_by_the_command_and_by_the_server(server, game):
    name, text = FILES[game]
    (server.folder / name).write_bytes(text.encode())
    wanted = read_files(GAMES[game], [(name, text.encode())]).image()["records"]
    assert wanted
    assert json.loads(printed(server, "read", name, "--game", game, "--json"))["records"] == wanted
    uploaded = fetch(server, "/read?name=file", text.encode(), server.new_table(game).gm)
    assert [one["sheet"] for one in json.loads(uploaded)["records"]] == [
        one["sheet"] for one in wanted
    ]


def test_the_commands_roll_give_odds_and_find_the_server(server):
    assert "backup" in printed(server, "--help")
    assert "4D+2" in printed(server, "roll", "4D+2")
    assert "%" in printed(server, "odds", "yygpp")
    server.new_table(name="Café 星")
    assert "Café 星" in printed(server, "table", "list")


def test_the_library_keeps_and_finds_a_character(server):
    table = server.new_table("d6")
    (server.folder / "marine.txt").write_text(STAT_BLOCKS["marine.txt"], "utf-8")
    printed(server, "library", "import", "marine.txt", "--table", table.id)
    assert "Customs Marine" in printed(server, "library", "search", "custom", "--table", table.id)
