"""A person, a droid or a creature."""

import re
from dataclasses import replace

from ....state.status import Kind
from ...dice.codes import Code
from ...sheet import CharacterSheet
from ...skills import ATTRIBUTES, FORCE_SKILLS
from ...status import CharacterStatus
from .abilities import read_abilities, read_powers, without_powers
from .draft import NOTHING, Draft
from .equipment import read_gear
from .labels import Field
from .ratings import ORNERINESS, Ratings, is_rated
from .skill_names import rulebook_name
from .tokens import DICE, entries, has_mechanics, is_prose, lines, outline, pattern, unbracketed

_POINTS = {"cp": "character_points", "fp": "force_points", "dsp": "dark_side_points"}
_ANIMAL_ATTRIBUTES = {"dexterity", "perception", "strength"}
_ATTRIBUTE = pattern(rf"\s*({DICE})(?: ?/ ?({DICE}))?( ?\((?:[^()]|\([^()]*\)){{0,600}}+\))?")
_EXCEPT = pattern(r"^[\s,;]*(?:except|but)(?: for)?\b:?")
_ANSWER = pattern(r"[\s?:]*(?:(yes|y|true)|no|n|false)\b")
_TITLED = pattern(r"[\s•#]*([^\W\d][\w '’/&-]{0,40}):\s*(\S*)")
_BRACKETED_CODE = pattern(rf"(.*)\(({DICE})\)")
_OTHER_MOVES = pattern(
    r"(?: ?/ ?\d+| ?-\d+| ?\([^()]{0,60}\)|[,;] ?\d+ ?(?:\([^()]{0,60}\)|km/?h|kph))*"
)
_FORCE_RATING = pattern(rf"(?m)^[ •#]*((?:{'|'.join(FORCE_SKILLS)}):?\s{{1,2}}{DICE}):?")
_ENDS_RATED = pattern(rf"^[^:]+: (?:[^\s:]+ ){{1,3}}\+{DICE}$")
_MEDPACS = pattern(r"(?:(\d{1,3}) ?x? )?med[ -]?pa(?:c|ck|k)(s?)(?: \(?x? ?(\d{1,3})\)?)?")


