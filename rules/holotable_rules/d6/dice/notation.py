"""Fields that people type as text, and that are stored as tidy text."""

from collections.abc import Callable
from typing import Any

from pydantic import PlainSerializer, PlainValidator, WithJsonSchema

from ...errors import Refusal

MAX_NOTATION = 60
DASHES = str.maketrans(dict.fromkeys("−–—‑‒", "-"))
AS_TEXT = PlainSerializer(str, return_type=str)


def read_with(parse: Callable[[str], object]) -> PlainValidator:
    """Read a field with `parse`, so that a refusal also names the field."""

    def read(value: Any) -> object:
        if value is None or isinstance(value, bool | float | dict | list):
            raise ValueError("Input should be text")
        if len(text := str(value)) > MAX_NOTATION:
            raise Refusal("limit", f'"{text[:20]}…" is over {MAX_NOTATION} characters long.')
        try:
            return parse(text)
        except Refusal as refusal:
            if refusal.kind == "limit":
                raise
            raise ValueError(refusal.message) from None

    return PlainValidator(read)


def written_like(*examples: str) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", "maxLength": MAX_NOTATION, "examples": [*examples]})
