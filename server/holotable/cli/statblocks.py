"""Bringing a pasted stat block onto a table."""

import itertools
from collections.abc import Collection
from pathlib import Path
from typing import Annotated

import typer

from holotable_rules import Refusal
from holotable_rules.limits import MAX_COMBATANTS, MAX_TARGETS
from holotable_rules.model import Json
from holotable_rules.names import slug

from ..client import Client
from .link import Link, linked
from .options import AsJson
from .output import say, say_fields, say_json, warn

app = typer.Typer()


@app.command("import")
@linked()
def import_stat_block(
    link: Link,
    file: Annotated[Path, typer.Argument(help="A text file with one stat block.")],
    count: Annotated[int, typer.Option(min=1, max=MAX_TARGETS, help="How many to add.")] = 1,
    name: Annotated[str | None, typer.Option(help="In place of the block's own name.")] = None,
    kind: Annotated[str | None, typer.Option(help="pc, key_npc, npc or vehicle.")] = None,
    hidden: Annotated[bool, typer.Option(help="Keep it from the players for now.")] = False,
    as_json: AsJson = False,
) -> None:
    """Read a stat block and add it to a table, by itself or as a squad."""
    try:
        text = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("invalid_params", f"{file} is not UTF-8 text. Save it as that.") from None

    async def add(client: Client) -> Json:
        block = await client.call("statblock.parse", text=text)
        if kind and (slug(kind) == "vehicle") != (block["kind"] == "vehicle"):
            held = "a vehicle" if block["kind"] == "vehicle" else "a character, not a vehicle"
            raise Refusal("invalid_params", f"{file} holds {held}. Leave out --kind.")
        taken = (await client.table())["combatants"]
        if len(taken) + count > MAX_COMBATANTS:
            raise Refusal("limit", f"A table holds at most {MAX_COMBATANTS} combatants.")
        names = _free_names(name or block["name"], count, taken)
        shared = {"kind": kind or block["kind"], "sheet": block["sheet"], "status": block["status"]}
        for one in names:
            await client.call("combatant.put", id=slug(one), name=one, hidden=hidden, **shared)
        return {**block, "added": {slug(one): one for one in names}}

    result = link.at_table().using(add)
    if as_json:
        say_json(result)
        return
    say(f"Added {', '.join(result['added'].values())}.", "bold")
    say_fields({field: value for field, value in result["sheet"].items() if value}, depth=1)
    for estimate in result["estimates"]:
        warn(f"estimated: {estimate}")
    for unread in result["unread"]:
        warn(f"not applied: {unread}")


def _free_names(name: str, count: int, taken: Collection[str]) -> list[str]:
    """Number on from those already there, so that an import never replaces anyone."""
    if count == 1 and slug(name) not in taken:
        return [name]
    numbered = (f"{name} {n}" for n in itertools.count(2 if slug(name) in taken else 1))
    return list(itertools.islice((one for one in numbered if slug(one) not in taken), count))
