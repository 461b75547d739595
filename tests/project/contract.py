"""What programs may rely on, and what would break them.

`python -m tests.project.contract` records the present version's contract beside the earlier ones.
"""

import importlib
import inspect
import json
import re
from pathlib import Path
from typing import Protocol, get_origin, get_type_hints
from unittest.mock import Mock

import typer

import holotable
import holotable_rules
from holotable import cli, client
from holotable.settings import Settings
from holotable.transport import openrpc
from holotable.transport.app import make_app
from tests.project.examples import examples

RELEASES = Path(__file__).parent / "releases"
PROSE = ("description", "title", "summary")
FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
CALLED = {
    "holotable_rules.play.AnyPlay": ("combatant", "combatant().name", "roll_plain", "step"),
    "holotable_rules.ffg.joint_chances": ("().axes", "().chance"),
    "holotable_rules.d6.statblock.read_stat_block": ("().sheet", "().unread"),
}
"""Where the docs use a part of a class that is not public as a whole. `()` is what is returned."""


def present():
    document = openrpc.document(holotable_rules.GAMES.values())
    schemas = (f"schema {name}" for name in document["components"]["schemas"] if "__" not in name)
    return {
        "openrpc": without_prose(document),
        "names": sorted({*names(), *schemas}),
        "examples": examples(),
    }


def without_prose(value):
    if isinstance(value, dict):
        return {
            k: without_prose(v) for k, v in value.items() if not (k in PROSE and isinstance(v, str))
        }
    return list(map(without_prose, value)) if isinstance(value, list) else value


def names():
    """Routes, flags, variables and the Python API: each must simply go on existing."""
    for route in make_app(Mock()).router.routes():
        yield f"route {route.method} {route.resource.canonical}"
    yield from (f"variable HOLOTABLE_{name.upper()}" for name in Settings.model_fields)
    yield from flags("holotable", typer.main.get_command(cli.make_app()))
    for module in (holotable_rules, client):
        for name in module.__all__:
            yield from python_names(f"{module.__name__}.{name}", getattr(module, name))
    code = "\n".join(text for blocks in examples().values() for _, _, text in blocks)
    for module, listed in re.findall(r"^from (holotable[\w.]*) import (.+)", code, re.MULTILINE):
        for name in listed.split(", "):
            yield from imported(module, name)


def imported(module, name):
    path, thing = f"{module}.{name}", getattr(importlib.import_module(module), name)
    yield from python_names(path, thing)
    for use in CALLED.get(path, ()):
        part = get_origin(thing) or thing
        for step in re.findall(r"\(\)|\w+", use):
            part = get_type_hints(part)["return"] if step == "()" else members(part)[step]
            part = getattr(part, "__bound__", part)
        yield from python_names(f"{path} {use}", part)


def members(kind):
    """A class's methods and fields, apart from those that it has from a library."""
    found = {}
    for base in reversed((get_origin(kind) or kind).__mro__):
        if base.__module__.startswith("holotable"):
            found |= dict.fromkeys(inspect.get_annotations(base)) | dict(vars(base))
    return found


def flags(line, command):
    yield from (f"{line} {flag}" for param in command.params for flag in param.opts)
    for name, subcommand in getattr(command, "commands", {}).items():
        yield f"{line} {name}"
        yield from flags(f"{line} {name}", subcommand)


def python_names(path, thing):
    yield path
    if inspect.isfunction(thing):
        yield from (f"{path}({name})" for name in inspect.signature(thing).parameters)
    elif inspect.isclass(thing) and thing.__module__.startswith("holotable"):
        made = () if Protocol in thing.__bases__ else ("__init__", "__call__")
        for name, member in members(thing).items():
            if not name.startswith(("_", "model_")) or name in made:
                yield from python_names(f"{path}.{name}", member)


