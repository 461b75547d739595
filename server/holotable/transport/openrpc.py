"""The protocol as an OpenRPC document, derived from what the server and the games register."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode

from holotable_rules import Game
from holotable_rules.model import Json

from .. import __version__
from ..dispatch import Envelope
from ..methods import SERVER_METHODS
from ..protocol.wire import Event, TableView
from .sockets import Hello, HelloParams

_COMPONENTS = "#/components/schemas/"
_IN: JsonSchemaMode = "validation"
_OUT: JsonSchemaMode = "serialization"


@dataclass(frozen=True)
class _Variant:
    """A method as the server, or one game, registers it."""

    name: str
    description: str
    who: str
    params: Any
    result: Any
    envelope: tuple[str, ...]
    game: str | None = None
    outcome: Any = None
    rolls: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    odds: bool = False


def document(games: Iterable[Game[Any, Any]]) -> Json:
    games = list(games)
    by_name: dict[str, list[_Variant]] = defaultdict(list)
    for variant in _variants(games):
        by_name[variant.name].append(variant)
    variants = [one for same_name in by_name.values() for one in same_name]
    state = [(g.switches, g.shared, *g.sheets.values(), *g.statuses.values()) for g in games]
    schemas = _Schemas(
        inputs=[Envelope, *(one.params for one in variants), *(m for each in state for m in each)],
        outputs=[TableView, *(t for one in variants for t in (one.result, one.outcome) if t)],
    )
    return {
        "openrpc": "1.3.2",
        "info": {"title": "Holotable", "version": __version__, "license": {"name": "MIT"}},
        "methods": [_method(same_name, schemas) for same_name in by_name.values()],
        "x-notifications": {
            "event": schemas.output(Event),
            "snapshot": schemas.output(TableView),
            "lease": _object({"applying": {"type": "boolean"}, "since": {"type": "integer"}}),
            "heartbeat": _object({}),
        },
        "x-games": {
            game.id: {
                "title": game.title,
                "packs": {key: pack.switches for key, pack in game.packs.items()},
                "switches": schemas.input(game.switches),
                "shared": schemas.input(game.shared),
                "sheets": {kind: schemas.input(model) for kind, model in game.sheets.items()},
                "statuses": {kind: schemas.input(model) for kind, model in game.statuses.items()},
            }
            for game in games
        },
        "components": {"schemas": schemas.components},
    }


def _variants(games: Iterable[Game[Any, Any]]) -> Iterator[_Variant]:
    greeting = "The first call on a socket."
    yield _Variant("hello", greeting, "anyone", HelloParams, Hello, envelope=())
    always = ("request_key", "as", "table")
    for name, own in SERVER_METHODS.items():
        envelope = (*always, "visibility") if own.takes_visibility else always
        yield _Variant(name, own.description, own.who, own.params, own.result, envelope)
    for game in games:
        for name, one in game.methods.items():
            open_to_all = "viewer" if one.is_query and one.anyone else "player"
            yield _Variant(
                name=name,
                description=one.description,
                who=open_to_all if one.actor or one.anyone else "gm",
                params=one.params,
                result=one.result if one.is_query else Event,
                envelope=always if one.is_query else (*always, "visibility"),
                game=game.id,
                outcome=None if one.is_query else one.result,
                rolls=tuple(game.rolls_of(one)),
                choices=tuple(choice.id for choice in game.choices_of(one)),
                odds=one.chances is not None,
            )


class _ByGame(GenerateJsonSchema):
    """Types of one name are told apart by their game, so that moving a file renames no schema."""

    def normalize_name(self, name: str) -> str:
        *module, own = name.split(".")
        return super().normalize_name("".join(module[1:2]).title() + own)


class _Schemas:
    """The schemas of many types, sharing one set of components."""

    def __init__(self, inputs: Iterable[Any], outputs: Iterable[Any]) -> None:
        wanted = dict.fromkeys([*((t, _IN) for t in inputs), *((t, _OUT) for t in outputs)])
        self._roots, shared = TypeAdapter.json_schemas(
            [(type_, mode, TypeAdapter(type_)) for type_, mode in wanted],
            ref_template=_COMPONENTS + "{model}",
            schema_generator=_ByGame,
        )
        self.components: Json = shared["$defs"]

    def input(self, type_: Any) -> Json:
        return self._roots[type_, _IN]

    def output(self, type_: Any) -> Json:
        return self._roots[type_, _OUT]

    def fields(self, type_: Any) -> Json:
        schema: Json = self.components[self.input(type_)["$ref"].removeprefix(_COMPONENTS)]
        return schema


def _method(variants: list[_Variant], schemas: _Schemas) -> Json:
    """OpenRPC wants each name once, so the games' forms of one method are merged."""
    first = variants[0]
    shapes = [schemas.fields(one.params) for one in variants]
    fields: dict[str, list[Json]] = defaultdict(list)
    for shape in shapes:
        for name, schema in shape["properties"].items():
            fields[name].append(schema)
    params = [
        {
            "name": name,
            "required": all(name in shape.get("required", ()) for shape in shapes),
            "schema": _any_of(forms),
        }
        for name, forms in fields.items()
    ]
    envelope = schemas.fields(Envelope)["properties"]
    params += [
        {"name": name, "required": False, "schema": envelope[name]} for name in first.envelope
    ]
    return {
        "name": first.name,
        "summary": first.description,
        "paramStructure": "by-name",
        "params": sorted(params, key=lambda param: not param["required"]),
        "result": {"name": "result", "schema": _any_of(schemas.output(v.result) for v in variants)},
        "x-who": first.who,
        "x-games": {one.game: _as_played(one, schemas) for one in variants if one.game},
    }


def _as_played(variant: _Variant, schemas: _Schemas) -> Json:
    played = {
        "description": variant.description,
        "params": schemas.input(variant.params),
        "rolls": list(variant.rolls),
        "choices": list(variant.choices),
        "odds": variant.odds,
    }
    return played | ({"outcome": schemas.output(variant.outcome)} if variant.outcome else {})


def _any_of(schemas: Iterable[Json]) -> Json:
    distinct = list({repr(schema): schema for schema in schemas}.values())
    return distinct[0] if len(distinct) == 1 else {"anyOf": distinct}


def _object(properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}
