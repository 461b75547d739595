"""Keys, roles and pairing."""

import pytest

from holotable.access.keys import Grant
from holotable.access.pairing import Pairing
from holotable_rules import Refusal
from tests.support.server import ADMIN_KEY, refused

AS_HERO = {"as": {"user": "u1", "combatants": ["hero"]}}
BY_HERO = {"attacker": "hero", "targets": ["thug"]}
NOT_FOR_PLAYERS = [
    ("toy.strike", {"attacker": "ally", "targets": ["thug"]}),
    ("toy.strike", {**BY_HERO, "override": True}),
    ("toy.strike", {**BY_HERO, "faces": {"damage": [6, 6]}}),
    ("toy.strike", {**BY_HERO, "choices": {"duck": "yes"}}),
    ("toy.strike", {**BY_HERO, "choices": {"duck.thug": "yes"}}),
    ("combatant.update", {"id": "hero", "status": {"hit_points": 99}}),
    ("combatant.put", {"id": "hero", "sheet": {"might": 9}}),
    ("combatant.actions", {"id": "thug"}),
    ("table.configure", {"rules": {"player_faces": True}}),
    ("turn.next", {}),
    ("undo", {}),
    ("key.create", {"role": "gm", "name": "Me"}),
    ("pair.create", {}),
    ("table.list", {}),
]


async def test_a_player_and_a_bridge_speaking_for_one_have_the_same_few_rights(site, table):
    player = await table.player("hero")
    before = await table.call("table.get")
    for method, params in NOT_FOR_PLAYERS:
        with refused("forbidden"):
            await site.call(player, method, **params)
        with refused("forbidden"):
            await table.call(method, **params, **AS_HERO)
    with refused("forbidden"):
        await site.call(player, "table.get", **{"as": {"user": "u", "combatants": ["lurker"]}})
    assert await table.call("table.get") == before
    assert (await site.call(player, "toy.strike", **BY_HERO))["actor"] == "hero"
    assert (await table.call("toy.strike", **BY_HERO, **AS_HERO))["user"] == "u1"


async def test_a_viewer_only_watches(site, table):
    for method, params in [("toy.strike", BY_HERO), ("roll.report", {"pool": "1d6", "total": 1})]:
        with refused("forbidden", "only watches"):
            await site.call(table.viewer, method, **params)
    assert (await site.call(table.viewer, "rules.list"))["packs"][0]["id"] == "brutal"


async def test_the_table_can_let_players_type_in_dice(site):
    table = await site.new_table(player_faces=True)
    result = await table.call("toy.strike", **BY_HERO, **AS_HERO, faces={"damage": [6, 5]})
    assert result["rolls"]["damage"] | {"total": 11, "manual": True} == result["rolls"]["damage"]


async def test_a_key_reaches_only_its_own_table(site, table):
    other = await site.new_table("Other")
    with refused("forbidden"):
        await table.call("table.get", table=other.id)
    with refused("forbidden"):
        await table.call("key.create", role="admin", name="Me")
    with refused("not_found"):
        await table.call("key.revoke", id=(await other.call("key.list"))["keys"][0]["id"])
    assert other.gm.startswith(f"{other.id}.")


async def test_the_admin_acts_as_the_gm_of_a_table_that_it_names(site, table):
    with refused("invalid_params", '"table"'):
        await site.call(ADMIN_KEY, "table.get")
    assert "lurker" in (await site.call(ADMIN_KEY, "table.get", table=" toys "))["combatants"]
    peer = await site.peer(ADMIN_KEY, table=table.id)
    await table.strike(3, visibility="blind")
    assert (await peer.next("event"))["rolls"]["damage"]["total"] == 3


async def test_revoking_a_key_closes_its_sockets_and_spoils_its_codes(site, table):
    made = await table.call("key.create", role="gm", name="Laptop")
    peer = await site.peer(made["key"], apply=True)
    code = (await peer.call("pair.create"))["code"]
    listed = (await table.call("key.list"))["keys"][-1]
    assert (listed["name"], listed["connections"], listed["applying"]) == ("Laptop", 1, True)
    await table.call("key.revoke", id=made["id"])
    assert await peer.close_code() == 4001
    with refused("unauthorized"):
        await site.call(made["key"], "table.get")
    with refused("unauthorized"):
        await site.call(None, "pair.redeem", code=code)


async def test_keys_are_stored_only_as_hashes(site, table):
    keys = [table.gm, table.viewer, await table.player("hero"), ADMIN_KEY]
    stored = b"".join(path.read_bytes() for path in site.hub.settings.data.iterdir())
    assert b"Lurker" in stored
    assert not [key for key in keys if key.split(".")[-1].encode() in stored]


async def test_a_repeated_request_for_a_key_or_a_table_makes_one(site):
    params = {"name": "Once", "game": "toy", "request_key": "click"}
    first = await site.call(ADMIN_KEY, "table.create", **params)
    assert await site.call(ADMIN_KEY, "table.create", **params) == first
    with refused("invalid_params", "already used"):
        await site.call(ADMIN_KEY, "table.create", **{**params, "name": "Twice"})
    assert len((await site.call(ADMIN_KEY, "table.list"))["tables"]) == 1


async def test_deleting_a_table_ends_its_keys_and_sockets(site, table):
    peer = await site.peer(table.viewer)
    await site.call(ADMIN_KEY, "table.delete", table=table.id)
    assert await peer.close_code() == 4001
    with refused("unauthorized"):
        await table.call("table.get")
    assert (await site.call(ADMIN_KEY, "table.list"))["tables"] == []


async def test_a_relay_secret_lasts_as_long_as_its_file(site, table):
    first, path = await table.call("pair.secret"), site.hub.settings.relay_key_file
    await site.restart()
    assert await table.call("pair.secret") == first
    path.write_text("")
    await site.restart()
    with refused("unavailable", "relay.key"):
        await table.call("pair.secret")
    path.unlink()
    assert await table.call("pair.secret") != first


async def test_a_pairing_code_is_read_as_typed_and_works_once(site, table):
    code = (await table.call("pair.create"))["code"]
    typed = f" {code.lower().replace('-', ' ').replace('0', 'o').replace('1', 'l')} "
    paired = await site.call(None, "pair.redeem", code=typed, name="Foundry")
    assert (paired["role"], paired["table"]["name"]) == ("gm", "Toys")
    assert (await site.call(paired["key"], "key.list"))["keys"][-1]["name"] == "Foundry"
    with refused("unauthorized"):
        await site.call(None, "pair.redeem", code=code)


def test_a_pairing_code_lasts_ten_minutes():
    now = [0.0]
    pairing, grant = Pairing(lambda: now[0]), Grant("t", "gm", "Bridge")
    first, second = pairing.offer(grant), pairing.offer(grant)
    now[0] = 599
    assert pairing.redeem(first, "a") == grant
    now[0] = 600
    with pytest.raises(Refusal, match="out of date"):
        pairing.redeem(second, "a")


def test_ten_wrong_guesses_make_that_address_wait():
    now = [0.0]
    pairing, grant = Pairing(lambda: now[0]), Grant("t", "gm", "Bridge")
    codes = pairing.offer(grant), pairing.offer(grant)
    for _ in range(10):
        with pytest.raises(Refusal, match="wrong, used"):
            pairing.redeem("guess", "a")
    with pytest.raises(Refusal, match="Too many"):
        pairing.redeem(codes[0], "a")
    assert pairing.redeem(codes[1], "b") == grant
    now[0] = 60
    assert pairing.redeem(codes[0], "a") == grant
