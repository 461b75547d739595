"""A starwarsffg weapon, with its qualities and attachments."""

import html
import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from ...model import Json
from ...names import find, slug
from ...reading.draft import Draft
from ...reading.foundry import Actor, Document
from ...reading.nodes import Node
from ..dice.pool import in_words
from ..gear import BANDS, MAX_RATING, QUALITIES, Weapon, listed_qualities, quality_id
from ..skills import SKILLS, listed_name
from .profile import GUARDS
from .starwarsffg_effects import is_equipped

_PART = (
    *("name", "flags.starwarsffg.ffgimportid"),
    *(f"{data}.{field}" for data in ("system", "data") for field in ("rank", "active")),
    *(f"{data}.attributes" for data in ("system", "data")),
)
_PARTS = ("itemmodifier.*", "itemattachment.*", "itemattachment.*.system.itemmodifier.*")
_OWN = (
    *("skill.value", "skill.useBrawn", "characteristic.value", "special.value", "status", "ammo"),
    *(f"{stat}.{field}" for stat in ("damage", "crit") for field in ("value", "adjusted")),
    *("range.value", "attributes", "adjusteditemmodifier.*.name"),
    *(f"{part}.{field}" for part in _PARTS for field in _PART),
)
PATHS = (
    *(f"items.*.system.{path}" for path in _OWN),
    "items.*.flags.starwarsffg.config.enableAmmo",
)

_DICE = {
    **{f"Add {one.title()}": one for one in ("boost", "setback", "difficulty", "light", "dark")},
    **{f"Add {one.title()}": one for one in ("success", "advantage", "triumph")},
    **{f"Add {one.title()}": one for one in ("failure", "threat", "despair")},
    "Upgrade Ability": "upgrade",
    "Downgrade Ability": "downgrade",
    "Upgrade Difficulty": "difficulty_upgrade",
    "Downgrade Difficulty": "difficulty_downgrade",
}
_DAMAGE_STEPS = {"Minor": 1, "Moderate": 2, "Major": 3}
_NO_PART_IN_A_FIGHT = re.compile(r"(?i)encumbrance|hard points")
_LONGEST_QUALITY = 4
"""In words. Anything longer is a sentence."""
_LINE_END = re.compile(r"(?i)</(?:p|li|div)>|<br\s*/?>")
_TAG = re.compile(r"<[^<>]*>")


@dataclass(frozen=True, slots=True)
class _Part:
    """A quality, an attachment, or a modification that is installed in one."""

    name: str
    rank: int
    adds: Counter[str]
    """By the system's name for each modifier."""
    quality: str | None
    """The quality of the rules that it is. They then apply it, and `adds` must not."""
    installed: bool


def _adds(holder: Node, times: int = 1) -> Counter[str]:
    adds: Counter[str] = Counter()
    for one in holder["attributes"]:
        adds[one["mod"].text] += (one["value"].number or 0) * times
    return adds


def _part(node: Node, *, installed: bool = False) -> _Part:
    part = Document(node)
    rank = part.system["rank"].number
    # The key is the same in every language.
    names = (part.name, node["flags.starwarsffg.ffgimportid"].text)
    quality = next((one for one in map(quality_id, names) if one in QUALITIES), None)
    adds = _adds(part.system, 1 if rank is None else rank)
    return _Part(part.name, max(rank or 1, 1), adds, quality, installed)


def _total(parts: Iterable[_Part], mod: str) -> int:
    return sum(part.adds[mod] for part in parts)


