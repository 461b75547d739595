"""Taking damage: shields, damage reduction, hit points, the threshold and the condition track."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, get_args

from ...engine import timing
from ...engine.choices import Choice, Question
from ...errors import Refusal
from ...features.gathering import has_any, number
from ...methods import Params, RollParams
from ...model import CombatantId, Model, Name
from ...names import counted, find, fold
from ...results import Outcome
from .. import stats
from ..checks.selectors import from_conditions
from ..dice import formula, modifiers
from ..dice.formula import DiceText
from ..features.bonuses import Scene
from ..force import points
from ..registry import SagaPlay, Someone, method
from ..sheet import MAX_MODIFIER
from ..stats import HELPLESS_STEP

Effect = Literal["unharmed", "damaged", "staggered", "down", "dead"]
EFFECTS: tuple[Effect, ...] = get_args(Effect)
"""From mildest to worst. More damage never has a milder effect."""

SURVIVE = Choice(
    "survive", "Spend a Force Point to fall unconscious, not dead.", ("no", "yes"), by="other"
)
WAKING_DC = 10
SHIELD_STEP = 5


class Hit(NamedTuple):
    damage_type: str | None = None
    lightsaber: bool = False
    coup_de_grace: bool = False

    @property
    def subdues(self) -> str | None:
        """`stun` or `ion`, for the types that deal half damage and never kill."""
        return find(self.damage_type or "", ("stun", "ion"))


class Impact(NamedTuple):
    through: int
    """What is left after shields and damage reduction."""
    lost: int
    steps: int
    effect: Effect


@dataclass(frozen=True)
class Resistance:
    """How one combatant stands up to one kind of hit."""

    who: Someone
    hit: Hit
    immune: bool
    shields: int
    reduction: int
    threshold: int

    def met_by(self, own: Scene, theirs: Scene) -> "Resistance":
        """As an attacker's features and the target's change it."""
        if not (
            has_any(own, "threshold")
            or has_any(own, "reduction")
            or has_any(theirs, "damage_taken")
        ):
            return self
        own = own._replace(other=self.who)
        lower = number(own, "reduction") if self.reduction else 0
        return replace(
            self,
            reduction=max(
                max(self.reduction + lower, 0) - number(theirs, "damage_taken"), -MAX_MODIFIER
            ),
            threshold=max(self.threshold + number(own, "threshold"), 1),
        )

    @classmethod
    def of(cls, who: Someone, hit: Hit) -> "Resistance":
        sheet = who.sheet
        bypassed = hit.lightsaber or find(hit.damage_type or "", sheet.damage_reduction_bypass)
        names = ("threshold", "fortitude", "defenses")
        more = from_conditions(who, *names, general=False)
        return cls(
            who,
            hit,
            immune=hit.subdues == "stun" and stats.is_machine(who),
            shields=stats.shield_rating(who),
            reduction=0 if bypassed else sheet.damage_reduction,
            threshold=max(sheet.threshold + stats.penalty(who) + modifiers.total(more), 1),
        )

    def impact(self, damage: int) -> Impact:
        who, subdues = self.who, self.hit.subdues
        through = 0 if self.immune or not damage else max(damage - self.shields - self.reduction, 0)
        lost = through // 2 if subdues else through
        heavy = through >= self.threshold
        steps = self._steps if heavy else 0
        if not lost and not steps:
            return Impact(through, 0, 0, "unharmed")
        emptied = lost >= stats.hit_points(who) + who.status.bonus_hit_points
        was_down = stats.is_down(who)
        fatal = (heavy and (emptied or was_down)) or (was_down and self.hit.coup_de_grace)
        if who.has("dead") or (fatal and not subdues):
            return Impact(through, lost, steps, "dead")
        if emptied or was_down or who.status.condition_step + steps >= HELPLESS_STEP:
            return Impact(through, lost, steps, "down")
        return Impact(through, lost, steps, "staggered" if steps else "damaged")

    @property
    def _steps(self) -> int:
        if self.hit.subdues == "ion":
            return 2 if stats.is_machine(self.who) or self.who.sheet.nature == "cyborg" else 0
        return 2 if self.hit.subdues else 1


class Harm(Model):
    damage: int = 0
    """Before shields and damage reduction."""
    hit_points_lost: int = 0
    condition_steps: int = 0
    effect: Effect = "unharmed"


def _could_survive(who: Someone) -> bool:
    return who.status.force_points > 0 and not who.has("dead")


def _offer_way_back(play: SagaPlay, who: Someone) -> None:
    """An unanswered prompt spends nothing, and a hero should not die of a slow click."""
    play.step(
        "survive",
        f"A Force Point would have saved {who.name}. The GM can still allow it",
    )
    play.offer(f"{who.name} survives, for a Force Point", survive.name, {"target": who.id}, None)


def survives(play: SagaPlay, who: Someone) -> bool:
    """Whether someone about to die spends a Force Point."""
    if not _could_survive(who):
        return False
    text = f"This blow would be the end of {who.name}. Spend a Force Point to survive it?"
    options = {"no": "Let it happen", "yes": "Spend a Force Point"}
    return play.choose(Question(SURVIVE, who, text, options, "no")) == "yes"


def inflict(play: SagaPlay, resistance: Resistance, damage: int) -> Harm:
    who, impact = resistance.who, resistance.impact(damage)
    _explain(play, resistance, damage, impact)
    effect = impact.effect
    if effect == "dead" and survives(play, who):
        points.spend_force_point(play, who, to_survive=True)
        play.step("force_points", f"{who.name} spends a Force Point and survives")
        effect = "down"
    elif effect == "dead" and _could_survive(who):
        _offer_way_back(play, who)
    if resistance.shields and damage > resistance.shields and not resistance.immune:
        who.update(shield_rating=max(resistance.shields - SHIELD_STEP, 0))
        to = play.figure(who, f" to {who.status.shield_rating}", "")
        play.step("shields", f"{who.name}'s shield rating drops{to}")
    before, had = who.status, stats.hit_points(who)
    from_bonus = min(impact.lost, before.bonus_hit_points)
    left = max(had - impact.lost + from_bonus, 0)
    step = before.condition_step + impact.steps if left else HELPLESS_STEP
    if effect != "unharmed":
        who.update(
            hit_points=left,
            bonus_hit_points=before.bonus_hit_points - from_bonus,
            condition_step=min(step, HELPLESS_STEP),
        )
    if effect in ("down", "dead"):
        _fall(play, who, dead=effect == "dead", gently=bool(left or resistance.hit.subdues))
    return Harm(
        damage=damage,
        hit_points_lost=had - left + from_bonus,
        condition_steps=who.status.condition_step - before.condition_step,
        effect=effect,
    )


def _explain(play: SagaPlay, resistance: Resistance, damage: int, impact: Impact) -> None:
    who, name, subdues = resistance.who, resistance.who.name, resistance.hit.subdues
    if resistance.immune:
        play.step("stun", f"{name} is immune to stun")
        return
    if shielded := min(resistance.shields, damage):
        play.step("shields", f"{name}'s shields stop {play.figure(who, str(shielded), 'some')}")
    if (reduced := damage - shielded - impact.through) > 0:
        play.step("damage_reduction", f"{name}'s damage reduction stops {reduced}")
    elif impact.through and who.sheet.damage_reduction:
        play.step("damage_reduction", f"This damage ignores {name}'s damage reduction")
    if subdues and impact.through:
        play.step(subdues, f"{subdues.title()}: half of {impact.through} is {impact.lost}")
    if impact.steps:
        of = play.figure(who, f" of {resistance.threshold}", "")
        text = f"{impact.through} reaches {name}'s damage threshold{of}"
        play.step("damage_threshold", f"{text}: {counted(impact.steps, 'step')} down the track")


def _fall(play: SagaPlay, who: Someone, *, dead: bool, gently: bool) -> None:
    if stats.is_being(who):
        who.add_condition("prone")
    who.remove_conditions("aiming", "recovering")
    if dead:
        die(who)
    elif not stats.is_machine(who) and stats.is_spent(who):
        if not gently:
            who.remove_conditions("knocked_out")
        if not who.has("unconscious"):
            who.add_condition("unconscious", timing.in_minutes(play, 1), amount=WAKING_DC)
            if gently:
                who.add_condition("knocked_out")


def move_down(play: SagaPlay, who: Someone, steps: int) -> str | None:
    """Move someone down the condition track with no damage, and say so."""
    if stats.is_spent(who):
        return None
    who.update(condition_step=min(who.status.condition_step + steps, HELPLESS_STEP))
    if not stats.is_spent(who):
        return f"{who.name} moves down the track to {stats.penalty(who)}"
    _fall(play, who, dead=False, gently=True)
    return f"{who.name} moves to the end of the track, {stats.health(who)}"


def die(who: Someone) -> None:
    who.remove_conditions("unconscious", "knocked_out")
    who.add_condition("dead")
    who.update(hit_points=0, condition_step=HELPLESS_STEP)


def in_words(who: Someone, harm: Harm) -> str:
    """Write "24 damage, down the track to -1"."""
    text = f"{harm.damage} damage"
    if harm.effect in ("down", "dead"):
        return f"{text}, {stats.health(who)}"
    if harm.hit_points_lost != harm.damage:
        text += f" ({counted(harm.hit_points_lost, 'hit point')} lost)"
    return f"{text}, down the track to {stats.penalty(who)}" if harm.condition_steps else text


class DamageParams(RollParams):
    target: CombatantId
    amount: DiceText
    """A number, or dice such as 4d6."""
    damage_type: Name | None = None
    """Such as `energy`, `stun`, `ion` or `lightsaber`."""
    direct: bool = False
    """Ignore shields and damage reduction."""


class DamageOutcome(Harm, Outcome):
    pass


def rolled_amount(play: SagaPlay, text: str, name: str) -> int:
    amount = formula.read(text)
    if not amount.terms and amount.bonus < 0:
        raise Refusal("invalid_params", f"Give the {name} without a minus sign.")
    return max(amount.roll(play, name, None) if amount.terms else amount.bonus, 0)


@method("saga.damage", rolls=("damage",), choices=(SURVIVE,))
def damage(play: SagaPlay, params: DamageParams) -> DamageOutcome:
    """Deal damage with no attack roll: a fall, a hazard, a Force power."""
    who = play.combatant(params.target)
    hit = Hit(params.damage_type, lightsaber=fold(params.damage_type or "") == "lightsaber")
    resistance = Resistance.of(who, hit)
    if params.direct:
        resistance = replace(resistance, shields=0, reduction=0)
    harm = inflict(play, resistance, rolled_amount(play, params.amount, "damage"))
    words = in_words(who, harm)
    return DamageOutcome(summary=f"{who.name} takes {words}", headline=words, **dict(harm))


class SurviveParams(Params):
    target: CombatantId


@method("saga.survive")
def survive(play: SagaPlay, params: SurviveParams) -> Outcome:
    """Let someone whom a blow has killed spend a Force Point after all, and be unconscious."""
    who = play.combatant(params.target)
    if not who.has("dead"):
        raise Refusal("not_allowed", f"{who.name} is not dead, and keeps the point.", "survive")
    points.spend_force_point(play, who, to_survive=True)
    who.remove_conditions("dead")
    _fall(play, who, dead=False, gently=False)
    summary = f"{who.name} spends a Force Point and survives: {stats.health(who)}"
    return Outcome(summary=summary, headline="Survives", tone="success")