class CharacterReader:
    def __init__(self) -> None:
        self.draft = Draft(CharacterSheet)
        self._ratings = Ratings(self.draft)
        self._attributes: dict[str, Code] = {}
        self._maximums: dict[str, Code] = {}
        self._keys: set[str] = set()

    def read(self, field: Field) -> None:
        draft, key = self.draft, field.key
        self._keys.add(key)
        if key != "story":
            field = replace(field, text=without_powers(draft, field.text))
        if key in (*ATTRIBUTES, "all"):
            self._read_skills(self._read_attribute(field), key if key != "all" else None)
        elif key == "skills":
            self._read_skills(field.text, None)
        elif key in ("gear", "fittings", "armor"):
            read_gear(draft, field.text, worn=key == "armor")
        elif key == "abilities":
            read_abilities(draft, field.text)
        elif key == "powers":
            self._read_powers(field.text)
        elif key == "story":
            draft.note(field.whole)
        else:
            self._read_unlabelled(self._read_value(field))

    def _read_powers(self, text: str) -> None:
        """A sheet may put each Force skill above its powers."""
        for rating in _FORCE_RATING.findall(text):
            self._ratings.read(" ".join(rating.split()))
        read_powers(self.draft, _FORCE_RATING.sub("•", text))

    def _read_attribute(self, field: Field) -> str:
        found = _ATTRIBUTE.match(field.text)
        if not found:
            line, rest = field.first_line()
            self.draft.skip(line, "not a die code")
            return rest
        source = f"{field.label} {found[0]}"
        if (code := self.draft.code(found[1], source)) is not None:
            self.draft.put_once(self._attributes, field.key, code, source)
        if found[2] and (most := self.draft.code(found[2], source)):
            self._maximums[field.key] = most
        rest = _EXCEPT.sub("", field.text[found.end() :])
        if found[3] and is_rated(inside := found[3].strip()[1:-1]) and inside[0].isalpha():
            return f"{inside}, {rest}"
        if found[3]:
            self.draft.skip(source, "the part in brackets is not applied")
        return rest

    def _read_skills(self, text: str, under: str | None) -> None:
        margin: int | None = None
        listed = lines(text)
        for index, line in enumerate(listed):
            parts = entries(line)
            indent = len(line) - len(line.lstrip())
            nested = margin is not None and indent > margin and len(parts) == 1
            if _is_titled(line) and not (nested and _ENDS_RATED.search(line)):
                read_abilities(self.draft, line)
                continue
            # Text on the attribute's own line has no margin to compare with.
            if not nested and (index or re.match(r" *\n", text)):
                margin = indent
            for at, entry in enumerate(parts):
                coded = _BRACKETED_CODE.fullmatch(entry)
                if coded and rulebook_name(coded[1]) and not _opens_sentence(line, entry):
                    self._ratings.read(" ".join(coded.groups()), under)
                elif is_rated(entry):
                    self._ratings.read(entry, under, nested=nested)
                elif rulebook_name(re.split(r"[:\d(]", entry)[0]) and not coded:
                    self.draft.skip(entry, "no die code")
                elif has_mechanics(unbracketed(entry)[1]) and _opens_sentence(line, entry):
                    self._read_unlabelled(", ".join(parts[at:]))
                    break
                else:
                    self._read_stray(entry)

    def _read_stray(self, entry: str) -> None:
        if has_mechanics(unbracketed(entry)[1]):
            read_gear(self.draft, entry)
        elif re.search(r"\d", entry):
            self.draft.skip(entry)
        else:
            self.draft.note(entry)

    def _read_unlabelled(self, text: str) -> None:
        """What follows a value: in the short form, the gear."""
        for index, line in enumerate(lines(text)):
            parts = entries(line)
            same_line = not index and not re.match(r"[ .]*\n", text)
            if _is_titled(line):
                read_abilities(self.draft, line)
            elif is_prose(line):
                self.draft.note(line)
            elif parts and all(is_rated(one) and _names_skill(one) for one in parts):
                self._read_skills(line, None)
            elif same_line or has_mechanics(unbracketed(line)[1]):
                read_gear(self.draft, line)
            else:
                self.draft.note(line)

    def _read_value(self, field: Field) -> str:
        """Read a field that holds one value, and return the text after it."""
        key = field.key
        if key == "move":
            return self._read_move(field)
        if key == "points":
            return self._read_points(field)
        if key in _POINTS.values():
            return self._read_count(field)
        if key in ("sensitive", "is_sensitive"):
            return self._read_sensitivity(field)
        if key == "wounds":
            line, rest = field.first_line()
            if not (NOTHING.fullmatch(line.text) or line.text.lower() == "healthy"):
                self.draft.skip(line, "everyone starts healthy")
            return rest
        if key == ORNERINESS and (found := _ATTRIBUTE.match(field.text)):
            self._ratings.read(f"{key} {found[1]}")
            return field.text[found.end(1) :]
        return self.draft.describe(field)

    def _read_move(self, field: Field) -> str:
        move, rest = self.draft.number(field)
        if move is None:
            return rest
        self.draft.put("move", move, field.first_line()[0])
        others = _OTHER_MOVES.match(rest)
        assert others
        if others[0]:
            written = f"{field.label}: {move:g}{others[0]}"
            self.draft.note(written)
            if re.search(r"\d", re.sub(r"\d+ ?k", "", others[0])):
                self.draft.estimate(f"{written} is read as {move:g}", "move")
        return rest[others.end() :]

    def _read_points(self, field: Field) -> str:
        """Read "CP/FP: 5/1"."""
        rest = field.text
        for short in field.label.lower().split("/"):
            rest = self._read_count(Field(_POINTS[short], short.upper(), rest.lstrip(" /")))
        return rest

    def _read_count(self, field: Field) -> str:
        count, rest = self.draft.number(field)
        line = field.first_line()[0]
        if count is not None and self.draft.checked(CharacterStatus, {field.key: count}, line):
            self.draft.put_once(self.draft.status, field.key, int(count), line)
            if spread := re.match(r" ?- ?\d+|\+", rest):
                self.draft.estimate(f"{line} is read as {count:g}")
                return rest[spread.end() :]
        return rest

    def _read_sensitivity(self, field: Field) -> str:
        if answer := _ANSWER.match(field.text):
            self.draft.put("force_sensitive", bool(answer[1]), field)
            return field.text[answer.end() :]
        if field.key == "is_sensitive":
            self.draft.put("force_sensitive", "not" not in field.label.lower(), field)
            return field.text
        line, rest = field.first_line()
        self.draft.skip(line, "neither yes nor no")
        return rest

    def finish(self) -> Kind:
        draft = self.draft
        usual = self._attributes.pop("all", None)
        attributes = (dict.fromkeys(ATTRIBUTES, usual) if usual else {}) | self._attributes
        skills, specializations = self._ratings.finish(attributes)
        if self._ratings.any_added:
            draft.estimate(
                "Skills written like +1D are added to their attribute, "
                "and such specializations to their skill"
            )
        if self._maximums:
            draft.estimate("Attributes written like 2D/4D are set to the minimum", "attributes")
        if any(skill in skills for skill in FORCE_SKILLS):
            draft.sheet["force_sensitive"] = True
        draft.sheet |= {
            "attributes": attributes,
            "attribute_maximums": {k: v for k, v in self._maximums.items() if k != "all"},
            "skills": skills,
            "specializations": specializations,
            "traits": self._traits(attributes),
        }
        missing = [name.title() for name in ATTRIBUTES if name not in attributes]
        if missing and "creature" not in draft.sheet["traits"]:
            draft.estimate(f"No {', '.join(missing)} is given: 2D is rolled", "attributes")
        if "move" not in draft.sheet:
            draft.estimate("No Move is given: 10 is used", "move")
        self._count_medpacs()
        return self._kind()

    def _traits(self, attributes: dict[str, Code]) -> list[str]:
        named = f"{self.draft.name}, {self.draft.sheet.get('type')}"
        if "fittings" in self._keys or re.search(r"\bdroids?\b ?(?:[,(]|$)", named.lower()):
            return ["droid"]
        return ["creature"] if attributes.keys() == _ANIMAL_ATTRIBUTES else []

    def _count_medpacs(self) -> None:
        for item in self.draft.sheet.get("equipment", ()):
            if (found := _MEDPACS.fullmatch(item)) and (found[1] or found[3] or not found[2]):
                self.draft.status["medpacs"] = int(found[1] or found[3] or 1)

    def _kind(self) -> Kind:
        status = self.draft.status
        if "player" in self._keys:
            return "pc"
        if "credits" in self._keys and "character_points" in status and self._ratings.any_added:
            self.draft.estimate("It reads like a player's handout, so it is taken for a PC")
            return "pc"
        if status.get("force_points"):
            self.draft.estimate("It has Force Points, so it is taken for a key NPC")
            return "key_npc"
        return "npc"


def _names_skill(entry: str) -> bool:
    return bool(rulebook_name(re.split(r"[:\d(+]", entry)[0]))


def _is_titled(line: str) -> bool:
    """Whether a line is "Title: some text", and not a skill with a colon in it."""
    found = _TITLED.match(line)
    if not found:
        return False
    first = entries(line)[0]
    if rulebook_name(found[1]):
        return not is_rated(line) and not found[2][:1].isdigit()
    return not re.search(rf"(?<![\w+]){DICE}$|: ?\+{DICE}$", outline(first).lower())


def _opens_sentence(line: str, entry: str) -> bool:
    return f". {entry}" in line
