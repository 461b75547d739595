"""Plays requests straight against the rules, with no server."""

from holotable_rules import GAMES, GM, SeededDice, forecast, query, resolve
from holotable_rules.state.images import combatant_image, table_image
from holotable_rules.state.views import View


def snapshot(table):
    """The table as the GM's `table.get` shows it."""
    view = View(table.game)
    seen = {key: view.combatant(combatant_image(one), ()) for key, one in table.combatants.items()}
    return {**view.table(table_image(table), ()), "combatants": seen}


def apply_changes(view, changes):
    """What a client does to its copy of the table. Shares no code with the product."""
    view = {**view, "combatants": dict(view["combatants"])}
    cast = view["combatants"]
    for change in changes:
        kind, key = change["type"], change.get("combatant")
        if kind in ("status", "sheet"):
            cast[key] = {**cast[key], kind: change[kind]}
        elif kind == "combatant":
            fields = {k: v for k, v in change.items() if k not in ("type", "combatant")}
            cast[key] = {"id": key, **fields}
        elif kind == "removed":
            del cast[key]
        elif kind == "table":
            view |= change["table"]
    return view


class Referee:
    """One table. Every request also checks that its `changes` lead to the new state."""

    def __init__(self, game, cast=None, packs=None, rules=None, seed=1):
        game = GAMES[game] if isinstance(game, str) else game
        self.table = game.new_table("Test", packs, rules)
        self.dice = SeededDice(seed)
        for key, combatant in (cast or {}).items():
            self.table = resolve(self.table, "combatant.put", {"id": key, **combatant}).table
        self._paused = None

    def do(self, method, /, caller=GM, **params):
        """Return the result as a dict, with `prompts` while choices are open."""
        return self._play(method, params, caller, None)

    def answer(self, value, index=0):
        """Answer an open choice of the last request."""
        method, params, caller, paused = self._paused
        answers = {**paused.progress["answers"], paused.open_choices[index]["key"]: value}
        return self._play(method, params, caller, {**paused.progress, "answers": answers})

    def odds(self, method, /, **params):
        return forecast(self.table, method, params).odds

    def ask(self, method, /, **params):
        return query(self.table, method, params)

    def status(self, key):
        return self.table.combatants[key].status.image()

    def view(self):
        return snapshot(self.table)

    def _play(self, method, params, caller, progress):
        before = self.view()
        done = resolve(self.table, method, params, dice=self.dice, caller=caller, progress=progress)
        self.table, self._paused = done.table, (method, params, caller, done)
        assert apply_changes(before, done.changes) == self.view()
        return {**done.report, "changes": done.changes, "prompts": done.open_choices}
