"""A character or a vehicle as books print one: its figures are totals, and the rest are names."""

import re
from collections.abc import Mapping

from ...limits import MAX_NAME
from ...model import Json
from ...names import find, fold, in_words
from ...reading.draft import Draft
from ..gear import QUALITIES, Weapon, quality_id, rated
from ..sheet import Characteristics, CharacterSheet, Shields, VehicleSheet
from ..skills import title
from .spelling import is_skill, quality_meant, skills_meant, without_form

TIERS = ("Minion", "Rival", "Nemesis")
CHARACTERISTICS = tuple(Characteristics.model_fields)
ZONES = tuple(Shields.model_fields)
VEHICLE_FIGURES = (
    *("silhouette", "speed", "handling", "armor"),
    *("hull_trauma_threshold", "system_strain_threshold"),
)
DARK_BELOW_MORALITY = 30
Figures = Mapping[str, int | None]
"""By the sheet's name for each. Defense goes by `melee`, `ranged` or its zone."""

_RANKED = {fold(one): one for one in ("adversary", "durable", "force_rating", "silhouette")}
_FLAGS = {"droid": "droid", "darksideforceuser": "dark_side"}
GUARDS = {"defensive": "melee", "deflection": "ranged"}
_BANDS = ("engaged", "close", "short", "medium", "long", "extreme")
_FALLBACKS = {
    "soak": "Brawn",
    "wound_threshold": "10 + Brawn",
    "strain_threshold": "10 + Willpower",
}
_WORDS = re.compile(r"[^\W\d]+(?:[ _-]+[^\W\d]+){0,3}")


