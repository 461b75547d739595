"""Random states of a table, and requests on them, with no server. For properties of the rules."""

import functools
from contextlib import suppress

from holotable_rules import GAMES, Refusal, SeededDice, query, resolve
from holotable_rules.engine.params import control
from tests.support.casts import cast_of
from tests.support.referee import Referee


class Loaded:
    """Dice that always show about this share of their sides, and never explode."""

    def __init__(self, share):
        self.share = share

    def toss(self, sides):
        face = max(round(sides * self.share), 1)
        return min(face, 5) if sides == 6 else face


@functools.cache
def _laid_out(game):
    samples = {one["id"]: one for one in GAMES[game].samples}
    return Referee(game, cast_of(game) | samples).table


def some_table(game, random, moves=6):
    packs = [pack for pack in GAMES[game].packs if random.random() < 0.6]
    table = resolve(_laid_out(game), "table.configure", {"packs": packs}).table
    dice = SeededDice(random.getrandbits(32))
    if random.random() < 0.5:
        everyone = {"combatants": list(table.combatants)}
        table = resolve(table, "encounter.start", everyone, dice=dice).table
    for _ in range(random.randrange(moves)):
        with suppress(Refusal):
            table = resolve(table, *some_click(table, random), dice=dice).table
    return table


def clicks(table, who, target):
    """Each of a combatant's actions, aimed at a target: `(action, params)`."""
    fills = {"target": target, "targets": [target], "measured_targets": [{"id": target}]}
    for action in query(table, "combatant.actions", {"id": who})["actions"]:
        aims = {action[role]: value for role, value in fills.items() if role in action}
        yield action, action["params"] | aims


def some_click(table, random, who=None, target=None):
    who = who or random.choice(list(table.combatants))
    target = target or random.choice([key for key in table.combatants if key != who])
    listed = list(clicks(table, who, target))
    weights = [1 if action["group"] == "check" else 10 for action, _ in listed]
    [(action, params)] = random.choices(listed, weights)
    return action["method"], params


def some_value(table, method, name, random):
    """A value for a flat param that is not its default, or None if there is no telling one."""
    one = control(table.game.methods[method].params, name)
    values = {
        "boolean": [not one.default],
        "number": [n for n in (1, 2, 3) if (one.minimum or 0) <= n <= (one.maximum or n)],
        "combatant": list(table.combatants),
    }.get(one.type, one.values)
    return random.choice([value for value in values if value != one.default] or [None])
