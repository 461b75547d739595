"""Which way imports may point."""

import ast
import importlib.util
import re
from pathlib import Path

import pytest

from holotable_rules import GAMES

ROOT = Path(__file__).parents[2]
# Each layer of the server may import only itself and those before it.
LAYERS = [
    {"addresses", "limits", "wire", "throttle"},
    {"settings", "jsonrpc", "client", "bridges", "overlay_file"},
    {"audience", "log", "store"},
    {"keys", "pairing"},
    {"tables"},
    {"hub", "transfer"},
    {"methods"},
    {"dispatch"},
    {"transport", "openrpc"},
    {"serving"},
    {"cli", "__main__"},
]
IMPURE = {"aiohttp", "asyncio", "datetime", "holotable", "socket", "sqlite3", "threading", "time"}
RANDOM = {"os", "random", "secrets", "numpy.random"}
UNIX_ONLY = {"fcntl", "grp", "pty", "pwd", "resource", "termios", "uvloop"}


def imports(folder):
    """Each (module, what it imports), with relative names spelt out."""
    for path in sorted((ROOT / folder).rglob("*.py")):
        parts = path.relative_to(ROOT / folder).with_suffix("").parts
        module, package = ".".join(parts), ".".join(parts[:-1])
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((module, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
                yield from ((module, f"{base}.{alias.name}") for alias in node.names)


RULES, SERVER = list(imports("rules")), list(imports("server"))


def within(name, packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


def test_the_rules_touch_no_socket_clock_or_database_and_only_the_dice_are_random():
    assert [pair for pair in RULES if within(pair[1], IMPURE)] == []
    assert {module for module, name in RULES if within(name, RANDOM)} == {"holotable_rules.dice"}


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_imported_by_nothing_but_itself(game):
    package = [f"holotable_rules.{game}"]
    importers = {module for module, name in RULES + SERVER if within(name, package)}
    assert importers
    assert [module for module in importers if not within(module, package)] == []


def test_the_servers_python_names_no_game():
    quoted = re.compile(rf"""["']({"|".join(GAMES)})["'.]""")
    sources = [path for path in (ROOT / "server").rglob("*.py") if path.name != "client.py"]
    assert [path.name for path in sources if quoted.search(path.read_text("utf-8"))] == []


def test_the_servers_layers_point_one_way():
    rank = {name: number for number, layer in enumerate(LAYERS) for name in layer}
    rank |= {"__version__": -1}
    inner = [(a, b) for a, b in SERVER if within(b, ["holotable"])]
    assert inner
    assert [(a, b) for a, b in inner if rank[b.split(".")[1]] > rank[a.split(".")[1]]] == []


def test_nothing_needs_unix():
    assert [pair for pair in RULES + SERVER if within(pair[1], UNIX_ONLY)] == []
