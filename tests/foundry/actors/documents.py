"""What actors and items have in every game system."""

from dataclasses import dataclass

from tests.foundry.world import ident


def actor(name, kind, system, items=(), owner=None, **more):
    ownership = {"ownership": {"default": 0, owner: 3}} if owner else {}
    made = {"_id": ident(name), "name": name, "type": kind, "system": system, "items": list(items)}
    return made | ownership | more


def item(name, kind, flags=None, **system):
    return {"_id": ident(name), "name": name, "type": kind, "system": system, "flags": flags or {}}


@dataclass
class Fight:
    """A hero with a "Blaster Pistol", a mook, and what one shot does to the mook."""

    game: str
    hero: dict
    mook: dict
    grid: tuple
    """What one square measures."""
    meters: float
    """Ten squares."""
    faces: dict
    harm: str
    """Where the system keeps what the shot changes."""
    before: int
    after: int
    icons: tuple
    skill: str
