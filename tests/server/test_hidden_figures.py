"""The switch `hide_npc_figures`: seeded fights, and all that a player and a viewer get of them.

Every figure of an NPC here is over a thousand, and no other number in these fights is.
"""

import json
import re
from random import Random

import pytest

from holotable_rules import GAMES, Refusal
from tests.support.direct import Direct
from tests.support.evening import Evening
from tests.support.referee import apply_changes
from tests.support.server import ADMIN_KEY

BLOW = 1_500
"""The GM's own typed amount, which may show."""
STEPS = 25
POINTS = {"force_points": 1_000, "destiny_points": 1_000}
FIGURES = {
    "d6": ({}, {"character_points": 7_331, "force_points": 4_111, "dark_side_points": 0}),
    "saga": (
        {"max_hit_points": 9_973, "damage_threshold": 1_013, "heroic": True},
        {"hit_points": 4_409, **POINTS},
    ),
    "ffg": ({"wound_threshold": 9_973, "strain_threshold": 8_887}, {"wounds": 2_203}),
}
VEHICLES = {
    "d6": ({}, {}),
    "saga": ({"max_hit_points": 9_973, "shield_rating": 1_205}, {}),
    "ffg": ({"hull_trauma_threshold": 9_973}, {"hull_trauma": 2_203}),
}
TELLING = {
    "d6": [
        ("d6.roll", {"actor": "vosk", "skill": "blaster", "character_points": 2}),
        ("combatant.update", {"id": "vosk", "status": {"dark_side_points": 3_001}}),
        ("d6.award", {"combatants": ["vosk"], "dark_side_points": 1}),
        ("d6.advance", {"actor": "vosk", "skill": "blaster", "cost": 1, "override": True}),
    ],
    "saga": [
        ("saga.second_wind", {"actor": "enforcer", "override": True}),
        ("saga.damage", {"target": "enforcer", "amount": BLOW}),
        ("undo", {}),
        ("saga.heal", {"target": "enforcer", "amount": "9999", "bonus_hit_points": 1_777}),
        ("saga.damage", {"target": "skiff", "amount": BLOW}),
        ("combatant.update", {"id": "enforcer", "status": {"hit_points": 1_111}}),
        ("saga.damage", {"target": "enforcer", "amount": BLOW, "choices": {"survive": "yes"}}),
        ("saga.heal", {"target": "enforcer", "amount": "4409", "steps": 5}),
    ],
    "ffg": [
        ("ffg.critical", {"target": "gang"}),
        ("ffg.damage", {"target": "boss", "amount": BLOW, "type": "strain"}),
        ("ffg.heal", {"target": "boss", "wounds": 9_999}),
        ("undo", {}),
        ("ffg.heal", {"target": "skiff", "wounds": 9_999}),
    ],
}
ELSEWHERE = {"time", "expires", "id", "rules", "minimum", "maximum"}
"""Keys whose numbers are no combatant's."""


def figures_in(value):
    """Numbers of a thousand or more, as data or within text."""
    if isinstance(value, dict):
        value = [one for key, one in value.items() if key not in ELSEWHERE]
    if isinstance(value, list):
        return {found for one in value for found in figures_in(one)}
    text = re.sub(r"\d{4}-\d\d-\d\d", "", str(value))
    return {int(one) for one in re.findall(r"(?<![\d.])\d{4,}\b", text)} - {BLOW}


def cast_of(game):
    cast = {}
    for one in GAMES[game].samples:
        sheet, status = (VEHICLES if one["kind"] == "vehicle" else FIGURES)[game]
        changed = {"sheet": one["sheet"] | sheet, "status": one.get("status", {}) | status}
        cast[one["id"]] = one if one["kind"] == "pc" else one | changed
    return cast


async def fight(evening, player, heroes):
    """Returns what the player is answered, refusals and odds included."""
    for method, params in TELLING[evening.game.id]:
        await evening.call(method, **params)
    await evening.call("encounter.start", combatants=list(evening.cast))
    answers, last = [], {}
    for _ in range(STEPS):
        actor = evening.random.choice([*heroes, *evening.cast])
        if last.get("prompts") or last.get("offers"):
            offer = last.get("offers", [None])[0]
            prompt = last.get("prompt")
            method, params = (
                ("prompt.answer", {"prompt": prompt["id"], "value": prompt["options"][-1]})
                if prompt
                else (offer["method"], offer["params"])
            )
        else:
            method, params = await evening.from_panel(actor)
        asked = [("odds", {"method": method, "params": params}), ("table.actions", {})]
        for request in (*asked, ("combatant.actions", {"id": actor}), (method, params)):
            answer = await evening.attempt(player, *request)
            answers.append(answer.message if isinstance(answer, Refusal) else answer)
        if isinstance(answer, Refusal):
            answer = await evening.attempt(evening.gm, method, params)
        last = {} if isinstance(answer, Refusal) else answer
        if not last:
            await evening.call("turn.next")
    await evening.call("encounter.end")
    return answers


