"""What play changes on a combatant."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from ..limits import MAX_TARGETS
from ..model import CombatantId, Heading, Model, Name
from ..state.status import Status, derived
from .sheet import Points

MAX_COUNT = 1_000
Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]
Mishap = Literal["dropped", "disarmed", "overheated", "jammed", "stuck", "empty"]
OncePerRound = Literal["force_point", "vehicular_combat"]
OncePerEncounter = Literal["second_wind", "act_out_of_turn"]
_NotBelowZero = BeforeValidator(lambda typed: max(typed, 0) if type(typed) is int else typed)

CONDITIONS = {
    "flat_footed": "No Dexterity bonus to Reflex, no free actions, and no Block or Deflect.",
    "prone": "-5 to own melee attacks. Melee attacks on it gain 5, and ranged attacks lose 5.",
    "helpless": "Dexterity counts as -5, it cannot act, and it is open to a coup de grace.",
    "aiming": "Its next ranged attack on one target ignores cover.",
    "charging": "-2 to Reflex until its next turn.",
    "protecting": "It stands beside `source`, and may Block or Deflect for them.",
    "recovering": "It has spent some of the swift actions that recovering takes.",
    "persistent": "It cannot recover, and rest does it no good.",
    "held_in_grab": "It cannot move, and attacks at -2 with all but light weapons.",
    "held_in_pin": "It cannot move or act, and has no Dexterity bonus to Reflex.",
    "force_gripped": "It takes only one swift action on its turn.",
    "talked_down": "It does not attack, unless it is attacked first.",
    "cleaving": "It has just felled a foe, and may Cleave.",
    "deflected_bolt": "It may redirect the bolt just deflected.",
    "maintaining_a_power": "It may maintain the Force power in `note`.",
    "powers_returning": "Its Force powers all return when this runs out.",
    "surprised": "It takes no action in the surprise round.",
    "surprise_round": "It takes one standard, move or swift action this round.",
    "unconscious": "Out of the fight. After a minute a Constitution check may wake it.",
    "knocked_out": "Unconscious but in no danger: a failed waking check does not kill.",
    "dead": "Dead, or destroyed.",
}


class WeaponStatus(Model):
    state: Mishap | None = None
    """Why it cannot be used until it is cleared or picked up."""
    squares: Count | None = None
    """How far away it landed."""
    heading: Heading | None = None
    """Which way it flew, in degrees clockwise from the top of the map."""
    damage: Points = 0
    """The damage that the weapon itself has taken."""


class Turn(Model):
    """The actions left. They are counted only in an encounter."""

    standard: Count = 1
    move: Count = 1
    swift: Count = 1
    free: bool = True
    """Free actions are open."""
    full_attack: bool = False
    """A full attack is paid for, so its further attacks cost nothing."""
    attacks_left: Count | None = None
    """Of a full attack whose number of attacks is known."""


class SagaStatus(Status):
    gm_only = Status.gm_only | {"triumph", "triumph_secret", "despair", "dark_side_score"}
    gm_sets = Status.gm_sets | {"pilot", "gunners"}
    in_plain_sight = Status.in_plain_sight | {"pilot", "gunners"}
    in_templates = (*Status.in_templates, "dark_side_score")

    hit_points: Annotated[Points, _NotBelowZero] | None = None
    """Left out, the maximum. A token's bar can go below zero, which counts as 0."""
    bonus_hit_points: Points = 0
    """Lost first."""
    condition_step: Annotated[int, Field(ge=0, le=5)] = 0
    """Steps down the condition track: 0 is normal, and 5 is helpless."""
    shield_rating: Points | None = None
    """The present shield rating. Left out, shields are at full charge."""
    force_points: Count = 0
    destiny_points: Count = 0
    dark_side_score: Count = 0
    weapons: Annotated[dict[Name, WeaponStatus], Field(max_length=100)] = {}
    """What has befallen each weapon, by name."""
    pilot: CombatantId | None = None
    """Who flies this vehicle."""
    gunners: Annotated[tuple[CombatantId, ...], Field(max_length=MAX_TARGETS)] = ()
    """Who else may fire this vehicle's weapons."""
    turn: Turn = Turn()
    owed_swifts: Count = 0
    """Swift actions that a time extension takes from the next turn."""
    owed_moves: Count = 0
    """Move actions that a time extension takes from the next turn."""
    parries: Count = 0
    """Uses of Block and Deflect since its last turn began."""
    used_this_round: Annotated[tuple[OncePerRound, ...], Field(max_length=2)] = ()
    used_this_encounter: Annotated[tuple[OncePerEncounter, ...], Field(max_length=2)] = ()
    second_winds: Count = 0
    """Second winds caught today."""
    first_aid: bool = False
    """It has had first aid today."""
    triumph: bool = False
    """It has just rolled a Triumph, and may buy an action with a Force Point."""
    triumph_secret: bool = False
    """Its player did not see that roll, so only the GM may buy the action."""
    despair: bool = False
    """It has just rolled a Despair, and the GM may extend the check's time."""
    penalty: int = derived(0)
    """What the condition track takes off defenses, attacks and checks: 0, -1, -2, -5 or -10."""
