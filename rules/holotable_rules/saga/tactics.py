"""How a sensible player fights in Saga Edition."""

import re
from collections.abc import Iterator, Mapping

from ..features.situation import Held
from ..model import Json
from ..panel import Action
from ..simulation.tactics import Request, Tactics, Way, mean
from ..state.status import Answer
from . import stats
from .combat.weapons import METERS_PER_SQUARE
from .registry import Someone
from .switches import SagaSwitches

_SQUARES_A_MOVE = {"vehicle": 12}
_ON_FOOT = 6
_A_STEP = 1 / stats.HELPLESS_STEP


class SagaTactics(Tactics[SagaSwitches, Someone]):
    stated = (
        "A move is 6 squares, or 12 for a vehicle. A full attack is made if it is better.",
        "A spare swift action goes on a talent or a power that lasts, such as Battle Strike.",
        "Heroes catch a second wind at half their hit points.",
        "A Force Point is spent to stay alive, and a Destiny Point to turn a grave hit.",
    )
    left_out = (
        "Grenades, stun, charging, flanking, attacks of opportunity, and Force Points on rolls.",
        "Keeping a power up, such as Force Grip.",
    )
    spent = {"force_points": ("Force Points", -1), "destiny_points": ("Destiny Points", -1)}
    taint = "dark_side_score"
    spare_cost = "swift_action"
    free_costs = ("swift_action",)
    no_action = ("helpless", "held_in_pin", "talked_down", "total_defense")
    rooted_by = ("held_in_grab", "held_in_pin", "force_gripped", "surprised")

    def worth(self, odds: Json, target: Someone) -> float:
        chances, sheet = odds["chances"], target.sheet
        dealt = max(
            mean(odds["totals"]["damage"]) - sheet.damage_reduction - sheet.shield_rating, 1
        )
        share = min(dealt / sheet.max_hit_points, 1)
        # What only damages, such as half from a missed area attack, is seldom a whole blow.
        lesser = (
            min(chances["damaged"], chances["hit"])
            + max(chances["damaged"] - chances["hit"], 0) / 2
        )
        staggers = chances["staggered"] * min(share + _A_STEP, 1)
        return float(lesser * share + staggers + chances["down"] + chances["dead"])

    def harm(self, who: Someone) -> float:
        lost = 1 - stats.hit_points(who) / who.sheet.max_hit_points
        return min(lost + who.status.condition_step * _A_STEP, 1)

    def closer(self, rules: SagaSwitches, who: Someone, meters: float) -> float:
        return meters - _SQUARES_A_MOVE.get(who.kind, _ON_FOOT) * METERS_PER_SQUARE

    def answers(self, rules: SagaSwitches, who: Someone) -> Mapping[str, Answer]:
        return {"survive": "yes", "destiny_point": "yes"}

    def ways(self, action: Action, ticked: Held | None, *, moved: bool) -> Iterator[Way]:
        name = action.params.get("weapon", "").lower()
        is_thrown = action.targets and ("grenade" in name or "detonator" in name)
        if is_thrown or re.search(r"with .*charg", name):
            return
        clauses = ticked.definition.clauses.get("attack", ()) if ticked else ()
        extra = sum(int(n) for one in clauses for n in one.then.get("extra_attacks", ()))
        # A printed full attack does not say how many it has, and two is the least.
        times = 1 + (extra or action.params.get("action") == "full_round")
        if times == 1 or not moved:
            yield Way(times=times)

    def upkeep(self, who: Someone) -> Iterator[Request]:
        is_low = stats.is_at_half(who)
        if is_low and stats.is_heroic(who) and "second_wind" not in who.status.used_this_encounter:
            yield Request("saga.second_wind", {})
        if who.has("prone"):
            yield Request("saga.stand_up", {}, is_move=True)
        for name, weapon in who.status.weapons.items():
            if weapon.state:
                yield Request("saga.clear_weapon", {"weapon": name}, is_move=True)
