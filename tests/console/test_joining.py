"""A first start, a phone that joins, and the Server screen, under axe-core at both sizes."""

import base64
import re

import numpy as np
import pytest
import zxingcpp
from playwright.async_api import expect

from holotable_rules import GAMES
from tests.console.driver import DESKTOP, MARKUP, PHONE, Console
from tests.support.server import Server

pytestmark = pytest.mark.asyncio(loop_scope="module")

GREYS = """async (png) => {
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
  await image.decode();
  const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
  pen.drawImage(image, 0, 0);
  const { data } = pen.getImageData(0, 0, image.width, image.height);
  const greys = data.filter((_, at) => at % 4 === 0);
  return [image.width, btoa(Array.from(greys, (grey) => String.fromCharCode(grey)).join(""))];
}"""


@pytest.fixture
def server(tmp_path):
    """Each test is of a first start."""
    server = Server(tmp_path).start()
    yield server
    server.kill()


async def check(console):
    for size in (PHONE, DESKTOP):
        await console.page.set_viewport_size(size)
        assert await console.faults() == []


async def scan(image):
    """Read the code as it is on the screen, as a camera would."""
    png = base64.b64encode(await image.screenshot()).decode()
    width, greys = await image.page.evaluate(GREYS, png)
    pixels = np.frombuffer(base64.b64decode(greys), np.uint8).reshape(-1, width)
    return zxingcpp.read_barcode(pixels).text


async def begin(gm, game, tabletop):
    await gm.fill(gm.page, {GAMES[game].title: True, tabletop: True})
    await gm.press("Set up my table")
    return gm.region("Your first shot")


async def test_a_first_start_leads_to_a_shot_by_the_guides_own_words(server, visit):
    gm = await visit(re.search(r"/#pair=\S+", server.output.read_text("utf-8"))[0])
    await expect(gm.region("Welcome to Holotable")).to_be_visible()
    await check(gm)
    guide = await begin(gm, "saga", "Just this console")
    await expect(guide).to_contain_text("as the target")
    [table] = server.call(server.admin_key, "table.list")["tables"]
    assert table["game"] == "saga"
    told = re.search(r"choose (.+) and press (.+)\. Pick (.+) as the", await guide.inner_text())
    await gm.choose(told[1])
    await gm.pick(told[2])
    await gm.fill(gm.actions, {told[3]: True})
    await gm.roll()
    # The server's dice decide whether anyone has a choice to make.
    await expect(guide).to_contain_text(re.compile("That was it|waiting for a choice"))
    admin = {"table": table["id"]}
    while prompts := server.call(server.admin_key, "table.get", **admin)["prompts"]:
        answer = {"prompt": prompts[0]["id"], "value": prompts[0]["default"]}
        server.call(server.admin_key, "prompt.answer", **admin, **answer)
    await expect(guide).to_contain_text("That was it")
    await guide.get_by_role("link", name="Players screen").click()
    await expect(gm.region("Invite someone")).to_be_visible()
    await expect(guide).to_have_count(0)


async def test_a_tabletops_guide_goes_through_pairing_and_the_server_then_stops(server, visit):
    gm = await visit(f"/#key={server.admin_key}")
    guide = await begin(gm, "d6", "Roll20")
    await expect(guide).to_contain_text("Step 1 of 2")
    steps = gm.page.locator(".page > .panel").first
    await expect(steps).to_contain_text(
        re.compile("Download.*about:debugging.*Server address.*Copy the Mod.*New Script")
    )
    await gm.press("Make a pairing code", steps)
    code = await steps.get_by_label("Roll20 pairing code", exact=True).input_value()
    await check(gm)
    key = server.call(None, "pair.redeem", code=code)["key"]
    await expect(guide).to_contain_text("!ht attack")
    server.call(key, "d6.roll", actor="tavi", skill="blaster")
    await gm.go("Server")
    await expect(guide).to_contain_text("Step 2 of 2")
    server.call(key, "d6.attack", attacker="tavi", target="vosk", weapon="blaster pistol", meters=9)
    await expect(guide).to_contain_text("That was it")

    await expect(gm.page.get_by_label("Data folder", exact=True)).to_have_value(str(server.data))
    await gm.press("Stop the server")
    await gm.submit("Cancel")
    await gm.press("Stop the server")
    await gm.submit("Stop it")
    await expect(gm.region("Holotable has stopped")).to_be_visible()
    assert server.process.wait(30) == 0


