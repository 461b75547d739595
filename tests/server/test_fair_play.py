"""No die is lost or counted twice, no secret roll shows, and no waiting request is dropped."""

import asyncio
import csv
import io
import json
import re
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest
from aiohttp import test_utils
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from holotable_rules import GAMES, Refusal, SeededDice
from tests.server.conftest import Site
from tests.support.evening import Evening
from tests.support.server import ADMIN_KEY, Refused, refused

each_game = pytest.mark.parametrize("game", GAMES)
seeds = st.integers(0, 2**32)
POINTS = {
    "d6": {"character_points": 50, "force_points": 5},
    "saga": {"force_points": 50, "destiny_points": 50},
    "ffg": {},
}


class Watched(SeededDice):
    def __init__(self, seed):
        super().__init__(seed)
        self.tossed = Counter()

    def toss(self, sides):
        face = super().toss(sides)
        self.tossed[sides, face] += 1
        return face


class Host(Site):
    """A site that can be started within a property test."""

    def __init__(self, folder, seed):
        super().__init__(folder, self._client)
        self.dice = Watched(seed)

    async def _client(self, app):
        client = test_utils.TestClient(test_utils.TestServer(app))
        await client.start_server()
        return client

    async def start(self):
        await super().start()
        self.hub.dice = self.dice
        self.hub.database.writer.execute("PRAGMA synchronous = OFF")

    async def call(self, key, method, /, **params):
        try:
            return await super().call(key, method, **params)
        except Refused as error:
            raise Refusal(error.kind, str(error)) from None

    async def text(self, key, path):
        return await (await self.http.get(path, headers=self.bearer(key))).text()


def play(scene, game, seed):
    async def run():
        with tempfile.TemporaryDirectory() as folder:
            host = Host(Path(folder), seed)
            await host.start()
            try:
                evening = await Evening.begin(host, game, Random(seed))
                for key, one in evening.cast.items():
                    if one.get("kind") != "vehicle":
                        await evening.call("combatant.update", id=key, status=POINTS[game])
                await scene(evening)
            finally:
                await host.stop()

    asyncio.run(run())


def some_faces(evening, method):
    """Mostly of the wrong count, and for a roll that comes after others."""
    rolls = evening.described["methods"].get(method, {}).get("rolls")
    return {evening.random.choice(rolls[:8]): [2] * evening.random.randint(1, 5)} if rolls else {}


def dice_in_export(text):
    rows = csv.DictReader(io.StringIO(text))
    rolls = [one for row in rows for one in row["rolls"].split("; ") if one]
    tossed = (one for one in rolls if not one.endswith("typed in"))
    listed = (re.search(r" \((.*)\) = ", one)[1].split(", ") for one in tossed)
    return sum(bool(die) and "(set)" not in die for dice in listed for die in dice)


@each_game
@settings(max_examples=8)
@given(seed=seeds, left_out=st.integers(0, 69))
def test_every_die_is_in_the_statistics_and_the_export_exactly_once(game, seed, left_out):
    async def scene(evening):
        random, last = evening.random, None
        for _ in range(70 - left_out):
            method, params = await evening.next_request(last)
            chance = random.random()
            if chance < 0.2 and isinstance(last, dict) and "params" in last:
                corrections = evening.from_schema(last["method"])
                corrections = dict(list(corrections.items())[-1:])
                faces = some_faces(evening, last["method"]) if chance < 0.06 else None
                method, params = "amend", {"params": corrections | {"faces": faces}}
            elif chance < 0.25:
                method, params = "undo", {}
            elif chance < 0.5:
                about = last["method"] if method == "prompt.answer" else method
                params = params | {"faces": some_faces(evening, about)}
            result = await evening.attempt(evening.gm, method, params)
            last = result if isinstance(result, dict) else last
        counted = Counter()
        for roller in (await evening.call("log.stats"))["rollers"]:
            for die in roller["dice"]:
                counted += {(die["sides"], face): n for face, n in enumerate(die["faces"], 1)}
        tossed = evening.server.dice.tossed
        assert counted == tossed
        assert dice_in_export(await evening.server.text(evening.gm, "/log.csv")) == tossed.total()

    play(scene, game, seed)


