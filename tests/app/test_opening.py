"""The frozen app is opened, opened again, killed and stopped."""

import signal
import socket
import tarfile
import zipfile

from tests.support.fights import foes_of, heroes_of


def forecast(app):
    """Leave the forecast's processes running."""
    table = app.new_table("saga")
    table.call("combatant.spawn", entries=[heroes_of("saga", 1)])
    outlook = table.call("encounter.simulate", entries=[foes_of("saga", 1)], runs=100_000, wait=0)
    while not outlook["runs"]:
        assert outlook["state"] == "running"
        outlook = table.call("simulation.get", wait=0.5)


def test_the_download_is_one_folder_with_a_licence_and_no_shim(download):
    if zipfile.is_zipfile(download):
        names = zipfile.ZipFile(download).namelist()
    else:
        with tarfile.open(download) as archive:
            names = archive.getnames()
    assert {name.partition("/")[0] for name in names} == {"Holotable"}
    assert "Holotable/LICENSE.txt" in names
    assert [name for name in names if "bcryptprimitives" in name.lower()] == []


def test_opening_it_again_signs_in_to_the_one_that_is_running(server):
    table, done = server.new_table(), server.run()
    assert done.returncode == 0, done.stderr
    assert table.id in [one["id"] for one in server.call(server.sign_in(), "table.list")["tables"]]


def test_a_busy_port_is_explained(app):
    with socket.create_server(("127.0.0.1", app.port)):
        done = app.run()
    assert (done.returncode, f"is using port {app.port}" in done.stderr) == (1, True), done.stderr
    [page] = app.shown()
    assert page.endswith("/message.html")


def test_a_kill_loses_nothing_and_leaves_no_process_or_lock(app):
    table = app.start().new_table("d6")
    forecast(app)
    rolls = [table.call("d6.roll", code="3D") for _ in range(20)]
    app.kill()
    assert "Traceback" not in app.said()
    app.start()
    assert [table.call("log.get", seq=one["seq"])["events"][0] for one in rolls] == rolls
    assert table.call("d6.roll", code="3D")["seq"] == rolls[-1]["seq"] + 1


def test_a_backup_is_made_in_play_and_restored_after(app):
    table = app.start().new_table("d6")
    first = table.call("d6.roll", code="3D")
    assert app.run("backup", "épisode 1.db").returncode == 0
    table.call("d6.roll", code="3D")
    assert "already using" in app.run("restore", "épisode 1.db").stderr
    app.kill()
    done = app.run("restore", "épisode 1.db")
    assert done.returncode == 0, done.stderr
    app.start()
    assert table.call("log.get")["events"] == [first]


def test_ctrl_c_stops_it_and_the_forecast(app):
    forecast(app.start())
    app.process.send_signal(signal.SIGINT)
    assert app.process.wait(60) == 0
    assert f"kept in {app.spelt(app.data)}" in app.said()
    assert app.said().endswith("Everything is saved.\n")
    assert not (app.data / "holotable.db-wal").exists()
