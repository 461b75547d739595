"""What each panel says, and how the page looks."""

from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.overlay.screen import CAST, report, shown

pytestmark = pytest.mark.asyncio(loop_scope="module")

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
MARKUP = 'CT-01 "Ace" }} [[1d6]] <b>'
UNICODE = "Zoë\u2019s 大 🎲"
PANELS = ["latest", "history", "order", "destiny", "chase", "card"]
OVERLAPS = """() => {
  const boxes = [...document.querySelectorAll(".panel:not([hidden])")]
    .map((panel) => (panel.getAnimations().forEach((one) => one.finish()), panel))
    .map((panel) => [panel.dataset.testid, panel.getBoundingClientRect()]);
  const outside = (a) => a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight;
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return boxes
    .filter(([, a]) => outside(a) || boxes.some(([, b]) => a !== b && meet(a, b)))
    .map(([name]) => name);
}"""


async def open_demo(server, page, options):
    await page.goto("about:blank")
    await page.goto(f"{server.url}/overlay?demo=1#{options}")
    await expect(page.get_by_test_id("notice")).to_contain_text("Demo")


async def test_the_order_and_card_follow_a_fight_and_names_stay_text(server, page, watch):
    cast = {"kira": {**CAST["kira"], "name": MARKUP}, "thug": {**CAST["thug"], "name": UNICODE}}
    table = server.new_table(cast=cast, rules={"initiative": "once"})
    table.call("encounter.start", combatants=["kira", "thug"])
    table.call("encounter.arrange", order=["kira", "thug"])
    await watch(table)
    order, card = page.get_by_test_id("order"), page.get_by_test_id("card")
    await expect(order.locator(".name")).to_have_text([MARKUP, UNICODE])

    table.call("combatant.update", id="thug", status={"wounds": "wounded"})
    table.call("condition.add", target="thug", name="<i>On fire")
    table.call("round.next")
    await expect(order.locator("h2")).to_have_text("Round 2")
    await expect(order.locator(".health")).to_have_text(["Healthy", "Wounded"])
    await expect(order.locator("[data-id=thug] .chip")).to_have_text(["<i>On fire"])
    await expect(card.locator("h2")).to_have_text(MARKUP)
    await expect(card.locator(".points li")).to_have_text(["5 Character", "1 Force"])

    table.call("turn.next")
    await expect(order.locator("[aria-current=true] .name")).to_have_text(UNICODE)
    await expect(card.locator("h2")).to_have_text(UNICODE)

    latest = await shown(page, report(table, 9, actor="kira"))
    await expect(latest.locator("h2")).to_have_text(MARKUP)
    await expect(page.get_by_test_id("history").locator("li").first).to_contain_text(MARKUP)

    table.call("encounter.end")
    await expect(order).to_be_hidden()


async def test_destiny_slots_and_a_crowd(server, page, watch):
    crowd = {f"m{n}": {"name": f"Marauder {n} " * 4, "kind": "pc", "sheet": {}} for n in range(14)}
    table = server.new_table("ffg", cast=crowd)
    await watch(table)
    destiny, order = page.get_by_test_id("destiny"), page.get_by_test_id("order")
    assert await destiny.is_hidden()

    table.call("ffg.set_destiny", light=3, dark=1)
    table.call("ffg.spend_destiny", side="light")
    await expect(destiny.locator(".side")).to_have_text(["2Light", "2Dark"])
    await expect(destiny.locator("[data-side=dark] [data-symbol=dark]")).to_have_count(2)

    await shown(page, table.call("encounter.start", combatants=list(crowd)))
    last = table.call("table.get")["order"][-1]
    table.call("turn.claim", actor=last)
    await expect(order.locator(".turns > [aria-current=true]")).to_have_attribute("data-id", last)
    await expect(order.locator(".slots [aria-current=true]")).to_have_text("pc")
    await expect(order.locator(".more")).to_have_text("and 6 more")
    await expect(page.get_by_test_id("latest").locator(".more")).to_have_text("and 9 more")
    assert await page.evaluate(OVERLAPS) == []


