"""A weapon as it is used, with what its sheet leaves out filled in."""

import re
from dataclasses import dataclass
from itertools import chain

from ...errors import Refusal
from ...names import fold
from ...state.weapons import WeaponStates, weapon_named
from ..dice.codes import PIPS_PER_DIE, Code
from ..dice.difficulty import DIFFICULT, EASY, MODERATE, VERY_EASY, at_level, number
from ..gear import BlastRing, Damage, Range, Weapon, parse_range
from ..registry import D6Play, Someone
from ..skills import skill_name
from ..stats import is_vehicle
from ..status import D6WeaponState

MELEE_SKILLS = ("brawling", "melee combat", "lightsaber")
_PHYSICAL = (
    *("brawling", "melee combat", "thrown weapons", "grenade"),
    *("archaic guns", "artillery", "bows", "firearms", "missile weapons"),
)
_GUNNERY = {
    "starfighter": "starship gunnery",
    "capital": "capital ship gunnery",
    "death_star": "capital ship gunnery",
}
_TRAIT_WORDS = {
    "lightsaber": r"light ?sab(er|re)",
    "bowcaster": r"bowcaster",
    "grenade": r"(grenade|detonator)s?\b(?! launcher)",
    "detonator": r"thermal det",
    "rifle": r"rifle",
    "carbine": r"carbine",
    "ion": r"\bion\b",
    "tractor": r"\btractor",
}
# Not "blaster (stun setting)", nor a stun baton, which can also be a club.
_STUNS = re.compile(r"\bstun[ -]?(grenade|gun|pistol|rifle|blaster|cannon|mine|net|dart)|stunner")
_NATURAL = re.compile(r"claw|bite|teeth|fang|horn|tail|tusk|trample|talon|fist|kick|punch|sting")
_HANDHELD = re.compile(r"vibro|knife|sword|blade|baton|club|staff|pike|spear|\baxe?\b")
# By a pattern for the weapon's name or skill. An earlier row wins.
_RANGES = {
    _TRAIT_WORDS["detonator"]: "3-4/7/12",
    _TRAIT_WORDS["grenade"]: "3-7/20/40",
    r"hold.?out": "3-4/8/12",
    r"repeating|repeater|e-?web": "3-50/120/300",
    r"carbine": "3-25/50/250",
    r"rifle": "3-30/100/300",
    r"bowcaster": "3-10/30/50",
    r"heavy (blaster )?pistol": "3-7/25/50",
    r"sporting": "3-10/30/60",
}
_AMMO = {
    r"hold.?out|bowcaster": 6,
    r"heavy (blaster )?pistol|light repeat": 25,
    r"sporting": 50,
    r"blaster": 100,
}
THROWN_RANGE = "2-3/5/10"
_BOWCASTER = Damage(Code(5)), parse_range("3-30/100/300")
# Each ring's outer edge, and the dice that the damage has lost by then.
GRENADE_RINGS = ((2, 0), (4, 1), (6, 2), (10, 3))
DETONATOR_RINGS = ((2, 0), (8, 2), (12, 5), (20, 8))
STATES = WeaponStates(D6WeaponState())
FISTS = Weapon(name="bare hands", skill="brawling", damage=Damage(Code(), adds_strength=True))


@dataclass(frozen=True, slots=True)
class Profile:
    listed: Weapon
    skill: str
    """As the sheet writes it, perhaps with a specialization."""
    parent_skill: str
    traits: frozenset[str]
    damage: Damage
    damage_type: str
    range: Range | None
    space_range: Range | None
    difficulty: int
    """In melee."""
    blast: tuple[BlastRing, ...]
    remarks: tuple[tuple[str, str], ...]
    """A rule and a text for each thing assumed or replaced."""

    @property
    def name(self) -> str:
        return self.listed.name

    @property
    def is_melee(self) -> bool:
        return self.parent_skill in MELEE_SKILLS or not self.is_ranged

    @property
    def is_ranged(self) -> bool:
        return bool(self.range or self.space_range)

    @property
    def is_lightsaber(self) -> bool:
        return "lightsaber" in self.traits


