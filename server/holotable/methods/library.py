"""Shelves, and the templates and encounters on them. Players see none of it."""

from collections.abc import Callable
from typing import Annotated, TypeVar, cast

from pydantic import Field
from typing_extensions import TypedDict

from holotable_rules import GM, Refusal
from holotable_rules.model import AsTyped, CombatantId, Json, Model, Name
from holotable_rules.names import fold
from holotable_rules.reading.cards import Line, stat_card
from holotable_rules.state.roster import AnyRoster
from holotable_rules.state.status import KINDS
from holotable_rules.state.templates import template_of

from ..library.entries import EntryKind, ShelfEntry
from ..library.shelves import IfThere, Library, Saving
from ..limits import MAX_LIBRARY_PAGE
from ..protocol.wire import Nothing
from ..store import library_rows
from .registry import Call, NoParams, method

T = TypeVar("T")
_Page = Annotated[int, Field(ge=1, le=MAX_LIBRARY_PAGE)]


async def _reading(call: Call, work: Callable[[Library], T]) -> T:
    live = call.table
    return await call.hub.database.read(
        lambda database: work(Library(database, live.game, live.id, call.is_admin)), live.asking
    )


class ShelfCard(TypedDict):
    id: str
    name: str
    shared: bool
    own: bool
    """It belongs to this table."""
    writable: bool
    entries: int


class ShelfList(TypedDict):
    shelves: list[ShelfCard]


def _card(library: Library, shelf: library_rows.Shelf) -> ShelfCard:
    return ShelfCard(
        id=shelf.id,
        name=shelf.name,
        shared=shelf.shared,
        own=shelf.owner == library.table_id,
        writable=library.may_change(shelf),
        entries=library_rows.size(library.database, shelf.id),
    )


@method("shelf.list", "gm")
async def list_shelves(call: Call, params: NoParams) -> ShelfList:
    """List this table's shelves, and those that other tables of its game share."""
    return await _reading(
        call, lambda one: ShelfList(shelves=[_card(one, x) for x in one.shelves()])
    )


class ShelfParams(Model):
    shelf: Name | None = None
    """The id or name of the one to change. Leave out to make a new one."""
    name: Name | None = None
    shared: bool | None = None
    """The GMs of this server's other tables may read it and copy from it."""


@method("shelf.put", "gm")
async def put_shelf(call: Call, params: ShelfParams) -> ShelfCard:
    """Make a shelf, rename one, or share it."""

    def changed(library: Library) -> tuple[library_rows.Shelf, ShelfCard]:
        old = library.shelf(params.shelf, to_change=True) if params.shelf else None
        if not (shelf := library.named(params.name, old) if params.name else old):
            raise Refusal("invalid_params", 'Give the new shelf a "name".')
        shelf = shelf if params.shared is None else shelf._replace(shared=params.shared)
        return shelf, _card(library, shelf)

    async with call.hub.shelving:
        shelf, card = await _reading(call, changed)
        await call.hub.database.commit([library_rows.put_shelf(shelf)])
    return card


class OneShelfParams(Model):
    shelf: Name


@method("shelf.remove", "gm")
async def remove_shelf(call: Call, params: OneShelfParams) -> Nothing:
    """Remove a shelf for good, with all that is on it."""
    database = call.hub.database
    async with call.hub.shelving:
        shelf = await _reading(call, lambda one: one.shelf(params.shelf, to_change=True))
        # A page at a time, since every table's commits wait behind each.
        while ids := library_rows.some_ids(database.reader, shelf.id, MAX_LIBRARY_PAGE):
            await database.commit(library_rows.remove(ids))
        await database.commit([library_rows.remove_shelf(shelf.id)])
    return Nothing()


class SearchParams(Model):
    text: Annotated[str, Field(max_length=200)] = ""
    """Each word must be part of the name, the kind, the source or a tag."""
    kind: Annotated[EntryKind, AsTyped] | None = None
    templates: bool = False
    """Leave out the encounters."""
    shelf: Name | None = None
    limit: _Page = 50
    offset: Annotated[int, Field(ge=0, le=10**7)] = 0


