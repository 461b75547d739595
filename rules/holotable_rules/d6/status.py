"""What play changes on a character, on a vehicle and on the table."""

from itertools import pairwise
from typing import Annotated, Literal, get_args

from pydantic import Field

from ..limits import MAX_COMBATANTS, MAX_WEAPONS
from ..model import AsTyped, CombatantId, Json, Model, Name
from ..state.crews import CrewRole
from ..state.status import Status, derived
from ..state.table import Shared
from .dice.codes import Bonus
from .dice.difficulty import Difficulty
from .sheet import MAX_SKILLS, Names

MAX_COUNT = 100_000
Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]
Wounds = Literal["healthy", "wounded", "wounded_twice", "incapacitated", "mortally_wounded", "dead"]
VehicleDamage = Literal["undamaged", "light", "heavy", "severe", "destroyed"]
Speed = Literal["cautious", "cruising", "high", "all_out"]
Arc = Annotated[Literal["front", "back", "left", "right"], AsTyped]
Role = Annotated[CrewRole, AsTyped]
WOUNDS: tuple[Wounds, ...] = get_args(Wounds)
VEHICLE_DAMAGE: tuple[VehicleDamage, ...] = get_args(VehicleDamage)
SPEEDS: tuple[Speed, ...] = get_args(Speed)
Distance = Annotated[float, Field(ge=-1e15, le=1e15)]


class Motion(Model):
    """How someone has moved in a round."""

    meters: Distance = 0
    fast: bool = False
    """Faster than cruising."""
    speed: Speed | None = None
    overspeed: Count = 0


class Round(Model):
    """What a combatant has declared and done in this round of an encounter."""

    declared: Count = 0
    """Actions declared, apart from speed actions."""
    taken: Count = 0
    declared_speed: Count = 0
    declared_overspeed: Count = 0
    speed_actions: Count = 0
    only_action: Name | None = None
    """Something that takes the whole round, such as a full dodge."""
    force_point: bool = False
    """A Force Point is in effect."""
    called_dark_side: bool = False
    spent_points: bool = False
    """Character Points have been spent."""
    exchanges: Annotated[tuple[CombatantId, ...], Field(max_length=MAX_COMBATANTS)] = ()
    """Who has been met in opposed melee."""
    powers_raised: Annotated[tuple[Name, ...], Field(max_length=100)] | None = None
    """Force powers whose actions were taken this round, and now count as upkeep."""
    motion: Motion | None = None
    hull_spender: CombatantId | None = None
    hull_points: Count = 0


class Reaction(Model):
    total: Annotated[int, Field(ge=-(10**7), le=10**7)]
    skill: Name
    full: bool = False


class D6WeaponState(Model):
    unusable: Name | None = None
    """Why it cannot be used, in a word or two: "empty", "jammed"."""
    shots: Count | None = None
    """Fired since it was reloaded, where ammunition is counted."""


class D6Status(Status):
    gm_only = Status.gm_only | {"reactions", "weapons"}
    gm_sets = Status.gm_sets | {"this_round", "crew"}
    in_plain_sight = Status.in_plain_sight | {"crew"}

    penalty_dice: int = derived(0)
    """Dice that wounds and conditions take off skill and attribute rolls."""
    weapons: Annotated[dict[Name, D6WeaponState], Field(max_length=MAX_WEAPONS)] = {}
    """What has befallen each weapon, by name."""
    this_round: Round | None = None
    last_motion: Motion | None = None
    """How it moved in the round before this one."""
    reactions: dict[Literal["ranged", "melee"], Reaction] = {}
    """The dodge and the parry that stand for this round."""


class CharacterStatus(D6Status):
    in_templates = (*Status.in_templates, "medpacs")

    wounds: Annotated[Wounds, AsTyped] = "healthy"
    character_points: Count = 0
    force_points: Count = 0
    dark_side_points: Count = 0
    invested: Annotated[dict[Name, Count], Field(max_length=2 * MAX_SKILLS)] = {}
    """Character Points spent on each skill's rolls, which count toward raising it."""
    medpacs: Count | None = None
    """Medpacs carried. Leave out to keep no count."""
    armor_damage: Count = 0
    """Pips that the armor has lost."""
    powers_up: Annotated[dict[Name, Annotated[int, Field(ge=1, le=3)]], Field(max_length=100)] = {}
    """Force powers being kept up, with the actions that each costs a round."""
    rounds_dying: Count = 0
    days_rested: Count = 0
    """Days of rest toward the next healing roll."""
    raised: Names = ()
    """What has been improved since the last adventure ended."""
    force_points_spent: Count = 0
    """In this adventure."""
    dark_side_calls: Count = 0
    """In this adventure."""
    atonement: Count = 0
    """Adventures of atonement toward losing a Dark Side Point."""


