"""The server without its network, for property tests that play thousands of requests."""

import json
from contextlib import asynccontextmanager

from holotable.dispatch import Dispatcher, Origin
from holotable.hub import open_hub
from holotable.settings import Settings
from holotable_rules import GAMES, SeededDice
from tests.support.server import ADMIN_KEY
from tests.support.toy import TOY

WITH_TOY = {**GAMES, TOY.id: TOY}


def settings_in(folder, **more):
    return Settings(**{"data": folder, "admin_key": ADMIN_KEY, "rate_limit": 0, **more})


class Direct:
    def __init__(self, hub):
        self.hub = hub
        self.dispatcher = Dispatcher(hub)

    async def call(self, key, method, /, **params):
        origin = Origin("test", self.hub.keyring.authenticate(key))
        return json.loads(await self.dispatcher.answer(origin, method, params))


@asynccontextmanager
async def direct(folder, seed=1):
    async with open_hub(settings_in(folder), WITH_TOY, SeededDice(seed)) as hub:
        # These tests are about logic, and an fsync a request would make them slow.
        hub.database.writer.execute("PRAGMA synchronous = OFF")
        yield Direct(hub)
