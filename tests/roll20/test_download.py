"""The download, and the parts that need no browser."""

import json
import re
import subprocess
import sys
import zipfile

import pytest

import holotable
from tests.roll20.stand_in import HERE, Game, download
from tests.support.server import refused

ROOT = HERE.parent.parent


def run(*command, **more):
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, **more)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("name", ["wire.test.js", "text.test.js"])
def test_units(name):
    run("node", "--import", "./tests/support/kit.js", HERE / name)


async def test_the_stand_in_notices_what_would_stop_the_sandbox(tmp_path):
    game = await Game.open(download(tmp_path) / "holotable.js")
    await game.start()
    crashes = [
        "sendChat('x', 'a [[ b')",
        "sendChat('x', '@{nobody')",
        "sendChat('x', '/w Nobody hello')",
        "Campaign().set({turnorder: NaN})",
        "Buffer.from('x')",
        "fetch('x')",
        "void Promise.reject(new Error('x'))",
    ]
    for crash in crashes:
        await game.do("run", crash)
    await game.close()
    assert len(game.faults) == len(crashes), game.faults


def test_every_download_is_the_same_package(server, tmp_path):
    typed, served = tmp_path / "typed.zip", tmp_path / "served.zip"
    run(sys.executable, "-m", "holotable", "bridge", "roll20", "--out", typed)
    served.write_bytes(server.get("/bridge/roll20.zip"))
    one, other = (
        {name: files.read(name) for name in files.namelist()}
        for files in map(zipfile.ZipFile, (typed, served))
    )
    assert one == other
    assert b'SECRET = "$secret"' in one["extension/holotable.js"]
    assert json.loads(one["extension/manifest.json"])["version"] == holotable.__version__


def test_a_table_keeps_a_secret_of_its_own_for_its_gms_alone(server):
    table, other = server.new_table(cast={"kira": {"sheet": {}}}), server.new_table()
    secret = table.call("pair.secret")["secret"]
    assert re.fullmatch("[0-9a-f]{64}", secret)
    assert other.call("pair.secret")["secret"] != secret
    for key in (table.viewer, table.player("kira")):
        with refused("forbidden"):
            server.call(key, "pair.secret")
    with refused("forbidden"):
        table.call("pair.secret", **{"as": {"user": "ana", "combatants": []}})
    assert "pair.secret" not in table.call("game.describe")["relayed"]


def test_the_mod_is_one_es2020_script_that_uses_only_the_sandbox(tmp_path):
    script = (download(tmp_path) / "holotable.js").read_text("utf-8")
    language = ["--parser-options", "ecmaVersion:2020", "--parser-options", "sourceType:script"]
    options = ["--no-config-lookup", *language, "--rule", "no-undef: error", "--stdin"]
    run("node", "node_modules/eslint/bin/eslint.js", *options, input=script)
