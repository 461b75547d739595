"""Saga Edition as the server sees it."""

from ..errors import Refusal
from ..game import Game
from ..model import Json
from ..participant import Anyone
from ..results import Action
from ..state import KINDS, Shared
from . import body, formula, plain
from .registry import SagaPlay, method
from .samples import SAMPLES
from .sheet import Sheet
from .skills import ABILITIES, SKILLS
from .status import CONDITIONS, SagaStatus
from .switches import PACKS, SagaSwitches

_MAX_MODIFIER = 200


class Saga(Game[SagaSwitches, Shared]):
    id = "saga"
    title = "Saga Edition"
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
    samples = SAMPLES

    def health(self, who: Anyone) -> str:
        return body.health(who)

    def defeated(self, who: Anyone) -> bool:
        return body.is_down(who)

    def read_modifier(self, text: str) -> str:
        try:
            modifier = formula.read(text)
        except ValueError:
            modifier = None
        if not modifier or modifier.terms or abs(modifier.bonus) > _MAX_MODIFIER:
            message = (
                f'"{text}" is no modifier. Give a number up to {_MAX_MODIFIER}, like +2 or -5.'
            )
            raise Refusal("invalid_params", message)
        return f"{modifier.bonus:+}"

    def plain_roll(self, notation: str, against: str | None) -> tuple[str, Json]:
        return plain.roll.name, {"dice": notation} | ({"dc": against} if against else {})

    def actions(self, play: SagaPlay, who: Anyone) -> list[Action]:
        return []

    def settle(self, who: Anyone, rules: SagaSwitches) -> None:
        body.settle(who)
