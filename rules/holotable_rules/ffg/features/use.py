"""Using a talent or a Force power that is an action."""

import math
from typing import Any

from ...dice.distributions import Odds
from ...features import actions, paying, triggers
from ...features.actions import Use, UseOutcome, UseParams
from ...model import Meters
from ...names import counted
from ...results import tone_of
from .. import economy, stats
from ..checks import modifiers, ratings, spending, stages
from ..checks.odds import check_odds
from ..checks.spender import Spender
from ..checks.stages import ROLL, Check, SkillParams
from ..combat import attack_pool, attacks, blows, plan, weapons
from ..combat.attack_pool import AttackParams
from ..combat.plan import PlannedAttack
from ..dice.chances import pips as pip_chances
from ..dice.pool import Modifier, assemble
from ..dice.symbols import Score
from ..force import pips
from ..gear import BANDS, Band
from ..harm import injuries, wounds
from ..registry import FfgPlay, Someone, method
from . import upgrades
from .bonuses import BEFORE_THE_ROLL, scene_of

FfgUse = Use[FfgPlay, Someone]
_FOR_A_CHECK = sorted(SkillParams.model_fields.keys() - UseParams.model_fields.keys())


class FfgUseParams(UseParams, SkillParams):
    range: Band | None = None
    """To the targets of a Force power, in place of `meters`."""
    meters: Meters | None = None


def _band(play: FfgPlay, use: FfgUse, params: FfgUseParams) -> int:
    if params.range or params.meters is None:
        return attack_pool.band_index(params.range or use.word("reach") or BANDS[0])
    return play.rules.range_meters.band_at(params.meters)


def _points_needed(play: FfgPlay, use: FfgUse, params: FfgUseParams) -> int:
    """A power's own price, and that of each upgrade that this use of it takes."""
    held, listed, needed = use.held, upgrades.listed(use.held), use.figure("pips") or 0
    if not use.word("reach"):
        play.unused(params, f"{held.name} has no range", "range", "meters")
    if not needed:
        return 0
    steps = {
        "range": _band(play, use, params) - BANDS.index(use.word("reach") or BANDS[-1]),
        "magnitude": len(use.targets) - 1,
        "strength": held.amount * bool(use.word("strength_pips")),
    }
    for kind, count in steps.items():
        if count < 1:
            continue
        if (listed and not listed[kind]) or not use.word(f"{kind}_pips"):
            play.forbid("force", f"That takes a {kind} upgrade, which {held.name} lacks here.")
        if not listed:
            play.notice("force", f"The sheet lists no upgrades, so one of {kind} is assumed")
        price = math.ceil(count / max(listed[kind], 1)) * (use.figure(f"{kind}_pips") or 0)
        play.step("force", f"{kind.title()}: {counted(price, 'more Force point')}")
        needed += price
    is_special = use.option and use.option != held.definition.feature.options[0]
    return needed + (use.figure("option_pips") or 0) * bool(is_special)


def _force_dice(play: FfgPlay, who: Someone, needed: int) -> list[Modifier]:
    return (
        [Modifier("force", "Force rating not committed", {"force": pips.free_dice(play, who)})]
        if needed
        else []
    )


def _check(play: FfgPlay, use: FfgUse, params: FfgUseParams, needed: int) -> Check | None:
    who, target = use.situation.who, use.targets[0]
    skills = use.held.definition.check.get("skill", ())
    skill = max(skills, key=lambda one: ratings.rank(who, one), default=None)
    force = _force_dice(play, who, needed)
    if not skill:
        play.unused(params, "it takes no check", *_FOR_A_CHECK)
        return Check(who, assemble(play, ROLL, force), ()) if force else None
    if use.word("fear"):
        scene = scene_of(play, target, skill, who).knowing(skill=(skill, "fear"))
        scene = paying.used_up(scene, "check")
        if not play.caller.controls(target.id):
            play.unused(params, "the check is the target's", *_FOR_A_CHECK)
            params = FfgUseParams(actor=params.actor, name=params.name)
    else:
        other = target if use.held.definition.feature.targets == "one" else None
        scene = stages.attempt(play, who, skill, params, other)
    if use.word("opposed"):
        difficulty = modifiers.from_opponent(target, skill, None)
    else:
        difficulty = modifiers.from_difficulty(min(use.figure("difficulty") or 0, 10))
    own = stages.skill_dice(scene, assistant=params.assistant)
    return stages.build(play, scene.who, params, [*own, difficulty, *force], scene)


def _attack(play: FfgPlay, use: FfgUse, params: FfgUseParams, needed: int) -> PlannedAttack:
    who, target, held = use.situation.who, use.targets[0], use.held
    carried = weapons.of_power(who, held.definition.key, use.option, held.amount)
    shared = {name: getattr(params, name) for name in SkillParams.model_fields}
    attack = AttackParams(attacker=who.id, target=target.id, **shared).but(
        auto_fire=use.option == "several"
    )
    scene = blows.attack_scene(
        play, who, target, carried, _band(play, use, params), environment=params.environment
    )
    own = [
        modifiers.from_difficulty(min(use.figure("difficulty") or 0, 10)),
        *_force_dice(play, who, needed),
    ]
    return plan.aimed(paying.declare(scene, *BEFORE_THE_ROLL), target, carried, attack, own)


