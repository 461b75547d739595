"""A vehicle or a starship. An embedded pilot's attributes and skills are kept on the craft."""

from ....reading.foundry import Actor
from ...gear import ScaleName
from ...sheet import VehicleSheet
from ...skills import ATTRIBUTE_OF
from ...vehicles.scale import BIKE
from ..statblock.draft import Draft
from .scores import ATTRIBUTES, Scores
from .skills import Skills, name_of
from .weapons import read_weapons

_UNSET_SCALE = 3
_DAMAGE = {
    "NO_DAMAGE": "undamaged",
    "DAMAGE_NONE": "undamaged",
    "DAMAGE_VERY_LIGHT": "undamaged",
    "DAMAGE_LIGHT": "light",
    "DAMAGE_HEAVY": "heavy",
    "DAMAGE_SEVERE": "severe",
    "DAMAGE_DESTROYED": "destroyed",
}
_CARGO = ("vehicle-gear", "starship-gear", "gear", "armor", "weapon")


def read_vehicle(actor: Actor) -> Draft:
    draft, system = Draft(VehicleSheet), actor.system
    draft.kind = "vehicle"
    scores = Scores(actor, draft)
    kind, skill = system["vehicle_type.value"].text, name_of(system["skill.value"].text)
    specialization = system["specialization.value"].text
    hull = scores.own("toughness.score", "Hull") + scores.own("armor.score", "Armor")
    if not hull:
        draft.estimate("No hull or body strength is given: 2D is used", "hull")
    draft.sheet |= {
        "type": kind or None,
        "scale": _scale(scores),
        "hull": scores.code(hull) if hull else None,
        "maneuverability": scores.code(scores.own("maneuverability.score", "Maneuverability")),
        "shields": scores.code(scores.own("shields.value", "Shields")),
        "skill": ": ".join(filter(None, (skill, specialization))) if skill else None,
        "traits": ["speeder_bike"] if BIKE.search(f"{actor.name} {kind} {skill}") else [],
        **_speeds(scores),
    }
    read_weapons(scores, "vehicle-weapon", "starship-weapon")
    if system["embedded_pilot.value"].flag():
        draft.sheet["crew_skills"] = _crew_skills(scores, skill, specialization)
    for item in actor.items_of(*_CARGO):
        draft.keep(item.name, "equipment")
    scores.leave_out("ram.score", "A modifier to ramming")
    scores.leave_out("ram_damage.score", "A modifier to ramming damage")
    scores.leave_out("dodge.mod", "A modifier to dodging")
    draft.clicks |= {"vehicledodge": {}, "vehicleramattack": {}}
    if not actor.is_live:
        _read_stored_status(actor, draft)
    return draft


def _scale(scores: Scores) -> ScaleName:
    is_starship = scores.actor.type == "starship"
    pips = scores.own("scale.score", "Scale", _UNSET_SCALE)
    if is_starship and pips == _UNSET_SCALE:
        scores.draft.estimate("Its scale is that of a new sheet: starfighter (18) is used", "scale")
        return "starfighter"
    return scores.scale(pips, "Its", "starfighter" if is_starship else "speeder")


def _speeds(scores: Scores) -> dict[str, int | None]:
    """A starship's Move is in space units."""
    move = scores.own("move.value", "Move")
    if scores.actor.type != "starship":
        return {"move": move}
    flies = scores.actor.system["atmospheric.value"].flag(default=True)
    in_air = scores.own("atmospheric.move.value", "Atmospheric move") if flies else 0
    return {"space": move, "move": in_air or None}


def _crew_skills(scores: Scores, piloting: str, specialization: str) -> dict[str, str]:
    """A crew has one code a skill, so a specialization that the craft calls for takes its place."""
    draft, skills = scores.draft, Skills(scores, with_bonuses=False)
    pips = scores.attributes
    attributes = {name: scores.code(pips[key]) for key, name in ATTRIBUTES.items() if pips[key]}
    codes = attributes | skills.codes
    if not codes:
        draft.skip("The embedded pilot", "it has no dice, so put a pilot aboard")
        return {}
    jobs = [(piloting, specialization), *((one.skill, one.specialization) for one in draft.weapons)]
    for special in skills.specializations:
        if {name for skill, name in jobs if skill == special.skill} == {special.name}:
            codes[special.skill] = str(special.code)
        else:
            source = f"{special.skill}: {special.name} {special.code}"
            draft.skip(source, "a crew has one code a skill")
    key = scores.actor.system["attribute.value"].text.lower() or "mec"
    if piloting and piloting not in ATTRIBUTE_OF and pips.get(key):
        codes.setdefault(piloting, scores.code(pips[key]))
    return codes


def _read_stored_status(actor: Actor, draft: Draft) -> None:
    written = actor.system["damage.value"].text
    draft.status["damage"] = _DAMAGE.get(written.rpartition(".")[2])
    if written and not draft.status["damage"]:
        draft.skip(f"Damage: {written}", "not a level of damage")
    if crew := [one["name"].text or "someone" for one in actor.system["crewmembers"]]:
        draft.skip(f"Crew: {', '.join(crew)}", "put them aboard at the table")
