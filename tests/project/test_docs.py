"""The examples in the README and the docs work as written, and their links lead somewhere."""

import asyncio
import json
import os
import re
import subprocess
import sys
from contextlib import AsyncExitStack
from functools import cache

import pytest

from holotable import limits as server_limits
from holotable_rules import limits as rules_limits
from tests.project.contract import RELEASES
from tests.project.examples import PAGES, ROOT, blocks, examples
from tests.project.stored_data import holding
from tests.support.caddy import proxying
from tests.support.cli import run
from tests.support.peer import Peer
from tests.support.server import Server, free_port


def example_sets():
    """Today's pages, and each page of a release whose examples have changed since."""
    today = examples()
    yield from (pytest.param(listed, id=page) for page, listed in today.items())
    for path in sorted(RELEASES.glob("contract-*.json")):
        for page, listed in json.loads(path.read_bytes())["examples"].items():
            if listed != today.get(page):
                yield pytest.param(listed, id=f"{page} of {path.stem.partition('-')[2]}")


@pytest.mark.parametrize("listed", list(example_sets()))
def test_examples_run_in_order_against_a_fresh_server(listed, server, tmp_path, monkeypatch):
    """A ```text block with a file name after it is saved for the examples to read."""
    monkeypatch.chdir(tmp_path)
    gm = server.call(server.admin_key, "key.create", table="My table", role="gm", name="Docs")[
        "key"
    ]
    settings = {"URL": server.url, "DATA": str(server.data), "ADMIN_KEY": server.admin_key}
    for name, value in settings.items():
        monkeypatch.setenv(f"HOLOTABLE_{name}", value)
    for language, title, code in listed:
        if language == "python":
            subprocess.run(
                [sys.executable, "-c", code], check=True, env={**os.environ, "HOLOTABLE_KEY": gm}
            )
        elif language == "sh":
            for line in filter(str.strip, code.replace("\\\n", " ").splitlines()):
                program, _, arguments = line.strip().partition(" ")
                assert program in ("holotable", "#"), line
                if program == "holotable":
                    assert run(arguments).out
        else:
            (tmp_path / title).write_text(code, encoding="utf-8")


def prose(path):
    return re.sub(r"^ *```.*?^ *```", "", path.read_text("utf-8"), flags=re.M | re.S)


@cache
def anchors(path):
    """Of a page's headings, as GitHub makes them."""
    headings = re.findall(r"^#+ (.+)", prose(path), re.M)
    return {re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings}


def leads_somewhere(path, link):
    name, _, anchor = link.partition("#")
    target = path.parent / name if name else path
    return target.exists() and (not anchor or anchor in anchors(target))


def test_no_two_pages_share_a_name():
    assert set(ROOT.glob("docs/**/*.md")) <= set(PAGES.values())


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere_and_json_parses(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose(PAGES[page]))
    assert [link for link in links if not leads_somewhere(PAGES[page], link)] == []
    for _, _, code in blocks(page, "json"):
        json.loads(code)


def test_the_walk_through_an_attack_names_files_and_functions_that_exist():
    page = PAGES["architecture.md"].read_text("utf-8")
    walk = page.partition("## One attack")[2].partition("\n## ")[0]
    places = re.findall(r"`(?:\w+\.)?(\w+)` in `([\w/]+\.(?:py|js))`", walk)
    assert len(places) > 5
    for name, path in places:
        roots = (ROOT / "rules" / "holotable_rules", ROOT / "server" / "holotable")
        [text] = [(root / path).read_text("utf-8") for root in roots if (root / path).exists()]
        assert re.search(rf"(def|function) {name}\(", text), (name, path)


def test_the_readme_lists_every_page():
    readme = PAGES["README.md"].read_text("utf-8")
    paths = [path.relative_to(ROOT).as_posix() for path in PAGES.values()]
    assert [path for path in paths if path != "README.md" and f"({path})" not in readme] == []


def test_every_limit_is_stated():
    stated = PAGES["hosting.md"].read_text("utf-8").partition("## Limits")[2]
    for module in (rules_limits, server_limits):
        for name, value in vars(module).items():
            if name.isupper():
                spellings = [f"{value:,}", f"{value // 1024} KiB", f"{value // 1024**2} MiB"]
                assert any(
                    re.search(rf"(?<![\d,]){one}(?![\d,]\d)", stated) for one in spellings
                ), name


@pytest.mark.parametrize("recipe", [0, 1], ids=["own host", "sub-path"])
async def test_the_reverse_proxy_recipes_carry_sockets_pages_and_downloads(
    tmp_path, browser, recipe
):
    site = f"http://127.0.0.1:{free_port()}"
    public = site + ("", "/holotable")[recipe]
    server = Server(tmp_path, HOLOTABLE_PUBLIC_URL=public).start()
    async with AsyncExitStack() as stack:
        stack.callback(server.kill)
        await stack.enter_async_context(proxying(tmp_path, site, server, recipe))
        server.url = public
        table = server.new_table()
        viewer = await Peer.open(public, table.viewer)
        assert viewer.hello["public_url"] == public
        await viewer.socket.close()
        manifest = json.loads(server.get("/bridge/foundry/module.json"))
        assert manifest["download"] == f"{public}/bridge/foundry.zip"
        page = await browser.new_page()
        await page.goto(f"{public}/overlay#key={table.viewer}")
        async with asyncio.timeout(60):
            while not table.call("key.list")["keys"][1]["connections"]:
                await page.wait_for_timeout(50)
        await page.goto(f"{public}/#key={table.gm}")
        await page.get_by_text("Test").first.wait_for()


@pytest.mark.parametrize("page", ["README.md", "protocol.md"])
def test_a_pages_first_request_gets_the_reply_that_it_shows(server, page):
    request, reply = (json.loads(code) for *_, code in blocks(page, "json")[:2])
    result = server.new_table("d6", samples=True).call(request["method"], **request["params"])
    assert holding(result, reply["result"]) == reply["result"]
