"""Taking references to unseen combatants out of a status, where its model says that they are."""

import functools
from collections.abc import Collection
from typing import Any

from holotable_rules.model import Json, Model


def without(image: Json, model: type[Model], unseen: Collection[str]) -> Json:
    """A crew's member or a condition's source goes. A word that only looks like an id stays."""
    root = _schema(model)
    scrubbed: Json = _without(image, [root], root, unseen)
    return scrubbed


@functools.cache
def _schema(model: type[Model]) -> Json:
    return model.model_json_schema()


def _forms(schema: Any, root: Json) -> list[Json]:
    if not isinstance(schema, dict):
        return []
    if "$ref" in schema:
        return _forms(root["$defs"][schema["$ref"].rpartition("/")[2]], root)
    return [schema, *(form for one in schema.get("anyOf", ()) for form in _forms(one, root))]


def _without(value: Any, forms: list[Json], root: Json, unseen: Collection[str]) -> Any:
    def inner(*path: str) -> list[Json]:
        schemas: list[Any] = forms
        for key in path:
            schemas = [one[key] for one in schemas if key in one]
        return [form for one in schemas for form in _forms(one, root)]

    def refers(item: object, its: list[Json]) -> bool:
        is_id = isinstance(item, str) and item in unseen
        return is_id and any(form.get("format") == "combatant" for form in its)

    if isinstance(value, list) and value:
        items = inner("items")
        return [_without(one, items, root, unseen) for one in value if not refers(one, items)]
    if not isinstance(value, dict) or not value:
        return value
    kept = {}
    for key, item in value.items():
        if item and not isinstance(item, int | float):
            own = inner("properties", key) or inner("additionalProperties")
            if refers(item, own):
                continue
            item = _without(item, own, root, unseen)
        if key not in unseen or not refers(key, inner("propertyNames")):
            kept[key] = item
    return kept
