"""What must hold in every game, whatever is played."""

import asyncio
import json
import re
import tempfile
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.frames import Frame
from websockets.streams import StreamReader

from holotable.methods import SERVER_METHODS
from holotable.tables import resume
from holotable_rules import GAMES, Refusal
from tests.support.casts import cast_of
from tests.support.direct import direct
from tests.support.evening import Evening
from tests.support.referee import apply_changes
from tests.support.server import ADMIN_KEY

seeds = st.integers(0, 2**32)
each_game = pytest.mark.parametrize("game", GAMES)


def play(scene, game, seed, cast=None):
    async def run():
        with tempfile.TemporaryDirectory() as folder:
            async with direct(Path(folder), seed) as server:
                await scene(await Evening.begin(server, game, Random(seed), cast))

    asyncio.run(run())


@each_game
@settings(max_examples=6)
@given(seed=seeds)
def test_every_method_driven_from_its_schema_gives_a_result_or_a_known_error(game, seed):
    async def scene(evening):
        random, played, last = evening.random, 0, None
        names = [*evening.described["methods"], *SERVER_METHODS.keys() - {"table.delete"}] * 2
        for name in random.sample(sorted(names), len(names)):
            if name in SERVER_METHODS:
                schema = SERVER_METHODS[name].params.model_json_schema()
                params = evening.inventor(schema, 0.02).value(schema)
                if name == "encounter.simulate" and isinstance(params, dict):
                    # More fights would only cost time.
                    params["runs"] = 2
                key = random.choice([evening.gm, ADMIN_KEY])
                await evening.attempt(key, name, params if isinstance(params, dict) else {})
                continue
            for method, params in (
                (name, evening.from_schema(name, 0.02)),
                await evening.next_request(last),
            ):
                await evening.attempt(evening.gm, "odds", {"method": method, "params": params})
                last = await evening.attempt(evening.gm, method, params)
                played += not isinstance(last, Refusal)
        assert played > 10

    play(scene, game, seed)


@each_game
@settings(max_examples=7)
@given(seed=seeds)
def test_any_run_of_requests_and_then_as_many_undos_gives_the_first_state(game, seed):
    async def scene(evening):
        first = copy = await evening.call("table.get")
        last = None
        for _ in range(60):
            last = await evening.attempt(evening.gm, *await evening.next_request(last))
            if evening.random.random() < 0.05 and isinstance(last, dict) and "params" in last:
                await evening.attempt(evening.gm, "amend", {})
        events = (await evening.call("log.get", after=first["seq"], limit=200))["events"]
        replaced = {event["continues"] for event in events if "continues" in event}
        moves = [one for one in events if one["method"] != "roll.report"]
        standing = [one for one in moves if not one.get("undone") and one["seq"] not in replaced]
        assert len(standing) > 5
        events += [await evening.call("undo") for _ in standing]
        for event in events:
            copy = apply_changes(copy, event["changes"])
        assert {**await evening.call("table.get"), "seq": first["seq"]} == first == copy

    play(scene, game, seed)


class Listener:
    """Stands where a socket would, and keeps what the feed sends it."""

    key = None

    def __init__(self):
        self.events = []

    def send(self, frame):
        stream = StreamReader()
        stream.feed_data(frame)
        with pytest.raises(StopIteration) as parsed:
            next(Frame.parse(stream.read_exact, mask=False))
        self.events.append(json.loads(parsed.value.value.data)["params"])


async def listen(evening, key, since=None):
    hub, listener = evening.server.hub, Listener()
    audience = hub.keyring.authenticate(key).audience
    resume.subscribe(hub.table(evening.id), listener, audience, since, apply=False)
    await hub.table(evening.id).feed.caught_up(listener)
    return listener


@each_game
@settings(max_examples=7)
@given(seed=seeds)
def test_no_frame_gives_a_role_a_secret_and_each_roles_changes_add_up_to_its_view(game, seed):
    cast = {**cast_of(game), **{one["id"]: one for one in GAMES[game].samples}}
    heroes = [key for key, one in cast.items() if one["kind"] == "pc"][:2]
    for number, key in enumerate([key for key in cast if key not in heroes][::2]):
        cast[f"skulker{number}"] = {**cast[key], "name": f"Skulker {number}", "hidden": True}

    async def scene(evening):
        random = evening.random
        players = [
            (await evening.call("key.create", role="player", name="P", combatants=[hero]))["key"]
            for hero in heroes
        ]
        keys = [*players, evening.viewer]
        views = {key: await evening.server.call(key, "table.get") for key in keys}
        gm = await listen(evening, evening.gm)
        listeners = {key: await listen(evening, key) for key in keys}
        replies, rollers, last = {key: [] for key in keys}, {}, None
        for _ in range(80):
            key = random.choice([evening.gm, evening.gm, *players])
            actors = [heroes[players.index(key)]] if key in players else None
            method, params = await evening.next_request(last, actors)
            if random.random() < 0.05:
                key, method, params = evening.gm, "undo", {}
            elif method in ("combatant.update", "combatant.put"):
                continue
            elif method != "prompt.answer":
                params = {**params, "visibility": random.choice(["public", "private", "blind"])}
            logged = len(gm.events)
            last = await evening.attempt(key, method, params)
            if isinstance(last, Refusal):
                # A refusal may repeat what the caller typed, and no more.
                last = re.sub(r'"[^"]*"(?!\?)', "", last.message)
            elif len(gm.events) > logged and not {"continues", "undoes"} & gm.events[-1].keys():
                rollers[last["seq"]] = key
            replies.get(key, []).append(last)

        whole = {event["seq"]: event for event in gm.events}
        for event in gm.events:
            rollers.setdefault(
                event["seq"], rollers.get(event.get("continues") or event.get("undoes", [0])[-1])
            )
        assert any(event["secret"] for event in gm.events)
        for key, listener in listeners.items():
            first, call = views[key]["seq"], evening.server.call
            now, log = (
                await call(key, "table.get"),
                await call(key, "log.get", after=first, limit=200),
            )
            results = [one for one in replies[key] if isinstance(one, dict) and one["seq"] in whole]
            everything = json.dumps(
                [listener.events, replies[key], now, log, await call(key, "log.stats")]
            )
            assert "skulker" not in everything.lower()
            assert (await listen(evening, key, first)).events == listener.events
            for event in [*listener.events, *log["events"], *results]:
                visibility = whole[event["seq"]]["visibility"]
                if visibility == "blind" or (
                    visibility == "private" and rollers[event["seq"]] != key
                ):
                    assert event.keys() <= {"seq", "changes", "undone"} or event.get("bookkeeping")
            for event in listener.events:
                views[key] = apply_changes(views[key], event["changes"])
                assert all(
                    one["kind"] == "pc"
                    for one in views[key]["combatants"].values()
                    if "sheet" in one
                )
            assert {**views[key], "seq": now["seq"], "prompts": now["prompts"]} == now

    play(scene, game, seed, cast)
