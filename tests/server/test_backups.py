"""No start-up, backup or restore destroys a GM's data."""

import itertools
import os
import re
import shlex
import shutil
import signal
import sqlite3
import sys
import tempfile
import threading
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from holotable.settings import StartupError
from holotable.store import backups, copying, format
from holotable.store.folder import lock_folder
from holotable.store.migrations import MIGRATIONS
from holotable.store.restoring import restore
from tests.support.cli import run
from tests.support.direct import settings_in
from tests.support.folders import files_in, play

DB, WAL, SHM = "holotable.db", "holotable.db-wal", "holotable.db-shm"
NOON = datetime(2030, 5, 1, 12).astimezone()


@pytest.fixture
def data(tmp_path, monkeypatch):
    """A folder whose server crashed with "new" only in its -wal. `old.db` is from before that."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOLOTABLE_DATA", str(tmp_path / "data"))
    play(tmp_path / "data", "old")
    run("backup old.db")
    play(tmp_path / "data", "new", crash=True)
    return tmp_path / "data"


def assert_refused_untouched(data, saying):
    before = files_in(data)
    with pytest.raises(StartupError, match=saying):
        play(data)
    assert files_in(data) == before


def scribble(data):
    play(data)
    with (data / DB).open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 200)


@pytest.mark.parametrize("has_shm", [True, False])
@pytest.mark.parametrize(
    ("spoil", "saying"),
    [
        (lambda data: os.truncate(data / DB, 0), "it is empty"),
        (lambda data: os.truncate(data / DB, 1), "damaged"),
        (lambda data: os.truncate(data / DB, 4096), "damaged"),
        (lambda data: (data / DB).unlink(), "is missing"),
        (lambda data: shutil.copy("old.db", data / DB), "must not be mixed"),
        (lambda data: (data / WAL).write_bytes(bytes(9000)), "latest results, is damaged"),
    ],
)
def test_a_start_that_would_lose_or_mix_a_wal_is_refused(data, spoil, saying, has_shm):
    spoil(data)
    if not has_shm:
        (data / SHM).unlink()
    assert_refused_untouched(data, saying)


def test_a_plain_copy_from_another_run_is_not_mixed_with_the_wal(data):
    early, stale = (data / DB).read_bytes(), (data / WAL).read_bytes()
    play(data, "later")
    play(data, "latest")
    late = (data / DB).read_bytes()
    play(data, crash=True)
    (data / DB).write_bytes(early)
    assert_refused_untouched(data, "must not be mixed")
    (data / DB).write_bytes(late)
    (data / WAL).write_bytes(stale)
    assert_refused_untouched(data, "must not be mixed")


def test_a_crash_after_any_number_of_checkpoints_is_not_taken_for_a_mix(data):
    with closing(format.open_for_writing(data / DB)) as database:
        database.executescript("PRAGMA wal_autocheckpoint = 7; PRAGMA synchronous = OFF")
        database.execute("CREATE TABLE filler (bytes)")
        for rows in range(1, 30):
            database.execute("INSERT INTO filler VALUES (zeroblob(?))", (rows * 300,))
            crashed = shutil.copytree(data, data.with_name(f"crash {rows}"))
            with closing(format.open_for_writing(crashed / DB)) as found:
                assert found.execute("SELECT count(*) FROM filler").fetchone() == (rows,)


def test_a_folder_that_has_lost_its_database_is_not_taken_for_a_new_one(data):
    play(data)
    (data / "address").write_text("http://127.0.0.1:7770")
    (data / DB).unlink()
    assert_refused_untouched(data, "is missing")


def test_a_database_that_another_program_holds_is_not_called_damaged(data, monkeypatch):
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, timeout=0))
    with closing(connect(data / DB)) as other:
        other.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        with pytest.raises(StartupError, match=r"another program is using.*Nothing has been lost"):
            play(data)


def test_the_copy_before_an_upgrade_is_neither_replaced_nor_repeated(data):
    def fail_to_upgrade():
        with pytest.raises(StartupError, match="present format"):
            format.open_for_writing(data / DB, (*MIGRATIONS, "NONSENSE"))
        return {name: content for name, content in files_in(data).items() if "format" in name}

    first = fail_to_upgrade()
    assert fail_to_upgrade() == first
    play(data, "later")
    assert fail_to_upgrade().items() > first.items()


@pytest.mark.parametrize(
    "line",
    [
        "backup old.db",
        f"backup data/{DB}",
        f"backup data/{DB}-journal",
        "backup old.db-wal",
        "bridge foundry --out old.db",
        f"bridge roll20 --out data/{WAL}",
    ],
)
def test_no_command_writes_over_data(data, line):
    before = files_in(data.parent)
    assert "Choose another" in run(line, fails=True).err
    assert files_in(data.parent) == before


def test_a_damaged_database_is_not_passed_off_as_a_backup(data):
    scribble(data)
    assert "damaged" in run("backup bad.db", fails=True).err
    with pytest.raises(StartupError, match="damaged"):
        back_up_at(data, NOON)
    assert [*data.parent.glob("bad.db*"), *data.glob("backups/*")] == []


def test_a_restore_keeps_what_was_there_and_says_how_to_go_back(data):
    assert "There are no backups" in run("restore").out
    back_up_at(data, NOON)
    before, said = files_in(data), run("restore old.db").out
    [kept] = data.glob("before-restore-*")
    assert files_in(kept) == {name: before[name] for name in (DB, WAL, SHM)}
    assert play(data) == ["old"]
    listed = re.findall(r'MB  "(.*)"', run("restore").out)
    assert listed == [str(data / "backups/holotable-auto-2030-05-01-120000.db"), str(kept / DB)]
    run(said.partition("run: holotable ")[2])
    assert play(data) == ["old", "new"]


def test_a_restore_refuses_a_bad_backup_and_a_folder_in_use(data):
    sound, before = Path("old.db").read_bytes(), files_in(data)
    newer = sound[:60] + (99).to_bytes(4) + sound[64:]
    for content, saying in ((b"", "empty"), (sound[:-1], "cut short"), (newer, "newer")):
        Path("bad.db").write_bytes(content)
        assert saying in run("restore bad.db", fails=True).err
    assert "There is no file" in run("restore none.db", fails=True).err
    lock = lock_folder(settings_in(data))
    assert "already using" in run("restore old.db", fails=True).err
    lock.release()
    assert files_in(data) == before


def restore_until_killed(data, steps):
    """Returns whether it was killed, just before its `steps`-th use of a file."""
    if not (child := os.fork()):
        uses = itertools.count(1)

        def die(event, _):
            if event in ("open", "os.rename", "os.mkdir", "os.remove") and next(uses) == steps:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.addaudithook(die)
        try:
            restore(settings_in(data), Path("old.db"))
        finally:
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])


@pytest.mark.slow
def test_a_restore_may_be_killed_at_any_point(data):
    former, outcomes = files_in(data), set()
    for steps in itertools.count(1):
        folder = shutil.copytree(data, data.with_name(f"killed at {steps}"))
        if not restore_until_killed(folder, steps):
            break
        try:
            outcomes.add(tuple(play(shutil.copytree(folder, data.with_name(f"start {steps}")))))
        except StartupError:
            outcomes.add("refused")
        run(f"restore old.db --data {shlex.quote(str(folder))}")
        assert former in map(files_in, folder.glob("before-restore-*"))
        assert (play(folder), [*folder.glob("*.partial")]) == (["old"], [])
    assert outcomes == {("old", "new"), "refused", ("old",)}


def back_up_at(data, when):
    backups.back_up_if_changed(data / DB, when, threading.Event())
    return [path.stem[-12:] for path in backups.dated_backups(data / DB)]


def test_a_dated_backup_is_made_only_if_something_changed(data):
    assert back_up_at(data, NOON) == ["05-01-120000"]
    play(data)
    assert back_up_at(data, NOON + timedelta(days=1)) == ["05-01-120000"]
    play(data, "later")
    assert back_up_at(data, NOON + timedelta(days=2)) == ["05-01-120000", "05-03-120000"]


def test_restarts_push_out_no_other_days_backup_and_only_the_servers_own_are_pruned(data):
    (data / "backups").mkdir()
    theirs = [data / "backups" / name for name in ("a.db", "holotable-auto-2001-01-01-000000 2.db")]
    for path in theirs:
        shutil.copy("old.db", path)
    days = [NOON + timedelta(days=number) for number in range(9)]
    for when in [*days, *(days[-1] + timedelta(seconds=number) for number in range(1, 10))]:
        play(data, "more")
        kept = back_up_at(data, when)
    assert kept == [*(f"05-0{day}-120000" for day in range(3, 10)), "05-09-120008", "05-09-120009"]
    assert all(path.exists() for path in theirs)
    play(data, "with the clock set back")
    assert back_up_at(data, NOON - timedelta(days=9))[0] == "04-22-120000"


def test_a_dated_backup_leaves_room_on_the_disk(data, monkeypatch):
    monkeypatch.setattr(backups, "_SPARE_BYTES", shutil.disk_usage(data).total)
    with pytest.raises(backups.GivenUp, match="nearly full"):
        back_up_at(data, NOON)


def test_play_goes_on_during_a_dated_backup_which_gives_way_to_a_growing_wal(data, monkeypatch):
    with closing(format.open_for_writing(data / DB)) as database:
        database.execute("CREATE TABLE filler (bytes)")
        write = "INSERT INTO filler VALUES (zeroblob(9000))"
        monkeypatch.setattr(copying, "_PAGES_A_STEP", 4)
        monkeypatch.setattr(copying, "sync", lambda _: database.execute(write))
        back_up_at(data, NOON)
        made = files_in(data / "backups")
        monkeypatch.setattr(backups, "_WAL_GROWTH_BYTES", 20_000)
        with pytest.raises(backups.GivenUp, match="busy"):
            back_up_at(data, NOON + timedelta(days=1))
    assert files_in(data / "backups") == made
    with closing(sqlite3.connect(*backups.dated_backups(data / DB))) as copy:
        assert copy.execute("SELECT count(*) FROM filler").fetchone() == (0,)


def test_the_server_backs_up_each_day_and_tries_again_after_a_failure(data, monkeypatch, caplog):
    hours, tried, stop = iter([0, 1, 2, 24, 25]), [], threading.Event()

    class Clock:
        def now():
            hour = next(hours)
            if hour == 25:
                stop.set()
            return NOON + timedelta(hours=hour)

    def back_up(_, now, __):
        tried.append((now - NOON) / timedelta(hours=1))
        if len(tried) == 1:
            raise OSError("unplugged")

    monkeypatch.setattr(backups, "datetime", Clock)
    monkeypatch.setattr(backups, "back_up_if_changed", back_up)
    monkeypatch.setattr(backups, "_LOOK_SECONDS", 0)
    backups._daily(data / DB, stop)
    assert (tried, caplog.text.count("No backup was made: unplugged")) == ([0, 1, 24], 1)


class Campaign:
    """A data folder, and the tables that it should hold."""

    def __init__(self, root):
        self.data, self.root = root / "data", root
        self.tables, self.spoilt = play(self.data, "first"), False
        self.backups, self.stale_wal = [], None
        self.backup(0)

    def start(self, count, crash=False):
        names = [f"table {len(self.tables) + number}" for number in range(count % 3)]
        before = files_in(self.data)
        try:
            found = play(self.data, *names, crash=crash)
        except StartupError:
            assert self.spoilt
            assert files_in(self.data) == before
            return
        assert found == self.tables + names
        self.tables, self.spoilt = found, False

    def crash(self, count):
        self.start(count, crash=True)
        if not self.spoilt:
            self.stale_wal = (self.data / WAL).read_bytes()

    def backup(self, _):
        file, before = self.root / f"{len(self.backups)}.db", files_in(self.data)
        if self.spoilt:
            with suppress(AssertionError):
                run(shlex.join(["backup", str(self.root / "doubtful"), "--data", str(self.data)]))
        else:
            run(shlex.join(["backup", str(file), "--data", str(self.data)]))
            self.backups.append((file, self.tables))
        assert before.items() <= files_in(self.data).items()

    def restore(self, which):
        file, self.tables = self.backups[which % len(self.backups)]
        before = files_in(self.root)
        kept = restore(settings_in(self.data), file)
        after = files_in(self.root)
        for name, content in before.items():
            if name.startswith(f"data/{DB}"):
                name = f"data/{kept.name}/{name.removeprefix('data/')}"
            assert after[name] == content
        self.spoilt = False

    def truncate(self, size):
        self._spoil(DB, lambda content: content[: size * 1024])

    def zero(self, _):
        self._spoil(DB, lambda content: bytes(len(content)))

    def garbage(self, which):
        self._spoil((DB, WAL, SHM)[which % 3], lambda _: b"garbage" * 999)

    def delete(self, _):
        if (self.data / WAL).exists():
            (self.data / DB).unlink(missing_ok=True)
            self.spoilt = True

    def paste_beside_a_stale_wal(self, which):
        if self.stale_wal:
            shutil.copy(self.backups[which % len(self.backups)][0], self.data / DB)
            (self.data / WAL).write_bytes(self.stale_wal)
            self.spoilt = True

    def _spoil(self, name, change):
        if (path := self.data / name).exists():
            path.write_bytes(change(path.read_bytes()))
            self.spoilt |= name != SHM


STEPS = [name for name in vars(Campaign) if not name.startswith("_")]


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(STEPS), st.integers(0, 80)), min_size=3, max_size=10))
@example([("crash", 1), ("truncate", 0), ("start", 0), ("restore", 0)])
@example([("crash", 1), ("paste_beside_a_stale_wal", 0)])
def test_a_start_finds_everything_or_changes_no_byte_and_a_restore_keeps_every_file(steps):
    with tempfile.TemporaryDirectory() as root:
        campaign = Campaign(Path(root))
        for step, number in [*steps, ("start", 0)]:
            getattr(campaign, step)(number)
