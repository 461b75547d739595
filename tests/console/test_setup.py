"""Everything around play: signing in, tables, house rules, connections and keys."""

import re

import pytest
from playwright.async_api import expect

from tests.console.driver import MARKUP
from tests.support.server import Refused, Server

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Not the shared one, whose printed link does not outlive the other tests' restarts."""
    server = Server(tmp_path_factory.mktemp("setup")).start()
    yield server
    server.kill()


async def test_a_gm_goes_from_the_printed_link_to_a_table_of_their_own(server, visit):
    link = re.search(r"/#pair=\S+", server.output.read_text("utf-8"))[0]
    gm = await visit(link)
    await gm.fill(gm.page, {"Table name": MARKUP, "Supplemental": True, "Cinematic": False})
    assert "pair" not in gm.page.url
    await gm.press("Create table")
    await expect(gm.page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    await expect(gm.entry("Tavi Renn")).to_be_visible()
    tables = server.call(server.admin_key, "table.list")["tables"]
    table_id = next(table["id"] for table in tables if table["name"] == MARKUP)

    def table():
        return server.call(server.admin_key, "table.get", table=table_id)

    assert sorted(table()["packs"]) == ["companion", "supplemental"]

    # The key outlasts the tab, though the link is spent.
    again = await gm.page.context.new_page()
    await again.goto(server.url + link)
    await expect(again.get_by_role("link", name=MARKUP)).to_be_visible()
    await again.close()
    stranger = await visit(link)
    await expect(stranger.page.get_by_role("alert").first).to_contain_text("used or out of date")

    await gm.go("Log")
    async with gm.page.expect_download() as download:
        await gm.press("Export the whole table")
    exported = await (await download.value).path()
    before = table()["combatants"]
    await gm.go("Tables")
    await gm.press(f"Delete {MARKUP}")
    await gm.submit("Delete table")
    await expect(gm.page.get_by_role("link", name=MARKUP)).to_have_count(0)
    await gm.page.get_by_label("Import a table").set_input_files(exported)
    await expect(gm.entry("Tavi Renn")).to_be_visible()
    table_id = re.search(r"table=([^&]+)", gm.page.url)[1]
    assert table()["combatants"] == before

    await gm.press("Sign out")
    await gm.submit("Sign out")
    await gm.page.reload()
    await gm.fill(gm.page, {"Link, code or key": f" {server.admin_key} "})
    await gm.press("Sign in")
    await expect(gm.region("Your tables")).to_be_visible()


async def test_house_rules_flip_singly_and_by_the_pack(server, visit):
    table = server.new_table("d6", packs=["cinematic"])
    gm = await visit(f"/#key={table.gm}")
    await gm.go("Rules")
    for switch in table.call("rules.list")["switches"]:
        label = re.compile(f"^{switch['id'].replace('_', ' ')}$", re.IGNORECASE)
        control = gm.page.locator("input, select").and_(gm.page.get_by_label(label))
        await expect(control).to_have_accessible_description(re.compile(r"\w+ \w+"))

    def box(label):
        return gm.page.get_by_role("checkbox", name=label, exact=True)

    await box("Soak").click()
    await expect(box("Cinematic")).not_to_be_checked()
    await gm.fill(gm.page, {"Wild one": "Remove"})
    await box("Supplemental").click()
    await expect(box("Super leap")).to_be_checked()
    await box("Supplemental").click()
    await expect(box("Super leap")).not_to_be_checked()
    rules = table.call("table.get")["rules"]
    # Turning one pack on and off leaves the GM's single choices alone.
    assert (rules["soak"], rules["take_21"], rules["wild_one"]) == (False, True, "remove")

    table.call("table.configure", rules={"soak": True})
    await expect(box("Soak")).to_be_checked()


async def test_bridges_pair_and_overlays_connect_with_a_live_status(server, visit):
    table = server.new_table("d6", samples=True)
    gm = await visit(f"/#key={table.gm}")
    await gm.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await gm.go("Connect")
    for title, name in (("Foundry VTT", "Foundry"), ("Roll20", "Roll20")):
        guide = gm.region(title)
        async with gm.page.expect_download() as download:
            await guide.get_by_role("link", name="Download").click()
        assert (await (await download.value).path()).read_bytes().startswith(b"PK")
        await gm.press("Make a pairing code", guide)
        await gm.press(f"Copy {name} pairing code")
        code = await gm.page.evaluate("navigator.clipboard.readText()")
        key = server.call(None, "pair.redeem", code=code)["key"]
        await expect(guide.get_by_role("status")).to_have_text("Not connected")
        await visit(f"/#key={key}")
        await expect(guide.get_by_role("status")).to_have_text("Connected")

    obs = gm.region("OBS")
    await gm.fill(obs, {"Theme": "Paper", "History": True})
    await gm.press("Make overlay link")
    link = await obs.get_by_label("Overlay link", exact=True).input_value()
    key, options = re.fullmatch(r".*/overlay#key=([^&]+)&(.*)", link).groups()
    assert options == "panels=latest%2Chistory%2Corder%2Cdestiny%2Cchase&theme=paper"
    with pytest.raises(Refused, match="forbidden"):
        server.call(key, "round.next")
    await visit(link)
    await expect(obs.get_by_role("status")).to_have_text("Connected")
    async with gm.page.expect_download() as download:
        await gm.press("Save as a file")
    assert key in (await (await download.value).path()).read_text("utf-8")
