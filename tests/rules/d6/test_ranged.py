import pytest

from tests.rules.d6.cast import GRENADE, Table, has, refused


@pytest.mark.parametrize(
    ("meters", "difficulty"), [(2.9, 5), (3, 10), (10, 10), (10.1, 15), (30, 15), (120, 20)]
)
def test_range_bands(meters, difficulty):
    assert Table().shoot(meters=meters)["outcome"]["difficulty"] == difficulty


def test_shots_that_cannot_be_made():
    with refused("range", "Move closer"):
        Table().shoot(meters=121)
    with refused("cover"):
        Table().shoot(cover="full")
    with refused("stun_range"):
        Table("cinematic").shoot(meters=31, stun=True)
    with refused("invalid_params", "used in melee"):
        Table().shoot("jedi", weapon="lightsaber")


def test_a_weapon_with_only_a_name_and_damage_says_what_is_assumed():
    result = Table().give("kira", weapons=[{"name": "Carbine", "damage": "5D"}]).shoot(meters=25)
    has(result["outcome"], total=15, difficulty=10, damage=15)
    assert [step["rule"] for step in result["steps"]].count("assumed") == 2


def test_the_house_bowcaster():
    bow = [{"name": "Bowcaster", "damage": "4D", "range": "3-10/30/50"}]
    base, house = (Table(bowcaster=on).give("kira", weapons=bow) for on in (False, True))
    has(base.shoot(meters=30)["outcome"], hit=False, difficulty=15)
    has(house.shoot(meters=30)["outcome"], total=11, difficulty=10, damage=15)


def test_cover_smoke_and_a_called_shot_add_dice():
    outcome = Table().shoot(cover="half", obscured="light smoke", called_shot="tiny")["outcome"]
    assert outcome["difficulty"] == 10 + 6 + 3 + 12


@pytest.mark.parametrize(("body", "damage"), [("4D", None), ("1D", 6), ("0D", 6), ("2D", 0)])
def test_a_shot_that_misses_by_the_cover_may_go_through_it(body, damage):
    outcome = Table().shoot(cover="half", cover_strength=body)["outcome"]
    has(outcome, hit=damage is not None, damage=damage)


def test_a_dodge_replaces_the_difficulty_even_if_lower_and_stands_for_the_round():
    table = Table().fight("kira", "thug", "trooper")
    waiting = table.shoot("trooper", "thug", meters=20, ask=True, stun=True, damage_modifier="-3D")
    has(waiting["prompts"][0], owner="thug", options=["none", "dodge", "full_dodge"])
    has(table.answer("dodge")["outcome"], hit=True, difficulty=6)
    again = table.shoot(meters=100, ask=True, damage_modifier="-3D")
    assert again["outcome"]["difficulty"] == 6
    assert "defense" not in again["rolls"]
    assert table.total("thug") == 6
    assert table.rounds(1).shoot(meters=100)["outcome"]["difficulty"] == 20


def test_a_full_dodge_adds_and_takes_the_whole_round():
    table = Table("cinematic").fight()
    table.do("d6.react", actor="kira", full=True)
    assert table.shoot("thug", "kira")["outcome"]["difficulty"] == 22
    with refused("only_action"):
        table.shoot()
    with refused("only_action"):
        table.do("d6.react", actor="thug", full=True)


def test_the_automatic_defense_is_free_and_only_for_heroes():
    table = Table("cinematic").fight()
    table.do("d6.declare", actor="kira", actions=4)
    has(table.shoot("trooper", "kira")["outcome"], total=12, difficulty=12, hit=True)
    assert table.shoot("trooper", "kira", meters=20)["outcome"]["difficulty"] == 15
    assert table.status("kira")["this_round"]["taken"] == 0
    assert "defense" in table.shoot("trooper", "sith")["rolls"]
    mook = table.shoot("trooper", "thug", ask=True)
    assert ("defense" in mook["rolls"], mook["prompts"]) == (False, [])


def test_the_wounded_still_defend_and_the_unconscious_do_not():
    table = Table("cinematic").fight()
    table.hurt("kira", 20)
    assert table.shoot("thug", "kira", meters=1)["outcome"]["difficulty"] == 9
    table.set("kira", conditions={"unconscious": {}})
    assert table.shoot("trooper", "kira", meters=1)["outcome"]["difficulty"] == 5


def test_the_gm_may_allow_another_defense_skill():
    result = Table("cinematic").shoot("thug", "kira", defense_skill="melee combat")
    assert result["outcome"]["difficulty"] == 11


def test_a_defender_may_buy_off_a_hit():
    table = Table("cinematic")
    has(table.shoot("trooper", "kira", ask=True)["prompts"][0], choice="defense_points")
    has(table.answer(3)["outcome"], hit=False, difficulty=15)
    has(table.status("kira"), character_points=4, invested={"dodge": 1})


@pytest.mark.parametrize(("difficulty", "bonus"), [(15, 0), (11, 0), (10, 1), (5, 2)])
def test_the_damage_margin(difficulty, bonus):
    assert Table("cinematic").shoot(difficulty=difficulty)["outcome"]["damage"] == 12 + bonus


@pytest.mark.parametrize(
    ("speeds", "total", "difficulty"),
    [
        ({"shooter_speed": 10, "target_speed": 10}, 15, 10),
        ({"shooter_speed": 11}, 12, 10),
        ({"shooter_speed": 11, "target_speed": 39}, 9, 10),
        ({"target_speed": 40}, 12, 13),
        ({"target_speed": 159}, 12, 16),
        ({"target_speed": 160}, 12, 19),
    ],
)
def test_moving_shooters_and_targets(speeds, total, difficulty):
    has(Table("supplemental").shoot(**speeds)["outcome"], total=total, difficulty=difficulty)


