"""Gear in a list, such as "blaster pistol (4D, 3-10/30/120), blast vest (+1D physical)"."""

import re

from ....model import Json
from ...combat.weapons import DETONATOR_RINGS, GRENADE_RINGS
from ...gear import Armor
from ...sheet import CharacterSheet
from ...skills import ATTRIBUTE_OF
from .bonuses import read_bonuses, read_prose
from .draft import NOTHING, Draft, scale_in
from .skill_names import divided, rulebook_name
from .tokens import (
    BANDS,
    CODE,
    DICE,
    SIGNED,
    STRENGTH_DAMAGE,
    Scraps,
    entries,
    has_mechanics,
    is_prose,
    is_sentence,
    lines,
    outline,
    pattern,
    tidy,
    unbracketed,
)

_DAMAGE_WORD = r"(?:dam[age]{2,4}|dmg)\b"
_DOES = "do(?:es|ing)?|for|(?:inflict|deal|suffer)(?:s|ing)?|caus(?:es?|ing)"
_LEVEL = r"(?:very )?(?:easy|difficult)|moderate|heroic"
_MAX_NAME_WORDS = 10
_WEAPON_SKILLS = (
    None,
    "blaster",
    "bowcaster",
    "bows",
    "brawling",
    "flamethrower",
    "grenade",
    "lightsaber",
    "firearms",
    "melee combat",
)

_RADII = pattern(r"(?:(?:blast )?radius:? ?)?\b(?:0-)?(\d{1,4}(?:/\d{1,4}){3})\b(?: ?m\b)?")
_FALLING = pattern(rf"(?:{_DAMAGE_WORD}:? ?)?({CODE}(?: ?/ ?{DICE}){{2,9}})(?: {_DAMAGE_WORD})?")
_DAMAGE = pattern(
    rf"(?:^|[,;:(]|\b{_DAMAGE_WORD}|\b(?:{_DOES})\b):? {{0,2}}"
    rf"({STRENGTH_DAMAGE}|{CODE})(?! (?:to|for|bonus|vs|against|rolls?|(?:of )?extra|additional)\b)"
    rf"(?: {_DAMAGE_WORD})?"
)
_STUN = pattern(rf"({CODE}) stun(?: {_DAMAGE_WORD})?|stun(?: {_DAMAGE_WORD})?:? ({CODE})")
_DAMAGE_TYPE = pattern(rf"(?:^|,) ?(energy|physical)(?: {_DAMAGE_WORD})? ?(?=[,;)]|$)")
_SCALE = pattern(r"(character|speeder|walker|starfighter|capital)[ -]scale")
_STUNS = pattern(rf"\bstun(?: only| {_DAMAGE_WORD})? ?(?:[,;)]|$)")
_WEAPON_TOKENS = {
    "max_damage": pattern(rf"\bmax(?:imum|\.)?(?: {_DAMAGE_WORD})?:? ?({CODE})|({CODE}) max\w*"),
    "ammo": pattern(r"\bammo:? ?(\d{1,5})(?= ?(?:[,;)]|$))"),
    "fire_control": pattern(rf"fire control:? ?\+?({DICE})"),
    "space_range": pattern(rf"space(?: range)?:? ?({BANDS})"),
    "range": pattern(rf"(?:ranges?:? ?)?({BANDS})(?: meters)?"),
    "difficulty": pattern(rf"(?:difficulty:? ?)?\b({_LEVEL})\b(?: difficulty)?(?= ?(?:[,;)]|$))"),
}
_DETAILS_START = pattern(rf"\0|:| - |{STRENGTH_DAMAGE}|{SIGNED}|{CODE}|\b{_DAMAGE_WORD}")
_ONLY_DETAILS = pattern(
    rf"\(|{STRENGTH_DAMAGE}|{SIGNED}|{CODE}|{BANDS}|(?:{_LEVEL})$|{_DAMAGE_WORD}"
    r"|(?:ranges?|ammo|max|maximum|difficulty|blast radius|energy|physical|stun)[:. ]{1,2}[-+\d]"
    r"|difficulty:|skill:"
)
_PROTECTION = pattern(rf"({SIGNED}|{CODE})|\b(phys|energy\b|en[e]?r?g\b|dex|all\b|any\b)")
_PLUS = rf"\+ ?\d\b|\+ ?{DICE}|(?<!-){CODE}"
_PLAIN_PROTECTION = pattern(
    rf"((?>{_PLUS}))(?: ?/ ?({_PLUS}))?(?: pips?)?(?: bonus)?"
    r"(?= ?(?:[,;.)]|$)| (?:to |for |on |when )?(?:str|resist|soak|armou?r|prot|vs|against|damage))"
)
RESISTING = pattern(
    rf"\bstr(?:ength)? ?(?=\+ ?(?:{DICE}|\d)(?: (?:armou?r|protection|bonus))?"
    r" (?:against|vs\.?|versus|to resist|when resisting) (?:all |both )?"
    r"(?:phys|energy|attacks|damage))"
)
"""The "STR" of "STR+1D against energy", which is what one resists with, and no damage."""
_OWN_SKILL = pattern(
    r"(?:^|(?<=[,;(\[:])) ?(?:(?:skill|uses?|using):? (?:the )?)?([a-z][a-z :]{2,60}?)"
    r"(?: skill)? ?(?=[,;)\]]|$)"
)
_REMARK = pattern(r"[\s•]*[^:,(]{1,40}:")
_NEEDS_CODE = pattern(
    r"(?:blaster|pistol|rifle|carbine|saber|bowcaster|grenade|detonator|knife|blade|sword|armou?r)s?$"
)
_ARMOR_NAME = pattern(r"armou?r|vest\b|helmet|plat(?:e|ing)|shield")
_WHOLE_SUIT = pattern(r"trooper|\bfull\b|power(?:ed)? ?(?:suit|armou?r)")


