import pytest

from tests.rules.saga.cast import GUARD, ROOKS_PLAYER, Table, has, refused

TEN = [3, 3, 4]


def fumble(table, entry, weapon="pistol", damage=None, faces=None, **params):
    return table.attack(1, damage, weapon, faces={"fumble": [entry], **(faces or {})}, **params)


@pytest.mark.parametrize(
    ("entry", "weapon", "state", "left"),
    [
        (1, "pistol", "dropped", (1, 0, 1)),
        (1, "blade", "dropped", (1, 0, 1)),
        (2, "pistol", "overheated", (0, 1, 1)),
        (2, "bow", "jammed", (0, 1, 1)),
        (2, "blade", "stuck", (0, 1, 1)),
        (2, "lightsaber", "stuck", (0, 1, 1)),
        (5, "pistol", "disarmed", (1, 0, 1)),
        (5, "blade", "disarmed", (1, 0, 1)),
    ],
)
def test_a_weapon_is_out_of_use_until_its_offer_is_taken(entry, weapon, state, left):
    table = Table().fight()
    result = fumble(table, entry, weapon)
    assert result["outcome"]["fumble"]["result"] == state
    table.turns(3)
    with refused(state, "first, which takes a"):
        table.attack(10, weapon=weapon)
    table.press(result["offers"][0], caller=ROOKS_PLAYER)
    assert table.left() == left
    assert table.status("rook")["weapons"] == {}
    with refused("clear_weapon"):
        table.press(result["offers"][0])


def test_a_slugthrower_jams_and_the_table_sets_the_cost():
    table = Table(clear_weapon_action="swift").fight()
    fumble(table, 2, "slugthrower", attacker="guard", target="rook")
    assert table.status("guard")["weapons"]["slugthrower"]["state"] == "jammed"
    table.do("saga.clear_weapon", actor="guard")
    assert table.left("guard") == (0, 1, 0)


@pytest.mark.parametrize("weapon", ["pistol", "blade"])
def test_flat_footed_lasts_until_the_attackers_next_turn(weapon):
    table = Table().fight()
    fumble(table, 3, weapon)
    table.turns(2)
    assert table.shoot_rook(2)["outcome"]["defense"] == 14
    table.turns(1)
    assert table.conditions("rook") == set()


def test_a_backfire_damages_the_weapon_and_not_its_wielder():
    table = Table()
    result = fumble(table, 4, damage=TEN)
    has(result["outcome"]["fumble"], result="weapon_damaged", weapon_damage=5)
    assert table.hp("rook") == 40
    with refused("weapon_disabled"):
        table.attack(10)
    table.press(result["offers"][0])
    assert table.attack(13)["outcome"]["hit"]


def test_a_weapon_with_no_hit_points_keeps_count_and_works():
    table = Table()
    for _ in range(2):
        fumble(table, 4, "blade", [4, 4])
    assert table.status("rook")["weapons"] == {"blade": {"damage": 10}}


def test_a_weapon_flies_a_distance_in_a_direction():
    result = fumble(Table(), 5, faces={"distance": [3], "direction": [3]})
    has(result["outcome"]["fumble"], squares=3, heading=90, text="the pistol flies 3 squares east")


@pytest.mark.parametrize(
    ("attacker", "weapon", "entry"),
    [("rook", "fist", 1), ("rook", "fist", 4), ("rook", "grenade", 2), ("ship", "cannons", 5)],
)
def test_an_entry_that_cannot_apply_leaves_the_attacker_flat_footed(attacker, weapon, entry):
    table = Table()
    fumble(table, entry, weapon, attacker=attacker)
    assert table.conditions(attacker) == {"flat_footed"}


def test_a_lost_weapon_ends_its_full_attack():
    table = Table().fight()
    fumble(table, 1, action="full_round")
    with refused("dropped"):
        table.attack(10, action="full_round")


@pytest.mark.parametrize(
    ("weapon", "params", "victim"),
    [
        ("pistol", {"allies_in_path": ["ally", "ship"], "allies_engaged": ["ship"]}, "ally"),
        ("pistol", {"allies_in_path": [], "allies_engaged": ["ally"]}, "ally"),
        ("pistol", {"allies_engaged": ["ship", "ally"], "faces": {"ally": [2]}}, "ally"),
        ("pistol", {"allies_in_path": []}, "rook"),
        ("blade", {"allies_in_reach": ["ally"]}, "ally"),
        ("blade", {"allies_in_reach": [], "allies_in_path": ["ally"]}, "rook"),
    ],
)
def test_a_wild_attack_deals_half_to_an_ally_or_the_attacker(weapon, params, victim):
    table = Table()
    before = table.hp(victim)
    result = fumble(table, 6, weapon, TEN if weapon == "pistol" else [6, 6], ask=True, **params)
    has(result["outcome"]["fumble"], result="hit_self" if victim == "rook" else "hit_ally")
    assert (table.hp(victim), table.hp("guard")) == (before - 7, 60)


@pytest.mark.parametrize(("answer", "hit_points"), [("ally", (40, 53)), ("nobody", (33, 60))])
def test_the_gm_is_asked_who_stands_where(answer, hit_points):
    table = Table()
    table.do("combatant.put", id="spy", sheet=GUARD, hidden=True)
    prompt = fumble(table, 6, damage=TEN, ask=True)["prompts"][0]
    has(prompt, choice="bystander", owner=None, options=["nobody", "ally", "ship"])
    table.answer(answer)
    assert (table.hp("rook"), table.hp("ally")) == hit_points


def test_a_player_cannot_call_an_enemy_an_ally():
    shot = {"attacker": "rook", "target": "ship", "weapon": "pistol", "allies_in_path": ["guard"]}
    with refused("forbidden", "ally"):
        Table().do("saga.attack", caller=ROOKS_PLAYER, **shot)