async def afterwards(site, key):
    """All that a key can read of the table and of its past."""
    replayed = await site.peer(key, since=0)
    files = [
        await site.http.get(path, headers=site.bearer(key)) for path in ("/log.csv", "/log.md")
    ]
    return [
        await replayed.heard(),
        await site.call(key, "table.get"),
        await site.call(key, "log.get", limit=200),
        await site.call(key, "log.stats"),
        *[await one.text() for one in files],
    ]


@pytest.mark.parametrize("game", GAMES)
async def test_no_figure_of_an_npc_gets_out_by_any_route(site, game):
    site.hub.database.writer.execute("PRAGMA synchronous = OFF")
    evening = await Evening.begin(Direct(site.hub), game, Random(7), cast_of(game))
    heroes = [key for key, one in evening.cast.items() if one["kind"] == "pc"]
    player = (await evening.call("key.create", role="player", name="P", combatants=heroes))["key"]
    await evening.call("table.configure", rules={"open_odds": True, "hide_npc_figures": False})
    await fight(evening, player, heroes)
    assert figures_in(await afterwards(site, evening.viewer))

    keys = (player, evening.viewer)
    peers = [await site.peer(key) for key in keys]
    copies = [await peer.call("table.get") for peer in peers]
    for peer in peers:
        peer.frames.clear()

    async def check_in_step():
        for peer, copy in zip(peers, copies, strict=True):
            copy |= apply_changes(copy, [c for one in await peer.heard() for c in one["changes"]])
            assert copy["combatants"] == (await peer.call("table.get"))["combatants"]

    await evening.call("table.configure", rules={"hide_npc_figures": True})
    await check_in_step()
    for key, one in evening.cast.items():
        await evening.call("combatant.remove", id=key)
        await evening.call("combatant.put", **one)
    assert figures_in(await fight(evening, player, heroes)) == set()
    for key, peer in zip(keys, peers, strict=True):
        assert figures_in([await peer.heard(), await afterwards(site, key)]) == set()

    # What a bridge posts for everyone, from the events that it hears as the GM.
    heard = (await evening.call("log.get", limit=200))["events"]
    cards = [one | one.get("public", {}) for one in heard]
    parts = ("summary", "headline", "steps", "rolls")
    assert figures_in([card[part] for card in cards for part in parts]) == set()
    assert figures_in(heard)

    await evening.call("table.configure", rules={"hide_npc_figures": False})
    await check_in_step()
    assert all(map(figures_in, copies))


@pytest.fixture
async def saga(site):
    rules = {"hide_npc_figures": True, "open_odds": True}
    made = await site.call(
        ADMIN_KEY, "table.create", name="T", game="saga", samples=True, rules=rules
    )
    return made["keys"]


async def player_of(site, keys, *combatants):
    made = await site.call(keys["gm"], "key.create", role="player", name="P", combatants=combatants)
    return made["key"]


async def test_an_npc_has_a_word_and_whoever_plays_one_keeps_its_figures(site, saga):
    hit = await site.call(saga["gm"], "saga.damage", target="enforcer", amount=1, direct=True)
    assert hit["outcome"]["hit_points_lost"] == 1
    seen = (await site.call(saga["viewer"], "table.get"))["combatants"]
    status = seen["enforcer"]["status"]
    assert (status["health"], status["tracks"], status["resources"]) == ("hurt", [], [])
    assert "hit_points" not in json.dumps([status, seen["skiff"]])
    assert seen["dorn"]["status"]["hit_points"] == 38
    own = await site.call(await player_of(site, saga, "enforcer"), "table.get")
    assert own["combatants"]["enforcer"]["status"]["tracks"][0]["field"] == "hit_points"


async def test_open_odds_give_the_chance_to_hit_but_not_to_fell(site, saga):
    player = await player_of(site, saga, "dorn")

    async def chances(key, target):
        shot = {"attacker": "dorn", "target": target, "weapon": "blaster pistol"}
        return (await site.call(key, "odds", method="saga.attack", params=shot))["chances"].keys()

    harm = {"damaged", "staggered", "down", "dead"}
    assert await chances(saga["gm"], "enforcer") - await chances(player, "enforcer") == harm
    assert await chances(player, "tessa") >= harm


async def test_undoing_an_older_result_does_not_repeat_its_figures(site, saga):
    gm = saga["gm"]
    await site.call(gm, "table.configure", rules={"hide_npc_figures": False})
    await site.call(gm, "saga.damage", target="enforcer", amount=3, direct=True)
    healed = await site.call(gm, "saga.heal", target="enforcer", amount=50)
    assert "3 hit points" in healed["summary"]
    await site.call(gm, "table.configure", rules={"hide_npc_figures": True})
    [old] = (await site.call(saga["viewer"], "log.get", seq=healed["seq"]))["events"]
    assert (old["summary"], old["outcome"]) == ("Dock Enforcer: unharmed", {})
    await site.call(gm, "undo")
    undone = await site.call(gm, "undo")
    await site.call(gm, "table.configure", rules={"hide_npc_figures": True})
    [seen] = (await site.call(saga["viewer"], "log.get", seq=undone["seq"]))["events"]
    assert seen["summary"] == "Undone. Dock Enforcer: hurt"
