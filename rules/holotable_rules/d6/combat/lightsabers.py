"""What the Force adds to a lightsaber, and how one can turn on its wielder."""

from ...engine.choices import Choice, Question
from ...model import Model
from ..checks.pools import add_own
from ..checks.ratings import trained
from ..dice.codes import NO_DICE, PIPS_PER_DIE, Code
from ..dice.pool import Pool
from ..dice.throw import Throw, roll_table
from ..registry import Character, D6Play, Someone
from ..stats import is_vehicle
from .weapons import Profile, in_hand

LIGHTSABER_COMBAT = "lightsaber combat"
LOSE_GRIP = Choice("lose_grip", "Whether a fumbled lightsaber flies off.", ("no", "yes"), by="gm")
DEVIATION_ROLLS = ("deviation", "distance")
DEVIATIONS = (
    (0, "straight on"),
    (45, "on and to the right"),
    (90, "to the right"),
    (180, "back"),
    (270, "to the left"),
    (315, "on and to the left"),
)
_SLIPS_AT = 10


class Deviation(Model):
    meters: int
    bearing: int
    """Degrees clockwise from the direction of the throw or swing."""
    direction: str


def deviate(play: D6Play, who: Someone, dice: int) -> Deviation:
    """Find where something lands that was thrown wide."""
    bearing, direction = DEVIATIONS[roll_table(play, "deviation", 1, "Direction", who) - 1]
    meters = roll_table(play, "distance", dice, "Meters off", who)
    return Deviation(meters=meters, bearing=bearing, direction=direction)


def half(play: D6Play, skill: Code) -> Code:
    if play.rules.round_up_force_halves:
        return Code(-(-skill.in_pips // (2 * PIPS_PER_DIE)))
    return Code(skill.dice // 2)


def in_lightsaber_combat(play: D6Play, who: Someone) -> bool:
    is_up = not is_vehicle(who) and LIGHTSABER_COMBAT in who.status.powers_up
    return is_up and not play.rules.banned_powers


def can_parry_bolts(play: D6Play, who: Someone) -> bool:
    able = (play.rules.redirect_bolts and trained(who, "sense")) or in_lightsaber_combat(play, who)
    return bool(able) and any(weapon.is_lightsaber for weapon in in_hand(play, who))


def add_sense(play: D6Play, pool: Pool, who: Someone, *, parrying: bool) -> None:
    if in_lightsaber_combat(play, who):
        add_own(pool, "lightsaber_combat", "Sense", trained(who, "sense"))
    elif parrying and play.rules.lightsaber_parry:
        add_own(pool, "lightsaber_parry", "Half of sense", half(play, trained(who, "sense")))


def add_control(play: D6Play, pool: Pool, who: Someone, most: int | None) -> None:
    rule, text, bonus = "lightsaber_combat", "Control", NO_DICE
    if in_lightsaber_combat(play, who):
        bonus = trained(who, "control")
    elif play.rules.lightsaber_damage:
        rule, text, bonus = (
            "lightsaber_damage",
            "Half of control",
            half(play, trained(who, "control")),
        )
    if most is not None and Code(most).in_pips < bonus.in_pips:
        text, bonus = "Part of control", Code(most)
    add_own(pool, rule, text, bonus)


def check_grip(
    play: D6Play, who: Character, weapon: Profile, attack: Throw, missed_by: int
) -> Deviation | None:
    if not play.rules.lightsaber_grip or (attack.wild != 1 and missed_by < _SLIPS_AT):
        return None
    text = f"{who.name} fumbles the {weapon.name}. Does it fly out of their hand?"
    options = {"no": "They hold on", "yes": "It flies off"}
    if play.choose(Question(LOSE_GRIP, None, text, options, "no")) == "no":
        play.step("lightsaber_grip", f"{who.name} fumbles, but keeps hold of the {weapon.name}")
        return None
    landing = deviate(play, who, 1)
    who.add_condition("disarmed", note=weapon.name)
    place = f"{landing.meters} m away, {landing.direction} from the swing"
    play.step("lightsaber_grip", f"{who.name}'s {weapon.name} lands {place}")
    return landing
