"""Everything around play: signing in, tables, house rules, connections and keys."""

import re

import pytest
from playwright.async_api import expect

from tests.console.driver import MARKUP, Console
from tests.support.peer import Peer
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
    await gm.page.get_by_role("link", name="Skip").click()
    await expect(gm.region("New table")).to_be_visible()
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
    await expect(gm.button("Export it first")).to_be_focused()
    async with gm.page.expect_download() as download:
        await gm.page.keyboard.press("Enter")
    assert (await (await download.value).path()).read_bytes() == exported.read_bytes()
    await gm.submit("Delete table")
    await expect(gm.page.get_by_role("link", name=MARKUP)).to_have_count(0)
    await gm.page.get_by_label("Import a table").set_input_files(exported)
    await expect(gm.dialog).to_contain_text("Your players need new links")
    await gm.dialog.get_by_role("link", name="Open the table").click()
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
    await expect(obs).to_contain_text("tick Local file")

    shown = obs.get_by_label("Overlay link", exact=True)
    await gm.fill(obs, {"Scale": 9})
    await expect(shown).to_have_count(0)
    await gm.fill(obs, {"Scale": 2})
    await expect(shown).to_have_value(re.compile("scale=2"))
    await gm.press("Revoke Overlay")
    await gm.submit("Revoke key")
    await expect(shown).to_have_count(0)


async def test_trying_a_link_or_signing_out_never_changes_who_a_tab_is(server, visit):
    table = server.new_table("d6", samples=True)
    player = table.call("key.create", role="player", name="Sam", combatants=["tavi"])["key"]
    gm = await visit(f"/#key={table.gm}")

    def gms_screen(page):
        return page.get_by_role("navigation").get_by_role("link", name="Players")

    async def new_tab(path):
        page = await gm.page.context.new_page()
        await page.goto(server.url + path)
        await expect(page.get_by_role("navigation")).to_be_visible()
        return Console(page)

    async def sign_out(tab):
        await tab.press("Sign out")
        await tab.submit("Sign out")
        await tab.page.reload()
        await expect(tab.region("Sign in")).to_be_visible()

    await expect(gms_screen(gm.page)).to_be_visible()
    await gm.page.goto(f"{server.url}/#key={player}x")
    await expect(gm.page.get_by_text("still signed in as before")).to_be_visible()
    await expect(gms_screen(gm.page)).to_be_visible()

    tried = await new_tab(f"/#key={player}")
    await expect(gms_screen(tried.page)).to_have_count(0)
    await sign_out(tried)
    await expect(tried.page.get_by_text("holotable console")).to_be_hidden()
    fresh = await new_tab("/")
    await expect(gms_screen(fresh.page)).to_be_visible()
    await sign_out(fresh)
    assert await fresh.page.evaluate("Object.values(localStorage)") == []


async def test_links_stay_on_the_screen_and_a_players_characters_can_change(server, visit):
    table = server.new_table("d6", samples=True)
    gm = await visit(f"/#key={table.gm}")
    await gm.go("Players")
    for name in ("Sam", "Jo"):
        await gm.fill(gm.page, {"Name": name, "Tavi Renn": True})
        await gm.press("Make link")
        await expect(gm.button(f"Copy Link for {name}")).to_be_focused()
    link = await gm.page.get_by_label("Link for Sam", exact=True).input_value()
    key = link.partition("#key=")[2]
    sam = await Peer.open(server.url, key)

    await gm.press("Characters of Sam")
    await gm.fill(gm.dialog, {"Tavi Renn": False, "Dock guard 1": True})
    await gm.submit("Save")
    await expect(gm.region("Keys")).to_contain_text("Player · Dock guard 1")
    assert await sam.close_code() == 1012
    assert server.call(key, "combatant.actions", id="guard-1")["actions"]
    with pytest.raises(Refused, match="forbidden"):
        server.call(key, "combatant.actions", id="tavi")

    await gm.press("Revoke Jo")
    await gm.submit("Revoke key")
    await expect(gm.page.get_by_label(re.compile("^Link for"))).to_have_count(1)


async def test_the_dice_screen_keeps_symbol_dice_apart_and_follows_the_table(server, visit):
    table = server.new_table("ffg", samples=True)
    gm = await visit(f"/#key={table.gm}")
    await gm.go("Dice")
    await expect(gm.page.get_by_text("rolled no dice yet")).to_be_visible()
    dice = table.call("ffg.roll", pool="3 proficiency + 2 force")["rolls"]["check"]["dice"]
    tiles = gm.page.locator(".tile")
    await expect(tiles.locator("h3")).to_have_text(
        ["The table · Force die", "The table · Proficiency die"]
    )
    # A Force die has 8 light points on its 12 faces.
    light = sum(die["symbols"].count("light") for die in dice)
    await expect(tiles.first).to_contain_text(f"Light{light} (1.3 expected)")
    await expect(tiles.first).not_to_contain_text("Average")


async def test_opening_the_app_again_makes_no_second_admin_key(server, visit):
    def link():
        code = server.call(server.admin_key, "pair.create", role="admin")["code"]
        return f"/#pair={code}&admin"

    def count():
        return len(server.call(server.admin_key, "key.list")["keys"])

    before = count()
    gm = await visit(link())
    await expect(gm.button("Sign out")).to_be_visible()
    again = await gm.page.context.new_page()
    await again.goto(server.url + link())
    await expect(again.get_by_role("button", name="Sign out")).to_be_visible()
    assert count() == before + 1