# What befalls someone, and where they get to, is plain to see.
PLAIN = {
    *("wounds", "damage", "hit_points", "condition_step", "strain", "hull_trauma", "system_strain"),
    *("conditions", "criticals", "health", "defeated", "armor_damage", "shield_rating", "weapons"),
    *("moves_lost", "shields_lost", "maneuverability_lost", "powers_up", "parries", "dead"),
    *("penalty", "penalty_dice", "minions", "tags", "tracks", "lost_characteristics", "first_aid"),
}


def split_view(view):
    """What is plain to see, and all the rest."""
    plain, rest = {"chase": view.get("chase")}, {"destiny": view.get("destiny")}
    for key, one in view["combatants"].items():
        status = one["status"]
        plain[key] = {field: status[field] for field in status.keys() & PLAIN}
        plain[key]["motion"] = status.get("this_round", {}).pop("motion", None)
        rest[key] = {field: status[field] for field in status.keys() - PLAIN}
    return json.dumps(plain, sort_keys=True), rest


@each_game
@settings(max_examples=4)
@given(seed=seeds, left_out=st.integers(0, 9))
def test_a_secret_request_looks_the_same_however_its_dice_fall(game, seed, left_out):
    async def scene(evening):
        random = evening.random
        if random.random() < 0.5:
            await evening.call("encounter.start", combatants=list(evening.cast))
        for key in [key for key in evening.cast if evening.cast[key].get("kind") != "vehicle"]:
            for choice, card in evening.described["choices"].items():
                if "point" in choice or choice == "dark_pips":
                    value = card["values"][-1]
                    await evening.call("prompt.standing", actor=key, choice=choice, value=value)
        for _ in range(10 - left_out):
            method, params = await evening.from_panel(random.choice(list(evening.cast)))
            params = {**params, "visibility": random.choice(["blind", "private"])}
            params.pop("ask", None)
            seen = {}
            for _ in range(6):
                result = await evening.attempt(evening.gm, method, params)
                if isinstance(result, Refusal) or not result["rolls"]:
                    break
                plain, rest = split_view(await evening.server.call(evening.viewer, "table.get"))
                assert seen.setdefault(plain, rest) == rest, (method, params)
                await evening.call("undo")

    play(scene, game, seed)


async def waiting_request(evening):
    """Asked with names for ids, as people type them."""
    names = {key: one["name"] for key, one in evening.cast.items()}
    for key, name in names.items():
        await evening.call("combatant.put", id=key, name=f"{name} {key}", sheet=sheet(evening, key))
    for _ in range(60):
        method, params = await evening.from_panel(evening.random.choice(list(names)))
        typed = {
            p: f"{names[v]} {v}" for p, v in params.items() if isinstance(v, str) and v in names
        }
        # Few narrative rolls stop for a choice unless they are sent to ask for one.
        if "ask_difficulty" in evening.described["methods"][method]["params"]["properties"]:
            params["ask_difficulty"] = True
        if "ask" in params:
            result = await evening.attempt(evening.gm, method, params | typed | {"ask": True})
            if isinstance(result, dict) and "prompt" in result:
                return result
    return None


def sheet(evening, key):
    return evening.cast[key]["sheet"]


ACCIDENTS = ("bad value", "bad faces", "renames", "restart", "export")


