"""Reading the log, its statistics and exports, and moving a table."""

import csv
import io
import json

import pytest

from holotable.log.statistics import chi_squared_tail, fairness
from tests.support.server import ADMIN_KEY, refused


async def download(site, path, key):
    response = await site.http.get(path, headers=site.bearer(key))
    assert response.status == 200
    return await response.read()


async def upload(site, body, key=ADMIN_KEY):
    return await (await site.http.post("/table.jsonl", data=body, headers=site.bearer(key))).json()


def timeless(text):
    """A prompt's clock starts again on import."""
    return json.loads(text, object_hook=lambda one: one | {"expires": None})


async def test_the_log_pages_both_ways_over_what_the_audience_may_see(site, table):
    for target in ("hero", "lurker", "hero", "lurker", "hero"):
        await table.strike(1, target=target)

    async def page(**params):
        found = await site.call(table.viewer, "log.get", limit=2, **params)
        return [event["seq"] for event in found["events"]], found["next"]

    assert [await page(), await page(before=7), await page(before=3)] == [
        ([7, 9], 7),
        ([3, 5], 3),
        ([1, 2], None),
    ]
    assert [await page(after=2), await page(after=5)] == [([3, 5], 5), ([7, 9], None)]


async def test_statistics_count_each_server_rolled_face_once(site, table):
    prompt = (await table.call("toy.strike", attacker="hero", targets=["ally"], ask=True))["prompt"]
    done = await table.call("prompt.answer", prompt=prompt["id"], value="no")
    await table.call("amend", params={"targets": []})
    await table.strike(6)
    await table.call("toy.strike", attacker="ally", targets=[], visibility="blind")
    [hero] = (await site.call(table.viewer, "log.stats"))["rollers"]
    faces = [die["face"] for die in done["rolls"]["damage"]["dice"]]
    counts = [faces.count(face) for face in range(1, 7)]
    die = {"sides": 6, "count": 2, "mean": sum(faces) / 2, "faces": counts, "p_value": None}
    kinds = [die | {"kind": None}]
    assert hero == {"id": "hero", "name": "Hero", "rolls": 1, "dice": [die], "kinds": kinds}
    assert len((await table.call("log.stats"))["rollers"]) == 2


@pytest.mark.parametrize(
    ("statistic", "degrees", "tail"),
    [
        (3.841, 1, 0.05),
        (5.991, 2, 0.05),
        (11.070, 5, 0.05),
        (18.475, 7, 0.01),
        (30.144, 19, 0.05),
        (124.342, 100, 0.05),
    ],
)
def test_the_chi_squared_tail_matches_the_printed_critical_values(statistic, degrees, tail):
    assert chi_squared_tail(statistic, degrees) == pytest.approx(tail, abs=5e-5)


def test_an_even_die_passes_and_a_loaded_one_fails():
    assert fairness([10] * 6) == 1
    assert fairness([5, 5, 5, 5, 5, 35]) < 1e-12


async def test_exports_keep_names_as_text_and_secrets_secret(site, table):
    name = '=SUM(A1), "Zoë" <b>*大*'
    await table.call("combatant.put", id="odd", name=name, sheet={})
    await table.strike(3, attacker="odd")
    await table.call("undo")
    await table.strike(5, attacker="lurker")
    text = (await download(site, "/log.csv", table.viewer)).decode("utf-8-sig")
    row = list(csv.DictReader(io.StringIO(text)))[-2]
    assert (row["actor"], row["rolls"], row["undone"]) == (
        f"'{name}",
        "damage 1d6 (3) = 3, typed in",
        "yes",
    )
    markdown = (await download(site, "/log.md", table.viewer)).decode()
    assert '~~=SUM(A1), "Zoë" \\<b\\>\\*大\\* strikes for 3~~ (undone)' in markdown
    assert "Lurker" not in text + markdown
    assert b"Lurker strikes" in await download(site, f"/log.md?table={table.id}", ADMIN_KEY)


async def test_an_imported_table_has_its_state_log_prompts_undo_and_request_keys(site, table):
    await table.strike(3, request_key="click")
    prompt = (await table.strike(4, attacker="ally", ask=True))["prompt"]
    exported = await download(site, "/table.jsonl", table.gm)
    made = await upload(site, b"\xef\xbb\xbf" + exported.replace(b"\n", b"\r\n"))
    copy = type(table)(site, made)
    for method in ("table.get", "log.get"):
        was, now = json.dumps(await table.call(method)), json.dumps(await copy.call(method))
        assert timeless(now.replace(copy.id, table.id)) == timeless(was)
    await copy.call("prompt.answer", prompt=prompt["id"], value="no")
    await copy.strike(3, request_key="click")
    assert (await copy.hit_points(), await table.hit_points()) == (13, 17)
    await copy.call("undo")
    await copy.call("undo")
    assert await copy.hit_points() == 20


async def test_a_bad_export_is_refused_whole(site, table):
    lines = (await download(site, "/table.jsonl", table.gm)).splitlines(keepends=True)
    newer = json.dumps({**json.loads(lines[0]), "holotable_table": 99}).encode()
    for body, saying in [
        (b"", "cut short"),
        (b"".join(lines[:-1]), "cut short"),
        (b"".join(lines[:6] + lines[7:]), "Line 7"),
        (b"".join(lines[:2] + lines[3:]), "Line 9"),
        (b"".join(lines[:2] + lines[1:]), "Line 3"),
        (b"".join(lines).replace(b'"secrecy"', b'"secrets"'), "Line 6"),
        (b"".join(lines).replace(b'"round":1', b'"round":null'), "Line 1 of the file is damaged"),
        (b"".join(lines).replace(b'"might":2', b'"might":"x"'), "Line 2 of the file is damaged"),
        (b"name,dice\n", "does not begin a table"),
        (newer, "newer Holotable"),
    ]:
        assert saying in (await upload(site, body))["error"]["message"]
    assert len((await site.call(ADMIN_KEY, "table.list"))["tables"]) == 1
    await site.hub.sweeper.finished()
    assert site.hub.database.reader.execute("SELECT count(*) FROM events").fetchone() == (4,)


async def test_moving_tables_takes_the_right_key(site, table):
    assert (await site.http.get("/table.jsonl", headers=site.bearer(table.viewer))).status == 403
    assert (await site.http.get("/log.csv")).status == 401
    assert (await upload(site, b"", table.gm))["error"]["data"]["kind"] == "forbidden"
    with refused("invalid_params"):
        await table.call("log.get", limit=201)
