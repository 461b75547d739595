"""What a request says about an attack."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from ...engine.params import GmOnly
from ...limits import MAX_TARGETS
from ...methods import FeatureParams
from ...model import AsTyped, CombatantId, Meters, WeaponName
from ..dice.formula import DiceText
from ..economy import TypedCost
from ..sheet import Bonus
from .weapons import Band

Several = Annotated[tuple[CombatantId, ...], Field(max_length=MAX_TARGETS)]
DefenseName = Literal["general", "reflex", "fortitude", "will"]
_ABOUT_TARGETS = GmOnly(about=("target", "targets"))
_FromYesOrNo = BeforeValidator(
    lambda typed: ("normal" if typed else "none") if isinstance(typed, bool) else typed
)


class AttackOptions(FeatureParams):
    target: CombatantId | None = None
    targets: Several = ()
    """Everyone in the area of an area attack. A splash weapon aims at the first."""
    weapon: WeaponName | None = None
    """It may be left out if there is only one."""
    vehicle: CombatantId | None = None
    """Fire this vehicle's weapon, as one of its crew."""
    meters: Meters | None = None
    """The distance, for the range penalty. A square is 1.5 m."""
    range: Annotated[Band, AsTyped] | None = None
    """The range band, in place of a distance."""
    modifier: Bonus = 0
    damage_modifier: DiceText | None = None
    """Extra damage: a number, or dice such as 2d6."""
    cover: Annotated[Literal["none", "normal", "improved", "total"], AsTyped, _FromYesOrNo] = "none"
    in_cover: Several | None = None
    """The targets that have that cover. Left out, all of them."""
    concealment: Annotated[Literal["none", "normal", "total"], AsTyped, _FromYesOrNo] = "none"
    against: Annotated[DefenseName, AsTyped, _ABOUT_TARGETS] = "general"
    """GM only: another defense to reach."""
    unaware: Annotated[bool, _ABOUT_TARGETS] = False
    """GM only: the targets do not see it coming, and count as flat-footed."""
    flanking: bool = False
    """+2 to a melee attack."""
    charge: bool = False
    """+2 to a melee attack, and -2 to the attacker's Reflex until their next turn."""
    stun: bool = False
    """Use the weapon's stun setting."""
    mode: Annotated[Literal["single", "autofire", "braced", "burst"], AsTyped] | None = None
    """Autofire is an area attack at -5, or -2 if braced. A burst is -5 for two more dice."""
    action: TypedCost = "standard"
    """`full_round` is a full attack, which pays for all its attacks at once."""
    opportunity: bool = False
    """An attack of opportunity that the target's movement provokes. It costs no action."""
    coup_de_grace: bool = False
    """A full-round action: a critical hit, with no roll, on a helpless target."""
    force_point: bool = False
    """Spend a Force Point on the roll, whatever it shows."""
    destiny_point: bool = False
    """Spend a Destiny Point for a critical hit with no roll."""
    automatic_miss: bool = False
    """Some power or talent makes this attack miss."""
    protectors: Annotated[Several, GmOnly(about=("protectors",))] = ()
    """GM only: who stands beside the target, and may spend a Force Point to Block or Deflect."""
    allies_in_path: Several | None = None
    """Allies in the line of fire, nearest first, for a Critical Failure."""
    allies_engaged: Several | None = None
    """Allies in melee with the target: -5 to a shot, and at risk in a Critical Failure."""
    allies_in_reach: Several | None = None
    """Allies within reach of a melee attack, for a Critical Failure."""


class AttackParams(AttackOptions):
    attacker: CombatantId
