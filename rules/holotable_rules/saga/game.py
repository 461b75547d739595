"""Saga Edition as the server sees it."""

from collections.abc import Iterable

from ..dice.rolls import Roll
from ..engine.timing import DAY
from ..errors import Refusal
from ..game import Game
from ..model import Json
from ..panel import Action
from ..state.conditions import Condition
from ..state.figures import Track
from ..state.status import KINDS
from ..state.table import Shared
from . import economy, panel, stats
from .checks import plain
from .checks.selectors import SELECTORS
from .dice import formula
from .downtime import healing, rest
from .features.words import VOCABULARY
from .force import suite
from .force.points import DESTINY_POINTS, FORCE_POINTS
from .harm import injuries
from .harm.damage import EFFECTS
from .readers import FOUNDRY_SYSTEMS
from .readers.statblock import read_stat_block
from .registry import SagaPlay, Someone, method
from .samples import SAMPLES
from .sheet import MAX_MODIFIER, Sheet
from .skills import ABILITIES, SKILLS
from .status import CONDITIONS, SagaStatus, Turn
from .switches import PACKS, SagaSwitches
from .tactics import SagaTactics
from .vehicles.crews import CREWS


class Saga(Game[SagaSwitches, Shared, Someone, SagaPlay]):
    id = "saga"
    title = "Saga Edition"
    own_notation = r"d\d"
    round_seconds = 6
    switches = SagaSwitches
    shared = Shared
    sheets = dict.fromkeys(KINDS, Sheet)
    statuses = dict.fromkeys(KINDS, SagaStatus)
    own_methods = method
    packs = PACKS
    default_packs = ("natural_rolls",)
    conditions = CONDITIONS
    skills = (*SKILLS, *ABILITIES)
    selectors = SELECTORS
    vocabulary = VOCABULARY
    crews = CREWS
    tracks = (Track(field="hit_points", label="Hit points", limit="max_hit_points", harm=False),)
    commands = panel.COMMANDS
    search_words = panel.SEARCH_WORDS
    resources = (FORCE_POINTS, DESTINY_POINTS)
    telling_figures = frozenset(
        {"bonus_hit_points", "shield_rating", "hit_points_lost", "healed", *EFFECTS[1:]}
    )
    samples = SAMPLES
    tactics = SagaTactics()
    faces_order = "The d20, then dice from conditions, then Force Point dice; others as written."
    timed_rolls = ("wake",)
    foundry_systems = FOUNDRY_SYSTEMS
    read_stat_block = staticmethod(read_stat_block)

    def health(self, who: Someone) -> str:
        return stats.health(who)

    def defeated(self, who: Someone) -> bool:
        return stats.is_down(who)

    def read_modifier(self, text: str) -> str:
        try:
            modifier = formula.read(text)
        except ValueError:
            modifier = None
        if not modifier or modifier.highest + abs(modifier.bonus) > MAX_MODIFIER:
            message = f'"{text}" is no modifier. Give up to {MAX_MODIFIER}, like +2, -5 or +1d6.'
            raise Refusal("invalid_params", message)
        return f"{modifier}" if str(modifier).startswith("-") else f"+{modifier}"

    def plain_roll(self, notation: str, against: str | None) -> tuple[str, Json]:
        return plain.roll.name, {"dice": notation} | ({"dc": against} if against else {})

    def actions(self, play: SagaPlay, who: Someone) -> list[Action]:
        return panel.actions(play, who)

    def table_actions(self, play: SagaPlay) -> list[Action]:
        return [*panel.table_actions(play), *super().table_actions(play)]

    def on_a_button(self, roll: Roll) -> tuple[str, None]:
        return roll["pool"].removeprefix("1d20") or "+0", None

    def limits(self, who: Someone) -> dict[str, int]:
        return {"hit_points": who.sheet.max_hit_points}

    def notes(self, play: SagaPlay, who: Someone) -> Iterable[str]:
        return panel.notes(play, who)

    def actions_left(self, play: SagaPlay, who: Someone) -> str | None:
        is_acting = play.encounter and play.encounter.acting == who.id
        return f"Left: {economy.left_in_words(who.status.turn)}" if is_acting else None

    def rules_change(self, play: SagaPlay, before: SagaSwitches) -> None:
        injuries.check_table(play, before)

    def check_able(self, play: SagaPlay, who: Someone) -> None:
        economy.require_awake(play, who)

    def settle(self, who: Someone, rules: SagaSwitches) -> None:
        stats.settle(who)

    def turn_starts(self, play: SagaPlay, who: Someone) -> None:
        economy.begin_turn(play, who)
        who.update(parries=0)

    def turn_ends(self, play: SagaPlay, who: Someone) -> None:
        # Acting out of turn draws on actions of its own, so that it never blocks the next turn.
        economy.refill(who)
        who.update(triumph=False)

    def round_ends(self, play: SagaPlay) -> None:
        for who in play.everyone():
            who.update(used_this_round=(), triumph=False)

    def time_passes(self, play: SagaPlay, minutes: float) -> None:
        for who in play.everyone():
            who.update(triumph=False)
            if minutes >= DAY:
                rest.renew(who)

    def encounter_ends(self, play: SagaPlay) -> None:
        self.round_ends(play)
        for who in play.everyone():
            who.update(turn=Turn(), owed_swifts=0, owed_moves=0, parries=0)
            who.update(used_this_encounter=(), despair=False)

    def condition_expires(
        self, play: SagaPlay, who: Someone, condition_id: str, condition: Condition
    ) -> None:
        if condition_id in ("surprised", "surprise_round", "force_gripped"):
            economy.refill(who)
        elif condition_id == "powers_returning":
            suite.regain_all(play, who)
        elif condition_id == "unconscious" and condition.amount and not who.has("dead"):
            healing.waking_check(play, who)

    def combatant_leaves(self, play: SagaPlay, who: Someone) -> None:
        # Every status has the fields of a crew, and a hand edit can fill them.
        for other in play.everyone():
            CREWS.vacate(play, other, who)
