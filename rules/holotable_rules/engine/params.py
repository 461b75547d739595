"""What a method's params are for: who may set each, what a map can fill in, and its control."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import GetJsonSchemaHandler
from pydantic_core import CoreSchema

from ..model import Json, Model

RoleName = Literal["actor", "target", "runners", "distance", "heading", "toward", "away_from"]
_ROLES_BY_NAME: dict[str, RoleName] = {
    **dict.fromkeys(("target", "targets"), "target"),
    **dict.fromkeys(("meters", "units", "range"), "distance"),
    "members": "runners",
    "heading": "heading",
    "toward": "toward",
    "away_from": "away_from",
}
Kept = Literal["pair", "weapon"]
KEPT_FOR_PAIR = ("cover", "arc", "zone")
_KEPT_BY_NAME: dict[str, Kept] = {
    **dict.fromkeys(KEPT_FOR_PAIR, "pair"),
    **dict.fromkeys(("stun", "auto_fire", "second_weapon"), "weapon"),
}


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
        # One that speaks for someone is a player's to set for their own.
        return handler(core) | ({} if self.about else {"x-gm-only": True})


@functools.cache
def gm_only_params(params: type[Model]) -> list[tuple[str, GmOnly]]:
    fields = params.model_fields.items()
    return [(name, mark) for name, one in fields for mark in one.metadata if type(mark) is GmOnly]


class Control(Model):
    """One param, described flatly enough for any client to ask for it."""

    name: str
    label: str | None = None
    """To show in place of its name."""
    type: Literal["boolean", "number", "choice", "combatant", "heading", "text", "list"]
    values: list[Any] = []
    """Those of a `choice`, or else suggestions."""
    default: Any = None
    minimum: float | None = None
    maximum: float | None = None
    description: str = ""
    kept: Kept | None = None
    """It is worth remembering, for one shooter and target or for one shooter and weapon."""


class ParamRole(Model):
    """How a map fills in a param."""

    role: RoleName
    """An `actor` is selected and a `target` is aimed at. `runners` are both, the quarry last."""
    several: bool = False
    required: bool = False
    measures: list[str] = []
    """For a list of `{id, ...}`: which of `meters` and `bearing` each entry takes."""


@functools.cache
def _schema(params: type[Model]) -> Json:
    return params.model_json_schema()


def _forms(root: Json, schema: Json) -> list[Json]:
    """The forms that a value may take, with references followed and null left out."""
    if "$ref" in schema:
        return _forms(root, root["$defs"][schema["$ref"].rpartition("/")[2]])
    if "anyOf" in schema:
        return [form for one in schema["anyOf"] for form in _forms(root, one)]
    return [] if schema.get("type") == "null" else [schema]


@functools.cache
def control(params: type[Model], name: str) -> Control:
    root = _schema(params)
    schema = root["properties"][name]
    forms = _forms(root, schema)
    types = {form.get("type") for form in forms}
    listed = [value for form in forms for value in form.get("enum", ())]
    kinds = {
        "heading": name == "heading",
        "combatant": any(form.get("format") == "combatant" for form in forms),
        "choice": all("enum" in form for form in forms),
        "boolean": types == {"boolean"},
        "number": types <= {"integer", "number"},
        "list": types == {"array"},
    }
    examples = [one for form in (schema, *forms) for one in form.get("examples", ())]
    bounds = forms[0] if kinds["number"] else {}
    return Control.model_validate(
        {
            "name": name,
            "kept": _KEPT_BY_NAME.get(name),
            "type": next((kind for kind, fits in kinds.items() if fits), "text"),
            "values": list(dict.fromkeys((*listed, *examples))),
            **{key: schema[key] for key in ("default", "description") if key in schema},
            **{key: bounds[key] for key in ("minimum", "maximum") if key in bounds},
        }
    )


def _items(params: type[Model], name: str) -> list[Json]:
    """The forms of an entry, if the param is a list."""
    root = _schema(params)
    lists = (form for form in _forms(root, root["properties"][name]) if "items" in form)
    return [item for form in lists for item in _forms(root, form["items"])]


def names_combatants(params: type[Model], name: str) -> bool:
    return control(params, name).type == "combatant" or any(
        item.get("format") == "combatant" or "id" in item.get("properties", ())
        for item in _items(params, name)
    )


@functools.cache
def param_roles(params: type[Model], actor: str | None) -> Mapping[str, ParamRole]:
    """A param's name gives its role. Any other combatant that is needed acts, unless one does."""
    roles = {}
    for name, field in params.model_fields.items():
        is_needed = field.is_required() and names_combatants(params, name)
        unnamed: RoleName | None = ("target" if actor else "actor") if is_needed else None
        if role := _ROLES_BY_NAME.get(name, "actor" if name == actor else unnamed):
            items = _items(params, name)
            fields = [field for item in items for field in item.get("properties", ())]
            roles[name] = ParamRole(
                role=role,
                several=bool(items),
                required=field.is_required(),
                measures=[one for one in ("meters", "bearing") if one in fields],
            )
    return roles