@pytest.mark.parametrize("game", ["d6", "saga", "ffg"])
@settings(max_examples=10)
@given(seed=seeds, accidents=st.lists(st.sampled_from(ACCIDENTS), min_size=1, max_size=6))
def test_a_waiting_request_survives_accidents_with_its_time_whole(game, seed, accidents):
    async def scene(evening):
        host, real_time, away = evening.server, time.time, [0]
        assume(waiting := await waiting_request(evening))
        prompt = waiting["prompt"]
        with patch("time.time", lambda: real_time() + away[0]):
            for accident in accidents:
                if accident.startswith("bad"):
                    wrong = {
                        name: [9999]
                        for name in evening.described["methods"][waiting["method"]]["rolls"]
                    }
                    answer = (
                        {"value": "perhaps"}
                        if accident == "bad value"
                        else {"value": prompt["options"][-1], "faces": wrong}
                    )
                    result = await evening.attempt(
                        evening.gm, "prompt.answer", {"prompt": prompt["id"], **answer}
                    )
                    if isinstance(result, dict):
                        # No roll was left to take those faces.
                        assert "closed" not in result["outcome"]
                        return
                elif accident == "renames":
                    for key in evening.cast:
                        await evening.call(
                            "combatant.put", id=key, name="X", sheet=sheet(evening, key)
                        )
                elif accident == "restart":
                    await host.stop()
                    away[0] += 3600
                    await host.start()
                else:
                    exported = await host.text(evening.gm, "/table.jsonl")
                    await evening.server.call(ADMIN_KEY, "table.delete", table=evening.id)
                    away[0] += 3600
                    posted = host.http.post(
                        "/table.jsonl", data=exported, headers=host.bearer(ADMIN_KEY)
                    )
                    made = await (await posted).json()
                    evening.id, evening.gm = made["id"], made["keys"]["gm"]
                still = {one["id"]: one for one in (await evening.call("table.get"))["prompts"]}
                assert still[prompt["id"]]["expires"] > time.time()
            done = await evening.call("prompt.answer", prompt=prompt["id"], value=prompt["default"])
        assert "closed" not in done["outcome"]
        assert all(
            done["rolls"][name]["dice"] == roll["dice"] for name, roll in waiting["rolls"].items()
        )

    play(scene, game, seed)


async def d6_table(site, **rules):
    made = await site.call(
        ADMIN_KEY, "table.create", name="T", game="d6", samples=True, packs=[], rules=rules
    )
    gm = made["keys"]["gm"]

    async def call(method, /, key=gm, **params):
        return await site.call(key, method, **params)

    player = await call("key.create", role="player", name="P", combatants=["tavi"])
    return call, player["key"], made["keys"]


SHOT = {"attacker": "tavi", "target": "guard-1", "weapon": "blaster pistol", "meters": 8}


async def test_a_refused_request_cannot_be_used_to_roll_an_overtaken_attack_again(site):
    call, player, _ = await d6_table(site)
    dice = site.hub.table((await call("table.get"))["id"])._dice = Watched(3)
    assert (await call("d6.attack", player, ask=True, **SHOT))["pending"]
    for _ in range(5):
        with refused("not_allowed", "healthy"):
            await call("d6.heal", player, actor="tavi", target="ilsa")
    assert dice.tossed.total() == 0
    assert len((await call("table.get"))["prompts"]) == 1


async def test_dice_that_fall_before_a_refusal_are_logged_and_cannot_be_undone(site):
    call, _, _ = await d6_table(site)
    await call("d6.roll", code="2D")
    with refused("invalid_params", "needs 4 faces"):
        await call("d6.attack", faces={"damage": [3]}, modifier=100, **SHOT)
    [trace] = (await call("log.get", limit=1))["events"]
    assert trace["summary"].startswith("Refused after its dice were rolled: The roll")
    assert (list(trace["rolls"]), trace["changes"]) == (["attack"], [])
    assert (await call("undo"))["summary"].startswith("Undone: 2D")


async def shot_at_tavi(site):
    call, player, _ = await d6_table(site, player_faces=True)
    shot = {**SHOT, "attacker": "guard-1", "target": "tavi", "ask": True}
    return call, player, await call("d6.attack", **shot)


async def test_a_gms_slip_leaves_the_prompt_open_and_the_attack_as_it_fell(site):
    call, _, waiting = await shot_at_tavi(site)
    answer = {"prompt": waiting["prompt"]["id"], "value": "dodge"}
    with refused("invalid_params", "needs 4 faces, but 6"):
        await call("prompt.answer", faces={"defense": [5] * 6}, remember=True, **answer)
    [trace] = (await call("log.get", limit=1))["events"]
    assert (await call("table.get"))["combatants"]["tavi"]["status"]["standing"] == {}
    done = await call("prompt.answer", faces={"defense": [5] * 4}, **answer)
    assert done["rolls"]["attack"] == trace["rolls"]["attack"]


