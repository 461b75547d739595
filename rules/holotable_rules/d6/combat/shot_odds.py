"""The chances of one shot, and of a volley."""

import math
from collections import Counter
from collections.abc import Iterable

from ...dice.distributions import Distribution, Odds
from ..dice.chances import chances, combined, plain_chances
from ..harm.infliction import effect_chances
from ..harm.resistance import Hit
from ..registry import D6Play
from . import ranges, shots, strikes
from .defenses import Defense, to_beat
from .shots import PlannedShot


def _added(shot: PlannedShot) -> tuple[Distribution, Distribution]:
    """What is added to the difficulty, with the cover and without it."""
    bare = plain_chances(ranges.hindrance(shot.options)[0]) + shot.added
    return bare + plain_chances(ranges.cover(shot.options)[0]), bare


def _explain_added(play: D6Play, shot: PlannedShot, defense: Defense | None) -> None:
    """The dice that `fire` would give its reasons for as it rolled them."""
    parts = {
        "scale": (defense.scale_dice if defense else 0, "Smaller than the attacker"),
        "hindrance": ranges.hindrance(shot.options),
        "cover": ranges.cover(shot.options),
    }
    for rule, (dice, why) in parts.items():
        if dice:
            play.step(rule, f"{why}: {dice}D")


def _needed(
    shot: PlannedShot, defense: Defense | None, defended: Distribution, added: Distribution
) -> Distribution:
    return combined(
        defended, added, lambda total, more: to_beat(defense, total, shot.difficulty, more)
    )


def _through_cover(play: D6Play, shot: PlannedShot, hit: Hit) -> dict[int, float]:
    """For a shot that strikes the cover: the chance of going through, by the dice that it loses."""
    if shot.options.cover_strength is None or shot.options.cover == "none":
        return {}
    damage = chances(play, "cover_damage", shots.against_cover(hit))
    margins = damage - chances(play, "cover_body", shots.cover_body(shot))
    return {lost: p for lost, p in margins.tally(shots.dice_lost).items() if lost is not None}


def shot_odds(play: D6Play, shot: PlannedShot) -> Odds:
    defense = shots.defense_against(play, shot)
    _explain_added(play, shot, defense)
    defended = defense.chances(play) if defense else Distribution.certain(0)
    attack = chances(play, "attack", shot.pool)
    covered, bare = _added(shot)
    needed = _needed(shot, defense, defended, covered)
    bonuses = strikes.bonus_chances(play, attack - needed)
    hit, effects = shots.hit_of(play, shot), Counter[str]()
    if through := _through_cover(play, shot, hit):
        on_line = (attack - _needed(shot, defense, defended, bare)).at_least(0)
        for lost, chance in through.items():
            passes = {0: (on_line - sum(bonuses.values())) * chance}
            effects.update(effect_chances(play, shots.weakened(hit, lost), shot.target, passes))
    effects.update(effect_chances(play, hit, shot.target, bonuses))
    return Odds(
        chances={"hit": sum(effects.values()), **effects},
        totals={"attack": attack.plot(), **({"defense": defended.plot()} if defense else {})},
        difficulty=needed.first if needed.first == needed.last else None,
    )


def _misses(
    play: D6Play, shot: PlannedShot, defense: Defense | None, totals: Iterable[int]
) -> dict[int, float]:
    """The chance that a shot misses, for each total of the defense's own roll."""
    attack = chances(play, "attack", shot.pool)
    passes = sum(_through_cover(play, shot, shots.hit_of(play, shot)).values())
    # A shot that would go through the cover is as good as one that the cover is not in the way of.
    added = Distribution.mix(zip((1 - passes, passes), _added(shot), strict=True))
    if defense and defense.mode == "automatic":
        bars = (defense.chances(play), added + shot.difficulty)
        hits = sum(
            chance * math.prod(1 - bar.at_least(total + 1) for bar in bars)
            for total, chance in attack.items()
        )
        return dict.fromkeys(totals, 1 - hits)
    margins = attack - added - plain_chances(defense.scale_dice if defense else 0)
    return {
        total: 1 - margins.at_least(to_beat(defense, total, shot.difficulty, 0)) for total in totals
    }


def volley_odds(play: D6Play, volley: list[PlannedShot]) -> Odds:
    """The chance of at least one hit. Until there is one, the target stays as it is."""
    # Each reaction's totals, with the chance of that total and of every shot against it missing.
    unscathed: dict[str | None, dict[int, float]] = {}
    for shot in volley:
        defense = shots.defense_against(play, shot)
        paid = defense if defense and defense.mode != "automatic" else None
        if (reaction := paid.skill if paid else None) not in unscathed:
            totals = Distribution.certain(paid.standing if paid else 0)
            if paid and paid.pool:
                totals = chances(play, "defense", paid.pool)
                paid.remember(0)
            unscathed[reaction] = dict(totals.items())
        for total, chance in _misses(play, shot, defense, unscathed[reaction]).items():
            unscathed[reaction][total] *= chance
    _explain_added(play, volley[0], None)
    play.step("volley", "This is the chance of at least one hit")
    return Odds(chances={"hit": 1 - math.prod(sum(one.values()) for one in unscathed.values())})
