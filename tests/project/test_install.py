"""A wheel, and an install from a git URL, each run the main job away from the checkout."""

import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.casts import cast_of
from tests.support.peer import Peer
from tests.support.server import Server

ROOT = Path(__file__).parents[2]


def uv(*arguments):
    # uv downloads a Python that it cannot find, and cannot see those that pyenv has not activated.
    pyenv = sorted(Path.home().glob(".pyenv/versions/*/bin"))
    path = os.pathsep.join([os.environ["PATH"], *map(str, pyenv)])
    command = [sys.executable, "-m", "uv", "--quiet", *map(str, arguments)]
    subprocess.run(command, check=True, env={**os.environ, "PATH": path})


def wheel(folder):
    uv("build", "--wheel", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize(("source", "python"), [(wheel, "3.11"), (git_url, "3.13")])
async def test_an_installed_copy_runs_the_main_job(tmp_path, source, python):
    environment = tmp_path / "environment"
    uv("venv", "--no-project", "--python", python, environment)
    uv("pip", "install", "--python", environment, source(tmp_path))
    server = Server(tmp_path, command=[environment / "bin" / "holotable"]).start()
    try:
        table = server.new_table("d6", cast_of("d6"))
        viewer = await Peer.open(server.url, table.viewer)
        assert f"Python/{python} " in viewer.socket.response.headers["Server"]
        faces = {"attack": [5] * 5, "damage": [3] * 4, "resist": [4, 4]}
        table.call(
            "d6.attack", attacker="kira", target="thug", weapon="pistol", meters=20, faces=faces
        )
        assert (await viewer.next("event"))["outcome"]["effect"] == "wounded"
        await viewer.socket.close()
        for page, script in (("/", b"web/console/"), ("/overlay", b"web/overlay/")):
            assert script in server.get(page)
        assert b"class Client" in server.get("/web/client.js")
        for host, wanted in (
            ("foundry", "scripts/client.js"),
            ("roll20", "extension/manifest.json"),
        ):
            assert (
                wanted in zipfile.ZipFile(io.BytesIO(server.get(f"/bridge/{host}.zip"))).namelist()
            )
    finally:
        server.kill()