@pytest.mark.parametrize(("value", "roll"), [("dodge", "defense"), ("none", "resist")])
@pytest.mark.parametrize("seed", range(4))
async def test_a_defenders_slip_shows_no_die_before_they_choose_again(site, value, roll, seed):
    call, player, waiting = await shot_at_tavi(site)
    dice = site.hub.table((await call("table.get"))["id"])._dice = Watched(seed)
    slip = {"prompt": waiting["prompt"]["id"], "value": value, "faces": {roll: [5] * 9}}
    try:
        done = await call("prompt.answer", player, **slip)
    except Refused:
        assert dice.tossed.total() == 0
        assert (await call("table.get"))["prompts"] == [waiting["prompt"]]
    else:
        assert done["closed_prompts"] == [slip["prompt"]]


async def test_a_slip_in_the_attackers_faces_does_not_call_off_the_defenders_answer(site):
    call, player, _ = await d6_table(site)
    shot = {**SHOT, "attacker": "guard-1", "target": "tavi", "ask": True, "modifier": 50}
    prompt = (await call("d6.attack", faces={"damage": [1]}, **shot))["prompt"]
    done = await call("prompt.answer", player, prompt=prompt["id"], value="none")
    while "prompt" in done:
        done = await call("prompt.answer", player, prompt=done["prompt"]["id"], value=0)
    assert not done["rolls"]["damage"]["manual"]
    assert "needs 4 faces, but 1 was typed in" in done["summary"]


async def test_amend_takes_faces_under_either_name_and_never_rolls_again_for_a_slip(table):
    await table.call("encounter.start", combatants=["hero"])
    with refused("invalid_params", "needs 1 face"):
        await table.call("amend", params={"faces": {"initiative": [7, 7]}})
    amended = await table.call("amend", params={"faces": {"initiative": [7]}})
    assert amended["rolls"]["initiative.hero"]["total"] == 7


async def test_a_default_that_nobody_chose_is_told(table):
    await table.strike(4, ask=True)
    await table.call("turn.next")
    ended = (await table.call("log.get", limit=2))["events"][0]
    assert ended["summary"] == "Thug strikes for 4. Nobody chose for Hero (Duck: Stand)"


@pytest.mark.parametrize("visibility", ["blind", "private"])
async def test_no_point_is_spent_after_a_secret_roll_and_amending_it_in_the_open_does(
    site, visibility
):
    call, _, _ = await d6_table(site)
    check = {"actor": "tavi", "skill": "con", "difficulty": 90, "choices": {"points": 1}}
    secret = await call("d6.roll", visibility=visibility, **check)
    assert "spends nothing after a secret roll" in secret["summary"]
    assert secret["changes"] == []
    [change] = (await call("amend", visibility="public"))["changes"]
    assert change["status"]["character_points"] == 4


async def test_an_offer_keeps_the_visibility_of_its_roll(site):
    made = await site.call(ADMIN_KEY, "table.create", name="T", game="ffg", samples=True)
    check = {"actor": "vex", "skill": "cool", "difficulty": 0, "modifier": "2 advantage"}
    rolled = await site.call(made["keys"]["gm"], "ffg.check", visibility="blind", **check)
    assert {one["params"]["visibility"] for one in rolled["offers"]} == {"blind"}