async def test_a_chase_shows_the_gaps_between_those_who_can_be_seen(server, page, watch):
    third = {**CAST["thug"], "name": "Lookout"}
    table = server.new_table(cast={**CAST, "third": third, "lurker": {**third, "hidden": True}})
    await watch(table, panels="chase")
    chase = page.get_by_test_id("chase")
    places = {"thug": 250, "kira": 1_500, "third": 250}

    table.call("d6.chase", members=[{"id": key, "meters": at} for key, at in places.items()])
    table.call("d6.chase", members=[{"id": "lurker", "meters": 900}])
    await expect(chase.locator(".gap")).to_have_text(["In the lead", "1,250 m back", "Level"])
    await expect(chase.locator(".name").first).to_have_text("Kira")

    table.call("d6.chase", members=[{"id": "third", "meters": 1_510}])
    await expect(chase.locator(".name")).to_have_text(["Lookout", "Kira", "Thug"])
    await expect(chase.locator(".gap")).to_have_text(["In the lead", "10 m back", "1,250 m back"])

    table.call("d6.end_chase")
    await expect(chase).to_be_hidden()


async def test_the_demo_fills_every_panel_alone_and_together(server, page):
    for panel in PANELS:
        await open_demo(server, page, f"panels={panel}")
        await expect(page.locator("section:visible")).to_have_attribute("data-testid", panel)

    await open_demo(server, page, f"panels={','.join(PANELS)}")
    await expect(page.locator("section:visible")).to_have_count(len(PANELS))
    for width, height in ((1920, 1080), (800, 600)):
        await page.set_viewport_size({"width": width, "height": height})
        assert await page.evaluate(OVERLAPS) == []
    for ground in ("html", "body"):
        await expect(page.locator(ground)).to_have_css("background-color", "rgba(0, 0, 0, 0)")


async def test_scale_and_obs_custom_css(server, page):
    await page.add_init_script("window.obsstudio = {}")
    await open_demo(server, page, "panels=destiny&scale=2&theme=paper")
    panel = page.get_by_test_id("destiny")
    await expect(panel).to_have_css("font-size", "48px")
    await expect(panel).to_have_css("color", "rgb(22, 28, 40)")

    await page.evaluate(
        """() => {
          const style = document.createElement("style");
          style.textContent = ":root { --text: rgb(1, 2, 3); }";
          document.head.append(style);
        }"""
    )

    await expect(panel).to_have_css("color", "rgb(1, 2, 3)")
    # The policy itself refused the element.
    assert "style-src" in page.faults.pop()


async def test_every_theme_is_legible_over_white_and_black(server, page):
    await open_demo(server, page, f"panels={','.join(PANELS)}")
    await page.evaluate(AXE.read_text("utf-8"))
    found = await page.evaluate(
        """async () => {
          const found = [];
          const root = document.documentElement;
          for (const theme of ["holo", "ember", "paper", "contrast"]) {
            root.dataset.theme = theme;
            // The worst video for a dark theme is white, and for the pale one black.
            root.style.background = theme === "paper" ? "black" : "white";
            document.getAnimations().forEach((one) => one.finish());
            const only = { runOnly: ["color-contrast"], preload: false };
            const { violations, passes } = await axe.run(only);
            const faint = violations.flatMap(({ nodes }) => nodes.map(({ html }) => html));
            found.push({ faint, measured: passes[0].nodes.length > 20 });
          }
          return found;
        }"""
    )
    assert found == [{"faint": [], "measured": True}] * 4


async def test_a_long_name_keeps_its_number_and_hidden_figures_leave_a_word(server, page, watch):
    name = "Imperial Stormtrooper of the Outer Rim Garrison 3"
    sheet = {"max_hit_points": 77}
    table = server.new_table("saga", {"trooper": {"name": name, "sheet": sheet}})
    table.call("encounter.start", combatants=["trooper"])
    table.call("saga.damage", target="trooper", amount=4)
    await watch(table)
    card = page.get_by_test_id("card")
    await expect(card).to_contain_text("73")
    table.call("table.configure", rules={"hide_npc_figures": True})
    await expect(card).not_to_contain_text("73")
    await expect(page.get_by_test_id("history")).to_contain_text(f"{name}: hurt")
    for panel in (card, page.get_by_test_id("order")):
        await expect(panel.locator(".health")).to_have_text("Hurt")
        await expect(panel.locator(".name")).to_have_text(name)
        stem = panel.locator(".name > span").first
        assert await stem.evaluate("node => node.scrollWidth > node.clientWidth")
        await expect(panel.locator(".name").get_by_text("3")).to_be_in_viewport(ratio=0.99)
