"""A vehicle or a starship, and the weapons listed under it."""

import re

from ...model import Json
from ...state import Kind
from ..sheets import VehicleSheet
from ..skills import SKILLS
from .draft import NOTHING, Draft, scale_in
from .equipment import BANDS, read_gear
from .labels import Field
from .ratings import Ratings, rulebook_name
from .tokens import DICE, entries, has_mechanics, lines, pattern, tidy, unbracketed

_WEAPON_ONLY = ("fire_arc", "fire_control", "range", "space_range", "damage", "weapon_fact")
_WEAPON_TOO = ("skill", "scale", "crew")
_CODES = ("hull", "shields", "maneuverability", "speed_code")
_CODE = pattern(rf"\s*(\+?{DICE}|\+\d\b|0\b)")
_DAMAGE = pattern(
    rf"\s*({DICE}(?: ?/ ?{DICE}){{0,9}})((?: ?\([^()]{{0,200}}\)| ion(?:ization)?$| stun$){{0,3}})"
)
_BANDS = pattern(BANDS)
_AIRSPEED = pattern(r"(?: ?[;,/(] ?[\d,.]{1,9} ?(?:km/?h|kph|kmph)\)?)?")
_BIKE = pattern(r"speeder ?bike|swoop")
_SCALE_BY_SKILL = {"walker": "walker", "capital": "capital", "star": "starfighter"}


