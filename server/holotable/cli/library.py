"""Commands for the library, its encounters and their forecasts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer
from pydantic_core import to_json

from holotable_rules import GAMES, Refusal
from holotable_rules.model import Json
from holotable_rules.names import find, in_words

from ..client import Client
from ..library.files import entries_in
from ..limits import MAX_FRAME_BYTES, MAX_LIBRARY_PAGE
from .characters import opened, show_refused
from .link import Link, linked
from .options import AsJson
from .output import say, say_json, say_table, warn
from .tables import download

app = typer.Typer(name="library", help="Keep characters and encounters.", no_args_is_help=True)
Shelf = Annotated[str | None, typer.Option(help="A shelf's name.")]
Named = Annotated[str, typer.Argument(help="An entry's name or id.")]
Copies = Annotated[int | None, typer.Option(min=1, help="How many copies of a template.")]
_CHANGES = ("added", "updated", "unchanged")


@app.command("import")
@linked()
def import_files(
    link: Link,
    files: Annotated[list[Path], typer.Argument(help="Characters, or an exported shelf.")],
    shelf: Annotated[str | None, typer.Option(help="It is made if you have none so named.")] = None,
    as_json: AsJson = False,
) -> None:
    """Read some files onto a shelf. What is there already is updated."""
    link = link.at_table()
    contents, unopened = opened(files)
    found = entries_in(GAMES[link.call("table.get")["game"]], contents)
    refused = [*unopened, *found.refused]
    if not found.entries:
        raise Refusal("invalid_params", "\n".join(f"{one.name}: {one.reason}" for one in refused))

    async def put(client: Client) -> Counter[str]:
        shelves = (await client.call("shelf.list"))["shelves"]
        if shelf and not find(
            shelf, (word for one in shelves if one["writable"] for word in (one["id"], one["name"]))
        ):
            await client.call("shelf.put", name=shelf)
        counts: Counter[str] = Counter()
        for batch in _batches([one.image() for one in found.entries]):
            saved = await client.call("library.put", shelf=shelf, entries=batch)
            counts.update({change: saved[change] for change in _CHANGES})
        return counts

    counts = link.using(put)
    if as_json:
        say_json({**counts, "refused": [one.image() for one in refused]})
        return
    say(", ".join(f"{counts[change]} {change}" for change in _CHANGES) + ".", "bold")
    if doubts := sum(bool(one.unread or one.estimates) for one in found.entries):
        warn(f"In {doubts}, something was left out or guessed. `holotable library show` says what.")
    show_refused(refused)


def _batches(entries: Sequence[Json]) -> Iterator[list[Json]]:
    """The client escapes what is not ASCII, which can make a text three times as long."""
    batch: list[Json] = []
    size = 0
    for entry in entries:
        length = 3 * len(to_json(entry))
        if batch and (size + length > MAX_FRAME_BYTES or len(batch) == MAX_LIBRARY_PAGE):
            yield batch
            batch, size = [], 0
        batch.append(entry)
        size += length
    yield batch


@app.command()
@linked()
def search(
    link: Link,
    words: Annotated[
        list[str] | None, typer.Argument(help="Of a name, tag, kind or source.")
    ] = None,
    shelf: Shelf = None,
    as_json: AsJson = False,
) -> None:
    """Find entries."""
    found = link.at_table().call("library.search", text=" ".join(words or ()), shelf=shelf)
    if as_json:
        say_json(found)
        return
    rows = ((one["name"], one["kind"], one["source"] or "", one["id"]) for one in found["entries"])
    say_table(("Name", "Kind", "Source", "Id"), rows)
    say(f"{len(found['entries'])} of {found['total']}.")


def _fetch(link: Link, typed: str) -> Json:
    near = link.call("library.search", text=typed, limit=MAX_LIBRARY_PAGE)["entries"]
    meant = [one for one in near if find(typed, [one["name"]])] or near
    if len(meant) > 1:
        listed = ", ".join(f"{one['name']} ({one['id']})" for one in meant[:10])
        raise Refusal("invalid_params", f'"{typed}" could be any of: {listed}. Give the id.')
    return link.call("library.get", id=meant[0]["id"] if meant else typed)


def _as_encounter(entry: Json, count: int | None) -> Json:
    if entry["kind"] == "encounter":
        if count:
            raise Refusal("invalid_params", f"{entry['name']} is an encounter. Leave out --count.")
        return {"entries": entry["groups"]} | {key: entry[key] for key in {"meters"} & entry.keys()}
    template = {field: entry[field] for field in ("name", "kind", "sheet", "status")}
    return {"entries": [template | {"count": count or 1}]}


@app.command()
@linked()
def show(link: Link, name: Named, as_json: AsJson = False) -> None:
    """Print an entry's stat card."""
    fetched = _fetch(link.at_table(), name)
    if as_json:
        say_json(fetched)
        return
    entry = fetched["entry"]
    say(f"{entry['name']} ({entry['kind']})", "bold")
    for line in fetched["card"]:
        say(f"{line['label']}: " + "\n  ".join(line["texts"]))
    for group in entry.get("groups", ()):
        say(f"{group['count']} × {group['name']}, from round {group['round']}")
    if entry.get("notes"):
        say(entry["notes"])
    for field, lead in (("estimates", "estimated"), ("unread", "not applied")):
        for remark in entry[field]:
            warn(f"{lead}: {remark}")


@app.command()
@linked()
def bring(
    link: Link,
    name: Named,
    count: Copies = None,
) -> None:
    """Add fresh copies of a template to the table, or start a prepared encounter."""
    link = link.at_table()
    entry = _fetch(link, name)["entry"]
    start = entry["kind"] == "encounter"
    say(link.call("combatant.spawn", **_as_encounter(entry, count), start=start)["summary"])


@app.command()
@linked()
def forecast(
    link: Link,
    name: Named,
    count: Copies = None,
    runs: int = 1_000,
    as_json: AsJson = False,
) -> None:
    """Play an encounter, or some copies of a template, against the party many times."""
    link = link.at_table()
    plan = _as_encounter(_fetch(link, name)["entry"], count)

    async def play(client: Client) -> Json:
        outlook = await client.call("encounter.simulate", **plan, runs=runs, wait=0)
        while outlook["state"] == "running":
            outlook = await client.call("simulation.get", id=outlook["id"], wait=1)
        return outlook

    outlook = link.using(play)
    if as_json:
        say_json(outlook)
        return
    say(f"{in_words(outlook['state'])}, after {outlook['runs']} fights.")
    if outlook["runs"]:
        ours = outlook["party"]
        low, high = outlook["intervals"][ours]
        say(f"The party wins {outlook['wins'][ours]:.0%} ({low:.0%} to {high:.0%}).", "bold")
        rows = (
            (one["name"], f"{one['falls']:.0%}", f"{one['dies']:.0%}") for one in outlook["heroes"]
        )
        say_table(("Hero", "Falls", "Dies"), rows)
        say("Left out: " + " ".join(outlook["left_out"]))


@app.command()
@linked()
def shelves(link: Link, as_json: AsJson = False) -> None:
    """List the shelves."""
    listed = link.at_table().call("shelf.list")
    if as_json:
        say_json(listed)
        return
    rows = (
        (one["name"], one["entries"], "yes" * one["shared"], one["id"]) for one in listed["shelves"]
    )
    say_table(("Name", "Entries", "Shared", "Id"), rows)


@app.command("export")
@linked()
def export_shelf(link: Link, shelf: str, file: Path) -> None:
    """Save a shelf as a file, which `holotable library import` reads."""
    download(link.at_table(), "shelf.jsonl", file, shelf=shelf)
