"""The base of every sheet, status and request, and validation in a GM's words."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints
from pydantic import ValidationError as PydanticError
from pydantic_core import ErrorDetails

from .docstrings import field_docstring
from .errors import ErrorKind, Refusal
from .limits import MAX_FEATURES, MAX_NAME, MAX_NOTE, MAX_TEXT
from .names import counted, slug, suggestion

Json = dict[str, Any]
M = TypeVar("M", bound=BaseModel)
_REPORTED = 3
_set = object.__setattr__


def form_hint(name: str) -> Any:
    """Tell forms what a text field holds, through the `format` of its schema."""
    return Field(json_schema_extra={"format": name})


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME)]
Note = Annotated[str, StringConstraints(max_length=MAX_NOTE)]
CombatantId = Annotated[Name, form_hint("combatant")]
SkillName = Annotated[Name, form_hint("skill")]
WeaponName = Annotated[Name, form_hint("weapon")]
Features = Annotated[tuple[Name, ...], Field(max_length=MAX_FEATURES)]
Meters = Annotated[float, Field(ge=0, le=1e9)]
Heading = Annotated[float, Field(ge=-360, le=360)]
"""Degrees clockwise from the top of the map."""

AsTyped = BeforeValidator(lambda value: slug(value) if isinstance(value, str) else value)
"""Annotates a `Literal` of snake_case words, so that "Very Easy" is read as `very_easy`."""


class FieldOf(Generic[M]):
    """Annotates `**fields` that set fields of a model, so that mypy checks each name and type."""


def _for_forms(schema: Json, model: type["Model"]) -> None:
    for name, field in model.model_fields.items():
        shown = schema["properties"].get(field.alias or name)
        if shown is not None and not field.description and (text := field_docstring(model, name)):
            shown["description"] = text
    if model.usual_fields:
        schema["x-usual"] = model.usual_fields.split()


class Model(BaseModel):
    """Frozen, and closed to unknown fields. A field's docstring is its text in forms and docs."""

    usual_fields: ClassVar[str] = ""
    """The fields that nearly everyone fills in, in order. Forms fold the others away."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        str_max_length=MAX_TEXT,
        defer_build=True,
        json_schema_extra=_for_forms,
    )

    def but(self, **fields: FieldOf[Self]) -> Self:
        """A copy with some fields replaced."""
        # What `model_copy` does, without its generality. An attack makes about six of these.
        values = self.__dict__ | fields
        if len(values) > len(self.__dict__):
            unknown = ", ".join(sorted(values.keys() - self.__dict__.keys()))
            raise TypeError(f"{type(self).__name__} has no field {unknown}")
        copy = object.__new__(type(self))
        _set(copy, "__dict__", values)
        _set(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__.union(fields))
        _set(copy, "__pydantic_extra__", None)
        _set(copy, "__pydantic_private__", None)
        return copy

    def image(self) -> Json:
        """The JSON form that is stored and sent."""
        image: Json = self.__pydantic_serializer__.to_python(self, mode="json", exclude_none=True)
        return image


def differs_from_default(model: Model, field: str) -> bool:
    usual = type(model).__pydantic_fields__[field]
    return bool(getattr(model, field) != ({} if usual.default_factory else usual.default))


def validate(model: type[M], data: object, within: str = "") -> M:
    """Read `data` as `model`, or refuse and name the fields at fault."""
    try:
        # What `model_validate` does, without passing on its options.
        made: M = model.__pydantic_validator__.validate_python(data)
        return made
    except PydanticError as error:
        faults = error.errors(include_url=False)
    too_big = any(fault["type"] in ("too_long", "string_too_long") for fault in faults)
    kind: ErrorKind = "limit" if too_big else "invalid_params"
    # A misspelt field also shows as a missing one, so the misspelling leads.
    faults.sort(key=lambda fault: fault["type"] != "extra_forbidden")
    sentences = dict.fromkeys(_sentence(model, fault, within) for fault in faults[:_REPORTED])
    raise Refusal(kind, " ".join(sentences))


def _sentence(model: type[BaseModel], fault: ErrorDetails, within: str) -> str:
    place = _path([within, *fault["loc"]])
    if fault["type"] == "extra_forbidden":
        fields = [field.alias or name for name, field in model.model_fields.items()]
        hint = suggestion(str(fault["loc"][0])[:MAX_NAME], fields) if len(fault["loc"]) == 1 else ""
        return f'"{place}" is not a known field.{hint}'
    if fault["type"] == "missing":
        return f'"{place}" is required.'
    reason = fault["msg"].removeprefix("Value error, ")
    if fault["type"] in ("too_short", "too_long"):
        bounds = fault.get("ctx", {})
        how, count = (
            ("at least", bounds["min_length"])
            if "min_length" in bounds
            else ("at most", bounds["max_length"])
        )
        reason = f"Give {how} {counted(count, 'entry', 'entries')}"
    if fault["type"] in ("model_type", "dict_type"):
        reason = "Input should be an object with named fields"
    return (f'"{place}": ' if place else "") + reason + ("" if reason[-1] in ".?" else ".")


def _path(parts: Sequence[str | int]) -> str:
    # Pydantic also lists the branch of a union that it tried, which means nothing to a GM.
    named = [str(part) for part in parts if part not in ("", "int", "str", "float", "bool")]
    return ".".join(
        p[:MAX_NAME] for p in named if "[" not in p and not p.startswith("constrained-")
    )