_KEPT_PROFILES = 4096
_PROFILES: dict[tuple[int, str | None, bool], Profile] = {}


def profile(play: D6Play, who: Someone, weapon: Weapon) -> Profile:
    mount, house_bowcaster = who.sheet.scale if is_vehicle(who) else None, play.rules.bowcaster
    # By identity, since hashing and comparing a weapon is slow. A profile keeps its weapon alive.
    key = id(weapon), mount, house_bowcaster
    if not (found := _PROFILES.get(key)):
        if len(_PROFILES) >= _KEPT_PROFILES:
            _PROFILES.clear()
        found = _PROFILES[key] = filled_in(weapon, mount, house_bowcaster)
    return found


def arsenal(play: D6Play, who: Someone) -> list[Profile]:
    return [profile(play, who, weapon) for weapon in who.sheet.weapons]


def in_hand(play: D6Play, who: Someone) -> list[Profile]:
    return [one for one in arsenal(play, who) if not (_is_lost(who, one) or _fault(who, one))]


def named(play: D6Play, who: Someone, typed: str) -> Profile:
    return profile(play, who, weapon_named(who, who.sheet.weapons, typed))


def drawn(play: D6Play, who: Someone, typed: str | None, *, grenade: bool = False) -> Profile:
    """The ranged weapon that a request names, or else the first that suits."""
    if typed:
        weapon = named(play, who, typed)
    else:
        # With none in working order, the first on the sheet says what is wrong with it.
        faulty = (one for one in arsenal(play, who) if _fault(who, one))
        suited = (one for one in chain(in_hand(play, who), faulty) if bool(one.blast) == grenade)
        if (found := next((one for one in suited if not one.is_melee), None)) is None:
            missing = "grenade" if grenade else "ranged weapon"
            raise Refusal("not_found", f"{who.name} has no {missing}. Add one to the sheet.")
        weapon = found
    if not weapon.is_ranged or bool(weapon.blast) != grenade:
        use = "as a grenade" if weapon.blast else "to shoot" if weapon.is_ranged else "in melee"
        raise Refusal("invalid_params", f"{weapon.name} is used {use}.")
    return ready(play, who, weapon)


def ready(play: D6Play, who: Someone, weapon: Profile) -> Profile:
    if _is_lost(who, weapon):
        way_out = "Repair it" if is_vehicle(who) else "Pick it up"
        play.forbid(
            "disarmed", f"{who.name} has lost the {weapon.name}. {way_out}, or use another."
        )
    if fault := _fault(who, weapon):
        message = f"{who.name}'s {weapon.name} is {fault}. Reload it, or use another."
        play.forbid("weapon_unusable", message)
    for rule, text in weapon.remarks:
        play.step(rule, text)
    return weapon


def ammo(who: Someone, weapon: Profile) -> int | None:
    """Shots between reloads. A vehicle's guns draw on its engines, unless the sheet says."""
    if weapon.listed.ammo or is_vehicle(who) or not weapon.is_ranged:
        return weapon.listed.ammo
    described = f"{weapon.name} / {weapon.parent_skill}".lower()
    return next((shots for word, shots in _AMMO.items() if re.search(word, described)), None)


def count_shot(play: D6Play, who: Someone, weapon: Profile) -> None:
    if not (most := ammo(who, weapon)):
        return
    shots = min((STATES.of(who, weapon).shots or 0) + 1, most)
    STATES.update(who, weapon, shots=shots, unusable="empty" if shots == most else None)
    if shots == most:
        play.notice("ammunition", f"That was the last shot in the {weapon.name}")


def _fault(who: Someone, weapon: Profile) -> str | None:
    return STATES.of(who, weapon).unusable if who.status.weapons else None


def _is_lost(who: Someone, weapon: Profile) -> bool:
    if is_vehicle(who):
        return weapon.name in who.status.weapons_lost
    if not who.has("disarmed"):
        return False
    dropped = who.status.conditions["disarmed"].note
    return dropped == weapon.name if dropped else weapon.parent_skill != "brawling"


