"""A combatant, and what play changes on it in every game."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, field_validator

from ..features.model import Period
from ..limits import MAX_CONDITIONS, MAX_DEFINITIONS, MAX_FEATURES
from ..model import Json, Model, Name
from ..names import in_words, slug
from .conditions import Condition

Kind = Literal["pc", "key_npc", "npc", "vehicle"]
KINDS: tuple[Kind, ...] = ("pc", "key_npc", "npc", "vehicle")
Answer = Name | Annotated[int, Field(ge=-(10**6), le=10**6)]


def derived(default: object) -> Any:
    """Declare a status field that `Game.settle` works out. Whatever is sent for it is ignored."""
    return Field(default=default, json_schema_extra={"readOnly": True})


def _shown() -> Any:
    """Declare a field that is never stored, but added as a status is sent."""
    return Field(default=(), exclude=True, json_schema_extra={"readOnly": True})


class Spent(Model):
    count: Annotated[int, Field(ge=1, le=1_000)]
    per: Period
    """When these uses return."""


class Status(Model):
    """What play changes on a combatant. Everyone who can see the combatant sees this too."""

    gm_only: ClassVar[frozenset[str]] = frozenset({"uses"})
    """Fields for the GM alone: any that could hold part of a secret roll or of a sheet."""
    gm_sets: ClassVar[frozenset[str]] = frozenset({"side"})
    """Fields that players see but never edit: those that tie a combatant to others."""
    in_plain_sight: ClassVar[frozenset[str]] = frozenset(
        {"conditions", "standing", "side", "auto_react", "health", "defeated"}
    )
    """Under `hide_npc_figures`, all that is seen of someone whose sheet is not."""
    in_templates: ClassVar[tuple[str, ...]] = ("standing", "auto_react")
    """Fields that a fresh copy keeps, beside the game's resources."""

    conditions: Annotated[dict[Name, Condition], Field(max_length=MAX_CONDITIONS)] = {}
    standing: Annotated[dict[Name, Answer], Field(max_length=50)] = {}
    """Standing answers, by choice."""
    side: Name | None = None
    """Its side. Without one, the player characters are `PCs` and everyone else is `NPCs`."""
    auto_react: bool | None = None
    """It uses its reactions by itself, and nobody is asked."""
    uses: Annotated[dict[Name, Spent], Field(max_length=MAX_FEATURES + MAX_DEFINITIONS)] | None = (
        None
    )
    """The uses of its features that are spent, by feature."""
    health: str = derived("")
    """The combatant's state in a word or two."""
    defeated: bool = derived(False)
    """Out of the fight, and skipped in the turn order."""
    tags: tuple[Json, ...] = _shown()
    """Its conditions and injuries in words, each `{text, condition?}`."""
    tracks: tuple[Json, ...] = _shown()
    """Each `{field, label, value, harm}`, with its `most` or else the sheet's field for `limit`."""
    resources: tuple[Json, ...] = _shown()
    """The points that it holds, each `{field, label, count}`."""

    @classmethod
    def tags_in(cls, image: Json) -> list[Json]:
        """Such as "Stunned ×2" or "Aiming +1D"."""
        tags = []
        for key, one in image["conditions"].items():
            times, soon = f"×{one['count']}" * (one["count"] > 1), "(soon)" * ("starts" in one)
            parts = (one.get("label") or in_words(key), times, one.get("modifier"), soon)
            tags.append({"text": " ".join(filter(None, parts)), "condition": key})
        return tags

    @field_validator("conditions")
    @classmethod
    def _by_id(cls, conditions: dict[str, Condition]) -> dict[str, Condition]:
        return {slug(name): condition for name, condition in conditions.items()}

    def count(self, condition_id: str) -> int:
        """How many times a condition is in effect now."""
        condition = self.conditions.get(condition_id)
        return condition.count if condition and not condition.starts else 0

    def has(self, condition_id: str) -> bool:
        return condition_id in self.conditions and not self.conditions[condition_id].starts


@dataclass(frozen=True, slots=True)
class Combatant:
    id: str
    name: str
    kind: Kind
    sheet: Model
    status: Status
    hidden: bool = False
