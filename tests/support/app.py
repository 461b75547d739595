"""The app, opened as by a double-click, with a browser that only notes what it is asked to show."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

from tests.support.server import Server

WAIT_SECONDS = 120


def noting_program(path, windows=False):
    """Make a program that adds its arguments to a file, and return both."""
    program, notes = path.with_suffix(".bat" if windows else ""), path.with_suffix(".txt")
    script = f'@>>"%~dp0{notes.name}" echo %*' if windows else '#!/bin/sh\necho "$@" >>"$0.txt"'
    program.write_text(f"{script}\n")
    program.chmod(0o755)
    notes.touch()
    return program, notes


class App(Server):
    """`spelt` gives a path as the app's system writes it."""

    def __init__(
        self,
        folder,
        command=(sys.executable, "-m", "holotable.launcher"),
        windows=False,
        spelt=str,
        **env,
    ):
        super().__init__(folder, command, **env)
        self.folder, self.spelt = folder, spelt
        self.data = folder / "Zoë's データ"
        browser, self._notes = noting_program(folder / "browser", windows)
        self.env = {name: value for name, value in self.env.items() if "DISPLAY" not in name}
        self.env |= {
            "BROWSER": spelt(browser),
            "HOLOTABLE_ADMIN_KEY": "",
            "HOLOTABLE_DATA": spelt(self.data),
            "HOLOTABLE_PORT": str(self.port),
            "TMPDIR": str(folder),
        }

    def shown(self):
        """Every address that the browser has been given."""
        return [line.strip('"') for line in self._notes.read_text("utf-8").split()]

    def start(self):
        earlier, self._lines = len(self.shown()), []
        self.process = subprocess.Popen(
            self.command, stderr=subprocess.STDOUT, start_new_session=True, **self._options()
        )
        self._reading = threading.Thread(
            target=self._lines.extend, args=[self.process.stdout], daemon=True
        )
        self._reading.start()
        deadline = time.monotonic() + WAIT_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            if len(self.shown()) > earlier and "#pair=" in self.shown()[-1]:
                self.admin_key = self.sign_in()
                return self
            time.sleep(0.03)
        self.kill()
        raise AssertionError(f"The app opened no console:\n{self.said()}")

    def sign_in(self):
        """Do as the console does with the latest link, and return its key."""
        address, code = self.shown()[-1].removesuffix("&admin").split("/#pair=")
        granted = self.call(None, "pair.redeem", code=code)
        assert (address, granted["role"]) == (self.url, "admin")
        return granted["key"]

    def said(self):
        """All that it printed. Its output ends only when the forecast's processes have too."""
        self._reading.join(WAIT_SECONDS)
        assert not self._reading.is_alive(), "A process of the app is still running."
        return "".join(self._lines)

    def kill(self):
        if self.process and sys.platform == "darwin":
            # There the app is one file, which unpacks itself and starts a second process.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        super().kill()

    def run(self, *arguments):
        """Another copy, which is expected to end by itself."""
        command = [*self.command, *arguments]
        return subprocess.run(
            command, stderr=subprocess.PIPE, timeout=WAIT_SECONDS, check=False, **self._options()
        )

    def _options(self):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        return {"env": self.env, "cwd": self.folder, **streams}
