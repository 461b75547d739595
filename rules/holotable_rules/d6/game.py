"""The D6 game, as the server sees it."""

from collections.abc import Iterable

from ..game import Game
from ..model import Json
from ..panel import Action
from ..state.conditions import Condition
from ..state.figures import Track
from ..state.sides import NPCS, PCS
from ..state.status import KINDS
from . import economy, panel
from .checks.pools import penalties
from .checks.selectors import SELECTORS
from .combat import initiative
from .dice.codes import parse_code
from .downtime import upkeep
from .features.words import VOCABULARY
from .harm.infliction import HARM_CHOICES, HARM_ROLLS
from .harm.wounds import MORTAL_NOTE
from .points import RESOURCES
from .readers import FOUNDRY_SYSTEMS
from .registry import D6Play, Someone, method
from .samples import SAMPLES
from .sheet import CharacterSheet, VehicleSheet
from .skills import ATTRIBUTES, SKILLS
from .statblock import read_stat_block
from .stats import CREWS, is_vehicle, stays_up, words
from .status import CONDITIONS, VEHICLE_DAMAGE, WOUNDS, CharacterStatus, D6Shared, VehicleStatus
from .switches import PACKS, D6Switches
from .tactics import D6Tactics
from .vehicles import chases, crews


class D6(Game[D6Switches, D6Shared, Someone, D6Play]):
    id = "d6"
    title = "Star Wars D6"
    own_notation = r"^\d+d( ?[+-] ?\d+d?)*$"
    round_seconds = 5
    switches = D6Switches
    shared = D6Shared
    sheets = {kind: VehicleSheet if kind == "vehicle" else CharacterSheet for kind in KINDS}
    statuses = {kind: VehicleStatus if kind == "vehicle" else CharacterStatus for kind in KINDS}
    own_methods = method
    packs = PACKS
    default_packs = ("cinematic", "companion")
    conditions = CONDITIONS
    skills = (*ATTRIBUTES, *sorted(SKILLS))
    selectors = SELECTORS
    vocabulary = VOCABULARY
    crews = CREWS
    tracks = (
        Track(field="wounds", label="Wound level", levels=WOUNDS, icons=True),
        Track(field="damage", label="Damage level", levels=VEHICLE_DAMAGE),
    )
    commands = panel.COMMANDS
    search_words = panel.SEARCH_WORDS
    resources = RESOURCES
    samples = SAMPLES
    tactics = D6Tactics()
    faces_order = (
        "Plain dice first, then the Wild Die and its re-rolls, then each Character Point die and "
        "its re-rolls."
    )
    timed_rolls = ("death", "initiative", *HARM_ROLLS)
    timed_choices = HARM_CHOICES
    foundry_systems = FOUNDRY_SYSTEMS
    read_stat_block = staticmethod(read_stat_block)

    def health(self, who: Someone) -> str:
        if is_vehicle(who):
            damage = who.status.damage
            return damage if damage in ("undamaged", "destroyed") else f"{damage} damage"
        wounds = who.status.wounds
        out_cold = who.has("unconscious") and wounds in ("healthy", "wounded", "wounded_twice")
        return "unconscious" if out_cold and not stays_up(who) else words(wounds)

    def defeated(self, who: Someone) -> bool:
        if is_vehicle(who):
            return who.status.damage == "destroyed"
        down = who.status.wounds in ("mortally_wounded", "dead")
        return (down or who.has("unconscious") or who.has("in_bacta")) and not stays_up(who)

    def read_modifier(self, text: str) -> str:
        return parse_code(text).signed

    def plain_roll(self, notation: str, against: str | None) -> tuple[str, Json]:
        return "d6.roll", {"code": notation, **({"difficulty": against} if against else {})}

    def actions(self, play: D6Play, who: Someone) -> list[Action]:
        return panel.actions(play, who)

    def table_actions(self, play: D6Play) -> list[Action]:
        own = panel.table_actions(play)
        return [*own, *super().table_actions(play), *chases.actions(play), *crews.actions(play)]

    def notes(self, play: D6Play, who: Someone) -> Iterable[str]:
        return panel.notes(who)

    def actions_left(self, play: D6Play, who: Someone) -> str | None:
        return panel.actions_left(play, who)

    def is_off_map(self, play: D6Play, who: Someone) -> bool:
        return chases.chase_entry(play, who) is not None

    def side(self, play: D6Play, who: Someone) -> str:
        side = super().side(play, who)
        return f"{side}s" if side in (PCS, NPCS) else side

    def check_able(self, play: D6Play, who: Someone) -> None:
        economy.check_awake(play, who)

    def settle(self, who: Someone, rules: D6Switches) -> None:
        who.update(penalty_dice=sum(dice for _, dice in penalties(who)))
        if not is_vehicle(who) and who.status.wounds != "mortally_wounded":
            if who.status.rounds_dying:
                who.update(rounds_dying=0)
            if (out := who.status.conditions.get("unconscious")) and out.note == MORTAL_NOTE:
                who.remove_conditions("unconscious")

    def request_ends(self, play: D6Play) -> None:
        upkeep.end_lone_round(play)

    def round_ends(self, play: D6Play) -> None:
        upkeep.cling_to_life(play, 1)

    def round_starts(self, play: D6Play) -> None:
        upkeep.clear_round(play, moving_on=True)
        initiative.roll_again(play)

    def time_passes(self, play: D6Play, minutes: float) -> None:
        if rounds := int(minutes * 60 // self.round_seconds):
            upkeep.cling_to_life(play, rounds)
            upkeep.clear_round(play, moving_on=False)
        if minutes >= 1:
            upkeep.steady(play)

    def encounter_ends(self, play: D6Play) -> None:
        upkeep.steady(play)
        upkeep.clear_round(play, moving_on=False)

    def condition_expires(
        self, play: D6Play, who: Someone, condition_id: str, condition: Condition
    ) -> None:
        upkeep.run_out(play, who, condition_id)

    def combatant_leaves(self, play: D6Play, who: Someone) -> None:
        upkeep.forget(play, who)
