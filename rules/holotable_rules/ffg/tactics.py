"""How a sensible player fights in Edge of the Empire."""

from collections.abc import Iterator

from ..model import Json
from ..results import Report
from ..simulation.tactics import Request, Tactics, mean
from . import stats
from .registry import Someone
from .switches import FfgSwitches

_PURCHASES = ("critical", "linked", "auto_fire", "recover_strain", "suffer_strain")
"""In the order of preference."""
_A_CRITICAL = 0.15
_ONE_MANEUVER_FROM = 2
"""From medium range a band takes one maneuver, and from farther off two."""


class FfgTactics(Tactics[FfgSwitches, Someone]):
    stated = (
        "The free maneuver closes a range band, or goes on a talent that lasts, or else aims.",
        "Advantage buys criticals, then further hits, then strain back.",
        "Threat costs strain, for those who have any.",
    )
    left_out = (
        "Destiny Points, stimpacks, stun settings, two weapons, and other uses of symbols.",
    )
    spent = {"strain": ("Strain", 1)}
    spare_cost = "maneuver"
    is_spare_a_move = True
    no_action = ("one_action", "staggered", "incapacitated")
    rooted_by = ("immobilized", "ensnared")

    def worth(self, odds: Json, target: Someone) -> float:
        share = mean(odds["totals"]["suffered"]) / (_threshold(target) + 1)
        return float(
            min(share, odds["chances"]["harmed"]) + _A_CRITICAL * odds["chances"]["critical"]
        )

    def harm(self, who: Someone) -> float:
        fields = (stats.track(who, strain=strain) for strain in (False, True))
        return min(
            max(stats.taken(who, one) / (stats.threshold(who, one) + 1) for one in fields), 1
        )

    def closer(self, rules: FfgSwitches, who: Someone, meters: float) -> float:
        bands = rules.bands(mounted=stats.is_vehicle(who))
        band = bands.band_at(meters)
        if band <= 1:
            return 0
        nearer = bands.limits()[band - 1]
        halfway = nearer * 1.01
        return nearer if band <= _ONE_MANEUVER_FROM or meters <= halfway + 0.1 else halfway

    def upkeep(self, who: Someone) -> Iterator[Request]:
        for condition, maneuver in (("disarmed", "ready_weapon"), ("prone", "stand")):
            if who.has(condition):
                yield Request("ffg.maneuver", {"maneuver": maneuver}, is_move=True)

    def preparation(self, who: Someone) -> Request | None:
        return Request("ffg.maneuver", {"maneuver": "aim"})

    def follow_up(self, report: Report, who: Someone) -> Request | None:
        # Of two offers of one purchase, the later buys as much as it can.
        offers = {one["params"].get("option"): one for one in report.get("offers", ())}
        wanted = _PURCHASES if stats.has_strain(who) else _PURCHASES[:-1]
        offer = next((offers[option] for option in wanted if option in offers), None)
        return Request(offer["method"], offer["params"]) if offer else None


def _threshold(who: Someone) -> int:
    return stats.threshold(who, stats.track(who, strain=False))