class Heading(TypedDict):
    id: str
    shelf: str
    name: str
    kind: EntryKind
    source: str | None
    tags: list[str]


class Matches(TypedDict):
    entries: list[Heading]
    total: int


@method("library.search", "gm")
async def search(call: Call, params: SearchParams) -> Matches:
    """Find templates and prepared encounters."""
    words = [fold(word) for word in params.text.split() if any(map(str.isalnum, word))]
    kinds = [params.kind] if params.kind else KINDS if params.templates else ()

    def find(library: Library) -> Matches:
        on = [
            one.id for one in ([library.shelf(params.shelf)] if params.shelf else library.shelves())
        ]
        found, total = library_rows.search(
            library.database, on, words, kinds, params.limit, params.offset
        )
        return Matches(entries=cast(list[Heading], found), total=total)

    return await _reading(call, find)


class EntryIdParams(Model):
    id: Name


class Fetched(TypedDict):
    id: str
    shelf: str
    entry: Json
    """As `library.put` takes it."""
    card: list[Line]
    """A template's sheet, to read."""


@method("library.get", "gm")
async def get(call: Call, params: EntryIdParams) -> Fetched:
    """One entry of the library, whole."""

    def fetch(library: Library) -> Fetched:
        shelf, entry = library.entry(params.id)
        card = []
        if entry.kind != "encounter":
            card = stat_card(library.game.sheets[entry.kind].model_validate(entry.sheet))
        return Fetched(id=params.id, shelf=shelf.id, entry=entry.image(), card=card)

    return await _reading(call, fetch)


class ShelvingParams(Model):
    shelf: Name | None = None
    """Left out, the table's first shelf, which is made if there is none."""


class PutEntriesParams(ShelvingParams):
    entries: Annotated[list[ShelfEntry], Field(min_length=1, max_length=MAX_LIBRARY_PAGE)]
    if_there: Annotated[IfThere, AsTyped] = "update"
    """What to do when another entry has the same name and source."""


class Saved(TypedDict):
    shelf: str
    shelf_name: str
    ids: list[str]
    added: int
    updated: int
    unchanged: int


async def _save(call: Call, work: Callable[[Library], Saving]) -> Saved:
    async with call.hub.shelving:
        saving = await _reading(call, work)
        await call.hub.database.commit(saving.writes)
    return Saved(
        shelf=saving.shelf.id,
        shelf_name=saving.shelf.name,
        ids=saving.ids,
        added=saving.changes["added"],
        updated=saving.changes["updated"],
        unchanged=saving.changes["unchanged"],
    )


@method("library.put", "gm")
async def put(call: Call, params: PutEntriesParams) -> Saved:
    """Put entries on a shelf, all or none."""
    return await _save(
        call, lambda library: library.put(params.shelf, params.entries, params.if_there)
    )


class EditParams(EntryIdParams):
    entry: ShelfEntry
    shelf: Name | None = None
    """Move it there."""


@method("library.edit", "gm")
async def edit(call: Call, params: EditParams) -> Saved:
    """Change, rename or move one entry."""
    return await _save(call, lambda one: one.replace(params.id, params.shelf, params.entry))


class KeepParams(ShelvingParams):
    combatant: CombatantId
    name: Name | None = None
    """In place of its own."""


@method("library.keep", "gm")
async def keep(call: Call, params: KeepParams) -> Saved:
    """Save a combatant as a template, with its points and without its wounds."""
    table = call.table.table
    template = template_of(
        table.game, AnyRoster(table.combatants, GM).combatant(params.combatant).original
    )
    entry = ShelfEntry(**dict(template.but(name=params.name or template.name)), source=table.name)
    return await _save(call, lambda library: library.put(params.shelf, [entry]))


@method("library.remove", "gm")
async def remove(call: Call, params: EntryIdParams) -> Nothing:
    """Remove one entry for good. The encounters and tables that have copies of it keep them."""
    async with call.hub.shelving:
        await _reading(call, lambda library: library.entry(params.id, to_change=True))
        await call.hub.database.commit(library_rows.remove([params.id]))
    return Nothing()
