"""Random requests for a table, drawn from its game's schemas and its combatants' own panels."""

from holotable_rules import GAMES, Refusal
from tests.support.casts import cast_of
from tests.support.schemas import Inventor
from tests.support.server import ADMIN_KEY


class Evening:
    @classmethod
    async def begin(cls, server, game, random, cast=None):
        self = cls()
        self.server, self.random, self.game = server, random, GAMES[game]
        packs = [pack for pack in self.game.packs if random.random() < 0.7]
        made = await server.call(ADMIN_KEY, "table.create", name="T", game=game, packs=packs)
        self.id, self.gm, self.viewer = made["id"], made["keys"]["gm"], made["keys"]["viewer"]
        self.described = await self.call("game.describe")
        for switch in (await self.call("rules.list"))["switches"]:
            values = (
                [True, False] if isinstance(switch["value"], bool) else switch["schema"].get("enum")
            )
            if values and random.random() < 0.2:
                await self.call("table.configure", rules={switch["id"]: random.choice(values)})
        self.cast = cast or {**cast_of(game), **{one["id"]: one for one in self.game.samples}}
        for key, combatant in self.cast.items():
            await self.call("combatant.put", **{**combatant, "id": key})
        return self

    async def call(self, method, /, **params):
        return await self.server.call(self.gm, method, **params)

    async def attempt(self, key, method, params):
        """The result, or the refusal. A fault of the server's own fails the test."""
        try:
            return await self.server.call(key, method, **params)
        except Refusal as refusal:
            if refusal.kind in ("internal", "unavailable"):
                raise AssertionError(f"{method} {params}") from refusal.__cause__
            return refusal

    def inventor(self, schema, junk=0.0, **words):
        weapons = [w["name"] for one in self.cast.values() for w in one["sheet"].get("weapons", ())]
        formats = {
            "format:combatant": list(self.cast),
            "format:skill": self.described["skills"],
            "format:weapon": weapons,
            "format:condition": [*self.described["conditions"], "Pinned"],
        }
        return Inventor(self.random, schema.get("$defs", {}), {**formats, **words}, junk)

    def from_schema(self, method, junk=0.0):
        card = self.described["methods"][method]
        faces = [{roll: [self.random.randint(1, 6)] * 3} for roll in card["rolls"][:1]]
        choices = [
            {choice: self.random.choice(self.described["choices"][choice]["values"])}
            for choice in card["choices"]
        ]
        words = {"faces": [{}, {}, {}, *faces], "choices": [{}, *choices], "id": list(self.cast)}
        params = self.inventor(card["params"], junk, **words).value(card["params"])
        params = params if isinstance(params, dict) else {}
        known = self.cast.get(str(params.get("id")))
        if known and method in ("combatant.update", "combatant.put"):
            part, schemas = (
                ("status", "statuses") if method == "combatant.update" else ("sheet", "sheets")
            )
            schema = self.described[schemas][known.get("kind", "npc")]
            edit = self.inventor(schema, junk).value(schema)
            params = {"id": params["id"], "hidden": params.get("hidden"), part: edit}
            if part == "sheet" and isinstance(edit, dict):
                params["sheet"] = known["sheet"] | edit
        return params

    async def from_panel(self, actor):
        """A click on one of a combatant's own actions, with attacks the likeliest."""
        listed = await self.attempt(self.gm, "combatant.actions", {"id": actor})
        if isinstance(listed, Refusal) or not listed["actions"]:
            return "turn.next", {}
        weights = [1 if one["group"] == "check" else 12 for one in listed["actions"]]
        [action] = self.random.choices(listed["actions"], weights)
        target, meters = self.random.choice(list(self.cast)), self.random.choice([1, 2, 8, 20])
        fills = {
            "target": target,
            "targets": [target],
            "measured_targets": [{"id": target, "meters": meters}],
            "distance": meters,
            "heading": 90,
        }
        params = {action[role]: value for role, value in fills.items() if role in action}
        if "ask" in self.described["methods"][action["method"]]["params"]["properties"]:
            params["ask"] = self.random.random() < 0.4
        return action["method"], {**action["params"], **params}

    async def next_request(self, last=None, actors=None):
        """Something that a table might do next. `last` is the previous result."""
        pick, roll = self.random.choice, self.random.random()
        last = last if isinstance(last, dict) else {}
        if last.get("prompts") and roll < 0.8:
            prompt = pick(last["prompts"])
            return "prompt.answer", {"prompt": prompt["id"], "value": pick(prompt["options"])}
        if last.get("offers") and roll < 0.7:
            offer = pick(last["offers"])
            return offer["method"], offer["params"]
        if roll < 0.5:
            return await self.from_panel(pick(actors or list(self.cast)))
        if roll < 0.62:
            return pick(
                [
                    ("turn.next", {}),
                    ("round.next", {}),
                    ("encounter.start", {"combatants": list(self.cast)}),
                ]
            )
        method = pick(
            [name for name, card in self.described["methods"].items() if not card["query"]]
        )
        return method, self.from_schema(method)
