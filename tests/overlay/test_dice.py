"""The dice on screen are the dice that were rolled."""

from itertools import pairwise

import pytest
from playwright.async_api import expect

from tests.overlay.screen import CAST, history, labels, shown

pytestmark = pytest.mark.asyncio(loop_scope="module")

SYMBOLS = {
    "S": "success",
    "A": "advantage",
    "!": "triumph",
    "F": "failure",
    "T": "threat",
    "$": "despair",
    "L": "light",
    "N": "dark",
}
# The printed dice, from face 1 up.
FACES = {
    "proficiency": "- S S SS SS A SA SA SA AA AA !",
    "ability": "- S S SS A A SA AA",
    "boost": "- - S SA AA A",
    "challenge": "- F F FF FF T T FT FT TT TT $",
    "difficulty": "- F FF T T T TT FT",
    "setback": "- - F F T T",
    "force": "N N N N N N NN L L LL LL LL",
}


async def symbols(dice, which=".die-symbol"):
    """For each die, the symbols drawn on it."""
    return await dice.evaluate_all(
        "(dice, which) => dice.map((die) => [...die.querySelectorAll(which)]"
        ".map((symbol) => symbol.dataset.symbol))",
        which,
    )


async def test_d6_pips_and_the_wild_dies_explosions(server, page, watch):
    table = server.new_table(cast=CAST, packs=[])
    await watch(table)
    result = table.call("d6.roll", code="6D+1", faces={"check": [1, 2, 3, 4, 5, 6, 6, 2]})

    latest = await shown(page, result)
    dice = latest.locator(".die")
    pips = await dice.evaluate_all(
        "all => all.map((die) => die.querySelectorAll('.die-pip').length)"
    )
    assert pips == [1, 2, 3, 4, 5, 6, 6, 2]
    assert (await labels(dice))[4:] == [
        "d6: 5",
        "Wild Die: 6, exploded",
        "Wild Die: 6, exploded",
        "Wild Die: 2",
    ]
    assert await latest.locator(".die-tag").all_text_contents() == ["WILD"] * 3
    assert await latest.locator(".die-burst").count() == 2
    await expect(latest.locator(".roll-total")).to_have_text("30")
    starts = await latest.locator(".die, .outcome").evaluate_all(
        "all => all.map((one) => parseFloat(getComputedStyle(one).animationDelay))"
    )
    # Each explosion waits for the six that earned it, and the outcome for the last die.
    assert all(later - earlier > 0.4 for earlier, later in pairwise(starts[5:]))

    amended = table.call("amend", params={"difficulty": 31})
    await shown(page, amended)
    await expect(latest).to_have_attribute("data-standing", "failure")
    assert await latest.locator(".die:not(.die-thrown)").count() == 8


async def test_a_roll_that_waited_keeps_its_dice_down(server, page, watch):
    table = server.new_table(cast=CAST)
    await watch(table)
    faces = {"attack": [5, 5], "defense": [1, 2]}
    waiting = table.call("d6.melee", attacker="kira", target="thug", ask=True, faces=faces)
    latest = await shown(page, waiting)
    await expect(latest).to_have_attribute("data-standing", "pending")
    assert await latest.locator("[data-roll=attack] .die-thrown").count() == 2

    result = waiting
    while result.get("pending"):
        prompt = result["prompt"]
        result = table.call("prompt.answer", prompt=prompt["id"], value=prompt["default"])

    await shown(page, result)
    assert await latest.locator("[data-roll=attack] .die").count() == 2
    assert await latest.locator("[data-roll=attack] .die-thrown").count() == 0
    await expect(page.get_by_test_id("history")).to_contain_text(result["summary"])
    assert await history(page) == [result["seq"]]


async def test_only_a_d20s_naturals_are_marked(server, page, watch):
    table = server.new_table("saga", samples=True)
    for face, tags in ((20, ["NAT 20"]), (1, ["NAT 1"]), (19, [])):
        result = table.call("saga.check", actor="dorn", skill="pilot", faces={"check": [face]})
        await watch(table)
        latest = await shown(page, result)
        assert await latest.locator(".die-number").all_text_contents() == [str(face)]
        assert await latest.locator(".die-tag").all_text_contents() == tags


async def test_every_narrative_face_shows_the_symbols_that_it_scores(server, page, watch):
    table = server.new_table("ffg")
    drawings = {}
    for kinds in (
        ["proficiency", "ability", "boost"],
        ["challenge", "difficulty", "setback", "force"],
    ):
        rows = {kind: FACES[kind].split() for kind in kinds}
        pool = ", ".join(f"{len(row)} {kind}" for kind, row in rows.items())
        faces = [face for row in rows.values() for face in range(1, len(row) + 1)]
        result = table.call("ffg.roll", pool=pool, faces={"check": faces})
        await watch(table)

        latest = await shown(page, result)
        printed = [
            [SYMBOLS[mark] for mark in face.strip("-")] for row in rows.values() for face in row
        ]
        assert await symbols(latest.locator(".die")) == printed
        drawings |= await latest.locator(".die-symbol").evaluate_all(
            "all => Object.fromEntries(all.map((one) =>"
            " [one.dataset.symbol, one.querySelector('.symbol-path').getAttribute('d')]))"
        )
    assert len(set(drawings.values()) - {None}) == len(SYMBOLS)


async def test_symbols_cancel_and_advantage_buys(server, page, watch):
    table = server.new_table("ffg", samples=True)
    await watch(table)
    # Triumph; success and advantage; two advantage; two failures; threat.
    result = table.call("ffg.roll", actor="vex", pool="ygbpp", faces={"check": [12, 7, 5, 3, 4]})

    latest = await shown(page, result)
    assert await symbols(latest.locator(".die"), ".die-cancelled") == [
        [],
        ["success", "advantage"],
        [],
        ["failure", "failure"],
        ["threat"],
    ]
    await expect(latest.locator(".roll-symbol")).to_have_text(["1 Triumph", "2 Advantage"])
    await expect(latest).to_have_attribute("data-standing", "failure")

    table.call("ffg.spend", actor="vex", option="boost_ally", ally="orra")
    await expect(latest.locator(".bought li")).to_have_text(["Boost die for Orra"])
    assert await latest.locator(".die").count() == 5
    assert await history(page) == [result["seq"]]

    table.call("undo")
    await expect(latest.locator(".bought")).to_have_count(0)
    await expect(latest).to_have_attribute("data-standing", "failure")
