"""The download, and the parts that need no browser."""

import json
import re
import subprocess
import sys
import zipfile

import pytest

import holotable
from tests.roll20.stand_in import HERE, Game, download

ROOT = HERE.parent.parent
SECRET = re.compile(r'SECRET = "(\w+)"')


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


def test_each_download_has_a_secret_of_its_own_in_both_parts(tmp_path):
    secrets = []
    for folder in (download(tmp_path / "one"), download(tmp_path / "two")):
        parts = (folder / "holotable.js", folder / "extension/wire/secret.js")
        [secret] = {SECRET.search(part.read_text("utf-8"))[1] for part in parts}
        secrets.append(secret)
    assert len(set(secrets)) == 2
    assert [len(secret) for secret in secrets] == [64, 64]


def test_the_command_line_and_the_server_give_the_download(server, tmp_path):
    typed, served = tmp_path / "typed.zip", tmp_path / "served.zip"
    run(sys.executable, "-m", "holotable", "bridge", "roll20", "--out", typed)
    served.write_bytes(server.get("/bridge/roll20.zip"))
    for path in (typed, served):
        with zipfile.ZipFile(path) as files:
            assert "var Holotable" in files.read("holotable.js").decode()
            manifest = json.loads(files.read("extension/manifest.json"))
            assert manifest["version"] == holotable.__version__
            address = files.read("extension/address.js").decode()
    assert f'"{server.url}"' in address


def test_the_mod_is_one_es2020_script_that_uses_only_the_sandbox(tmp_path):
    script = (download(tmp_path) / "holotable.js").read_text("utf-8")
    language = ["--parser-options", "ecmaVersion:2020", "--parser-options", "sourceType:script"]
    options = ["--no-config-lookup", *language, "--rule", "no-undef: error", "--stdin"]
    run("node", "node_modules/eslint/bin/eslint.js", *options, input=script)
