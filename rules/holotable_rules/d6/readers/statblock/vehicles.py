"""A vehicle or a starship."""

import re

from ....state.status import Kind
from ...dice.codes import Code
from ...sheet import MAX_SKILLS, VehicleSheet
from ...vehicles.scale import BIKE
from ...vehicles.speed_actions import estimated_speed_code
from .draft import NOTHING, Draft
from .labels import Field
from .mounts import BONUS, ONLY_FIRST, OWN_FIELDS, SHARED_FIELDS, Mounts, skill_of
from .ratings import Ratings
from .tokens import CODE, entries, has_mechanics, lines, pattern, tidy

_CODES = ("hull", "shields", "maneuverability", "speed_code")
_AIRSPEED = pattern(r"(?: ?[;:,/(] ?[\d,.]{1,9} ?(?:km/?h|kph|kmph)\)?)?")
_SCALE_BY_WORD = {"walker": "walker", "capital": "capital", "starfighter": "starfighter"}
_HEDGE = (
    r"(?:varies|widely|but|typically|usually|generally|all|appropriate|applicable|relevant"
    r"|skills|stats|are|at|in)"
)
_WHOLE_CREW = pattern(rf"(?:{_HEDGE}\W{{1,3}})*({CODE})(?: {_HEDGE})*")
_TYPICALLY = pattern(r"^(?:varies(?: \w+)?\W{1,3})?(?:but )?(?:typically|usually|generally):? ")
_ENDS_IN_CODE = pattern(rf"{CODE}\W*$")
_TYPICAL_SPACE_UNITS = 200


class VehicleReader:
    def __init__(self) -> None:
        self.draft = Draft(VehicleSheet)
        self._crew = Ratings(self.draft)
        self._whole_crew: Code | None = None
        self._mounts = Mounts(self.draft)
        self._in_weapons = False

    def read(self, field: Field) -> None:
        if field.key in OWN_FIELDS or (self._in_weapons and field.key in SHARED_FIELDS):
            self._in_weapons = True
            self._mounts.read(field)
        elif field.key == "weapons":
            self._in_weapons = True
            self._mounts.begin(field.text)
        elif field.key == "story":
            self._mounts.follow(field.whole, is_prose=True)
        else:
            self._in_weapons = False
            self._mounts.close()
            self._mounts.follow(self._read_value(field))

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
        if key == "skill" and not NOTHING.fullmatch(line.text):
            draft.put("skill", skill_of(draft, line.text), line)
        elif key == "craft" and line.text:
            draft.craft = draft.craft or line.text
            draft.keep(line)
        elif key in ("sensor", "crew"):
            draft.keep(f"Sensors, {line}" if key == "sensor" else line)
        else:
            return draft.describe(field)
        return rest

    def _read_code(self, field: Field) -> str:
        line, rest = field.first_line()
        if found := BONUS.match(field.text):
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
        if tidy(same_line):
            self.draft.keep(line)
        if re.search(r"\d", same_line):
            self.draft.skip(line, ONLY_FIRST)
        return rest

    def _read_crew(self, field: Field) -> str:
        listed = lines(field.text)
        for index, line in enumerate(listed):
            if index and not _ENDS_IN_CODE.search(line):
                return "\n".join(listed[index:])
            if not has_mechanics(line):
                self.draft.keep(f"{field.label}: {line}")
            elif whole := _WHOLE_CREW.fullmatch(tidy(line)):
                self._whole_crew = self.draft.code(whole[1], line)
            else:
                for entry in entries(_TYPICALLY.sub("", line.strip())):
                    self._crew.read(entry)
        return ""

    def finish(self) -> Kind:
        draft, sheet = self.draft, self.draft.sheet
        self._mounts.close()
        draft.name = draft.name or draft.craft
        if BIKE.search(f"{draft.name} {sheet.get('type')} {sheet.get('skill')}"):
            sheet["traits"] = ["speeder_bike"]
        if "scale" not in sheet:
            sheet["scale"] = self._likely_scale()
            draft.estimate(f"No scale is given: {sheet['scale']} is used", "scale")
        if "hull" not in sheet:
            draft.estimate("No hull or body strength is given: 2D is used", "hull")
        if "space" in sheet:
            self._find_space_ranges()
        if "speed_code" not in sheet and (sheet.get("space") or sheet.get("move")):
            speeds = VehicleSheet(space=sheet.get("space"), move=sheet.get("move"))
            sheet["speed_code"] = code = estimated_speed_code(speeds)
            basis = "Space" if speeds.space else "Move"
            draft.estimate(
                f"No speed code is given: {code} is worked out from {basis}", "speed_code"
            )
        sheet["crew_skills"] = self._crew_skills()
        return "vehicle"

    def _likely_scale(self) -> str:
        sheet = self.draft.sheet
        told = f"{sheet.get('skill')} {sheet.get('type')}".lower()
        usual = "starfighter" if "space" in sheet else "speeder"
        return next((scale for word, scale in _SCALE_BY_WORD.items() if word in told), usual)

    def _find_space_ranges(self) -> None:
        """A starship's lone range is in space units, unless it is too long or for a deck gun."""
        for at, weapon in enumerate(self.draft.weapons):
            bands = weapon.range
            for_space = weapon.scale not in ("character", "speeder", "walker")
            if for_space and bands and not weapon.space_range and bands.long < _TYPICAL_SPACE_UNITS:
                self.draft.weapons[at] = weapon.but(range=None, space_range=bands)
                self.draft.estimate(f"{weapon.name}: the range {bands} is read as space units")

    def _crew_skills(self) -> dict[str, Code]:
        attributes: dict[str, Code] = {}
        skills, specializations = self._crew.finish(attributes)
        for one in specializations:
            if one.code and skills.setdefault(one.skill, one.code) != one.code:
                self.draft.skip(
                    f"{one.skill}: {one.name} {one.code}", "a crew has one code a skill"
                )
        if self._whole_crew:
            called_for = [self.draft.sheet.get("skill"), *(one.skill for one in self.draft.weapons)]
            named = dict.fromkeys(one.partition(":")[0] for one in called_for if one)
            skills = dict.fromkeys(named, self._whole_crew) | skills
            given = ", ".join(named) or "no skill, as none is named"
            self.draft.estimate(f"The crew's {self._whole_crew} is given to {given}", "crew_skills")
        return dict(list((attributes | skills).items())[:MAX_SKILLS])