def filled_in(weapon: Weapon, mount: str | None, house_bowcaster: bool) -> Profile:
    """`mount` is the scale of the vehicle that carries it, if one does."""
    described = f"{weapon.name} / {weapon.skill or ''}".lower()
    traits = frozenset(
        {
            *weapon.traits,
            *(name for name, word in _TRAIT_WORDS.items() if re.search(word, described)),
        }
    )
    if _STUNS.search(weapon.name.lower()) and not weapon.stun_damage:
        traits |= {"stun_only"}
    skill = weapon.skill or _usual_skill(weapon, traits, mount)
    parent = skill_name(skill.partition(":")[0])
    damage, bands, space = weapon.damage, weapon.range, weapon.space_range
    remarks = []
    if not weapon.skill and fold(skill) not in fold(weapon.name):
        remarks.append(("assumed", f"{weapon.name} lists no skill: {skill} is used"))
    if house_bowcaster and "bowcaster" in traits:
        damage, bands = _BOWCASTER
        remarks.append(("bowcaster", f"A bowcaster does {damage} at {bands}"))
    close = parent in MELEE_SKILLS or (damage.adds_strength and parent != "thrown weapons")
    if not (bands or space or close):
        bands, space = _usual_ranges(" / ".join((described, parent, *sorted(traits))), mount)
        remarks.append(("assumed", f"{weapon.name} lists no range: {bands or space} is used"))
    # A vehicle fires at one target, whatever the weapon.
    blast = () if mount else tuple(sorted(weapon.blast, key=lambda ring: ring.meters))
    if "grenade" in traits and not (blast or close or mount):
        blast = _usual_blast(damage.code, traits)
        rings = ", ".join(f"{ring.damage} to {ring.meters:g} m" for ring in blast)
        remarks.append(("assumed", f"{weapon.name} lists no blast: {rings} is used"))
    return Profile(
        listed=weapon,
        skill=skill,
        parent_skill=parent,
        traits=traits,
        damage=damage,
        damage_type=weapon.damage_type or ("physical" if parent in _PHYSICAL else "energy"),
        range=bands,
        space_range=space,
        difficulty=_melee_difficulty(weapon, parent),
        blast=blast,
        remarks=tuple(remarks),
    )


def _usual_skill(weapon: Weapon, traits: frozenset[str], mount: str | None) -> str:
    if mount:
        return _GUNNERY.get(weapon.scale or mount, "vehicle blasters")
    if own := next((one for one in ("lightsaber", "bowcaster", "grenade") if one in traits), None):
        return own
    if weapon.blast:
        return "grenade"
    if weapon.range:
        return "thrown weapons" if weapon.damage.adds_strength else "blaster"
    if _HANDHELD.search(name := weapon.name.lower()):
        return "melee combat"
    if _NATURAL.search(name):
        return "brawling"
    return "melee combat" if weapon.damage.adds_strength else "blaster"


def _usual_blast(damage: Code, traits: frozenset[str]) -> tuple[BlastRing, ...]:
    rings = DETONATOR_RINGS if "detonator" in traits else GRENADE_RINGS
    return tuple(
        BlastRing(meters=edge, damage=damage.reduced(PIPS_PER_DIE * lost)) for edge, lost in rings
    )


def _usual_ranges(described: str, mount: str | None) -> tuple[Range | None, Range | None]:
    if mount in _GUNNERY:
        return None, parse_range("1-3/12/25")
    if mount:
        return parse_range("3-50/100/200"), None
    if "thrown weapons" in described:
        return parse_range(THROWN_RANGE), None
    fitting = (bands for word, bands in _RANGES.items() if re.search(word, described))
    return parse_range(next(fitting, "3-10/30/120")), None


def _melee_difficulty(weapon: Weapon, skill: str) -> int:
    if weapon.difficulty is not None:
        return number(weapon.difficulty)
    if skill == "lightsaber":
        return at_level(DIFFICULT)
    if skill == "brawling" or "knife" in weapon.name.lower():
        return at_level(VERY_EASY)
    return at_level(MODERATE if "vibro" in weapon.name.lower() else EASY)