def read_gear(draft: Draft, text: str, *, worn: bool = False) -> None:
    """Read a list of gear. `worn` says that it is headed "Armor"."""
    items: list[list[str]] = []
    for line in lines(text):
        is_remark = _REMARK.match(line) and not (
            has_mechanics(line) or _ONLY_DETAILS.match(tidy(line))
        )
        if items and (is_remark or is_prose(line)):
            draft.note(line)
            continue
        for entry in entries(line):
            if items and _ONLY_DETAILS.match(entry):
                items[-1].append(entry)
            else:
                items.append([entry])
    for parts in items:
        _read_item(draft, ", ".join(parts).removeprefix("and "), worn)


def _read_item(draft: Draft, item: str, worn: bool) -> None:
    found = _DETAILS_START.search(outline(item))
    at = found.start() if found else len(item)
    name, details = tidy(item[:at]), item[at:].removeprefix(" - ")
    if NOTHING.fullmatch(name) and not has_mechanics(details):
        return
    worn = worn or bool(_ARMOR_NAME.search(name) and re.search(r"\+ ?\d", details))
    if draft.model is CharacterSheet and read_armor(draft, name, details, worn=worn):
        return
    if not (_may_be_weapon(name) and read_weapon(draft, name, details)):
        read_prose(draft, name, details, item, "equipment")
        if (worn or _NEEDS_CODE.search(name)) and not has_mechanics(item):
            draft.skip(item, "no die code, so it is kept as equipment")


def _may_be_weapon(name: str) -> bool:
    """Not a sentence, and not a skill that comes with the gear, as in "sensors 3D"."""
    is_name = len(name.split()) <= _MAX_NAME_WORDS and not is_sentence(name)
    return is_name and rulebook_name(name) in _WEAPON_SKILLS


def read_weapon(draft: Draft, name: str, details: str, skill: str | None = None) -> bool:
    """Add a weapon, if the details give its damage."""
    scraps = Scraps(details)
    radii, falling = scraps.take(_RADII), scraps.take(_FALLING)
    extras: Json = {field: scraps.take(token) for field, token in _WEAPON_TOKENS.items()}
    stun = scraps.take(_STUN)
    damage = falling.split("/")[0] if falling else scraps.take(_DAMAGE)
    if not (listed := damage or stun):
        return False
    if falling:
        extras["blast"] = _blast_rings(draft, name, falling, radii)
    elif radii:
        draft.skip(f"{name}: {radii}", "a blast radius needs a damage code for each ring")
    if damage and stun:
        extras["stun_damage"] = stun
    elif stun or scraps.take(_STUNS):
        extras["traits"] = ["stun_only"]
    extras["damage_type"] = scraps.take(_DAMAGE_TYPE)
    extras["scale"] = scale_in(scraps.take(_SCALE) or "")
    own_skill = _own_skill(scraps)
    if has_mechanics(scraps.left):
        draft.skip(f"{name}: {scraps.left}", "kept as text, not applied")
    # An ability's sentence is kept whole by the caller.
    notes = None if skill else scraps.left
    draft.arm(name, listed, extras | {"skill": own_skill or skill, "notes": notes})
    return True


