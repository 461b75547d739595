"""Foundry's actors: live ones, exported ones and those in packs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..errors import Refusal
from ..names import find
from ..state.status import Kind
from .draft import Draft, shortened
from .nodes import Node

_EVERY_ACTOR = ("name", "type", "hasPlayerOwner", "items.*._id", "items.*.name", "items.*.type")
_MAX_TYPE = 40


class Document:
    """An actor or an item."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.id = node["_id"].text
        self.name = node["name"].text
        self.type = node["type"].text
        # Until version 10 it was called `data`.
        self.system = node.first("system", "data")


class Actor(Document):
    """`settings` are those of a live actor's world, and None for an actor from a file."""

    def __init__(self, node: Node, settings: dict[str, Any] | None = None) -> None:
        super().__init__(node)
        self.is_live = settings is not None
        self._settings = settings or {}

    def setting(self, key: str) -> Node:
        return Node(self._settings.get(key))

    @cached_property
    def items(self) -> list[Document]:
        return [Document(node) for node in self.node["items"]]

    def items_of(self, *types: str) -> list[Document]:
        return [item for item in self.items if item.type in types]

    @property
    def hero_kind(self) -> Kind:
        """A character that no player owns is one of the GM's major ones. A file does not say."""
        return "pc" if self.node["hasPlayerOwner"].flag(default=True) else "key_npc"

    @property
    def stated_system(self) -> str:
        """An export says which system it is from. An old pack does not."""
        return self.node.first("_stats.systemId", "flags.exportSource.system").text


@dataclass(frozen=True)
class System:
    """How the actors of one Foundry game system are read."""

    ids: Sequence[str]
    types: Sequence[str]
    """The types of actor that can fight."""
    paths: Sequence[str]
    """What `read` needs of a live actor, stored or derived. `*` is each member of a collection."""
    recognises: Callable[[Actor], bool]
    """Whether an actor that names no system has this one's shape."""
    read: Callable[[Actor], Draft[Any]]
    item_types: Sequence[str] = ()
    """Every type of item that the system has, read or not. Left empty, any type passes."""
    settings: Sequence[str] = ()
    """The system's settings that `read` needs. One of the module's starts with `holotable.`."""
    live_only: bool = False
    """Its figures exist only on a live actor, so a file of its actors cannot be played."""

    @property
    def all_paths(self) -> list[str]:
        return [*_EVERY_ACTOR, *self.paths]

    def draft(self, actor: Actor) -> Draft[Any]:
        actor.type = _spelt(actor.type, self.types)
        if actor.type not in self.types:
            message = f'An actor of type "{shortened(actor.type, _MAX_TYPE)}" cannot fight.'
            raise Refusal("invalid_params", message)
        for item in actor.items:
            item.type = _spelt(item.type, self.item_types)
        draft = self.read(actor)
        draft.name = actor.name
        for item in actor.items if self.item_types else ():
            if item.type not in self.item_types:
                why = f'the system has no items of type "{shortened(item.type, _MAX_TYPE)}"'
                draft.skip(item.name or "An item", why if item.type else "it has no type")
        if (items := actor.node["items"]).text and items:
            draft.skip(f"Items: {items.text}", "not a list")
        return draft


def _spelt(written: str, types: Sequence[str]) -> str:
    return written if written in types else find(written, types) or written
