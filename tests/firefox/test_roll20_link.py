"""One package links in Firefox and in Chromium, and stays linked through long silences."""

import asyncio
import json
import os

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from tests.firefox.editor_site import editor_site
from tests.roll20.browser import CATCH_PASTE, EDITOR, launch_args
from tests.roll20.conftest import files, game, new_browser
from tests.roll20.frames import typed_lines
from tests.roll20.hits import Hits
from tests.roll20.stand_in import is_served, until
from tests.roll20.worker import paste
from tests.support import chromium
from tests.support.server import free_port

__all__ = ["files", "game", "new_browser"]

# Both browsers stop a background that has been idle for 30 seconds.
IDLE_SECONDS = 70
DOWN_SECONDS = 40
EXTENSION = "0c7f1f6e-5a0b-4d43-9d55-6f1f3b0a7770"


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
async def site(game, tmp_path, port):
    site = await editor_site(game, tmp_path, port)
    yield site
    await site.close()


@pytest.fixture
def firefox_options(firefox_options, port):
    firefox_options.accept_insecure_certs = True
    for name, value in {
        "media.autoplay.default": 0,
        "network.socket.forcePort": f"443={port}",
        "extensions.webextensions.uuids": json.dumps({"roll20-relay@holotable": EXTENSION}),
    }.items():
        firefox_options.set_preference(name, value)
    return firefox_options


@pytest.fixture
def driver_args():
    """The popup is an extension's page, which a test may open only with this."""
    return ["--allow-system-access"]


async def first_hit(game, table):
    await until(lambda: is_served(table), "the relay")
    await game.say(game.gm, "!ht check", expect="✓ Link")
    hits = await Hits.on_a_guard(game, table)
    await hits.from_chat()
    return hits


async def stays_linked(hits):
    game, table = hits.game, hits.table
    since = len(game.chat)
    await asyncio.sleep(IDLE_SECONDS)
    assert typed_lines(game, since) == []
    hits.from_the_console()
    await hits.landed()

    # With the server go its heartbeats. The relay tells the Mod once, and waits.
    since = len(game.chat)
    table.server.kill()
    await asyncio.sleep(DOWN_SECONDS)
    assert len(typed_lines(game, since)) == 1
    await asyncio.to_thread(table.server.start)
    hits.from_the_console()
    await hits.landed()
    await hits.from_chat()


def pair_and_copy_the_mod(firefox, table):
    firefox.get(f"moz-extension://{EXTENSION}/popup.html")
    address = firefox.find_element(By.CSS_SELECTOR, "form:not([hidden]) [name=address]")
    address.clear()
    address.send_keys(table.server.url)
    firefox.find_element(By.NAME, "code").send_keys(table.call("pair.create")["code"], Keys.ENTER)
    firefox.find_element(By.CSS_SELECTOR, "#paired:not([hidden]) #copy").click()
    firefox.find_element(By.CSS_SELECTOR, "#copied:not(:empty)")
    firefox.get("about:blank")
    firefox.execute_script(CATCH_PASTE)
    ActionChains(firefox).key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()
    return firefox.execute_script("return window.pasted")


async def test_in_firefox(site, firefox, files, game, server):
    table = server.new_table("saga")
    firefox.install_addon(str(files / "extension"), temporary=True)
    paste(files / "extension", pair_and_copy_the_mod(firefox, table))
    await game.start()
    await asyncio.to_thread(firefox.get, EDITOR)

    hits = await first_hit(game, table)

    box = firefox.find_element(By.TAG_NAME, "textarea")
    box.send_keys("Hello")
    firefox.find_element(By.ID, "chatSendBtn").click()
    firefox.switch_to.frame(0)
    weapon = firefox.find_element(By.TAG_NAME, "input")
    weapon.send_keys("Blas")
    await hits.from_chat()
    ActionChains(firefox).send_keys("ter").perform()
    assert weapon.get_property("value") == "Blaster"
    firefox.switch_to.default_content()
    box.send_keys(Keys.ARROW_UP)
    assert box.get_property("value") == "Hello"
    beeped = " ".join(firefox.execute_script("return beeped"))
    assert ("Guard" in beeped, "HOLOTABLE" in beeped) == (True, False)

    await stays_linked(hits)


async def test_in_chromium(site, playwright, new_browser, files, game, server, tmp_path):
    table = server.new_table("saga")
    browser = await new_browser()
    await browser.pair(table)
    await browser.close()
    await game.start()

    # A debugger would keep the worker awake, so the paired profile is opened without one.
    process = await asyncio.create_subprocess_exec(
        chromium.executable() or playwright.chromium.executable_path,
        *launch_args(files / "extension"),
        *["--no-sandbox"] * (os.geteuid() == 0),
        "--headless",
        "--ignore-certificate-errors",
        f"--host-resolver-rules=MAP app.roll20.net 127.0.0.1:{site.port}, "
        "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        f"--user-data-dir={tmp_path / 'profile-0'}",
        EDITOR,
    )
    try:
        await stays_linked(await first_hit(game, table))
    finally:
        process.terminate()
        await process.wait()
