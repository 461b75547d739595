"""The odds of a prompt's answers, and amending a result after the turn has moved on."""

import icepool
import pytest

from holotable_rules import Refusal
from tests.support.casts import cast_of
from tests.support.direct import direct
from tests.support.server import ADMIN_KEY

WILD = icepool.d6.explode(depth=12)
SHOT = {"attacker": "thug", "target": "kira", "meters": 8, "ask": True}


class Seated:
    def __init__(self, site, key):
        self._site, self._key = site, key

    async def __call__(self, method, /, **params):
        return await self._site.call(self._key, method, **params)

    async def player(self, combatant):
        made = await self("key.create", role="player", name="Seat", combatants=[combatant])
        return Seated(self._site, made["key"])


@pytest.fixture
async def seat(tmp_path):
    async with direct(tmp_path) as site:

        async def seat(game, **settings):
            made = await site.call(ADMIN_KEY, "table.create", name="T", game=game, **settings)
            gm = Seated(site, made["keys"]["gm"])
            for key, one in cast_of(game).items():
                await gm("combatant.put", id=key, **one)
            return gm

        yield seat


def near(chance):
    return pytest.approx(float(chance), abs=1e-6)


async def test_a_prompt_before_the_dice_names_the_attack_and_gives_the_chance_of_a_hit(seat):
    gm = await seat("d6", packs=[], rules={"wild_one": "add"})
    prompt = (await gm("d6.attack", **SHOT))["prompt"]
    assert prompt["text"].startswith("Thug attacks Kira with pistol.")
    odds = await (await gm.player("kira"))("prompt.odds", prompt=prompt["id"])
    attack, dodge = 2 @ icepool.d6 + WILD, 3 @ icepool.d6 + WILD
    bars = {"none": 10, "dodge": dodge, "full_dodge": dodge + 10}
    assert odds["goal"] == "that it hits"
    assert odds["chances"] == [near((attack >= bars[one]).mean()) for one in prompt["options"]]


async def test_a_hidden_attacker_gives_away_neither_weapon_nor_odds(seat):
    gm = await seat("d6", packs=[])
    await gm("combatant.update", id="thug", hidden=True)
    await gm("d6.attack", **SHOT)
    player = await gm.player("kira")
    [prompt] = (await player("table.get"))["prompts"]
    assert prompt["text"].startswith("Someone attacks Kira. ")
    assert await player("prompt.odds", prompt=prompt["id"]) == {"chances": [None] * 3}


async def test_points_come_with_their_chances_and_are_not_offered_where_they_have_none(seat):
    gm = await seat("d6", packs=[])
    check = {"actor": "kira", "skill": "brawling", "faces": {"check": [3, 3, 3, 3]}, "ask": True}
    assert "prompt" not in await gm("d6.roll", difficulty=42, **check)
    prompt = (await gm("d6.roll", difficulty=20, **check))["prompt"]
    odds = await gm("prompt.odds", prompt=prompt["id"])
    assert odds["goal"] == "to reach 20"
    assert odds["chances"][:3] == [None, *(near((n @ WILD >= 8).mean()) for n in (1, 2))]


async def test_points_are_offered_against_damage_that_they_can_only_lessen(seat):
    gm = await seat("d6", packs=[])
    await gm("combatant.update", id="jedi", status={"character_points": 1})
    hit = {"target": "jedi", "amount": 24, "faces": {"resist": [3, 3]}, "ask": True}
    prompt = (await gm("d6.damage", **hit))["prompt"]
    # 16 over is dead, so 9 is the least that lives.
    odds = await gm("prompt.odds", prompt=prompt["id"])
    assert odds == {"goal": "to reach 9", "chances": [None, near(4 / 6)]}


async def test_sagas_reactions_and_force_points_come_with_their_chances(seat):
    gm = await seat("saga", packs=[])
    await gm(
        "combatant.update", id="guard", sheet={"weapons": [{"name": "blaster", "damage": "1d4"}]}
    )
    shot = {"attacker": "guard", "target": "rook", "faces": {"attack": [19]}, "ask": True}
    prompt = (await gm("saga.attack", **shot))["prompt"]
    assert (await gm("prompt.odds", prompt=prompt["id"]))["chances"] == [None, near(11 / 20)]
    await gm("undo")
    check = {"actor": "rook", "skill": "stealth", "dc": 20, "faces": {"check": [9]}, "ask": True}
    prompt = (await gm("saga.check", **check))["prompt"]
    assert (await gm("prompt.odds", prompt=prompt["id"]))["chances"] == [None, near(3 / 6)]


async def test_a_shot_is_amended_behind_a_change_of_turn_which_then_stands_again(seat):
    gm = await seat("saga", packs=[])
    faces = {"initiative.rook": [19], "initiative.guard": [2]}
    await gm("encounter.start", combatants=["rook", "guard"], faces=faces)
    await gm("combatant.update", id="guard", status={"conditions": {"flat_footed": None}})
    params = {"attacker": "rook", "target": "guard", "weapon": "pistol"}
    shot = await gm("saga.attack", **params, faces={"attack": [14], "damage": [1, 1, 1]})
    await gm("turn.next")
    odds = await gm("odds", method="saga.attack", params=params, amending=shot["seq"])
    assert (odds["chances"]["hit"], odds["pool"]) == (near(8 / 20), "1d20+5")

    async def state():
        table = await gm("table.get")
        return table["turn"], table["combatants"]["guard"]["status"]["hit_points"], table["seq"]

    before = await state()
    assert before[:2] == ("guard", 53)
    with pytest.raises(Refusal, match="total cover"):
        await gm("amend", seq=shot["seq"], params={"cover": "total"}, past_turns=True)
    assert await state() == before
    amended = await gm("amend", seq=shot["seq"], params={"cover": "normal"}, past_turns=True)
    assert (amended["outcome"]["hit"], amended["undoes"]) == (False, [shot["seq"]])
    assert (await state())[:2] == ("guard", 60)


async def test_another_attack_since_still_stands_in_an_amends_way(seat):
    gm = await seat("saga", packs=[])
    hit = {"weapon": "pistol", "faces": {"attack": [15]}}
    first = await gm("saga.attack", attacker="rook", target="guard", **hit)
    await gm("saga.attack", attacker="rook", target="droid", **hit)
    await gm("turn.next")
    with pytest.raises(Refusal, match="First undo"):
        await gm("amend", seq=first["seq"], params={"modifier": -9}, past_turns=True)
    with pytest.raises(Refusal, match="Only the GM"):
        await (await gm.player("rook"))("odds", method="saga.roll", amending=first["seq"])