class VehicleStatus(D6Status):
    gm_only = D6Status.gm_only | {"shields", "weapons_lost"}

    damage: Annotated[VehicleDamage, AsTyped] = "undamaged"
    crew: Annotated[dict[CombatantId, Role], Field(max_length=MAX_COMBATANTS)] = {}
    """Who is aboard, and as what."""
    shields: dict[Arc, Bonus] = {}
    """The shield dice raised on each arc."""
    shields_lost: Count = 0
    """In dice."""
    maneuverability_lost: Count = 0
    """In dice."""
    moves_lost: Count = 0
    weapons_lost: Names = ()


class D6Shared(Shared):
    chase: Annotated[dict[CombatantId, Distance], Field(max_length=MAX_COMBATANTS)] | None = None
    """Each member of the chase, with the meters it is along the course."""
    chase_terrain: Difficulty | None = None
    """The difficulty of the chase's moves, where they give none of their own."""

    @classmethod
    def shown_with(cls, image: Json) -> Json:
        """The chase's `runners`, foremost first, each with its gap to the one ahead."""
        places = sorted(image.get("chase", {}).items(), key=lambda place: -place[1])
        gaps = [None, *(round(ahead[1] - own[1], 1) for ahead, own in pairwise(places))]
        runners = zip(places, gaps, strict=False)
        return {"runners": [{"id": key, "meters": at, "gap": gap} for (key, at), gap in runners]}


CONDITIONS = {
    "prone": "On the ground, until they move or stand up.",
    "unconscious": "Cannot act or defend.",
    "no_actions": "Can take no action; an automatic defense still works.",
    "stunned": "-1D for each, from a glancing hit.",
    "dazed": "-1D for each, from a glancing hit.",
    "rattled": "Recent stuns and dazes. As many as Strength dice knock out; a rest clears them.",
    "dazed_resisted": "-1D for each, until their next action ends.",
    "staggered": "-1D, or -2D when staggered twice.",
    "heavily_stunned": "Rolls are halved, and movement is a quarter of Move.",
    "stunned_out": "Knocked out by a stun hit; heavily stunned on waking.",
    "off_balance": "-1D.",
    "stumbling": "-1D for each, after a failed move.",
    "disarmed": "A weapon lies out of reach until it is picked up.",
    "combining": "Part of a combined action, and can only react.",
    "parried_bolt": "May redirect the bolt just parried.",
    "stabilized": "Mortally wounded, but makes no death rolls. Dies if it runs out.",
    "in_bacta": "Healing in a tank, and fully healed when it runs out.",
    "medpac_used": "Each makes the next medpac a level harder.",
    "medpac_barred": "Medpacs do no more good for now.",
    "dark_side": "Has turned to the dark side.",
    "out_of_control": "The next movement roll is at +5; no maneuver, ram or overspeed.",
    "reserved_actions": "Speed actions held back until the opponent has moved.",
    "ionized": "-1D for each to maneuverability, shields, fire control and weapon damage.",
    "controls_frozen": "Cannot be steered, and cannot fire or raise shields.",
    "controls_dead": "As frozen controls, until repaired.",
    "adrift": "Has no power to move.",
    "weapons_offline": "Cannot fire.",
    "hyperdrive_damaged": "Astrogation takes twice as long.",
    "hyperdrive_faltering": "Astrogation is 10 harder.",
    "hyperdrive_out": "Cannot jump to hyperspace.",
    "breaking_up": "Destroyed when this runs out.",
    "held": "Caught in a tractor beam. The GM says when it is reeled in or breaks free.",
    "particle_shields_down": "-2D to hull.",
}
