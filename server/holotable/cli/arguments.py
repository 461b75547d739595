"""Params as they are typed on a command line."""

import json
import math
import re
from collections.abc import Iterable
from typing import Any

from holotable_rules import Refusal
from holotable_rules.model import Json

# No exponents, since an id such as 12e456 is no number.
_SCALAR = re.compile(r'true|false|null|-?(0|[1-9][0-9]{0,17})(\.[0-9]{1,17})?|".*"')


def read_params(words: Iterable[str]) -> Json:
    """Read `name=value` pairs, `faces.attack=[3,5,2]`, and whole JSON objects."""
    params: Json = {}
    for word in words:
        name, equals, text = word.partition("=")
        if word.lstrip().startswith("{"):
            params |= _json(word)
        elif not equals:
            raise Refusal("invalid_params", f'"{word}" is not name=value. Quote text with spaces.')
        else:
            # Only the first dot nests, since roll names and ids hold dots of their own.
            outer, dot, inner = name.partition(".")
            params[outer] = (
                {**_object(params.get(outer)), inner: _value(text)} if dot else _value(text)
            )
    return params


def _object(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def _value(text: str) -> Any:
    if text.startswith("{") or text.startswith(('["', "[{", "[[")):
        return _json(text)
    if text.startswith("[") and text.endswith("]"):
        return [_value(item.strip()) for item in text[1:-1].split(",") if item.strip()]
    if re.fullmatch(r"\d+(, ?\d+)+", text):
        return _value(f"[{text}]")
    return _json(text) if _SCALAR.fullmatch(text) else text


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text} is too large a number")
    return number


def _json(text: str) -> Any:
    try:
        return json.loads(text, parse_constant=str, parse_float=_finite)
    except (ValueError, RecursionError) as error:
        raise Refusal("invalid_params", f"{text} is not valid JSON: {error}.") from None
