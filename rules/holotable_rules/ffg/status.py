"""What play changes on a character, on a vehicle and on the table."""

from typing import Annotated, Literal

from pydantic import Field

from ..limits import MAX_COMBATANTS
from ..model import AsTyped, CombatantId, Json, Model, Name
from ..state.status import Status, derived
from ..state.table import Shared
from .dice.pool import MAX_DICE
from .skills import Characteristic

MAX_HARM = 10**7
MAX_CRITICALS = 100

Tally = Annotated[int, Field(ge=0, le=MAX_HARM)]
Count = Annotated[int, Field(ge=0, le=1_000)]
Net = Annotated[int, Field(ge=-1_000, le=1_000)]
Zone = Annotated[Literal["fore", "aft", "port", "starboard"], AsTyped]
Limb = Literal["arm", "leg"]
InitiativeSkill = Annotated[Literal["cool", "vigilance"], AsTyped]


class Critical(Model):
    """A critical injury, or a vehicle's critical hit, that has yet to be healed."""

    name: Name
    severity: Annotated[int, Field(ge=1, le=5)] = 1
    """The difficulty of treating it."""
    characteristic: Characteristic | None = None
    """The one that a Horrific Injury lowers."""
    limb: Limb | None = None
    zone: Zone | None = None
    """Where a vehicle's shields were hit."""
    retry_at: Annotated[float, Field(ge=0, le=1e13)] | None = None
    """The clock minute from which a failed treatment may be tried again."""


class WeaponState(Model):
    shots: Count = 0
    """Attacks since it was reloaded, for Limited Ammo."""
    out_of_ammo: bool = False
    prepared: Count = 0
    """Maneuvers spent towards Prepare."""
    cooldown: Count = 0
    """Ends of rounds to wait, for Slow-Firing."""
    damage: Annotated[int, Field(ge=0, le=4)] = 0
    """1 minor, 2 moderate, 3 major, 4 destroyed."""


class Shot(Model):
    """What purchases need to know of the attack that earned their symbols."""

    weapon: Name
    owner: CombatantId
    """Whose weapon it is: the attacker's, or their vehicle's."""
    pool: Annotated[dict[Name, Annotated[int, Field(ge=0, le=MAX_DICE)]], Field(max_length=20)] = {}
    successes: Net = 0
    damage: Tally = 0
    """Before soak."""
    dealt: Tally = 0
    """What the first hit added to the target's wounds or strain."""
    criticals_open: Count = 0
    """Hits that got past soak and have caused no critical yet."""
    stun: bool = False
    auto_fire: bool = False
    zone: Zone = "fore"
    second: Name | None = None
    """The weapon in the other hand."""
    blasted: Annotated[tuple[CombatantId, ...], Field(max_length=1_000)] = ()


class Unspent(Model):
    """The symbols of a combatant's latest check that have yet to buy anything."""

    advantage: Count = 0
    triumph: Count = 0
    threat: Count = 0
    despair: Count = 0
    target: CombatantId | None = None
    shot: Shot | None = None
    bought: Annotated[dict[Name, Count], Field(max_length=100)] = {}
    secret: bool = False
    """The roller's player did not see the check, so only the GM spends from it."""
    private: bool | None = None
    """The rest of the table did not see it."""


class Initiative(Model):
    successes: Net = 0
    advantages: Net = 0


class FfgStatus(Status):
    gm_only = Status.gm_only | {"weapons", "held", "checks", "unspent", "initiative"}
    gm_sets = Status.gm_sets | {"aboard", "pilot"}
    in_plain_sight = Status.in_plain_sight | {"criticals", "minions", "aboard", "pilot", "speed"}

    criticals: Annotated[tuple[Critical, ...], Field(max_length=MAX_CRITICALS)] = ()
    actions: Count = 0
    """Actions taken this round."""
    maneuvers: Count = 0
    """Maneuvers taken this round."""
    treated: bool = False
    """Has had this encounter's one check to heal wounds or hull trauma."""
    weapons: Annotated[dict[Name, WeaponState], Field(max_length=200)] = {}
    held: Name | None = None
    """The weapon last used."""
    minions: int | None = derived(None)
    """How many of a minion group still stand."""
    checks: Annotated[int, Field(ge=0, le=10**6)] = 0
    """Numbers the latest check, so that an old button cannot spend a new roll's symbols."""
    unspent: Unspent | None = None
    initiative: dict[InitiativeSkill, Initiative] = {}
    """The results kept for this game session, under `once_per_session`."""

    @classmethod
    def tags_in(cls, image: Json) -> list[Json]:
        return [*super().tags_in(image), *({"text": one["name"]} for one in image["criticals"])]


class CharacterStatus(FfgStatus):
    wounds: Tally = 0
    """Counts up from 0. A minion group shares one total."""
    strain: Tally = 0
    dead: bool = False
    stimpacks: Count = 0
    """Stimpacks or repair patches taken today."""
    recovered: bool = False
    """Has made the check to shed strain since the last encounter."""
    committed: Annotated[int, Field(ge=0, le=10)] = 0
    """Force dice committed to ongoing powers."""
    lost_characteristics: dict[Characteristic, Count] = {}
    """Points lost for good to Gruesome Injuries."""
    aboard: CombatantId | None = None
    """The vehicle whose weapons this character can fire."""


class VehicleStatus(FfgStatus):
    hull_trauma: Tally = 0
    system_strain: Tally = 0
    speed: Annotated[int, Field(ge=0, le=10)] = 0
    """Present speed."""
    angled: dict[Zone, Net] | None = None
    """The defense that has been moved to each zone, or from it."""
    destroyed: bool = False
    pilot: CombatantId | None = None


MAX_DESTINY = 2_000


class Destiny(Model):
    light: Annotated[int, Field(ge=0, le=MAX_DESTINY)] = 0
    dark: Annotated[int, Field(ge=0, le=MAX_DESTINY)] = 0


class FfgShared(Shared):
    gm_only = frozenset({"passed_boosts"})

    destiny: Destiny = Destiny()
    passed_boosts: Annotated[dict[CombatantId, Count], Field(max_length=MAX_COMBATANTS)] = {}
    """Boost dice for whichever ally makes the next check, by who passed them on."""
