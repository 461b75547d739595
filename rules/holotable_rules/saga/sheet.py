"""What play does not change. Totals leave out the condition track, which the rules apply."""

import re
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, model_validator

from ..limits import MAX_WEAPONS
from ..model import AsTyped, Features, Json, Model, Name, SkillName
from .dice.formula import DiceText

MAX_MODIFIER = 200
MAX_POINTS = 1_000_000
Bonus = Annotated[int, Field(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]
Defense = Annotated[int, Field(ge=-50, le=1_000)]
Points = Annotated[int, Field(ge=0, le=MAX_POINTS)]
Score = Annotated[int, Field(ge=0, le=500)]
Squares = Annotated[int, Field(ge=0, le=1_000_000)]

WeaponType = Literal["blaster", "slugthrower", "ranged", "thrown", "melee", "lightsaber", "unarmed"]
RangeClass = Literal["pistol", "rifle", "heavy", "thrown", "simple"]
Size = Literal[
    "fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"
]
SIZES: tuple[Size, ...] = get_args(Size)
APPLIED_TALENTS = (
    *("Block", "Deflect", "Vehicular Combat", "Evasion", "Precise Shot", "Shake It Off"),
    *("Extra Second Wind", "Strong in the Force"),
)
SIZE_BONUS = {"large": 5, "huge": 10, "gargantuan": 20, "colossal": 50}
_BY_NAME: dict[str, Json] = {
    r"\bion\b": {"damage_type": "ion"},
    r"stun grenade": {"damage_type": "stun"},
    r"blaster": {"type": "blaster"},
    r"light ?sab(er|re)": {"type": "lightsaber"},
    r"slug": {"type": "slugthrower"},
    r"launcher|\bbow\b": {"type": "ranged"},
    r"grenade|detonator": {"type": "thrown", "area": True},
    r"unarmed|\b(fist|claw|bite)s?\b": {"type": "unarmed"},
    r"vibro|blade|sword|knife|dagger|staff|baton|\b(pike|axe?|club|mace|spear)\b": {
        "type": "melee"
    },
}
"""What a name says of a weapon that has no type. An earlier row wins."""


class Weapon(Model):
    usual_fields = "name attack damage range"

    name: Name
    type: Annotated[WeaponType, AsTyped] = "blaster"
    """`ranged` is any other ranged weapon, such as a bow. Left out, it follows from the name."""
    attack: Bonus = 0
    """The full attack bonus."""
    damage: DiceText
    """The full damage, such as 3d6+4 or 6d10x2."""
    damage_type: Name | None = None
    """`stun` and `ion` have rules of their own. Blasters and lightsabers deal `energy`."""
    threat: Annotated[int, Field(ge=2, le=20)] = 20
    """The lowest natural roll that is a critical hit."""
    multiplier: Annotated[int, Field(ge=1, le=10)] = 2
    """What a critical hit multiplies damage by."""
    range: Annotated[RangeClass, AsTyped] | None = None
    """Its range bands. Left out, they follow from the type and the name."""
    range_squares: Annotated[tuple[Squares, ...], Field(min_length=4, max_length=4)] | None = None
    """Bands of its own: where point-blank, short, medium and long range end."""
    area: bool = False
    """It attacks everyone in a burst or a cone."""
    splash: bool = False
    """It attacks one target, and those beside it take half damage from a hit."""
    autofire: bool = False
    """It has an autofire setting."""
    autofire_only: bool = False
    """It has no single shot, and can be braced."""
    full_attack: bool = False
    """Its bonus is that of a full attack, so the panel offers it as a full-round action."""
    light: bool | None = None
    """It is smaller than its wielder. Left out, knives and unarmed attacks are."""
    two_handed: bool = False
    """A melee weapon that is held in both hands, which doubles Power Attack's damage."""
    stun_setting: bool | None = None
    """It can be set to stun. Left out, a hand-held blaster can."""
    stun_damage: DiceText | None = None
    """Its damage on stun, where that differs."""
    mounted: bool = False
    """It cannot be dropped. A vehicle's weapons always count as mounted."""
    deflectable: bool | None = None
    """Deflect works against it. Left out, it does but for area, splash and colossal craft."""
    hit_points: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    """The damage that disables the weapon itself."""
    damage_reduction: Points = 0
    """The weapon's own damage reduction."""

    @model_validator(mode="before")
    @classmethod
    def _known_by_name(cls, typed: Any) -> Any:
        if not isinstance(typed, dict) or "type" in typed:
            return typed
        name = str(typed.get("name")).lower()
        for pattern, fields in _BY_NAME.items():
            if re.search(pattern, name):
                typed = fields | typed
        return typed

    @property
    def is_melee(self) -> bool:
        return self.type in ("melee", "lightsaber", "unarmed")


class Defenses(Model):
    reflex: Defense = 10
    fortitude: Defense = 10
    will: Defense = 10
    general: Defense | None = None
    """What attacks must reach. Left out, it is Reflex."""
    flat_footed: Defense | None = None
    """Reflex when flat-footed. Left out, Reflex loses its Dexterity bonus."""


class Abilities(Model):
    """Scores, not modifiers. One that is 0 or left out gives +0."""

    strength: Score | None = None
    dexterity: Score | None = None
    constitution: Score | None = None
    intelligence: Score | None = None
    wisdom: Score | None = None
    charisma: Score | None = None

    def modifier(self, ability: str) -> int:
        score: int = getattr(self, ability) or 10
        return (score - 10) // 2


class Sheet(Model):
    """A character, creature, droid, object or vehicle."""

    usual_fields = "level max_hit_points defenses skills weapons"

    level: Annotated[int, Field(ge=0, le=100)] = 1
    max_hit_points: Annotated[int, Field(ge=1, le=1_000_000)] = 10
    defenses: Defenses = Defenses()
    damage_threshold: Annotated[int, Field(ge=1, le=100_000)] | None = None
    """Left out, it is Fortitude plus the bonus for size."""
    size: Annotated[Size, AsTyped] = "medium"
    abilities: Abilities = Abilities()
    base_attack: Bonus | None = None
    """For Power Attack, grappling and the like. Left out, it is the level."""
    grapple: Bonus | None = None
    """Left out, it is base attack, the better of Strength and Dexterity, and size."""
    skills: Annotated[dict[SkillName, Bonus], Field(max_length=200)] = {}
    """Full bonuses. A skill that is left out is half the level plus its ability modifier."""
    talents: Annotated[tuple[Name, ...], Field(max_length=300)] = ()
    """Only Block, Deflect, Vehicular Combat, Evasion, Precise Shot, Shake It Off, Extra Second Wind
    and Strong in the Force are read here. Put names in `features` to have them all applied."""
    features: Features = ()
    """Talents, feats and Force powers, named as printed: "Sneak Attack +2d6", "Rebuke (2)"."""
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MAX_WEAPONS)] = ()
    damage_reduction: Points = 0
    damage_reduction_bypass: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    """The damage types that ignore it: `energy` for DR 5/energy."""
    shield_rating: Points = 0
    """The shield rating at full charge."""
    criticals: Annotated[Literal["normal", "resistant", "immune"], AsTyped] = "normal"
    """How it takes critical hits."""
    nature: Annotated[Literal["living", "cyborg", "droid", "object"], AsTyped] = "living"
    """Decides what stun, ion and 0 hit points do. A vehicle is always a machine."""
    heroic: bool | None = None
    """It can catch a second wind. Left out, PCs and key NPCs can."""

    @property
    def threshold(self) -> int:
        by_size = self.defenses.fortitude + SIZE_BONUS.get(self.size, 0)
        return self.damage_threshold or by_size
