"""Landing a hit, and the criticals that follow from it."""

from collections.abc import Sequence

from ...dice.rolls import Die
from ...engine import timing
from ...engine.choices import Choice, Question
from ...features import gathering
from ...features.situation import NUMBER, AnySituation, Situation
from ...features.triggers import apply_row, row_key
from ...names import slug
from ...state.conditions import END_OF_ENCOUNTER
from .. import stats
from ..conditions import pile_on, through_turns
from ..force import destiny
from ..registry import Character, FfgPlay, Someone, Vehicle
from ..skills import Characteristic
from ..status import MAX_CRITICALS, Critical, Limb, Zone
from ..vehicles import crews, systems
from . import wounds
from .critical_tables import HITS, INJURIES, Row, home_made, look_up
from .wounds import Hit

ROLLS = ("critical", "characteristic")
LIMB = Choice[Limb]("limb", "The limb that a critical injury cripples.", ("arm", "leg"), by="gm")
PER_RANK = 10
_BLEEDING_INTERVAL = 5
_MOST_REROLLS = 20
_BY_D10: tuple[Characteristic, ...] = (
    *("brawn", "brawn", "brawn", "agility", "agility", "agility"),
    *("intellect", "cunning", "presence", "willpower"),
)

CriticalModifier = tuple[str, str, int]
"""A rule, a reason and what it adds to a critical roll."""


def from_features(scene: AnySituation, moment: str) -> list[CriticalModifier]:
    return [
        (one.id, one.name, one.terms.get(NUMBER, 0)) for one in gathering.bonuses(scene, moment)
    ]


def land(
    play: FfgPlay,
    target: Someone,
    hit: Hit,
    attacker: Someone | None = None,
    bonuses: Sequence[CriticalModifier] = (),
    zone: Zone = "fore",
) -> int:
    """Apply a hit, and return how much of it got through."""
    wounds.explain(play, target, hit)
    amount = wounds.lessened(play, target, wounds.gets_through(target, hit), strain=hit.strains)
    if amount:
        target.remove_conditions("aiming")
    field = stats.track(target, strain=False)
    was_over = stats.taken(target, field) > stats.threshold(target, field)
    wounds.suffer(play, target, amount, strain=hit.strains, chosen=True)
    is_over = stats.taken(target, field) > stats.threshold(target, field)
    if is_over and not was_over and outlasts_defeat(target):
        play.step("threshold", f"Going past the threshold costs {target.name} a critical")
        inflict(play, target, bonuses, attacker, zone)
    return amount


def outlasts_defeat(who: Someone) -> bool:
    """Rivals and minions are simply out once past their threshold."""
    is_sturdy = stats.has_strain(who) or (stats.is_vehicle(who) and not stats.is_group(who))
    return is_sturdy and not stats.is_lost(who)


def inflict(
    play: FfgPlay,
    who: Someone,
    bonuses: Sequence[CriticalModifier] = (),
    attacker: Someone | None = None,
    zone: Zone = "fore",
) -> str:
    """Roll and apply a critical, and return its name."""
    if stats.is_group(who):
        # An unhurt group needs one wound more than a member's threshold to lose that member.
        amount = stats.member_threshold(who) + (
            stats.taken(who, stats.track(who, strain=False)) == 0
        )
        play.step("minions", "A critical fells one minion, with no roll")
        wounds.suffer(play, who, amount, strain=False, telling=True)
        return "A minion falls"
    row = _roll(play, who, bonuses)
    _apply(play, who, row, attacker, zone)
    return row.name


def bleed(play: FfgPlay, who: Character) -> None:
    play.step("bleeding_out", f"{who.name} is bleeding out")
    before = who.status.wounds
    land(play, who, Hit(1, soaked=False))
    past = who.status.wounds - stats.threshold(who, "wounds")
    wounds.suffer(play, who, 1, strain=True)
    worsens = who.status.wounds > before and past > 0 and past % _BLEEDING_INTERVAL == 0
    if worsens and outlasts_defeat(who):
        # A GM's own table could hold nothing else.
        for _ in range(_MOST_REROLLS):
            if (row := _roll(play, who, ())).id != "bleeding_out":
                _apply(play, who, row, None, "fore")
                break
            play.step("bleeding_out", "Already bleeding out, so that is rolled again")


def perish(play: FfgPlay, who: Someone) -> None:
    if stats.is_vehicle(who):
        who.update(destroyed=True)
    else:
        who.update(dead=True)
    play.step("critical", f"{who.name} is {stats.health(who)}")


