"""Checks that need no browser."""

import json
import re
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
MODULE = HERE.parents[1] / "foundry-bridge"


@pytest.mark.parametrize("name", ["units.test.js", "kit.test.js"])
def test_javascript_units(name):
    done = subprocess.run(["node", "--test", HERE / name], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def keys(words, prefix=""):
    for key, value in words.items():
        yield from keys(value, f"{prefix}{key}.") if isinstance(value, dict) else [prefix + key]


def test_every_text_that_the_scripts_name_is_in_the_language_file():
    known = set(keys(json.loads((MODULE / "lang/en.json").read_text("utf-8"))["HOLOTABLE"]))
    code = "".join(path.read_text("utf-8") for path in MODULE.rglob("*.js"))
    used = {*re.findall(r'(?:\bt\("|"HOLOTABLE\.)([\w.]+)"', code)}
    used |= {f"refusal.{key}" for key in re.findall(r'\brefusal\("(\w+)"', code)}
    assert len(used) > 50
    assert used - known == set()
