"""House rules as switches, and packs as presets of them."""

from collections.abc import Iterable, Mapping
from typing import Annotated, TypeVar

from pydantic import Field

from ..model import Json, Model, validate
from ..names import match


class Switches(Model):
    """Every table's settings. A game adds its house rules, defaulting to the base game."""

    player_faces: bool = False
    """Players may type in the faces of real dice."""
    open_odds: bool = False
    """Players may see odds that depend on a sheet they cannot read."""
    players_edit: bool = False
    """Players may import and edit their own sheet, status and conditions. Each edit is logged."""
    hide_npc_figures: bool = False
    """Players and viewers get an NPC's health in words: no hit points, wounds, strain or points."""
    apply_features: bool = True
    """Talents, feats and powers on a sheet take effect. Off, they are only reminders."""
    prompt_seconds: Annotated[int, Field(ge=1, le=86_400)] = 60
    """How long a prompt waits before its default applies."""


class Pack(Model):
    """A house-rule document, as the switches that it sets."""

    title: str
    description: str
    switches: Json


R = TypeVar("R", bound=Switches)


def configured(
    present: R, known: Mapping[str, Pack], packs: Iterable[str] | None, overrides: Json
) -> R:
    """Apply `packs` in place of whichever were on, then single `overrides`."""
    values = present.image()
    if packs is not None:
        chosen = {match(name, known, "This game has no pack", "invalid_params") for name in packs}
        for pack in known.values():
            for switch in pack.switches:
                values.pop(switch, None)
        for pack_id, pack in known.items():
            if pack_id in chosen:
                values |= pack.switches
    for name, value in overrides.items():
        switch = match(name, type(present).model_fields, "There is no switch", "invalid_params")
        values[switch] = value
    return validate(type(present), values, "rules")


def packs_in_force(values: Json, known: Mapping[str, Pack]) -> list[str]:
    return [name for name, pack in known.items() if _holds(pack, values)]


def _holds(pack: Pack, values: Json) -> bool:
    return all(values.get(switch) == value for switch, value in pack.switches.items())


def describe(rules: Switches, known: Mapping[str, Pack]) -> list[Json]:
    """Each switch with its description, value, default, schema and the packs that set it."""
    schema = type(rules).model_json_schema()
    values, defaults = rules.image(), type(rules)().image()
    definitions = {"$defs": schema["$defs"]} if "$defs" in schema else {}
    return [
        {
            "id": switch,
            "description": field["description"],
            "value": values.get(switch),
            "default": defaults.get(switch),
            "schema": field | definitions if "$ref" in str(field) else field,
            "packs": [name for name, pack in known.items() if switch in pack.switches],
            "house_rule": switch not in Switches.model_fields,
        }
        for switch, field in schema["properties"].items()
    ]
