"""Reading the overlay as its audience does."""

from playwright.async_api import expect

KIRA = {
    "name": "Kira",
    "kind": "pc",
    "sheet": {
        "attributes": {"dexterity": "3D", "strength": "2D"},
        "weapons": [{"name": "pistol", "skill": "blaster", "damage": "4D"}],
    },
    "status": {"character_points": 5, "force_points": 1},
}
THUG = {"name": "Thug", "kind": "npc", "sheet": {"attributes": {"strength": "2D"}}}
CAST = {"kira": KIRA, "thug": THUG}


def report(table, total, **params):
    """A roll of one d100, the quickest thing to put on screen."""
    dice = [{"sides": 100, "face": total}]
    return table.call("roll.report", pool="1d100", total=total, dice=dice, **params)


async def shown(page, result):
    """Wait for a result to be the latest roll, and return that panel."""
    latest = page.get_by_test_id("latest")
    await expect(latest).to_have_attribute("data-seq", str(result["seq"]))
    await expect(latest).to_be_visible()
    return latest


async def labels(dice):
    return await dice.evaluate_all("dice => dice.map((die) => die.ariaLabel)")


async def history(page):
    rows = page.get_by_test_id("history").locator("li")
    return await rows.evaluate_all("rows => rows.map((row) => Number(row.dataset.seq))")


async def record_latest(page):
    """From now on, note in `window.played` each result that the latest-roll panel is given."""
    await page.get_by_test_id("latest").evaluate(
        """(panel) => {
          window.played = [];
          new MutationObserver(() => window.played.push(Number(panel.dataset.seq)))
            .observe(panel, { attributeFilter: ["data-seq"] });
        }"""
    )


async def stop_time(page):
    """Call before the page loads. Its timers then run only through `page.clock.run_for`."""
    await page.clock.install(time=0)
    await page.clock.pause_at(3_600)


def frames_of(page):
    """Call before the page loads. Returns a list that gathers every frame it receives."""
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda one: frames.append(one)))
    return frames