def _own_skill(scraps: Scraps) -> str | None:
    """Take the skill that a weapon's details name, as in "(missile weapons skill, 6D)"."""
    for found in _OWN_SKILL.finditer(scraps.text):
        skill, specialization = divided(found[1])
        owner = ATTRIBUTE_OF.get(skill)
        if owner == "dexterity" or (owner and skill.endswith(("gunnery", "brawling"))):
            scraps.take(pattern(re.escape(found[0])))
            return ": ".join(filter(None, (skill, specialization)))
    return None


def _blast_rings(draft: Draft, name: str, falling: str, radii: str | None) -> list[Json]:
    codes = falling.split("/")
    rings = DETONATOR_RINGS if "detonator" in name.lower() else GRENADE_RINGS
    usual = [str(edge) for edge, _ in rings]
    meters = radii.split("/") if radii else usual
    if len(codes) != len(meters):
        draft.skip(f"{name}: {falling}", "only the first code is used")
        return []
    if not radii:
        draft.estimate(f"{name} lists no blast radius: {'/'.join(usual)} m is used")
    return [{"meters": at, "damage": code} for at, code in zip(meters, codes, strict=True)]


def read_armor(draft: Draft, name: str, details: str, *, worn: bool, natural: bool = False) -> bool:
    """Add armor, if the details give its protection. `worn` says that it is surely armor."""
    details, resists = RESISTING.subn("", details)
    worn = worn or bool(resists)
    if not (worn or re.search(r"\+ ?\d", details)):
        return False
    values, spare = _protection(details)
    if not values.keys() & {"physical", "energy"}:
        if not (worn and spare and (plain := _PLAIN_PROTECTION.search(details))):
            return False
        values |= {"physical": plain[1], "energy": plain[2] or plain[1]}
        spare = [code for code in spare if code not in plain.groups()]
        reading = f"{values['physical']} physical and {values['energy']} energy"
        draft.estimate(f"{name or 'The armor'} names no kind of damage: read as {reading}", "armor")
    source = f"{name} {details}"
    if "armor" in draft.sheet:
        draft.keep(source, "equipment")
        draft.skip(source, "a sheet has one armor; the first is used")
        return True
    if spare:
        draft.keep(source, "equipment")
    if spare and read_bonuses(draft, name or "Armor", details) < len(spare):
        draft.skip(f"{name}: {', '.join(spare)} in {unbracketed(details)[1] or details}")
    extras = values | {"name": name, "full": is_whole_suit(draft, name), "natural": natural}
    draft.sheet["armor"] = draft.partly(Armor, {}, extras, name or "Armor")
    return True


def is_whole_suit(draft: Draft, name: str) -> bool:
    if full := bool(_WHOLE_SUIT.search(name)):
        draft.estimate(f"{name} is taken to cover the whole body", "armor")
    return full


def _protection(details: str) -> tuple[dict[str, str], list[str]]:
    """Pair each code with the kinds of damage named beside it. Also returns the codes left over."""
    tokens = [(code, word.lower()[:1]) for code, word in _PROTECTION.findall(details)]
    if tokens and tokens[0][1] in ("p", "e") and tokens[-1][0]:
        tokens.reverse()  # "physical +1D, energy +2"
    meant = {"p": ["physical"], "e": ["energy"], "d": ["dexterity_penalty"]}
    values: dict[str, str] = {}
    spare: list[str] = []
    code = ""
    for written, word in tokens:
        if written:
            spare.append(code := written)
            continue
        fields = meant.get(word, ["physical", "energy"] if "damage" in details.lower() else [])
        for field in fields:
            if code and field not in values and code.startswith("-") == (word == "d"):
                values[field] = code
                spare = spare[:-1] if spare[-1:] == [code] else spare
    return values, spare
