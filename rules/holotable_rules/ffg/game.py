"""What Edge of the Empire registers with the core."""

from ..game import Game
from ..methods import RollParams
from ..model import Json, Name
from ..participant import Anyone
from ..results import Action, Outcome
from . import stats
from .notation import parse_pool, tidy
from .pool import in_words, roll_pool
from .samples import SAMPLES
from .sheets import CharacterSheet, VehicleSheet
from .skills import SKILLS
from .status import CharacterStatus, VehicleStatus
from .table import FfgPlay, FfgShared, FfgSwitches, method


class PoolParams(RollParams):
    pool: Name


@method("ffg.roll", anyone=True, rolls=("check",))
def roll(play: FfgPlay, params: PoolParams) -> Outcome:
    """Roll a pool as typed."""
    pool = parse_pool(params.pool)
    score = roll_pool(play, "check", pool, None)
    return Outcome(summary=f"{in_words(pool)}: {score.words()}", headline=score.words())


class EdgeOfTheEmpire(Game[FfgSwitches, FfgShared]):
    id = "ffg"
    title = "Edge of the Empire"
    round_seconds = 60
    switches = FfgSwitches
    shared = FfgShared
    sheets = {
        "pc": CharacterSheet,
        "key_npc": CharacterSheet,
        "npc": CharacterSheet,
        "vehicle": VehicleSheet,
    }
    statuses = {
        "pc": CharacterStatus,
        "key_npc": CharacterStatus,
        "npc": CharacterStatus,
        "vehicle": VehicleStatus,
    }
    own_methods = method
    skills = tuple(SKILLS)
    samples = SAMPLES

    def health(self, who: Anyone) -> str:
        return stats.health(who)

    def defeated(self, who: Anyone) -> bool:
        return stats.defeated(who)

    def read_modifier(self, text: str) -> str:
        return tidy(text)

    def plain_roll(self, notation: str, against: str | None) -> tuple[str, Json]:
        return "ffg.roll", {"pool": notation}

    def actions(self, play: FfgPlay, who: Anyone) -> list[Action]:
        return []

    def settle(self, who: Anyone, rules: FfgSwitches) -> None:
        if not stats.is_vehicle(who):
            who.update(minions=stats.standing(who) if stats.is_group(who) else None)


GAME = EdgeOfTheEmpire()