def cure(play: FfgPlay, who: Someone, critical: Critical) -> None:
    left = list(who.status.criticals)
    left.remove(critical)
    who.update(criticals=tuple(left))
    critical_id = slug(critical.name)
    row = next((one for one in _table(who) if one.id == critical_id), None)
    # Being prone or staggered can have other causes, so only the injury's own condition goes.
    own = row and row.condition in (critical_id, "doomed")
    if row and row.condition and own and not stats.criticals(who, critical_id):
        who.remove_conditions(row.condition)
    if not row and not stats.criticals(who, critical_id):
        who.remove_conditions(row_key(play, critical.name))
    play.step("healing", f"{who.name} is rid of {critical.name}")


def _table(who: Someone) -> Sequence[Row]:
    return HITS if stats.is_vehicle(who) else INJURIES


def _roll(play: FfgPlay, who: Someone, bonuses: Sequence[CriticalModifier]) -> Row:
    hand = play.hand("critical")
    total = face = hand.draw("plain", 100)
    earlier = ("critical", "Criticals not yet healed", PER_RANK * len(who.status.criticals))
    for rule, reason, bonus in (
        earlier,
        *bonuses,
        *from_features(Situation(play, who), "critical_taken"),
    ):
        if amount := max(bonus, 1 - total):
            total += amount
            play.step(rule, f"{reason}: {amount:+}", roll=hand.name, amount=amount)
    play.record(hand, who, "1d100", [Die(kind="plain", sides=100, face=face, counted=True)], total)
    if own := play.book.replacing(
        "critical_hits" if stats.is_vehicle(who) else "critical_injuries"
    ):
        return home_made(_table(who), own.look_up(total))
    return look_up(_table(who), total)


def _apply(play: FfgPlay, who: Someone, row: Row, attacker: Someone | None, zone: Zone) -> None:
    span = " for the encounter" if row.condition and row.lasting == "encounter" else ""
    if row.effect:
        play.step("critical", f"{who.name}: {row.name} ({row.effect}{span})")
    if row.own:
        play.step("critical", f"{who.name}: {apply_row(Situation(play, who), who, row.own)}")
    if row.id == _table(who)[-1].id:
        perish(play, who)
        return
    record = Critical(name=row.name, severity=row.severity)
    if stats.is_vehicle(who):
        record = record.but(zone=zone if row.unshielded_strain else None)
        _shake(play, who, row)
    else:
        record = _injure(play, who, row, record)
    who.update(criticals=(*who.status.criticals, record)[-MAX_CRITICALS:])
    wounds.suffer(play, who, row.strain, strain=True)
    if row.condition:
        _give(play, who, row.condition, row, attacker)


def _give(play: FfgPlay, who: Someone, condition: str, row: Row, by: Someone | None) -> None:
    ends = {
        "next_turn": through_turns(play, who),
        "round": timing.end_of_round(play),
        "next_round": timing.end_of_round(play, 1),
        "encounter": END_OF_ENCOUNTER,
        "until_removed": None,
    }
    if row.lasting == "until_used":
        pile_on(who, condition)
    elif condition != "doomed" or not who.has(condition):
        source = by.id if by and condition == "overpowered" else None
        who.add_condition(condition, ends[row.lasting], source=source)


def _injure(play: FfgPlay, who: Character, row: Row, record: Critical) -> Critical:
    if row.id == "discouraging_wound":
        destiny.flip(play, destiny.force_side(play, who))
    elif row.id == "crippled":
        text = f"Which of {who.name}'s limbs is crippled?"
        limb = play.choose(Question(LIMB, None, text, {"arm": "An arm", "leg": "A leg"}, "arm"))
        play.step("critical", f"It is {who.name}'s {limb}")
        return record.but(limb=limb)
    elif row.id in ("horrific_injury", "gruesome_injury"):
        lowered = _BY_D10[play.roll_plain("characteristic", 1, 10, who) - 1]
        play.step("critical", f"It is {who.name}'s {lowered.title()} that drops")
        if row.id == "horrific_injury":
            return record.but(characteristic=lowered)
        lost = who.status.lost_characteristics
        who.update(lost_characteristics={**lost, lowered: lost.get(lowered, 0) + 1})
    return record


def _shake(play: FfgPlay, vehicle: Vehicle, row: Row) -> None:
    if not systems.has_shields(vehicle):
        wounds.suffer(play, vehicle, row.unshielded_strain, strain=True)
    if row.id == "jostled":
        for who in crews.crew(play, vehicle):
            if who is not vehicle:
                wounds.suffer(play, who, 1, strain=True)
            who.add_condition("disoriented", through_turns(play, who))
    elif row.id == "tailspin":
        for who in crews.crew(play, vehicle):
            who.add_condition("immobilized", through_turns(play, vehicle))