class _Arm:
    def __init__(self, item: Document, actor: Actor, system: Node, draft: Draft[Weapon]) -> None:
        self.item, self.actor, self.system, self.draft = item, actor, system, draft
        self.own = _adds(item.system)
        attachments = [Document(node) for node in item.system["itemattachment"]]
        self.modifiers = [_part(node) for node in item.system["itemmodifier"]] + [
            _part(node, installed=True)
            for attachment in attachments
            for node in attachment.system["itemmodifier"]
            if Document(node).system["active"].flag()
        ]
        self.parts = [*self.modifiers, *(_part(one.node) for one in attachments)]
        self.plain = [part for part in self.parts if not part.quality]

    def figure(self, stat: str, mod: str, bonus: int = 0) -> int:
        """Damage or the critical rating, less what the rules add for a quality."""
        node, name = self.item.system[stat], self.item.name
        base = self.draft.figure(node["value"], f"{name}: {mod}") or 0
        worked_out = base + bonus + _total(self.parts, mod)
        # The system prepares items late, and until then `adjusted` is stale.
        prepared = self.actor.is_live and self.item.system["adjusteditemmodifier"].value is not None
        shown = node["adjusted"].number if prepared else None
        overlooked = _total((part for part in self.parts if part.installed), mod)
        if overlooked and shown == worked_out - overlooked:
            self.draft.estimate(f"{name}: {mod} counts a modification that the sheet overlooks")
        elif shown is not None and node["value"].number is not None:
            worked_out = shown
        return worked_out - _total(self.parts, mod) + _total(self.plain, mod)

    def damage(self) -> tuple[int, bool]:
        """The damage, and whether Brawn is added to it."""
        data, name = self.item.system, self.item.name
        based_on = data["characteristic.value"].text
        bonus = self.system[f"characteristics.{based_on}.value"].number or 0
        damage = self.figure("damage", "damage", bonus + self.own["damage"])
        if not data["damage.value"]:
            self.draft.estimate(f"{name} lists no damage: 0 is used")
        # Both importers store "+2" as the damage, and again as a modifier under a random key.
        surplus = sum(
            one["value"].number or 0
            for key, one in data["attributes"].entries()
            if data["damage.value"].number and one["mod"].text == "damage" and key[:4] != "attr"
        )
        lost_brawn = data["skill.useBrawn"].flag() and not based_on
        adds_brawn = based_on == "Brawn" or lost_brawn
        damage -= surplus + (bonus if based_on == "Brawn" else 0)
        if surplus or lost_brawn:
            read = f"Brawn + {damage}" if adds_brawn else damage
            shows = "the system's importer left another figure on the sheet"
            self.draft.estimate(f"{name} does {read} damage; {shows}")
        return max(damage, 0), adds_brawn

    def critical(self) -> int:
        rating = self.figure("crit", "critical")
        return max(rating, 1) if self.item.system["crit.value"].number else 0

    def range(self) -> str:
        listed = self.item.system["range.value"].text
        band = "engaged" if slug(listed) == "close" else slug(listed)
        steps = _total(self.plain, "range")
        if not steps or band not in BANDS:
            return listed
        return BANDS[min(max(BANDS.index(band) + steps, 0), len(BANDS) - 1)]

    def skill(self, skills: Collection[str]) -> str:
        typed = self.item.system["skill.value"].text or "Ranged: Light"
        # "Lightsaber (Agility)" also names the characteristic, which the skill itself has.
        for name in (typed, typed.partition(" (")[0]):
            if known := find(listed_name(name), (*SKILLS, *skills)):
                return known
        guess = "melee" if slug(self.range()) == "engaged" else "ranged (light)"
        self.draft.estimate(f'{self.item.name}: there is no skill "{typed}", so {guess} is used')
        return guess

    def modifier(self) -> str | None:
        adds = self.own.copy()
        for part in self.plain:
            adds.update(part.adds)
        terms = {term: adds[mod] for mod, term in _DICE.items()}
        terms["setback"] -= adds["Remove Setback"]
        return in_words(terms) if any(terms.values()) else None

    def qualities(self) -> dict[str, int]:
        """One that the rules do not know stays, and each attack's card leaves it to the GM."""
        listed: dict[str, int] = {}
        for part in self.modifiers:
            is_applied = any(part.adds.values()) or _NO_PART_IN_A_FIGHT.search(part.name)
            if part.quality or (part.name and not is_applied):
                key = part.quality or quality_id(part.name)
                before = listed.get(key, 0)
                listed[key] = before + 1 if part.installed else max(before, part.rank)
        typed = self._typed_qualities()
        # The importer of adversaries keeps only the first digit of "Blast 10".
        whole = {key: rating for key, rating in typed.items() if rating // 10 == listed.get(key)}
        qualities = typed | listed | whole
        for quality, zone in GUARDS.items():
            if quality in qualities and self._is_in_defense(quality, zone, qualities[quality]):
                del qualities[quality]
        return qualities | ({"limited_ammo": self.magazine} if self.magazine else {})

    def _typed_qualities(self) -> dict[str, int]:
        typed = str(self.item.system["special.value"].value or "")
        text = html.unescape(_TAG.sub("", _LINE_END.sub("\n", typed))).replace("\xa0", " ")
        qualities = {}
        for name, rating in listed_qualities(text).items():
            if len(name.split()) > _LONGEST_QUALITY:
                self.draft.skip(f"{self.item.name}: {name}")
            else:
                qualities[quality_id(name)] = rating
        return qualities

    def _is_in_defense(self, quality: str, zone: str, rating: int) -> bool:
        mods = (mod for part in self.parts if part.quality == quality for mod in +part.adds)
        if any(mod.lower().startswith("defen") for mod in mods):
            return True
        stored = self.actor.node.first("_source.system", "system", "data")
        typed = stored[f"stats.defence.{zone}"].number or 0
        # A stat block prints its defense with the weapon in hand.
        if self.actor.type == "character" or typed < rating:
            return False
        held = f"{self.item.name}'s {quality.title()}"
        self.draft.estimate(f"{zone.title()} defense {typed} is taken to include the {held}")
        return True

    @property
    def magazine(self) -> int:
        """The shots that it holds, if the sheet counts them."""
        if not self.item.node["flags.starwarsffg.config.enableAmmo"].flag():
            return 0
        size = self.item.system["ammo.max"].number or 0
        if 0 < size <= MAX_RATING:
            return size
        why = f"it is counted only with a maximum of 1 to {MAX_RATING}"
        self.draft.skip(f"{self.item.name}: ammunition", why)
        return 0

    def state(self) -> Json:
        left = max(self.item.system["ammo.value"].number or 0, 0)
        damage = _DAMAGE_STEPS.get(self.item.system["status"].text, 0)
        state = {"shots": max(self.magazine - left, 0), "damage": damage}
        return {field: value for field, value in state.items() if value}


def read_weapons(actor: Actor, system: Node, draft: Draft[Weapon], kind: str) -> None:
    """Add the items of one type. `system` has the actor's totals."""
    skills = [name for name, _ in system["skills"].entries()]
    states, equipped = {}, set()
    for item in actor.items_of(kind):
        arm = _Arm(item, actor, system, draft)
        damage, adds_brawn = arm.damage()
        extras = {
            "skill": "gunnery" if kind == "shipweapon" else arm.skill(skills),
            "add_brawn": adds_brawn,
            "critical": arm.critical(),
            "range": arm.range(),
            "qualities": arm.qualities(),
            "modifier": arm.modifier(),
        }
        if weapon := draft.arm(item.name, damage, extras, item.id):
            states[weapon.name] = arm.state()
            if is_equipped(item):
                equipped.add(weapon.name)
    # The first on the sheet is the one in hand.
    draft.weapons.sort(key=lambda weapon: weapon.name not in equipped)
    draft.status["weapons"] = {name: state for name, state in states.items() if state} or None
