"""What Edge of the Empire registers with the core, and what it does as time passes."""

import re
from collections import Counter
from collections.abc import Iterable

from ..dice.rolls import Roll
from ..engine import timing
from ..engine.timing import DAY
from ..game import Game
from ..model import Json
from ..names import find
from ..panel import Action
from ..state.conditions import Condition
from ..state.figures import Track
from ..state.status import KINDS
from . import economy, panel, stats
from .checks.modifiers import LEVELS
from .checks.selectors import SELECTORS
from .combat import weapons
from .combat.attack_purchases import offer_guided
from .conditions import CONDITIONS
from .dice.notation import tidy
from .dice.symbols import FACES
from .downtime.rest import start_afresh
from .features.words import VOCABULARY
from .harm import injuries
from .harm.wounds import Hit
from .readers import FORMATS, FOUNDRY_SYSTEMS
from .readers.statblock import read_stat_block
from .registry import FfgPlay, Someone, method
from .samples import SAMPLES
from .sheet import CharacterSheet, VehicleSheet
from .skills import SKILLS
from .status import CharacterStatus, FfgShared, VehicleStatus
from .switches import FfgSwitches
from .tactics import FfgTactics
from .vehicles import systems
from .vehicles.crews import CREWS

_COLORS = {"proficiency": "y", "ability": "g", "boost": "b", "setback": "k", "force": "w"}
_SCENE_MINUTES = 60
"""After this long outside an encounter, what can be done once an encounter can be done again."""


def _close_scene(play: FfgPlay, *, new_day: bool = False) -> None:
    play.shared = play.shared.but(passed_boosts={})
    for who in play.everyone():
        who.update(actions=0, maneuvers=0, unspent=None)
        start_afresh(who, new_day=new_day)
        weapons.STATES.update_all(
            who, lambda one: one.but(out_of_ammo=False, cooldown=0, prepared=0)
        )