class Profile(Draft[Weapon]):
    """Call `character` or `vehicle` first, since skills and weapons depend on what it is."""

    def __init__(self, name: str) -> None:
        super().__init__(CharacterSheet, Weapon)
        self.name = name

    def character(self, tier: str, figures: Figures, *, is_player: bool = False) -> None:
        if is_player:
            self.kind = "pc"
        else:
            known = find(tier, TIERS) or self._guessed_tier(figures)
            self.kind = "key_npc" if known == "Nemesis" else "npc"
            self.tags.append(known)
            if known == "Minion":
                self.sheet["minions"] = {"count": 1, "skills": []}
        self.sheet |= {
            "characteristics": {one: figures.get(one) for one in CHARACTERISTICS},
            "defense": {zone: figures.get(zone) for zone in GUARDS.values()},
            "skills": {},
            "skill_characteristics": {},
            **{one: figures.get(one) for one in (*_FALLBACKS, "force_rating", "silhouette")},
        }
        if self.kind == "npc" and (strain := self.sheet.pop("strain_threshold")):
            self.skip(f"Strain threshold {strain}", "rivals and minions take strain as wounds")
        if lacking := [one.title() for one in CHARACTERISTICS if figures.get(one) is None]:
            self.estimate(f"Missing: {', '.join(lacking)}. 2 is used until you type in the figure")
        for field, fallback in _FALLBACKS.items():
            given = self.sheet.get(field, True)
            # The sheet takes a threshold of 0 for one that is left out.
            if given is None or (not given and field != "soak"):
                self.estimate(f"Missing: {in_words(field)}. {fallback} is used")
        self._default_to_0(figures, tuple(GUARDS.values()))

    def _guessed_tier(self, figures: Figures) -> str:
        tier, has = ("Nemesis", "a") if figures.get("strain_threshold") else ("Rival", "no")
        self.estimate(f"No type is given. It has {has} strain threshold, so {tier} is used")
        return tier

    def vehicle(self, figures: Figures) -> None:
        self.model, self.kind = VehicleSheet, "vehicle"
        self.tags.append("Vehicle")
        self.sheet |= {field: figures.get(field) for field in VEHICLE_FIGURES}
        self.sheet["defense"] = {zone: figures.get(zone) for zone in ZONES}
        for field in VEHICLE_FIGURES:
            if figures.get(field) is None:
                default = VehicleSheet.model_fields[field].default
                self.estimate(f"Missing: {in_words(field)}. {default} is used")
        self._default_to_0(figures, ("fore", "aft"))

    def _default_to_0(self, figures: Figures, zones: tuple[str, ...]) -> None:
        if lacking := [zone for zone in zones if figures.get(zone) is None]:
            self.estimate(f"Missing: {' and '.join(lacking)} defense. 0 is used")

    @property
    def is_minion(self) -> bool:
        return "minions" in self.sheet

    def skill(self, typed: str, ranks: int | None, characteristic: str | None = None) -> None:
        name, form = without_form(typed.strip(" .,:"))
        if ranks is None and not self.is_minion:
            self.skip(f"Skill: {typed}", "it has no ranks")
            return
        if ranks and self.is_minion:
            self.skip(f"The ranks of {name} {ranks}", "a minion's come from the size of its group")
        meant = self._skills(name)
        if not meant and not (form or characteristic):
            self.estimate(f'"{name}" is no listed skill, so it rolls Intellect')
        for skill in meant or (name,):
            if self.is_minion:
                self.sheet["minions"]["skills"].append(skill)
            elif ranks:
                self.sheet["skills"][skill] = ranks
            self.sheet["skill_characteristics"][skill] = form or characteristic

    def _skills(self, name: str) -> tuple[str, ...]:
        meant = skills_meant(name)
        if meant and not is_skill(name):
            self.estimate(f'"{name}" is read as {" and ".join(map(title, meant))}')
        return meant

    def talent(self, printed: str) -> None:
        """List a talent, an ability or a power, and set the field that it stands for, if any."""
        self.feature(printed)
        if self.kind == "vehicle":
            return
        name, rank = rated(printed[:MAX_NAME])
        if field := _RANKED.get(fold(name)):
            self.sheet[field] = rank
            if name == printed:
                self.estimate(f"{name} has no number, so 1 is used")
        elif flag := _FLAGS.get(fold(printed)):
            self.sheet[flag] = True

    def wears(self, gear: str) -> None:
        """The figures hold all that gear adds, apart from Cortosis."""
        if self.kind != "vehicle" and re.search(r"(?i)[(,;] ?cortosis(?: quality)? ?[),;]", gear):
            self.sheet["cortosis"] = True

    def weapon(
        self, name: str, damage: int, given: Json, *, is_total: bool, is_counted: bool = True
    ) -> None:
        """`given` has the other fields of a weapon, with names as the source writes them.

        `is_total` says that the damage is what a hit deals, and `is_counted` that the defense may
        hold what the weapon adds.
        """
        qualities = self._qualities(name, given.get("qualities", {}))
        if is_counted and self.kind != "vehicle":
            self._drop_guards(name, qualities)
        band = self._band(name, given.get("range", ""))
        skill = "gunnery" if self.kind == "vehicle" else self._weapon_skill(name, given, band)
        craft = ("superior" in qualities) - ("inferior" in qualities)
        if is_total and craft and damage:
            # The rules will add it again.
            quality = "Superior" if craft > 0 else "Inferior"
            self.estimate(f"{name}: damage {damage} is taken to include {quality}")
            damage -= craft
        known = {"skill": skill, "range": band, "qualities": qualities}
        self.arm(name, damage, {"add_brawn": False, **given, **known})

    def _band(self, weapon: str, typed: str) -> str | None:
        band = next((one for one in _BANDS if fold(typed)[:4] == one[:4]), None)
        if not band:
            fault = f'"{typed}" is no range' if typed else "no range is given"
            self.estimate(f"{weapon}: {fault}, so only its skill limits its reach")
        elif fold(typed) != band:
            self.estimate(f'{weapon}: range "{typed}" is read as {band.title()}')
        return band

    def _weapon_skill(self, weapon: str, given: Json, band: str | None) -> str:
        name, form = without_form(given.get("skill", ""))
        if len(meant := self._skills(name)) == 1:
            return f"{meant[0]} ({form})" if form and "(" not in meant[0] else meant[0]
        if own := find(name, self.sheet["skill_characteristics"]):
            return own
        guess = "melee" if band == "engaged" or given.get("add_brawn") else "ranged (light)"
        fault = f'there is no skill "{name}"' if name else "no skill is given"
        self.estimate(f"{weapon}: {fault}, so {title(guess)} is used")
        return guess

    def _qualities(self, weapon: str, listed: Mapping[str, int]) -> dict[str, int]:
        qualities = {}
        for typed, rating in listed.items():
            is_name = _WORDS.fullmatch(typed)
            if is_name and quality_id(typed) in QUALITIES:
                qualities[quality_id(typed)] = rating
            elif meant := quality_meant(typed):
                self.estimate(f'{weapon}: "{typed}" is read as {in_words(meant)} {rating}')
                qualities[meant] = rating
            elif is_name:
                self.skip(f"{weapon}: {typed}", "this quality is shown, and left to the GM")
                qualities[quality_id(typed)] = rating
            else:
                self.skip(f"{weapon}: {typed}")
        return qualities

    def _drop_guards(self, weapon: str, qualities: dict[str, int]) -> None:
        """A profile prints its defense with the weapon in hand. The rules would add it again."""
        for quality, zone in GUARDS.items():
            printed = self.sheet["defense"][zone] or 0
            if 0 < qualities.get(quality, 0) <= printed:
                held = f"{quality.title()} {qualities.pop(quality)}"
                self.estimate(f"{weapon}: {zone} defense {printed} is taken to include {held}")

    def skip_personal_scale(self, weapon: str) -> None:
        self.skip(weapon, "it is on the personal scale; give it to whoever fires it")
