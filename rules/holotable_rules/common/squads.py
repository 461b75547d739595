"""A squad's turn: its members fire at one target, one after another, as one result."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Annotated, TypeVar

from pydantic import Field

from ..engine import turns
from ..errors import Refusal
from ..features import paying
from ..limits import MAX_TARGETS
from ..model import CombatantId, Json, Meters, Model
from ..names import counted, find
from ..panel import Squad
from ..play import AnyPlay
from ..results import tone_of
from ..state.participant import Anyone
from ..state.weapons import by_name

Shot = TypeVar("Shot")


class Measured(Model):
    id: CombatantId
    meters: Meters | None = None


Attackers = Annotated[list[Measured], Field(min_length=1, max_length=MAX_TARGETS)]


def squad_name(who: Anyone) -> str | None:
    """The name that someone shares with their numbered fellows."""
    numbered = who.kind != "pc" and re.fullmatch(r"(.+?) #?\d+", who.original.name)
    return numbered[1] if numbered else None


def squad_of(play: AnyPlay, leader: Anyone, weapon: str) -> Squad:
    """For the GM: the allies who carry this weapon. Players make their own shots."""
    side = play.game.side(play, leader)
    standing = (who for who in play.everyone() if not who.status.defeated)
    armed = (who for who in standing if find(weapon, by_name(vars(who.sheet)["weapons"])))
    able = [who for who in armed if play.game.side(play, who) == side]
    done = play.encounter.acted if play.encounter else ()

    def sort(who: Anyone) -> tuple[object, ...]:
        has_gone = who.id in done and who.id != turns.running(play).acting
        return who.kind, squad_name(who), who.original.hidden, turns.takes_part(play, who), has_gone

    crew = play.game.crews.aboard(play, leader) if leader.kind == "vehicle" else []
    is_players = any(who.kind == "pc" for who in (leader, *crew))
    usual = [] if is_players else [who.id for who in able if sort(who) == sort(leader)]
    return Squad(able=[who.id for who in able], usual=usual)


def aimed_in_turn(
    play: AnyPlay,
    squad: Sequence[tuple[Anyone, Anyone]],
    aim: Callable[[int], Shot],
    is_over: Callable[[], bool],
) -> Iterator[Shot]:
    """Aim each shot as its turn comes. If nobody can shoot, the first one's reason is given.

    Each member comes with whoever works its weapon, and `aim` gets its place in the squad.
    """
    refusals, ticked = [], play.use
    lacking = _lacking(play, [shooter for _, shooter in squad])
    for place, (member, shooter) in enumerate(squad):
        play.use = {name: n for name, n in ticked.items() if shooter not in lacking[name]}
        before = play.encounter, member.status, shooter.status
        steps, began = len(play.steps), turns.begin_early(play, member)
        try:
            shot = aim(place)
        except Refusal as refusal:
            if refusal.kind not in ("not_allowed", "not_found"):
                raise
            play.encounter, member.status, shooter.status = before
            del play.steps[steps:]
            play.notice("volley", f"{member.name} holds fire")
            play.step(refusal.rule or "volley", refusal.message)
            refusals.append(refusal)
            continue
        yield shot
        if began:
            turns.end_early(play, member)
        if is_over():
            break
    play.use = ticked
    if len(refusals) == len(squad):
        raise refusals[0]


def _lacking(play: AnyPlay, shooters: Sequence[Anyone]) -> dict[str, list[Anyone]]:
    """Who fires without each ticked feature. One that nobody has is left to be refused."""
    without = {
        name: [who for who in shooters if not paying.own(play, who, name)] for name in play.use
    }
    return {name: some if len(some) < len(shooters) else [] for name, some in without.items()}


def volley_fields(play: AnyPlay, target: Anyone, hit: Sequence[bool]) -> Json:
    """What the outcome of any game's volley says."""
    tally = f"{counted(sum(hit), 'hit')} from {counted(len(hit), 'shot')}"
    return {
        "summary": f"A volley at {target.name}: {tally}; {play.game.health(target)}",
        "headline": tally,
        "tone": tone_of(any(hit)),
        "hits": sum(hit),
    }


def no_worse_than(shots: Iterable[Mapping[str, float]], effects: Sequence[str]) -> list[float]:
    """The chance that every shot misses, and then that none does worse than each effect."""
    sparing = [
        [1 - sum(shot.get(one, 0) for one in effects[level:]) for level in range(len(effects) + 1)]
        for shot in shots
    ]
    return [math.prod(column) for column in zip(*sparing, strict=True)]


def worst_hit(play: AnyPlay, spared: Sequence[float], effects: Sequence[str]) -> dict[str, float]:
    """From `no_worse_than`: the chance of any hit, and of each effect being the worst."""
    text = "These are the chances of at least one hit, and of what the worst hit does by itself"
    play.step("volley", f"{text}. Several hits can add up to more")
    worst = {name: spared[level + 1] - spared[level] for level, name in enumerate(effects)}
    return {"hit": 1 - spared[0], **worst}
