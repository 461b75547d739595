"""Worked cases, played against a real server.

A step has `do` and `with` (a method and its params; `$last.a.b` reads the previous result), and
any of: `expect` (part of the result), `changes` (each must match one change), `status` (part of
each named combatant's status afterwards), `table` (part of `table.get`) and `error` (its kind).
Maps match in part and lists in full. `absent` is missing or null; `empty` is {} or [].
"""

from pathlib import Path

import pytest
import yaml

from tests.support.casts import cast_of
from tests.support.server import Server, refused

SUITES = {
    p.stem: yaml.safe_load(p.read_bytes()) for p in sorted(Path(__file__).parent.glob("cases/*"))
}
CASES = [
    pytest.param({**suite, **case}, id=f"{name}: {case['name']}")
    for name, suite in SUITES.items()
    for case in suite["cases"]
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("cases")).start()
    yield server
    server.kill()


def cut_to(wanted, found):
    """The part of `found` that `wanted` speaks of, in a form that compares equal if it matches."""
    if isinstance(wanted, dict) and isinstance(found, dict):
        return {key: cut_to(value, found.get(key)) for key, value in wanted.items()}
    if isinstance(wanted, list) and isinstance(found, list) and len(wanted) == len(found):
        return list(map(cut_to, wanted, found))
    if isinstance(wanted, float):
        return pytest.approx(found, abs=1e-6)
    if (wanted == "absent" and found is None) or (wanted == "empty" and found in ({}, [])):
        return wanted
    return found if isinstance(wanted, bool) == isinstance(found, bool) else repr(found)


def filled(value, last):
    if isinstance(value, dict):
        return {key: filled(item, last) for key, item in value.items()}
    if isinstance(value, str) and value.startswith("$last."):
        for key in value.split(".")[1:]:
            last = last[key]
        return last
    return value


@pytest.mark.parametrize("case", CASES)
def test_worked_case(server, case):
    settings = {key: case[key] for key in ("packs", "rules") if key in case}
    cast = case["cast"] if isinstance(case["cast"], dict) else cast_of(case["cast"])
    table = server.new_table(case["game"], cast, **settings)
    result = {}
    for step in case["steps"]:
        assert step.keys() <= {"do", "with", "expect", "changes", "status", "table", "error"}
        params = filled(step.get("with", {}), result)
        if "error" in step:
            with refused(step["error"]):
                table.call(step["do"], **params)
        else:
            result = table.call(step["do"], **params)
        for change in step.get("changes", ()):
            assert change in [cut_to(change, one) for one in result["changes"]]
        after = table.call("table.get")
        statuses = {key: one["status"] for key, one in after["combatants"].items()}
        for part, found in (("expect", result), ("table", after), ("status", statuses)):
            assert cut_to(step.get(part, {}), found) == step.get(part, {}), step