def _begin(play: FfgPlay, params: FfgUseParams) -> tuple[FfgUse, int]:
    who = economy.acting(play, params.actor)
    use = actions.prepare(
        scene_of(play, who, ""), actions.action_of(play, who, params.name), params
    )
    if (most := use.figure("most_targets")) is not None and len(use.targets) > most:
        play.notice(use.held.id, f"It reaches at most {most}, so those named first are taken")
        use.targets = use.targets[: max(most, 1)]
    needed = _points_needed(play, use, params)
    paying.pay(use.situation, use.held)
    return use, needed


def _has_points(play: FfgPlay, use: FfgUse, score: Score, needed: int) -> bool:
    if not needed:
        return True
    who = use.situation.who
    drawn = pips.draw(play, who, score, needed)
    is_dark = pips.own_side(who) == "dark" or drawn.converted
    use.situation = use.situation.knowing(dark_points=needed * bool(is_dark))
    use.done.append(f"{drawn.points} of {counted(needed, 'Force point')}")
    return drawn.points >= needed


def _use_as_attack(play: FfgPlay, use: FfgUse, params: FfgUseParams, needed: int) -> UseOutcome:
    planned = _attack(play, use, params, needed)
    done = attacks.play_out(play, planned, lambda score: _has_points(play, use, score, needed))
    use.done.append(done.summary)
    for other in use.targets[1:] if done.hit else ():
        _, hit = blows.met(planned.scene.as_seen_by(other), planned.hit(done.successes))
        suffered = injuries.land(play, other, hit, planned.who)
        use.done.append(
            f"{other.name} suffers {wounds.in_words(suffered, stats.track(other, strain=False))}"
        )
    return actions.outcome(use, use.targets if done.hit else [], tone_of(done.hit), done.successes)


def _repeat_for_advantage(play: FfgPlay, use: FfgUse, affected: list[Someone]) -> None:
    spender = Spender(play, use.situation.who)
    for target in affected:
        scene = use.on(target, result=("success",))
        counts = [(held, one) for held, one in use.rules(scene) if one.rule.to == "other"]
        while spender.unspent.advantage and not stats.defeated(target):
            if not (
                done := [t for held, one in counts for t in triggers.carry_out(scene, held, one)]
            ):
                break
            spender.update(advantage=spender.unspent.advantage - 1)
            use.done += [f"for an Advantage, {text}" for text in done]


@method(
    "feature.use",
    actor="actor",
    overt=True,
    positional=("name",),
    rolls=(ROLL, *injuries.ROLLS),
    choices=attacks.CHOICES,
)
def use_feature(play: FfgPlay, params: FfgUseParams) -> UseOutcome:
    """Use a talent or a Force power that is an action or a maneuver, and apply what it does."""
    use, needed = _begin(play, params)
    if use.held.definition.key in weapons.POWERS:
        return _use_as_attack(play, use, params, needed)
    check, targets, rolled, total = _check(play, use, params, needed), use.targets, "", None
    works = True
    if check:
        score = stages.throw(
            play, check, use.situation.other if check.who is use.situation.who else None
        )
        is_skilled = bool(use.word("skill"))
        works = not is_skilled or score.success != bool(use.word("fear"))
        works = works and _has_points(play, use, score, needed)
        rolled, total = str(score), score.successes if is_skilled else None
        if use.word("one_per_success"):
            # Those who have most to gain or to lose come first, unless the request names them.
            order = (
                targets
                if params.targets
                else sorted(
                    targets, key=lambda one: -stats.taken(one, stats.track(one, strain=True))
                )
            )
            targets = order[: max(score.successes, 0)]
    facts: dict[str, Any] = {"result": (tone_of(works),)}
    affected = actions.take_effect(
        use, dict.fromkeys(targets, facts), actions.strengthen(use, **facts)
    )
    if use.word("advantage_repeats") and check:
        _repeat_for_advantage(play, use, affected)
    if check and check.scene:
        spending.offer(play, check.scene.who)
    return actions.outcome(use, affected, rolled, total)


@use_feature.odds
def use_odds(play: FfgPlay, params: FfgUseParams) -> Odds:
    use, needed = _begin(play, params)
    is_attack = use.held.definition.key in weapons.POWERS
    check = (
        _attack(play, use, params, needed).check if is_attack else _check(play, use, params, needed)
    )
    if not check:
        return Odds(chances={})
    odds = check_odds(check)
    passes = odds.chances["success"] if use.word("skill") else 1
    has_points = pip_chances(check.pool, pips.own_side(use.situation.who)).at_least(needed)
    return odds.but(chances={"success": (1 - passes if use.word("fear") else passes) * has_points})
