"""The names of feats, talents, powers and special qualities."""

import re
from collections.abc import Iterator

from ....limits import MAX_FEATURES
from ....reading.foundry import Actor
from ..notation import SagaDraft, base_name, list_features
from .shapes import FEATURE_TYPES, beast, choice_of, stat_block

_LISTS = ("Talents", "Feats", "Force Powers", "Force Secrets", "Force Techniques", "Species Traits")
_QUALITY = re.compile(r"^([^\n:.]{2,40}):", re.MULTILINE)
_PACK_ID = re.compile(r"[0-9a-f]{16}")
_BEAST_FEATS = {
    "0166fcdddc548545": "Improved Charge",
    "01dee6f32bbd8f85": "Battering Attack",
    "05459ac4d439f229": "Point-Blank Shot",
    "11db29efd899c438": "Toughness",
    "1592aaedf4b6e40a": "Skill Focus",
    "252b67d6e31c377e": "Weapon Finesse",
    "28a02f0e5412dd53": "Fortifying Recovery",
    "32d1cd4b09ec0d3b": "Cleave",
    "3d4a4e93ced26712": "Triple Crit",
    "3f76464c43c73f84": "Power Attack",
    "45366d4f3a5e443d": "Dodge",
    "4d6a68d553fb0449": "Running Attack",
    "7146640744fdf052": "Combat Reflexes",
    "7bc21d4a74b95be5": "Crush",
    "964f0781b3e3fc37": "Coordinated Attack",
    "96666de28ba99b64": "Improved Damage Threshold",
    "9b7b869a86f39190": "Force Training",
    "a8511e47656ef4dd": "Trip",
    "a9f6de36f24ef202": "Skill Training",
    "c238f3f722689a3a": "Pin",
    "c41814601364b643": "Weapon Focus",
    "cbea70febcf834cd": "Burst of Speed",
    "ccb33e58342499a3": "Rapid Strike",
    "dd2c0e394cdf08ba": "Mighty Swing",
    "ddbeb23013d9e917": "Force Sensitivity",
    "e73873cdc77a6451": "Powerful Charge",
    "ecc2471ac96ec2d4": "Weapon Proficiency",
    "f8e2a30390d870e7": "Improved Defenses",
    "fc1e5f0a2367debb": "Bantha Rush",
    "ff8eaa4e2f6d1cf1": "Mobility",
}
"""A beast lists its feats by their ids in the system's pack of feats."""


def beast_feats(actor: Actor) -> list[str]:
    return [_BEAST_FEATS.get(feat.text, feat.text) for feat in beast(actor)["feats"]]


def read_features(actor: Actor, draft: SagaDraft, held: set[str], *, printed: bool) -> None:
    """`held` are the feats that weapons' printed figures hold, which must not count again."""
    names = _printed(actor) if printed else []
    for feat in beast_feats(actor):
        if _PACK_ID.fullmatch(feat):
            draft.skip("A feat that is listed only by its id")
        else:
            names.append(feat)
    if type(text := beast(actor)["abilityText"].value) is str:
        names += (" ".join(name.split()) for name in _QUALITY.findall(text))
    # A stat block's own lists say what each feat was taken for, and its items do not.
    known = set(map(base_name, names))
    names += (name for name in _of_items(actor) if base_name(name) not in known)
    list_features(draft, (name for name in names if base_name(name) not in held))
    immunities = stat_block(actor)["Immune"]
    listed = immunities.text or ", ".join(one.text for one in immunities)
    if listed not in ("", "Droid Traits"):
        draft.skip(f"Immune: {listed}", "not applied")


def _printed(actor: Actor) -> list[str]:
    names: list[str] = []
    for heading in _LISTS:
        for entry in stat_block(actor)[heading]:
            # The first of a list has kept its heading, as in "Feats : Cleave".
            name = entry.text.removeprefix(f"{heading} :").strip(" :")
            name = name.replace("( ", "(").replace(" )", ")")
            if name.startswith("(") and names:
                names[-1] += f" {name}"
            else:
                names.append(name)
    return names


def _of_items(actor: Actor) -> Iterator[str]:
    for item in actor.items_of(*FEATURE_TYPES):
        choice = "" if "(" in item.name else choice_of(item)
        copies = item.system["uses.max"].number if item.type == "force-power" else 1
        name = f"{item.name} ({choice[:1].upper()}{choice[1:]})" if choice else item.name
        yield from [name] * min(max(copies or 1, 1), MAX_FEATURES)
