"""Real write failures, from a limit on the size of a child process's files."""

import os
import resource
import subprocess
import sys
import time

import pytest

from holotable.store.backups import dated_backups
from holotable.store.format import back_up
from tests.support.folders import files_in, play
from tests.support.server import Server, free_port, refused

pytestmark = pytest.mark.slow
NO_LIMIT = resource.RLIM_INFINITY


def without_room(room, *arguments):
    """What the command says as it gives up."""
    done = subprocess.run(
        [sys.executable, "-B", "-m", "holotable", *map(str, arguments)],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, NO_LIMIT)),
        env={**os.environ, "HOLOTABLE_PORT": str(free_port())},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    assert ("full" in done.stderr, "damaged" in done.stderr) == (True, False), done.stderr
    return done.stderr


@pytest.mark.parametrize("crash", [False, True])
def test_a_start_blames_the_disk_and_loses_nothing(tmp_path, crash):
    play(tmp_path / "data", "Friday", crash=crash)
    assert "Nothing has been lost" in without_room(0, "serve", "--data", tmp_path / "data")
    assert play(tmp_path / "data") == ["Friday"]


def test_a_first_start_leaves_nothing_that_would_stop_the_next(tmp_path):
    without_room(5_000, "serve", "--data", tmp_path)
    assert files_in(tmp_path) == {}


def test_a_backup_and_a_restore_leave_every_file_as_it_was(tmp_path):
    data = tmp_path / "data"
    play(data, "Friday", crash=True)
    back_up(data / "holotable.db", tmp_path / "sound.db")
    before = files_in(tmp_path)
    without_room(20_000, "backup", tmp_path / "new.db", "--data", data)
    without_room(20_000, "restore", tmp_path / "sound.db", "--data", data)
    assert files_in(tmp_path) == before


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_play_is_refused_and_goes_on_once_there_is_room_and_a_failed_backup_stops_nothing(tmp_path):
    server = Server(tmp_path).start()
    try:
        wait_for(lambda: dated_backups(server.data / "holotable.db"))
        table = server.new_table()
        first = table.call("d6.roll", code="3D")
        # Room for a part of one commit, so that it is torn.
        room = (server.data / "holotable.db-wal").stat().st_size + 5_000
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, NO_LIMIT))
        with refused("unavailable", "disk has room"):
            table.call("d6.roll", code="3D")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (NO_LIMIT, NO_LIMIT))
        second = table.call("d6.roll", code="3D")
        assert second["seq"] == first["seq"] + 1

        server.process.terminate()
        server.process.wait()
        earlier = files_in(server.data / "backups")
        # Room for the -shm and a few commits, but not for a copy of the database.
        server.command = ["prlimit", "--fsize=40000:", sys.executable, "-B", "-m", "holotable"]
        server.start()
        wait_for(lambda: "No backup was made" in server.output.read_text("utf-8"))
        assert files_in(server.data / "backups") == earlier
        assert table.call("log.get")["events"] == [first, second]
    finally:
        server.kill()