class EdgeOfTheEmpire(Game[FfgSwitches, FfgShared, Someone, FfgPlay]):
    id = "ffg"
    title = "Edge of the Empire"
    round_seconds = 60
    switches = FfgSwitches
    shared = FfgShared
    sheets = {**dict.fromkeys(KINDS, CharacterSheet), "vehicle": VehicleSheet}
    statuses = {**dict.fromkeys(KINDS, CharacterStatus), "vehicle": VehicleStatus}
    own_methods = method
    conditions = CONDITIONS
    skills = tuple(SKILLS)
    faces_order = f"Type face numbers in this order: {', '.join(FACES)}."
    symbol_dice = FACES
    tracks = (
        Track(field="wounds", label="Wounds", limit="wound_threshold"),
        Track(field="strain", label="Strain", limit="strain_threshold"),
        Track(field="hull_trauma", label="Hull trauma", limit="hull_trauma_threshold"),
        Track(field="system_strain", label="System strain", limit="system_strain_threshold"),
    )
    commands = panel.COMMANDS
    search_words = panel.SEARCH_WORDS
    selectors = SELECTORS
    vocabulary = VOCABULARY
    crews = CREWS
    telling_figures = frozenset({"healed", "defeated"})
    samples = SAMPLES
    group_size = "minions.count"
    tactics = FfgTactics()
    timed_rolls = injuries.ROLLS
    timed_choices = (injuries.LIMB,)
    foundry_systems = FOUNDRY_SYSTEMS
    formats = FORMATS
    read_stat_block = staticmethod(read_stat_block)

    def health(self, who: Someone) -> str:
        return stats.health(who)

    def defeated(self, who: Someone) -> bool:
        return stats.defeated(who)

    def read_modifier(self, text: str) -> str:
        number = text.replace(" ", "").replace("−", "-")
        return f"{int(number):+}" if re.fullmatch(r"[+-]?[0-9]{1,2}", number) else tidy(text)

    def plain_roll(self, notation: str, against: str | None) -> tuple[str, Json]:
        if against is None:
            return "ffg.roll", {"pool": notation}
        if against.strip().isdecimal() or find(against, LEVELS):
            return "ffg.roll", {"pool": notation, "difficulty": against}
        return "ffg.roll", {"pool": f"{notation} {against}"}

    def actions(self, play: FfgPlay, who: Someone) -> list[Action]:
        return panel.actions(play, who)

    def table_actions(self, play: FfgPlay) -> list[Action]:
        return [*panel.table_actions(play), *super().table_actions(play)]

    def on_a_button(self, roll: Roll) -> tuple[str, dict[str, int]]:
        """The difficulty is left out, since the target or the GM sets it."""
        own = Counter(die["kind"] for die in roll["dice"] if die["kind"] in _COLORS)
        return " ".join(f"{n}{_COLORS[kind]}" for kind, n in own.items()) or "no dice", dict(own)

    def limits(self, who: Someone) -> dict[str, int]:
        fields = (stats.track(who, strain=one) for one in (False, True))
        return {field: stats.threshold(who, field) for field in fields}

    def notes(self, play: FfgPlay, who: Someone) -> Iterable[str]:
        return panel.notes(who)

    def actions_left(self, play: FfgPlay, who: Someone) -> str | None:
        return panel.actions_left(play, who)

    def side(self, play: FfgPlay, who: Someone) -> str:
        """In an encounter, that of the slot which the combatant earned."""
        key, slots = CREWS.operator(play, who).id, play.encounter.slots if play.encounter else ()
        earned = (slot.side for slot in slots if slot.combatant == key and slot.side)
        return next(earned, super().side(play, who))

    def check_able(self, play: FfgPlay, who: Someone) -> None:
        economy.check_able(play, who)

    def settle(self, who: Someone, rules: FfgSwitches) -> None:
        who.update(minions=stats.standing(who) if stats.is_group(who) else None)
        is_slowed = stats.criticals(who, "engine_damaged") and not stats.criticals(
            who, "engines_down"
        )
        if stats.is_vehicle(who) and is_slowed:
            who.update(speed=min(who.status.speed, systems.top_speed(who)))

    def turn_starts(self, play: FfgPlay, who: Someone) -> None:
        economy.keep_to_last_slot(play, who)
        if stats.is_lost(who):
            return
        if who.has("burning") and (amount := who.status.conditions["burning"].amount):
            play.step("burn", f"{who.name} is burning")
            injuries.land(play, who, Hit(amount))
        if not stats.is_vehicle(who) and stats.criticals(who, "bleeding_out"):
            injuries.bleed(play, who)

    def round_ends(self, play: FfgPlay) -> None:
        for who in play.everyone():
            who.update(actions=0, maneuvers=0)
            if who.has("missile_homing") and not who.original.hidden:
                offer_guided(play, who)
            weapons.STATES.update_all(who, lambda one: one.but(cooldown=max(one.cooldown - 1, 0)))

    def time_passes(self, play: FfgPlay, minutes: float) -> None:
        if minutes >= _SCENE_MINUTES and not play.encounter:
            timing.expire(play, lambda at: bool(at.encounter))
            _close_scene(play, new_day=minutes >= DAY)

    def encounter_ends(self, play: FfgPlay) -> None:
        _close_scene(play)
        for who in play.everyone():
            doom = who.status.conditions.get("doomed")
            if doom and doom.until and doom.until.round is not None:
                # Ending the encounter must not kill someone whom a medic could still reach.
                rounds = max(doom.until.round - play.round + 1, 1)
                until = timing.in_minutes(play, rounds * self.round_seconds / 60)
                who.update(conditions={**who.status.conditions, "doomed": doom.but(until=until)})
            if (
                stats.is_pc(who)
                and who.status.strain
                and not (who.original.hidden or stats.is_lost(who))
                and who.status.wounds <= stats.threshold(who, "wounds")
            ):
                play.offer(f"{who.name}: recover strain", "ffg.recover", {"actor": who.id}, who)

    def condition_expires(
        self, play: FfgPlay, who: Someone, condition_id: str, condition: Condition
    ) -> None:
        if condition_id == "doomed":
            injuries.perish(play, who)
        elif condition_id == "throttled_up" and stats.is_vehicle(who):
            who.update(speed=min(who.status.speed, systems.top_speed(who)))

    def combatant_leaves(self, play: FfgPlay, who: Someone) -> None:
        passed = play.shared.passed_boosts
        play.shared = play.shared.but(
            passed_boosts={key: passed[key] for key in passed if key != who.id}
        )
        for other in play.everyone():
            link = "pilot" if stats.is_vehicle(other) else "aboard"
            if getattr(other.status, link) == who.id:
                other.update(**{link: None})
            unspent = other.status.unspent
            if unspent and who.id in (unspent.target, unspent.shot and unspent.shot.owner):
                other.update(unspent=unspent.but(target=None, shot=None))
