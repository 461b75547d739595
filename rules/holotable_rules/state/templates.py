"""A combatant that is not at a table, from which fresh copies are made."""

import itertools
from collections.abc import Collection
from typing import Annotated, Any

from pydantic import Field

from ..limits import MAX_GROUPS, MAX_ROUNDS, MAX_TARGETS
from ..model import AsTyped, Json, Model, Name
from ..names import slug
from .status import Combatant, Kind
from .table import StateModels


class Template(Model):
    name: Name
    kind: Annotated[Kind, AsTyped] = "npc"
    sheet: Json
    status: Json = {}
    """What each copy starts with, such as its points."""


class Group(Template):
    """Some copies, as an encounter lists them."""

    count: Annotated[int, Field(ge=1, le=MAX_TARGETS)] = 1
    side: Name | None = None
    """`PCs` puts them beside the player characters."""
    hidden: bool = False
    round: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] = 1
    """When they arrive. Those of one round are a wave."""


Groups = Annotated[list[Group], Field(max_length=MAX_GROUPS)]


def kept_fields(game: StateModels[Any, Any], kind: Kind) -> tuple[str, ...]:
    """What a template keeps of a status: its points, and none of its wounds or conditions."""
    return (*(one.field for one in game.resources), *game.statuses[kind].in_templates)


def unhurt(game: StateModels[Any, Any], kind: Kind, status: Json) -> Json:
    return {field: status[field] for field in kept_fields(game, kind) if status.get(field)}


def template_of(game: StateModels[Any, Any], combatant: Combatant) -> Template:
    status = unhurt(game, combatant.kind, combatant.status.image())
    return Template(
        name=combatant.name, kind=combatant.kind, sheet=combatant.sheet.image(), status=status
    )


def free_names(name: str, count: int, taken: Collection[str]) -> list[str]:
    """Number on from the ids and names in `taken`, which are slugs, so that nobody is replaced."""
    if count == 1 and slug(name) not in taken:
        return [name]
    numbered = (f"{name} {n}" for n in itertools.count(2 if slug(name) in taken else 1))
    return list(itertools.islice((one for one in numbered if slug(one) not in taken), count))