async def test_a_hidden_attackers_target_is_asked_and_told_with_no_name(site):
    call, player, keys = await d6_table(site)
    await call("combatant.update", id="vosk", hidden=True)
    target, viewer = await site.peer(player), await site.peer(keys["viewer"])
    shot = {**SHOT, "attacker": "Overseer Vosk", "target": "tavi", "ask": True, "modifier": 20}
    whole = await call("d6.attack", choices={"defense_points": 0, "resist_points": 0}, **shot)
    [prompt] = (await target.call("table.get"))["prompts"]
    assert (whole["witnesses"], prompt["choice"]) == (["tavi"], "reaction")
    done = await target.call("prompt.answer", prompt=prompt["id"], value="dodge")
    assert done["summary"].startswith("Someone hits Tavi Renn")
    assert ("defense" in done["rolls"], "attack" in done["rolls"]) == (True, False)
    assert done["closed_prompts"] == [prompt["id"]]
    await call("undo")
    heard = await target.heard()
    assert heard[-1]["summary"].startswith("Undone: Someone hits")
    assert (
        "vosk"
        not in json.dumps([heard, await target.call("log.get", after=whole["seq"] - 1)]).lower()
    )
    assert not any("summary" in event for event in await viewer.heard())


async def test_a_shot_at_a_craft_with_a_hidden_pilot_gets_its_result(site):
    call, player, _ = await d6_table(site, automatic_defense=True)
    await call("combatant.update", id="patrol", crew={"vosk": "pilot"})
    await call("combatant.update", id="vosk", hidden=True)
    shot = await call("d6.attack", player, **{**SHOT, "target": "patrol"})
    assert re.match("Tavi Renn (hits|misses) Patrol speeder", shot["summary"])
    assert ("attack" in shot["rolls"], "defense" in shot["rolls"]) == (True, False)
    assert "vosk" not in json.dumps(shot).lower()


async def test_a_hidden_craft_keeps_what_its_name_says_of_it_and_the_gms_notices_stay_private(site):
    call, player, _ = await d6_table(site, speeder_bikes=True)
    sheet = {"weapons": [{"name": "Contractor's gun", "damage": "3D"}]}
    await call("combatant.put", id="rider", name="Swoop", kind="vehicle", hidden=True, sheet=sheet)
    faces = {"attack": [5, 5], "cover.rider": [1]}
    whole = await call("d6.attack", attacker="rider", target="tavi", meters=8, faces=faces)
    [told] = (await call("log.get", player, seq=whole["seq"]))["events"]
    assert told["outcome"] == whole["outcome"]
    assert whole["outcome"]["effect"] != "held"
    assert told["summary"].startswith("An unseen craft hits")
    assert "rider" not in json.dumps(told)


async def test_a_hidden_sneak_is_told_to_nobody(site):
    call, player, _ = await d6_table(site)
    await call("combatant.update", id="vosk", hidden=True)
    watcher = await site.peer(player)
    sneak = {"actor": "vosk", "skill": "sneak", "opponent": "tavi", "opponent_skill": "search"}
    await call("d6.opposed", modifier=50, choices={"defense_points": 2}, **sneak)
    assert await watcher.heard() == []


@pytest.mark.parametrize("word", ["pilot", "healthy", "prone", "count"])
async def test_hiding_a_combatant_erases_no_word_that_is_also_its_id(site, word):
    call, player, _ = await d6_table(site)
    await call("combatant.update", id="runabout", crew={"tavi": "pilot"})
    await call("condition.add", target="tavi", name="prone")
    before = (await call("table.get", player))["combatants"]
    await call("combatant.put", id=word, sheet={}, hidden=True)
    await call("combatant.update", id="runabout", crew={word: "gunner"})
    assert (await call("table.get", player))["combatants"] == before


async def test_a_removed_combatant_keeps_its_name_in_the_export_and_the_statistics(site, table):
    await table.call("toy.strike", attacker="thug", targets=["hero"])
    await table.call("combatant.remove", id="thug")
    export = await (await site.http.get("/log.csv", headers=site.bearer(table.viewer))).text()
    [row] = [one for one in csv.DictReader(io.StringIO(export)) if one["method"] == "toy.strike"]
    [roller] = (await table.call("log.stats"))["rollers"]
    assert (row["actor"], roller["name"]) == ("Thug", "Thug")


async def test_undo_does_not_bring_a_table_past_its_limit(table):
    removed = await table.call("combatant.remove", id="thug")
    await table.call("combatant.put", id="another", sheet={})
    with patch("holotable.tables.undo.MAX_COMBATANTS", 4), refused("limit", "Remove one first"):
        await table.call("undo", seq=removed["seq"])
