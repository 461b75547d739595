"""The GM's own data set, into which characters and vehicles point by key."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from ....names import fold
from ....reading.nodes import Node, one_line
from ...skills import listed_name
from ..profile import Profile

_FILES = {
    "Weapon": "Weapons.xml",
    "Armor": "Armor.xml",
    "Talent": "Talents.xml",
    "Skill": "Skills.xml",
    "ItemDescriptor": "ItemDescriptors.xml",
    "ItemAttachment": "ItemAttachments.xml",
    "ForceAbility": "Force Abilities.xml",
    "Species": "its file from the Species folder",
    "Vehicle": "its file from the Vehicles folder",
}
_ROOTS = (
    "Armors Attitudes BaseFoci BaseOfOperations BaseUpgrades Career Characteristics Classes "
    "CoreSources CraftDroidTraits CraftImprovements CraftTemplates Duties ForceAbilities "
    "ForcePower Gears Hooks InquisitorAbilities InquisitorEquipment InquisitorPackages "
    "InquisitorTalents ItemAttachments ItemDescriptors Moralities Motivations Obligations "
    "Reputations Rewards SigAbility SigAbilityNodes Skills Specialization Species "
    "SpecificMotivations Talents VehActions VehPositions Weapons"
)
ROOTS = frozenset(_ROOTS.split())
"""Of all its files, used or not, so that a whole folder can be given."""
_SKILLS = {
    "ASTRO": "astrogation",
    "ATHL": "athletics",
    "COERC": "coercion",
    "COMP": "computers",
    "COORD": "coordination",
    "DECEP": "deception",
    "DISC": "discipline",
    "EDU": "education",
    "GUNN": "gunnery",
    "LEAD": "leadership",
    "LTSABER": "lightsaber",
    "MECH": "mechanics",
    "MED": "medicine",
    "NEG": "negotiation",
    "OUT": "outer rim",
    "PERC": "perception",
    "PILOTPL": "piloting (planetary)",
    "PILOTSP": "piloting (space)",
    "RANGHVY": "ranged (heavy)",
    "RANGLT": "ranged (light)",
    "RESIL": "resilience",
    "SKUL": "skulduggery",
    "STEAL": "stealth",
    "SURV": "survival",
    "SW": "streetwise",
    "UND": "underworld",
    "VIGIL": "vigilance",
    "WARF": "warfare",
    "XEN": "xenology",
    **{one.upper(): one for one in ("brawl", "charm", "cool", "core", "lore", "melee")},
}


def text(element: Element | None, path: str) -> str:
    return "" if element is None else one_line(element.findtext(path) or "")


def flag(element: Element | None, path: str) -> bool:
    return fold(text(element, path)) == "true"


def number(element: Element, path: str, profile: Profile) -> int:
    """The program leaves out a figure that is 0."""
    return profile.figure(Node(text(element, path)), element.tag if path == "." else path) or 0


class DataSet:
    def __init__(self, roots: Sequence[Element]) -> None:
        items = [
            one
            for root in roots
            for one in ([root] if root.tag in _FILES else root)
            if one.tag in _FILES and root.tag not in ("Character", "Adversary", "CharVehicle")
        ]
        # As in the program, what the GM has changed takes the place of what came with it.
        items.sort(key=lambda one: one.find("Custom") is None)
        self._items = {(one.tag, text(one, "Key")): one for one in reversed(items)}
        self._kinds = {one.tag for one in items}

    def get(self, kind: str, key: str) -> Element | None:
        return self._items.get((kind, key)) if key else None

    def needed(self, kind: str, key: str, profile: Profile, what: str = "") -> Element | None:
        """Look an item up, or name it as left out, with the file that would supply it."""
        item = self.get(kind, key)
        if item is None:
            profile.skip(f"{what or kind} {key}", self.advice(kind))
        return item

    def advice(self, kind: str) -> str:
        file = _FILES[kind]
        is_given = kind in self._kinds and file.endswith(".xml")
        return f"it is not in {file}" if is_given else f"give {file} with it"

    def skill(self, key: str) -> str:
        """Empty for a custom skill that is not in the data set."""
        return listed_name(_SKILLS.get(key) or text(self.get("Skill", key), "Name"))
