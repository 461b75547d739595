"""The chances of one shot, and of a volley."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

from ...common import squads
from ...dice.arrays import np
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
    return _against(play, shot, defense, _defended(play, defense))


def _defended(play: D6Play, defense: Defense | None) -> Distribution:
    return defense.chances(play) if defense else Distribution.certain(0)


def _against(
    play: D6Play, shot: PlannedShot, defense: Defense | None, defended: Distribution
) -> Odds:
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
    """Until there is a hit, the target stays as it is."""
    # A reaction is rolled once for all the shots: its totals, and what each shot does against each.
    totals: dict[str | None, Distribution] = {}
    results: dict[tuple[str | None, int], list[dict[str, float]]] = defaultdict(list)
    effects: dict[str, None] = {}
    for shot in volley:
        defense = shots.defense_against(play, shot)
        paid = defense if defense and defense.mode != "automatic" else None
        if (reaction := paid.skill if paid else None) not in totals:
            totals[reaction] = Distribution.certain(paid.standing if paid else 0)
            if paid and paid.pool:
                totals[reaction] = chances(play, "defense", paid.pool)
                paid.remember(0)
        defended = (
            totals[reaction] + plain_chances(paid.scale_dice) if paid else _defended(play, defense)
        )
        alone = _against(play, shot, defense, defended).chances
        hit = alone.pop("hit")
        effects |= dict.fromkeys(alone)
        for total, miss in _misses(play, shot, defense, dict(totals[reaction].items())).items():
            share = (1 - miss) / hit if hit else 0
            results[reaction, total].append({name: p * share for name, p in alone.items()})
    spared = np.prod(
        [
            np.average(
                [squads.no_worse_than(results[key, total], [*effects]) for total, _ in one.items()],
                weights=[chance for _, chance in one.items()],
                axis=0,
            )
            for key, one in totals.items()
        ],
        axis=0,
    )
    _explain_added(play, volley[0], None)
    return Odds(chances=squads.worst_hit(play, spared.tolist(), [*effects]))
