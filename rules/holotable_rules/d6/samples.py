"""A few combatants to try a new table on."""

from ..model import Json
from .skills import ATTRIBUTES


def _attributes(codes: str) -> Json:
    return dict(zip(ATTRIBUTES, codes.split(), strict=True))


_PISTOL = {"name": "Blaster pistol", "skill": "blaster", "damage": "4D", "range": "3-10/30/120"}
_GUARD = {
    "attributes": _attributes("2D+1 2D 2D 2D 2D+1 1D+2"),
    "skills": {"blaster": "3D+2", "brawling": "3D", "dodge": "3D"},
    "armor": {"name": "Padded vest", "physical": "1D", "energy": "+1"},
    "weapons": [_PISTOL, {"name": "Baton", "skill": "melee combat", "damage": "STR+1D"}],
}

SAMPLES: list[Json] = [
    {
        "id": "tavi",
        "name": "Tavi Renn",
        "kind": "pc",
        "status": {"character_points": 5, "force_points": 1},
        "sheet": {
            "type": "Courier",
            "attributes": _attributes("3D+2 2D+1 3D+1 3D 3D 2D+2"),
            "skills": {
                "blaster": "5D+1",
                "brawling": "4D",
                "con": "4D",
                "dodge": "4D+2",
                "first aid": "3D+2",
                "repulsorlift operation": "4D+1",
            },
            "armor": {"name": "Flight jacket", "physical": "1D", "energy": "+2"},
            "weapons": [
                _PISTOL,
                {"name": "Grenade", "skill": "grenade", "damage": "5D", "range": "3-7/20/40"},
            ],
        },
    },
    {
        "id": "ilsa",
        "name": "Ilsa Maro",
        "kind": "pc",
        "status": {"character_points": 5, "force_points": 2},
        "sheet": {
            "type": "Wandering adept",
            "attributes": _attributes("3D+1 3D 2D 3D 2D+2 2D"),
            "skills": {
                "dodge": "4D",
                "lightsaber": "5D+1",
                "control": "3D",
                "sense": "2D+2",
                "alter": "3D",
            },
            "powers": ["concentration", "telekinesis", "force push", "super leap"],
            "weapons": [{"name": "Lightsaber", "skill": "lightsaber", "damage": "5D"}],
        },
    },
    {
        "id": "vosk",
        "name": "Overseer Vosk",
        "kind": "key_npc",
        "status": {"character_points": 3},
        "sheet": {
            "attributes": _attributes("3D 3D 2D+1 3D+2 3D+1 2D+2"),
            "skills": {"blaster": "5D", "command": "5D", "dodge": "4D", "melee combat": "4D+2"},
            "weapons": [_PISTOL, {"name": "Vibroblade", "damage": "STR+2D", "max_damage": "6D"}],
        },
    },
    {"id": "guard-1", "name": "Dock guard 1", "kind": "npc", "sheet": _GUARD},
    {"id": "guard-2", "name": "Dock guard 2", "kind": "npc", "sheet": _GUARD},
    {
        "id": "runabout",
        "name": "Dune runabout",
        "kind": "vehicle",
        "sheet": {
            "scale": "speeder",
            "hull": "2D+1",
            "maneuverability": "1D+1",
            "speed_code": "2D",
            "move": 90,
            "skill": "repulsorlift operation",
            "weapons": [
                {"name": "Deck gun", "damage": "3D+2", "fire_control": "1D", "range": "3-40/90/250"}
            ],
        },
    },
    {
        "id": "patrol",
        "name": "Patrol speeder",
        "kind": "vehicle",
        "sheet": {
            "scale": "speeder",
            "hull": "2D",
            "maneuverability": "2D",
            "speed_code": "2D+2",
            "move": 105,
            "skill": "repulsorlift operation",
        },
    },
]
