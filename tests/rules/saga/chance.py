"""Random house rules."""

from holotable_rules.saga.switches import SagaSwitches
from holotable_rules.state.switches import Switches

HOUSE_RULES = [name for name in SagaSwitches.model_fields if name not in Switches.model_fields]
_VALUES = {
    "injury_table": [[], [{"low": 1, "high": 6, "name": "Limp", "modifier": -1}]],
    "injury_dice": [None, "2d6"],
    "clear_weapon_action": ["standard", "swift", "move", "full_round"],
    "time_extensions": ["none", "offered", "charged"],
}


def values_of(switch):
    return _VALUES.get(switch, [False, True])


def random_switches(rng):
    return {switch: rng.choice(values_of(switch)) for switch in HOUSE_RULES}
