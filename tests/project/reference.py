"""Writes docs/programmers/reference.md from the OpenRPC document. `make reference` runs it."""

import json
from pathlib import Path

from holotable.transport import openrpc
from holotable_rules import GAMES

PAGE = Path(__file__).parents[2] / "docs" / "programmers" / "reference.md"
EVERYWHERE = ("request_key", "visibility", "as", "table", "faces", "choices", "ask", "override")
INTRODUCTION = f"""# Method reference

Generated from `/openrpc.json` by `make reference`. Required params are in bold. The params that
many methods share ({", ".join(f"`{name}`" for name in EVERYWHERE)})
and the fields of a result are in [protocol.md](protocol.md).
"Who" is the least role that may call a method.
"""


class Page:
    def __init__(self, document):
        self.document = document
        self.used = {}

    def resolved(self, schema):
        return self.document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]

    def type_of(self, schema):
        if "$ref" in schema:
            target = self.resolved(schema)
            if "properties" not in target:
                return self.type_of(target)
            name = self.used.setdefault(schema["$ref"], self.free_name(target["title"]))
            return f"[{name}](#{name.lower()})"
        if "anyOf" in schema:
            forms = (self.type_of(one) for one in schema["anyOf"] if one.get("type") != "null")
            return " or ".join(dict.fromkeys(forms))
        if "enum" in schema or "const" in schema:
            return ", ".join(f"`{value}`" for value in schema.get("enum") or [schema["const"]])
        if schema.get("type") == "array":
            return f"list of {self.type_of(schema.get('items') or {})}"
        if isinstance(values := schema.get("additionalProperties"), dict):
            return f"map to {self.type_of(values)}"
        low, high = schema.get("minimum"), schema.get("maximum")
        bounds = (
            f" {low:g} to {high:g}" if low is not None and high is not None and high < 1e4 else ""
        )
        return schema.get("format", schema.get("type", "any")) + bounds

    def free_name(self, title):
        names = (title + suffix for suffix in ("", *map(str, range(2, 99))))
        return next(name for name in names if name not in self.used.values())

    def fields(self, shape, heading, skip=()):
        rows = []
        for name, schema in shape.get("properties", {}).items():
            if name in skip:
                continue
            notes = [" ".join(schema.get("description", "").split())]
            if schema.get("readOnly"):
                notes.append("Derived.")
            elif schema.get("default") not in (None, False, "", 0, [], {}) and "$ref" not in schema:
                notes.append(f"Default `{json.dumps(schema['default'])}`.")
            label = f"**`{name}`**" if name in shape.get("required", ()) else f"`{name}`"
            rows.append(f"| {label} | {self.type_of(schema)} | {' '.join(notes).strip()} |")
        return "\n".join([f"| {heading} | Type | |", "|---|---|---|", *rows]) if rows else ""

    def method(self, method, played=None):
        shape = {
            "properties": {one["name"]: one["schema"] for one in method["params"]},
            "required": [one["name"] for one in method["params"] if one["required"]],
        }
        played = played or {}
        facts = [f"Who: {method['x-who']}."]
        facts += [
            f"{label}: {', '.join(f'`{name}`' for name in played[part])}."
            for part, label in (("rolls", "Rolls"), ("choices", "Choices"))
            if played.get(part)
        ]
        if "outcome" not in played:
            facts.append(f"Returns {self.type_of(method['result']['schema'])}.")
        return [
            f"### `{method['name']}`",
            played.get("description", method["summary"]),
            " ".join(facts) + (" Has odds." if played.get("odds") else ""),
            self.fields(
                self.resolved(played["params"]) if played else shape,
                "Param",
                skip=() if method["name"] in ("hello", "prompt.answer") else EVERYWHERE,
            ),
            self.fields(self.resolved(played["outcome"]), "Outcome") if "outcome" in played else "",
        ]

    def game(self, game_id, game, methods):
        parts = [f"## {game['title']}"]
        for part in ("sheets", "statuses"):
            shapes = (f"`{kind}` {self.type_of(schema)}" for kind, schema in game[part].items())
            parts.append(f"{part.title()}: {', '.join(shapes)}.")
        page = f"[{game_id}.md](../{game_id}.md)"
        parts.append(f"Table fields: {self.type_of(game['shared'])}. Switches: {page}.")
        for method in methods:
            if game_id in method["x-games"]:
                parts += self.method(method, method["x-games"][game_id])
        return parts

    def text(self):
        methods, games = self.document["methods"], self.document["x-games"]
        forms = {m["name"]: [played["params"] for played in m["x-games"].values()] for m in methods}
        common = [m for m in methods if forms[m["name"]][:1] * len(games) == forms[m["name"]] != []]
        parts = [INTRODUCTION.strip(), "## The server"]
        parts += [part for one in methods if not one["x-games"] for part in self.method(one)]
        parts.append("## Every game")
        parts += [part for one in common for part in self.method(one, in_any_game(one))]
        for game_id, game in games.items():
            parts += self.game(game_id, game, [one for one in methods if one not in common])
        parts.append("## Types")
        written = set()
        while pending := [ref for ref in self.used if ref not in written]:
            for ref in pending:
                fields = self.fields(self.resolved({"$ref": ref}), "Field")
                parts += [f"### {self.used[ref]}", fields or "No fields."]
            written.update(pending)
        return "\n\n".join(filter(None, parts)) + "\n"


def in_any_game(method):
    """A shared method, with the rolls and choices that any game adds to it."""
    games = list(method["x-games"].values())
    added = {
        part: list(dict.fromkeys(name for played in games for name in played[part]))
        for part in ("rolls", "choices")
    }
    return games[0] | added


def render():
    return Page(openrpc.document(GAMES.values())).text()


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8")
