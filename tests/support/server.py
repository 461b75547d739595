"""A real server in its own process, and plain HTTP calls that share no code with the product."""

import json
import os
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass

import pytest

ADMIN_KEY = "test-admin-key-0123456789abcdef"
_OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Refused(Exception):
    def __init__(self, error):
        self.code = error["code"]
        self.kind = error["data"]["kind"]
        self.rule = error["data"].get("rule")
        self.message = error["message"]
        super().__init__(f"{self.kind}: {self.message}")


def result_of(reply):
    if "error" in reply:
        raise Refused(reply["error"])
    return reply["result"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """`holotable serve` on a loopback port that it keeps across restarts."""

    def __init__(self, folder, command=(sys.executable, "-m", "holotable"), **env):
        self.data = folder / "data"
        self.output = folder / "server.log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.admin_key = ADMIN_KEY
        self.command = list(command)
        self.env = {
            **os.environ,
            "HOLOTABLE_ADMIN_KEY": ADMIN_KEY,
            "HOLOTABLE_RATE_LIMIT": "0",
            **env,
        }
        self.process = None

    def start(self):
        arguments = [*self.command, "serve", "--port", str(self.port), "--data", str(self.data)]
        with self.output.open("ab") as output:
            self.process = subprocess.Popen(
                arguments, env=self.env, stdout=output, stderr=output, cwd=self.data.parent
            )
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                self.get("/health")
                return self
            except OSError:
                time.sleep(0.03)
        self.kill()
        raise AssertionError(f"The server did not start:\n{self.output.read_text('utf-8')}")

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def restart(self):
        self.kill()
        return self.start()

    def get(self, path, key=None):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        with _OPENER.open(
            urllib.request.Request(self.url + path, headers=headers), timeout=30
        ) as reply:
            return reply.read()

    def call(self, key, method, /, **params):
        """One call on POST /rpc. Returns the result or raises `Refused`."""
        body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        try:
            reply = _OPENER.open(
                urllib.request.Request(f"{self.url}/rpc", body, headers), timeout=30
            )
        except urllib.error.HTTPError as error:
            reply = error
        with reply:
            return result_of(json.load(reply))

    def new_table(self, game="d6", cast=None, name="Test", **settings):
        """`settings` are more params of `table.create`: packs, rules, samples."""
        made = self.call(self.admin_key, "table.create", name=name, game=game, **settings)
        table = ServedTable(self, made["id"], made["keys"]["gm"], made["keys"]["viewer"])
        for key, combatant in (cast or {}).items():
            table.call("combatant.put", id=key, **combatant)
        return table


@dataclass
class ServedTable:
    server: Server
    id: str
    gm: str
    viewer: str

    def call(self, method, /, **params):
        """Call as the GM."""
        return self.server.call(self.gm, method, **params)

    def player(self, *combatants, name="Player"):
        return self.call("key.create", role="player", name=name, combatants=combatants)["key"]

    def status(self, key):
        return self.call("table.get")["combatants"][key]["status"]


@contextmanager
def refused(kind, saying=""):
    """The block must be refused with this kind of error, in a message that holds `saying`."""
    with pytest.raises(Refused) as caught:
        yield
    assert (caught.value.kind, saying in caught.value.message) == (kind, True), caught.value