class Comparison:
    """Lists the ways in which a program written against `old` would fail against `new`."""

    def __init__(self, old, new):
        self.old, self.new = old["openrpc"], new["openrpc"]
        self.gone = sorted(set(old["names"]) - set(new["names"]))

    def breaks(self):
        yield from (f"{name} is gone" for name in self.gone)
        methods = {method["name"]: method for method in self.new["methods"]}
        for old in self.old["methods"]:
            yield from self.method(old, methods.get(old["name"]))
        for name, old in self.old["x-notifications"].items():
            yield from self.schema(name, old, self.new["x-notifications"].get(name), sent=False)
        for name, old in self.old["x-games"].items():
            new = self.new["x-games"].get(name, {})
            yield from (
                f"{name}: pack {p} is gone" for p in old["packs"] if p not in new.get("packs", {})
            )
            for part in ("switches", "shared"):
                yield from self.schema(f"{name} {part}", old[part], new.get(part), sent=True)
            for part in ("sheets", "statuses"):
                for kind, schema in old[part].items():
                    yield from self.schema(
                        f"{name} {kind} {part}", schema, new.get(part, {}).get(kind), sent=True
                    )

    def method(self, old, new):
        name = old["name"]
        if new is None:
            yield f"{name} is gone"
            return
        ranks = ["anyone", "viewer", "player", "gm", "admin"]
        if ranks.index(new["x-who"]) > ranks.index(old["x-who"]):
            yield f"{name} needs a higher role"
        yield from self.schema(name, as_object(old["params"]), as_object(new["params"]), sent=True)
        yield from self.schema(
            f"{name} result", old["result"]["schema"], new["result"]["schema"], sent=False
        )
        for game, was in old["x-games"].items():
            now = new["x-games"].get(game, {})
            yield from self.schema(f"{name} ({game})", was["params"], now.get("params"), sent=True)
            if "outcome" in was:
                yield from self.schema(
                    f"{name} outcome", was["outcome"], now.get("outcome"), sent=False
                )
            for part in ("rolls", "choices"):
                yield from (
                    f"{name}: {one} is gone" for one in was[part] if one not in now.get(part, ())
                )
            if was["odds"] and not now.get("odds"):
                yield f"{name} has lost its odds"

    def schema(self, place, old, new, *, sent):
        """A program's input must still be accepted; a result must still fit what it expects."""
        if new is None:
            yield f"{place} is gone"
            return
        if (
            sent
            and "default" in old
            and not isinstance(old["default"], dict)
            and old["default"] != new.get("default")
        ):
            yield f"{place} has another default"
        olds, news = forms(self.old, old), forms(self.new, new)
        for one in olds if sent else news:
            pairs = [(one, other) if sent else (other, one) for other in (news if sent else olds)]
            alike = [pair for pair in pairs if pair[0].get("type") == pair[1].get("type")]
            faults = (list(self.form(place, *pair, sent=sent)) for pair in alike or pairs)
            yield from min(faults, key=len)

    def form(self, place, old, new, *, sent):
        narrow, wide = (old, new) if sent else (new, old)
        kinds = narrow.get("type"), wide.get("type")
        if kinds[1] not in (None, kinds[0]) and kinds != ("integer", "number"):
            yield f"{place} has another type"
            return
        if sent:
            yield from (f"{place} has a tighter {bound}" for bound in tightened(old, new))
        if new_values := new.get("enum"):
            lost = set(old.get("enum", ["any value"] if sent else [])) - set(new_values)
            yield from (f"{place} has lost {value}" for value in lost)
        for name in set(wide.get("required", ())) - set(narrow.get("required", ())):
            yield f"{place}.{name} is {'now required' if sent else 'no longer certain'}"
        for name, field in old.get("properties", {}).items():
            yield from self.schema(
                f"{place}.{name}", field, new.get("properties", {}).get(name), sent=sent
            )
        for part in ("items", "additionalProperties"):
            if isinstance(old.get(part), dict) and isinstance(new.get(part), dict):
                yield from self.schema(f"{place}[]", old[part], new[part], sent=sent)


def tightened(old, new):
    yield from (bound for bound in FLOORS if new.get(bound, -1e99) > old.get(bound, -1e99))
    yield from (bound for bound in CEILINGS if new.get(bound, 1e99) < old.get(bound, 1e99))
    if new.get("pattern") not in (None, old.get("pattern")):
        yield "pattern"


def forms(document, schema):
    if "$ref" in schema:
        return forms(document, document["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
    if "const" in schema:
        return [{**schema, "enum": [schema["const"]]}]
    return (
        [form for one in schema["anyOf"] for form in forms(document, one)]
        if "anyOf" in schema
        else [schema]
    )


def as_object(params):
    required = [param["name"] for param in params if param["required"]]
    return {
        "properties": {param["name"]: param["schema"] for param in params},
        "required": required,
    }


if __name__ == "__main__":
    RELEASES.mkdir(exist_ok=True)
    recorded = json.dumps(present(), separators=(",", ":"))
    (RELEASES / f"contract-{holotable.__version__}.json").write_text(
        recorded + "\n", encoding="utf-8"
    )
