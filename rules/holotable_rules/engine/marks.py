"""Marks on a method's params, which the engine enforces and forms can read."""

import functools
from dataclasses import dataclass

from pydantic import GetJsonSchemaHandler
from pydantic_core import CoreSchema

from ..model import Json, Model


@dataclass(frozen=True)
class GmOnly:
    """Annotates a param that a player may not set. Its schema gets `x-gm-only`."""

    doing: str = ""
    """Completes "Only the GM may"."""
    about: tuple[str, ...] = ()
    """The params that name whom it speaks for. A player who controls them all may set it."""
    switch: str | None = None
    """The house rule without which it does nothing, and is nobody's business."""

    def __get_pydantic_json_schema__(self, core: CoreSchema, handler: GetJsonSchemaHandler) -> Json:
        return handler(core) | {"x-gm-only": True}


@functools.cache
def gm_only_params(params: type[Model]) -> list[tuple[str, GmOnly]]:
    fields = params.model_fields.items()
    return [(name, mark) for name, one in fields for mark in one.metadata if type(mark) is GmOnly]