def test_a_targets_speed_is_known_from_its_move_until_its_next_turn():
    table = Table("supplemental", "companion", overspeed_defense=2).fight("kira", "thug")
    table.do("d6.move", actor="thug", speed_actions=2, overspeed=2, difficulty=0, modifier="+3D")
    has(table.shoot()["outcome"], total=12, difficulty=10 + 3 + 4)
    assert table.rounds(1).shoot()["outcome"]["difficulty"] == 17
    assert table.rounds(1).shoot()["outcome"]["difficulty"] == 10


def test_a_rifle_is_clumsy_only_up_close_against_the_mobile():
    def difficulty(table, **params):
        return table.shoot(weapon="rifle", meters=1, **params)["outcome"]["difficulty"]

    carbine = {"name": "rifle", "damage": "5D", "traits": ["carbine"]}
    assert difficulty(Table("supplemental", "cinematic"), stun=True) == 15
    assert difficulty(Table("supplemental"), stationary=True) == 5
    assert difficulty(Table("supplemental").give("kira", weapons=[carbine])) == 5


def test_a_volley_is_one_result_and_those_who_cannot_shoot_hold_fire():
    squad = [
        {"id": "thug", "meters": 1},
        {"id": "trooper", "meters": 8},
        {"id": "kira", "meters": 500},
    ]
    table = Table().fight("thug", "trooper", "kira", "jedi")
    result = table.do("d6.volley", attackers=squad, target="jedi")
    assert (result["outcome"]["hits"], list(result["outcome"]["attackers"])) == (
        2,
        ["thug", "trooper"],
    )
    assert {"attack.thug", "damage.trooper", "resist.trooper"} <= result["rolls"].keys()
    assert table.status("jedi")["wounds"] == "wounded_twice"
    assert "this_round" not in table.status("kira")


def throw(table, **params):
    near = [
        {"id": "trooper", "meters": 5, "bearing": 0},
        {"id": "jedi", "meters": 11, "bearing": 180},
    ]
    table.give("kira", weapons=[GRENADE])
    return table.do("d6.grenade", attacker="kira", target="thug", targets=near, **params)


def test_a_grenade_does_less_with_distance():
    targets = throw(Table(), meters=7)["outcome"]["targets"]
    assert [targets[key].get("damage") for key in ("thug", "trooper", "jedi")] == [15, 9, None]
    assert targets["trooper"]["resistance"] == 12


def test_a_missed_grenade_scatters():
    outcome = throw(Table(), meters=20, faces={"deviation": [4], "distance": [4, 5]})["outcome"]
    has(outcome["deviation"], meters=9, bearing=180)
    assert [one["meters"] for one in outcome["targets"].values()] == [9, 14, 2]
    assert [one.get("damage") for one in outcome["targets"].values()] == [6, None, 15]


def test_everyone_in_a_blast_is_asked_at_once_and_a_higher_dodge_escapes():
    table = Table()
    waiting = throw(table, meters=7, ask=True, faces={"defense.trooper": [6, 6, 2]})
    assert [prompt["owner"] for prompt in waiting["prompts"]] == ["thug", "trooper"]
    table.answer("dodge", 1)
    targets = table.answer("dodge")["outcome"]["targets"]
    assert (targets["thug"]["dodged"], targets["trooper"]["dodged"]) == (False, True)


def test_a_parried_bolt_can_be_redirected_once():
    table = Table("cinematic", "supplemental").fight()
    parried = table.shoot("thug", "jedi")
    has(parried["outcome"], hit=False, difficulty=15 + 8)
    assert parried["offers"][0]["method"] == "d6.redirect"
    has(table.outcome("redirect", actor="jedi", target="trooper", meters=2), total=9, damage=12)
    assert table.status("jedi")["this_round"]["taken"] == 1
    with refused("redirect_bolts"):
        table.do("d6.redirect", actor="jedi", target="thug")


def test_a_full_parry_cannot_redirect_and_bolts_need_the_rule_or_the_power():
    full = Table("supplemental").shoot("thug", "jedi", choices={"reaction": "full_parry"})
    assert (full["outcome"]["difficulty"], "offers" in full) == (10 + 21, False)
    assert "parry" not in Table().shoot("thug", "jedi", ask=True)["prompts"][0]["options"]


def test_a_grenade_on_target_gains_the_damage_margin():
    table = Table("cinematic").give("kira", weapons=[GRENADE], skills={"grenade": "5D"})
    outcome = table.outcome("grenade", attacker="kira", target="thug")
    has(outcome, total=15, difficulty=10)
    has(outcome["targets"]["thug"], damage=16)


def test_a_thermal_detonator_has_its_own_range_and_blast():
    table = Table().give("kira", weapons=[{"name": "Thermal detonator", "damage": "10D"}])
    near = [{"id": "thug", "meters": 8}, {"id": "trooper", "meters": 20}]
    outcome = table.outcome("grenade", attacker="kira", meters=5, targets=near, modifier=5)
    assert outcome["difficulty"] == 15
    assert [one["damage"] for one in outcome["targets"].values()] == [24, 6]
    with refused("range"):
        table.outcome("grenade", attacker="kira", meters=13, targets=near)


def test_a_hit_on_the_dead_says_that_they_are():
    table = Table().set("thug", wounds="dead")
    assert table.shoot()["summary"] == "Kira hits Thug: wounded, but already dead"