async def test_a_phone_joins_by_qr_code_or_short_code_once_the_network_is_let_in(
    server, visit, browser
):
    async def phone_at(url):
        context = await browser.new_context(viewport=PHONE, is_mobile=True, has_touch=True)
        phone = Console(await context.new_page())
        await phone.page.goto(url)
        return phone

    table = server.new_table("d6", samples=True)
    gm = await visit(f"/#key={server.admin_key}")
    await gm.page.get_by_role("link", name="Test").click()
    await gm.go("Players")
    await gm.fill(gm.page, {"Name": MARKUP, "Tavi Renn": True})
    await gm.press("Make link")
    card = gm.page.get_by_role("group", name=f"Invitation for {MARKUP}")
    await expect(card).to_contain_text(server.url)
    await expect(gm.region("Invite someone")).to_contain_text("The local network is off")
    await expect(card.get_by_role("img")).to_have_count(0)
    await gm.page.get_by_role("switch").click()
    await expect(gm.page.get_by_role("switch")).to_be_checked()
    link = await scan(card.get_by_role("img"))
    await expect(card.get_by_role("textbox")).to_have_value(link)
    address = re.fullmatch(r"(http://(?!127)[\d.]+:\d+)/#key=.+", link)[1]
    phone = await phone_at(link)
    await expect(phone.chosen.get_by_role("heading")).to_have_text("Tavi Renn")
    await expect(card).to_contain_text("has joined")
    await check(gm)

    await gm.press(f"Invite again: {MARKUP}")
    await gm.submit("Make new invitation")
    await expect(phone.region("Sign in")).to_contain_text("ask the GM")
    new_phone = await phone_at(address)
    code = await card.locator(".short-code").inner_text()
    await new_phone.fill(new_phone.page, {"Link, code or key": f"{code.lower().replace('-', '')} "})
    await new_phone.press("Sign in")
    await expect(new_phone.chosen.get_by_role("heading")).to_have_text("Tavi Renn")
    assert [key["role"] for key in table.call("key.list")["keys"]].count("player") == 1

    await gm.go("Server")
    await expect(gm.region("Players in the room")).to_contain_text(address)
    await gm.fill(gm.page, {"Public address": "my table"})
    await gm.press("Save address")
    await expect(gm.region("Players at home")).to_contain_text("is not an address")
    await gm.fill(gm.page, {"Public address": "far.example/"})
    await gm.press("Save address")
    await expect(gm.page.get_by_label("Public address")).to_have_value("https://far.example")
    await check(gm)
    await gm.go("Players")
    await gm.fill(gm.page, {"Name": "Jo", "Role": "Spectator"})
    await gm.press("Make link")
    image = gm.page.get_by_role("img", name="QR code for Jo")
    assert (await scan(image)).startswith("https://far.example/#key=")
    await gm.page.get_by_label("Address", exact=True).select_option(address)
    await expect(gm.page.get_by_label("Link for Jo", exact=True)).to_have_value(re.compile(address))
    assert (await scan(image)).startswith(address)

    await phone.page.goto(f"{address}/#key={server.admin_key}")
    await phone.go("Server")
    await phone.page.get_by_role("switch").click()
    await expect(phone.dialog).to_contain_text("shut out too")
    await phone.submit("Shut it out")
    await expect(new_phone.page.get_by_text("Reconnecting")).to_be_attached()
    await gm.go("Server")
    await expect(gm.page.get_by_role("switch")).not_to_be_checked()

    server.env |= {"HOLOTABLE_HOST": "127.0.0.1", "HOLOTABLE_PUBLIC_URL": server.url}
    server.restart()
    await gm.page.reload()
    await expect(gm.page.get_by_role("switch")).to_be_disabled()
    await expect(gm.page.get_by_text("which wins")).to_have_count(2)