class VehicleReader:
    def __init__(self) -> None:
        self.draft = Draft(VehicleSheet)
        self._crew = Ratings(self.draft)
        self._craft: str | None = None
        self._mount: list[Field] = []
        """The fields of the weapon being read."""
        self._mount_name = ""
        self._in_weapons = False

    def read(self, field: Field) -> None:
        if field.key in _WEAPON_ONLY or (self._in_weapons and field.key in _WEAPON_TOO):
            self._in_weapons = True
            self._read_mounted(field)
            return
        self._close_weapons()
        if field.key == "weapons":
            self._in_weapons, self._mount_name = True, field.text
        elif field.key == "story":
            self.draft.note(f"{field.label}: {field.text}" if tidy(field.text) else "")
        else:
            self._in_weapons = False
            # In a block with no "Weapons" heading, this text names the first weapon.
            self._mount_name = self._read_value(field)

    def _read_value(self, field: Field) -> str:
        """Read one of the craft's own fields, and return the text after it."""
        draft, key = self.draft, field.key
        line, rest = field.first_line()
        if key in _CODES:
            return self._read_code(field)
        if key in ("move", "space"):
            return self._read_speed(field)
        if key == "crew_skills":
            return self._read_crew(field)
        if key == "skill" and line.text:
            draft.put("skill", self._skill(line), line)
        elif key == "craft" and line.text:
            self._craft = self._craft or line.text
            draft.keep(line)
        elif key == "sensor":
            draft.keep(f"Sensors, {line}")
        elif key == "crew":
            draft.keep(line)
        else:
            return draft.describe(field)
        return rest

    def _read_code(self, field: Field) -> str:
        line, rest = field.first_line()
        if found := _CODE.match(field.text):
            self.draft.put(field.key, found[1], line)
            return self._after_value(line, field.text[found.end() :])
        if not NOTHING.fullmatch(line.text):
            self.draft.skip(line, "not a die code")
        return rest

    def _read_speed(self, field: Field) -> str:
        speed, rest = self.draft.number(field)
        if speed is None:
            return rest
        line = field.first_line()[0]
        self.draft.put(field.key, speed, line)
        return self._after_value(line, _AIRSPEED.sub("", rest, count=1))

    def _after_value(self, line: Field, text: str) -> str:
        """Own up to a second figure on a value's line, as in "2D (1D in atmosphere)"."""
        same_line, _, rest = text.partition("\n")
        if same_line.startswith(". "):
            return text
        if re.search(r"\d", same_line):
            self.draft.keep(line)
            self.draft.skip(line, "only the first figure is used")
        elif tidy(same_line):
            self.draft.keep(line)
        return rest

    def _read_crew(self, field: Field) -> str:
        listed = lines(field.text)
        for index, line in enumerate(listed):
            if index and not re.search(rf"{DICE}\W*$", line.lower()):
                return "\n".join(listed[index:])
            if not has_mechanics(line):
                self.draft.keep(f"{field.label}: {line}")
                continue
            for entry in entries(line):
                self._crew.read(entry)
        return ""

    def _skill(self, line: Field) -> str:
        skill, _, specialization = (tidy(part) for part in line.text.partition(":"))
        known = rulebook_name(skill) or rulebook_name(f"{skill} operation")
        if known not in SKILLS:
            self.draft.estimate(f'"{skill}" is no rulebook skill, and is kept as written.')
        return ": ".join(filter(None, (known or skill, specialization)))

    def _read_mounted(self, field: Field) -> None:
        """A weapon's name has no label: it trails the last field of the weapon before."""
        keys = {one.key for one in self._mount}
        repeated = field.key in keys and field.key != "weapon_fact"
        if repeated or ("damage" in keys and tidy(_parted(self._mount[-1])[1])):
            self._close_mount()
        self._mount.append(field)

    def _close_weapons(self) -> None:
        if self._mount:
            self._close_mount()
        text, self._mount_name = self._mount_name, ""
        for line in lines(text):
            if has_mechanics(unbracketed(line)[1]) and ":" not in unbracketed(line)[0]:
                read_gear(self.draft, line)
            elif not NOTHING.fullmatch(tidy(line)):
                self.draft.note(line.lstrip(". "))

    def _close_mount(self) -> None:
        *before, title = lines(self._mount_name) or [""]
        if before and title.lstrip().startswith("("):
            title = f"{before.pop()} {title}"
        for line in before:
            self.draft.note(line)
        last, self._mount_name = _parted(self._mount[-1])
        fields, self._mount = [*self._mount[:-1], last], []
        name, remark = unbracketed(title)
        self._arm(name or "Weapon", [remark], fields)

    def _arm(self, name: str, notes: list[str], fields: list[Field]) -> None:
        extras: Json = {}
        damage = None
        for field in fields:
            text = tidy(field.text)
            if field.key == "damage" and (found := _DAMAGE.match(text)):
                damage, remark = found[1], tidy(text[found.end(1) :])
                extras["traits"] = ["ion"] if re.search(r"\bion", remark.lower()) else []
                extras["traits"] += ["stun_only"] if "stun" in remark.lower() else []
                notes.append(remark)
                if re.search(r"\d", remark):
                    self.draft.skip(f"{name}, {field}", "only the first figure is used")
            elif field.key in ("crew", "weapon_fact", "damage"):
                notes.append(str(field))
            elif not NOTHING.fullmatch(text):
                extras[field.key] = self._mounted_value(name, field)
        if damage is None:
            self.draft.keep(", ".join([name, *map(str, fields)]), "equipment")
            self.draft.skip(name, "no damage code, so it is kept as equipment")
            return
        if "/" in damage:
            self.draft.skip(f"{name}, damage {damage}", "only the first figure is used")
        extras["notes"] = "; ".join(filter(None, notes))
        self.draft.arm(name, damage.split("/")[0], extras)

    def _mounted_value(self, name: str, field: Field) -> str | None:
        text = tidy(field.text)
        if field.key == "skill":
            return self._skill(Field(field.key, field.label, text))
        if field.key == "scale":
            return scale_in(text) or text
        if field.key == "fire_arc":
            return text
        found = (_CODE if field.key == "fire_control" else _BANDS).match(text)
        if not found:
            self.draft.skip(f"{name}, {field}")
        elif re.search(r"\d", text[found.end() :]):
            self.draft.skip(f"{name}, {field}", "only the first figure is used")
        in_km = found and re.match(r" ?kilomet", text[found.end() :].lower())
        return found and found[0] + (" km" if in_km else "")

    def finish(self) -> Kind:
        draft, sheet = self.draft, self.draft.sheet
        self._close_weapons()
        draft.name = draft.name or self._craft
        sheet["crew_skills"], specializations = self._crew.finish({})
        for one in specializations:
            if sheet["crew_skills"].setdefault(one.skill, one.code) != one.code:
                draft.skip(f"{one.skill}: {one.name} {one.code}", "a crew has no specializations")
        if _BIKE.search(f"{draft.name} {sheet.get('type')} {sheet.get('skill')}"):
            sheet["traits"] = ["speeder_bike"]
        if "scale" not in sheet:
            sheet["scale"] = self._likely_scale()
            draft.estimate(f"No scale is given: {sheet['scale']} is used", "scale")
        if "hull" not in sheet:
            draft.estimate("No hull or body strength is given: 2D is used", "hull")
        return "vehicle"

    def _likely_scale(self) -> str:
        sheet = self.draft.sheet
        told = f"{sheet.get('skill')} {sheet.get('type')}".lower()
        usual = "starfighter" if "space" in sheet else "speeder"
        return next((scale for word, scale in _SCALE_BY_SKILL.items() if word in told), usual)


def _parted(field: Field) -> tuple[Field, str]:
    """A weapon's last field, and the text that trails it."""
    line, rest = field.first_line()
    found = _DAMAGE.match(line.text) if field.key == "damage" else None
    if found and not tidy(rest):
        return Field(field.key, field.label, found[0]), line.text[found.end() :]
    return line, rest
