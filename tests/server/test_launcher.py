"""What a double-click does. tests/app checks the same in the frozen app."""

import http.server
import io
import signal
import socket
import sys
import threading
import urllib.request
from pathlib import Path

import pytest

from holotable import launcher
from holotable.launcher import desktop, opening
from holotable.settings import Settings
from holotable.store.folder import lock_folder
from tests.support.app import App, noting_program
from tests.support.server import free_port


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    app = App(tmp_path_factory.mktemp("app")).start()
    yield app
    app.kill()


@pytest.fixture
def browsed(monkeypatch, tmp_path):
    """A desktop with no dialogs, whose browser lists what it is given."""
    links = []
    monkeypatch.setattr(desktop.webbrowser, "open", lambda link: not links.append(link))
    monkeypatch.setattr(desktop.tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(sys, "argv", ["holotable"])
    monkeypatch.setattr(opening, "PATIENCE_SECONDS", 0)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("HOLOTABLE_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("HOLOTABLE_PORT", str(free_port()))
    return links


@pytest.fixture
def stranger():
    """Another program's port. It keeps what it hears, and may pass that on to a real server."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            site.heard.append(f"{self.requestline}\n{self.headers}")
            if site.passes_to:
                opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                opener.open(site.passes_to + self.path, b"").close()
            self.send_response_only(204)
            self.end_headers()

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as site:
        site.heard, site.passes_to, site.url = [], None, f"http://127.0.0.1:{site.server_port}"
        threading.Thread(target=site.serve_forever, args=[0.01]).start()
        yield site
        site.shutdown()


def failure(browsed):
    """Open the app, and return the page that explains why it gave up."""
    with pytest.raises(SystemExit, match="1"):
        launcher.main()
    [link] = browsed
    return Path(urllib.request.url2pathname(link.removeprefix("file://"))).read_text("utf-8")


def test_the_first_opening_signs_the_console_in(app):
    assert app.call(app.admin_key, "key.list")["keys"][0]["name"] == "Console"


def test_opening_again_signs_in_to_the_one_that_is_running(app, browsed, monkeypatch):
    monkeypatch.setenv("HOLOTABLE_DATA", str(app.data))
    launcher.main()
    [(address, code)] = [link.removesuffix("&admin").split("/#pair=") for link in browsed]
    assert (address, app.call(None, "pair.redeem", code=code)["role"]) == (app.url, "admin")
    assert list(app.data.glob("*.knock")) == []


def test_an_older_one_that_is_still_running_is_named(app, browsed, monkeypatch):
    monkeypatch.setenv("HOLOTABLE_DATA", str(app.data))
    monkeypatch.setattr(opening, "__version__", "99.0")
    assert "is still running, and this is 99.0" in failure(browsed)


def test_a_knock_with_no_note_in_the_folder_gets_nothing(app):
    with socket.create_connection(("127.0.0.1", app.port)) as raw:
        raw.sendall(f"POST /knock/{'0' * 32} HTTP/1.1\r\nHost: holotable\r\n\r\n".encode())
        assert b" 204 " in raw.recv(1000)
    assert list(app.data.glob("*.knock")) == []


@pytest.mark.parametrize("passes_it_on", [False, True])
def test_a_stranger_at_the_noted_address_gets_no_key_and_no_visit(
    app, stranger, browsed, monkeypatch, passes_it_on
):
    monkeypatch.setenv("HOLOTABLE_DATA", str(app.data))
    stranger.passes_to = passes_it_on and app.url
    (app.data / "address").write_text(stranger.url)
    try:
        assert "its console cannot be reached" in failure(browsed)
    finally:
        (app.data / "address").write_text(app.url)
    [heard] = stranger.heard
    assert (app.data / "admin.key").read_text().strip() not in heard


def test_it_takes_over_from_one_that_is_stopping_and_explains_a_busy_port(
    stranger, browsed, monkeypatch
):
    lock = lock_folder(Settings())
    monkeypatch.setattr(opening, "PATIENCE_SECONDS", 60)
    monkeypatch.setattr(opening.time, "sleep", lambda _: lock.release())
    monkeypatch.setenv("HOLOTABLE_PORT", str(stranger.server_port))
    assert f"Another program is using port {stranger.server_port}" in failure(browsed)
    assert stranger.heard == []


def test_a_fault_of_our_own_is_shown_too(browsed, monkeypatch):
    monkeypatch.setitem(sys.modules, opening.__name__, None)
    assert "ModuleNotFoundError" in failure(browsed)


def test_a_window_stays_open_until_enter_is_pressed(browsed, monkeypatch, capsys):
    typed = io.StringIO("\n")
    typed.isatty = lambda: True
    monkeypatch.setattr(sys, "stdin", typed)
    monkeypatch.setattr(sys.stderr, "isatty", typed.isatty)
    monkeypatch.setenv("HOLOTABLE_PORT", "none")
    with pytest.raises(SystemExit, match="1"):
        launcher.main()
    assert "HOLOTABLE_PORT: Input should be" in capsys.readouterr().err
    assert (typed.read(), browsed) == ("", [])


def test_a_desktop_with_dialogs_gets_one(browsed, tmp_path):
    _, notes = noting_program(tmp_path / "kdialog")
    (tmp_path / "data").touch()
    with pytest.raises(SystemExit, match="1"):
        launcher.main()
    assert ("as the data folder" in notes.read_text(), browsed) == (True, [])


def test_with_arguments_it_is_the_command_line(browsed, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["holotable", "--version"])
    with pytest.raises(SystemExit, match="0"):
        launcher.main()
    assert (capsys.readouterr().out, browsed) == (f"Holotable {opening.__version__}\n", [])


def test_ctrl_c_stops_it(app):
    """It is last, as the others share this app."""
    app.process.send_signal(signal.SIGINT)
    assert app.process.wait(60) == 0
    assert f"kept in {app.data}" in app.said()
    assert app.said().endswith("Everything is saved.\n")
