"""Which way imports may point."""

import ast
import graphlib
import importlib.util
import re
from pathlib import Path

import pytest

from holotable_rules import GAMES

ROOT = Path(__file__).parents[2]
DEFINING = ("situation", "vocabulary", "checking", "printed", "roll_tables", "text", "book")
# Each layer may import only itself and those before it. The longest name that fits counts.
LAYERS = {
    "holotable_rules": [
        {"deferred", "docstrings", "errors", "limits", "names"},
        {"model"},
        {"dice", "features.model"},
        {"state", "results"},
        {"engine.choices", "engine.params", "reading"},
        {"methods", *(f"features.{name}" for name in DEFINING)},
        {"panel"},
        {"simulation.tactics", "simulation.__init__"},
        {"game"},
        {"play"},
        {"engine", "features"},
        {"common", "simulation"},
        {*GAMES},
        {"games"},
        {"files", "__init__"},
    ],
    "holotable": [
        {"__init__", "addresses", "limits", "settings", "protocol"},
        {"client", "downloads", "workers"},
        {"access", "log", "store"},
        {"tables", "library", "simulations"},
        {"hub", "transfer"},
        {"methods"},
        {"dispatch"},
        {"transport"},
        {"serving"},
        {"cli", "__main__"},
        {"launcher"},
    ],
}
ROOMS = {"dice", "checks", "combat", "harm", "vehicles", "force", "features", "downtime", "readers"}
IN_EVERY_GAME = {"game", "switches", "sheet", "status", "panel", "samples", "registry", "tactics"}
MOST_LOOSE = 14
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
MAPPINGS = ("foundry-bridge/scripts/systems/", "roll20-bridge/mod/games/")
CLIENTS = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for folder in ("server", "foundry-bridge", "roll20-bridge")
    for path in (ROOT / folder).rglob("*")
    # The Python client's docstring has an example.
    if path.suffix in (".py", ".js") and path.name != "client.py"
}


def module_imports():
    """Each (module, module that it imports), within the project."""
    folders = ROOT / "rules", ROOT / "server"
    paths = (path.relative_to(one).with_suffix("") for one in folders for path in one.rglob("*.py"))
    modules = {".".join(path.parts) for path in paths}
    for module, name in RULES + SERVER:
        holder = name.rpartition(".")[0]
        options = (name, f"{name}.__init__", holder, f"{holder}.__init__")
        if imported := next((one for one in options if one in modules), None):
            yield module, imported


def within(name, packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


def test_the_rules_touch_no_socket_clock_or_database_and_only_the_dice_are_random():
    assert [pair for pair in RULES if within(pair[1], IMPURE)] == []
    assert {module for module, name in RULES if within(name, RANDOM)} == {
        "holotable_rules.dice.sources"
    }


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_imported_by_nothing_but_itself(game):
    package = [f"holotable_rules.{game}"]
    importers = {module for module, name in RULES + SERVER if within(name, package)}
    assert importers
    assert [module for module in importers if not within(module, package)] == []


def holders(pattern):
    """The clients' files that match, but for those that map a VTT's sheet. Some of those must."""
    code = {
        name: re.sub(r"^import .*|/\*\*(?s:.*?)\*/", "", text, flags=re.M)
        for name, text in CLIENTS.items()
    }
    found = {name for name in code if re.search(pattern, code[name])}
    mappings = {name for name in found if name.startswith(MAPPINGS)}
    assert mappings
    return found - mappings


def test_no_server_page_or_bridge_names_a_game_or_one_of_its_methods():
    games = "|".join(GAMES)
    by_convention = r"\$\{[\w.]*game\}\.\w"
    assert holders(rf"""["'`]({games})["'`]|\b({games})\.\w+["'`]|{by_convention}""") == set()


def test_no_client_holds_a_ladder_or_a_seating_rule():
    words = {level for game in GAMES.values() for one in game.tracks for level in one.levels}
    telling = "|".join(word for word in words if "_" in word)
    rule = rf'"({telling}|undamaged|gunner|passenger)"|status\.(crew|gunners|aboard)|\.chase\b'
    assert holders(rule) == set()


@pytest.mark.parametrize("package", LAYERS)
def test_the_layers_point_one_way(package):
    ranks = {f"{package}.{name}": n for n, layer in enumerate(LAYERS[package]) for name in layer}

    def rank(module):
        return ranks[max((name for name in ranks if within(module, [name])), key=len)]

    inner = [(a, b) for a, b in module_imports() if within(a, [package]) and within(b, [package])]
    assert inner
    assert [(a, b) for a, b in inner if rank(b) > rank(a)] == []


def test_no_modules_import_each_other_in_a_circle_even_for_types():
    graph = graphlib.TopologicalSorter()
    for module, imported in module_imports():
        graph.add(module, imported)
    graph.prepare()


def test_the_games_have_the_same_rooms_and_nowhere_is_a_heap():
    rules = ROOT / "rules/holotable_rules"
    for folder in (rules, ROOT / "server/holotable", *(rules / game for game in GAMES)):
        loose = {path.stem for path in folder.glob("[!_]*.py")}
        assert len(loose) <= MOST_LOOSE, folder.name
        if folder.name in GAMES:
            assert {path.parent.name for path in folder.glob("*/__init__.py")} == ROOMS
            assert loose >= IN_EVERY_GAME


def test_nothing_needs_unix():
    assert [pair for pair in RULES + SERVER if within(pair[1], UNIX_ONLY)] == []
