"""Counts results by their effects, for the tests of the link."""

from tests.roll20 import casts
from tests.roll20.stand_in import until


class Hits:
    """One point of damage at a time, so that the bar and the cards count the results."""

    def __init__(self, game, table, token):
        self.game, self.table, self.token, self.count = game, table, token, 0

    @classmethod
    async def on_a_guard(cls, game, table):
        return cls(game, table, await game.token("Guard", await game.character("G", casts.GUARD)))

    async def from_chat(self):
        await self.game.say(self.game.gm, "!ht damage 1", self.token)
        await self.landed()

    def from_the_console(self):
        self.table.call("saga.damage", target=self.token, amount=1)

    async def landed(self):
        self.count += 1
        await self.game.shows(self.token, bar1_value=30 - self.count)
        await until(lambda: len(self.cards()) >= self.count, "the card")
        await self.happened_once_each()

    def cards(self):
        return [card for card in self.game.cards() if card.to is None]

    async def happened_once_each(self):
        # A round trip, so that anything doubled would be in by now.
        await self.game.say(self.game.gm, "!ht prompts", expect="No choice")
        assert self.table.status(self.token)["hit_points"] == 30 - self.count
        assert len(self.cards()) == self.count
