import pytest

from tests.rules.d6.cast import Table, has, moves, refused
from tests.support.casts import cast_of
from tests.support.referee import Referee

DUEL = {"actor": "kira", "vehicle": "landspeeder", "opponent": "thug", "opponent_vehicle": "skiff"}


def move(table, actor="kira", **params):
    return table.outcome("move", actor=actor, **params)


@pytest.mark.parametrize(
    ("params", "meters"),
    [
        ({}, 10),
        ({"medium": "water"}, 2),
        ({"medium": "crawl"}, 2),
        ({"speed_actions": 0}, 5),
        ({"speed_actions": 2, "meters": 14}, 14),
        ({"vehicle": "skiff"}, 100),
        ({"vehicle": "bike"}, 250),
        ({"vehicle": "freighter"}, 10_000),
        ({"vehicle": "freighter", "medium": "atmosphere"}, 250),
    ],
)
def test_a_speed_action_at_every_scale(params, meters):
    table = Table("companion", "supplemental").give("skiff", scale="walker")
    assert move(table, **params)["meters"] == meters


def test_a_move_carries_its_direction():
    table = Table("companion")
    for direction in ({"heading": 45}, {"toward": "thug"}, {"away_from": "thug"}):
        has(moves(table.do("d6.move", actor="kira", **direction))[0], meters=10, **direction)


@pytest.mark.parametrize(
    ("terrain", "needed"), [("smooth floor", 3), ("traffic", 6), ("forest", 16)]
)
def test_terrain_is_the_bottom_of_its_band(terrain, needed):
    assert move(Table("companion"), terrain=terrain)["difficulty"] == needed


@pytest.mark.parametrize(("sheet", "code"), [({"space": 7}, 4), ({"move": 105}, 3), ({}, 1)])
def test_a_missing_speed_code_is_estimated_and_says_so(sheet, code):
    result = Table("companion").give("skiff", speed_code=None, **sheet).do("d6.move", actor="skiff")
    assert result["outcome"]["speed_code"] == code
    assert any("estimate" in step["text"] for step in result["steps"])


@pytest.mark.parametrize(("strict", "own", "other"), [(False, 9, 9), (True, 3, 6)])
def test_the_two_readings_of_the_action_penalty(strict, own, other):
    table = Table("companion", strict_action_penalty=strict).fight()
    assert move(table, speed_actions=2, actions=2)["total"] == own
    assert table.total() == other


def test_declared_speed_actions_cost_a_shot_that_comes_first():
    table = Table("companion", "cinematic").fight()
    assert table.outcome("declare", actor="kira", actions=1, speed_actions=3)["penalty_dice"] == 2
    assert (table.total(), move(table, speed_actions=3)["total"]) == (9, 12)
    with refused("action_cap"):
        move(table)


def test_overspeed_needs_the_whole_speed_code_or_the_cap_and_stands_outside_the_cap():
    table = Table("companion", "cinematic")
    with refused("overspeed"):
        move(table, speed_actions=3, overspeed=1)
    has(move(table, speed_actions=4, overspeed=1), meters=50, difficulty=6, total=9, penalty_dice=4)
    assert move(table, speed_actions=3, actions=1, overspeed=1)["meters"] == 40


@pytest.mark.parametrize(
    ("short_by", "lost", "rounded_up"), [(1, 0, 1), (2, 0, 1), (3, 1, 1), (7, 2, 3), (30, 3, 3)]
)
def test_lost_speed_actions(short_by, lost, rounded_up):
    for up, count in ((False, lost), (True, rounded_up)):
        table = Table("companion", round_up_lost_actions=up)
        outcome = move(table, speed_actions=3, difficulty=12 + short_by)
        has(
            outcome, success=False, lost_speed_actions=count, meters=30 - 10 * count, collision=None
        )


@pytest.mark.parametrize(
    ("packs", "params", "code"),
    [
        ([], {"speed_actions": 1}, "2D"),
        ([], {"speed_actions": 4}, "5D"),
        ([], {"vehicle": "bike", "speed_actions": 3, "overspeed": 1}, "11D"),
        (["supplemental"], {"vehicle": "bike", "speed_actions": 3}, "3D"),
        ([], {"vehicle": "fighter"}, "14D"),
    ],
)
def test_the_collision_chart(packs, params, code):
    outcome = move(Table("companion", *packs), difficulty=99, obstacle=True, **params)
    has(outcome["collision"], code=code, at_meters=0)


def test_out_of_control_bars_tricks_and_does_not_build_up():
    table = Table("companion")
    move(table, vehicle="landspeeder", difficulty=99)
    for method, params in (
        ("maneuver", DUEL),
        ("ram", DUEL),
        ("move", {"actor": "landspeeder", "speed_actions": 3, "overspeed": 1}),
    ):
        with refused("out_of_control", "Regain control"):
            table.outcome(method, **params)
    assert [move(table, "landspeeder", difficulty=n)["difficulty"] for n in (50, 10, 10)] == [
        55,
        15,
        10,
    ]


def test_a_vehicle_remembers_its_pilot():
    table = Table("companion")
    move(table, vehicle="landspeeder")
    has(table.do("d6.move", actor="landspeeder")["rolls"]["movement"], roller="kira", total=21)


@pytest.mark.parametrize(
    ("modifier", "winner", "reserved"),
    [(-7, "thug", 1), (-6, None, 0), (2, "kira", 1), (3, "kira", 2), (12, "kira", 3)],
)
def test_a_maneuver_reserves_by_the_ratio(modifier, winner, reserved):
    has(
        Table("companion").outcome("maneuver", modifier=modifier, **DUEL),
        winner=winner,
        reserved=reserved,
    )


def test_reserved_actions_are_spent_or_lapse():
    table = Table("companion").fight()
    assert table.outcome("maneuver", actor="kira", vehicle="landspeeder")["reserved"] == 2
    with refused("speed_code", "reserved"):
        move(table, "landspeeder", speed_actions=2)
    assert move(table, "landspeeder", reserved=True, speed_actions=1)["meters"] == 250
    assert table.conditions("landspeeder") == {"reserved_actions": 1}
    with refused("reserved_actions"):
        move(table.rounds(1), "landspeeder", reserved=True)


def test_scale_in_maneuvers_and_tight_turns():
    table = Table("companion", "supplemental")
    outcome = table.outcome("maneuver", **DUEL | {"opponent_vehicle": "fighter"})
    has(outcome, total=15 + 12, opposing=9)
    assert move(table, "landspeeder", terrain_scale="character")["total"] == 21 - 6


@pytest.mark.parametrize(
    ("modifier", "terrain", "result"),
    [
        (-6, 3, "none"),
        (0, 10, "keeps_control"),
        (0, 11, "heavy"),
        (6, 5, "keeps_control"),
        (6, 6, "severe"),
        (18, 3, "destroyed"),
    ],
)
def test_the_rungs_of_a_ram(modifier, terrain, result):
    table = Table("companion")
    assert table.outcome("ram", modifier=modifier, difficulty=terrain, **DUEL)["result"] == result
    assert table.status("skiff")["damage"] == (
        "undamaged" if result in ("none", "keeps_control") else result
    )


def test_a_rammer_can_lose_and_must_be_within_one_move():
    table = Table("companion")
    has(table.outcome("ram", modifier=-14, meters=250, **DUEL), winner="thug", result="destroyed")
    assert table.status("landspeeder")["damage"] == "destroyed"
    with refused("ramming", "Close in"):
        Table("companion").do("d6.ram", meters=251, **DUEL)


def test_a_chase_keeps_the_gaps_and_moves_no_token():
    table = Table("companion")
    table.do("d6.chase", members=[{"id": "landspeeder"}, {"id": "skiff", "meters": 600}])
    result = table.do("d6.move", actor="kira", vehicle="landspeeder")
    assert (result["outcome"]["gaps"], moves(result)) == ({"skiff": -350}, [])
    with refused("ramming", "350 m"):
        table.do("d6.ram", **DUEL)
    assert move(table, "landspeeder", meters=100)["gaps"] == {"skiff": -250}
    assert (
        table.outcome("attack", attacker="kira", target="skiff", weapon="rifle")["range"] == "long"
    )
    assert move(table, "landspeeder", speed_actions=3, toward="skiff")["gaps"] == {"skiff": 0}
    table.do("d6.end_chase")
    assert moves(table.do("d6.move", actor="landspeeder"))


@pytest.mark.parametrize(
    ("speed", "meters", "easy", "difficult"),
    [
        ("cautious", 5, None, 15),
        ("cruising", 10, None, 20),
        ("high", 20, 10, 30),
        ("all-out", 40, 15, 31),
    ],
)
def test_the_four_base_speeds(speed, meters, easy, difficult):
    has(move(Table(), speed=speed, difficulty="easy", modifier=9), meters=meters, difficulty=easy)
    assert move(Table(), speed=speed, difficulty="difficult")["difficulty"] == difficult


@pytest.mark.parametrize(
    ("short_by", "mishap", "meters", "code"),
    [
        (3, "slight_slip", 20, None),
        (4, "slip", 10, None),
        (10, "fall", 10, None),
        (11, "minor_collision", 10, "1D"),
        (16, "collision", 10, "3D"),
        (21, "major_collision", 10, "5D"),
    ],
)
def test_a_failed_base_move(short_by, mishap, meters, code):
    outcome = move(Table(), speed="high", difficulty=11, modifier=-short_by, obstacle=True)
    has(outcome, mishap=mishap, meters=meters)
    assert outcome.get("collision", {}).get("code") == code


def test_a_slip_costs_3d_now_and_1d_next_round():
    table = Table()
    move(table, speed="high", difficulty=15)
    assert [table.rounds(n).total() for n in (0, 1, 1)] == [6, 12, 15]


def test_limits_on_base_moves():
    table = Table().fight()
    move(table, speed="cautious")
    assert table.total() == 15
    with refused("one_move"):
        move(table)
    with refused("speed_change"):
        move(table.rounds(1), speed="all_out")
    move(table.rounds(1), speed="all_out")
    with refused("only_action"):
        table.shoot()
    with refused("lost_moves", "cruising"):
        move(table.set("skiff", moves_lost=2), "skiff", speed="high")
    with refused("movement"):
        move(table, "thug", speed_actions=2)


def test_a_base_ram_is_ten_harder_and_hurts_both():
    outcome = Table().outcome("ram", angle="head on", **DUEL)
    has(outcome, total=15, difficulty=15)
    assert [one["code"] for one in outcome["collisions"].values()] == ["7D", "4D"]


def test_a_distance_alone_picks_the_way_to_cover_it():
    has(Table("companion").outcome("move", actor="kira", meters=25), meters=25, penalty_dice=2)
    has(Table().outcome("move", actor="kira", meters=15), meters=15, speed="high")
    has(Table().outcome("move", actor="kira", meters=3), meters=3, speed="cruising")
    with refused("speed_code"):
        Table("companion").outcome("move", actor="kira", meters=41)
    with refused("movement", "go all-out"):
        Table().outcome("move", actor="kira", meters=21)


def test_overspeed_alone_comes_on_top_of_every_speed_action():
    has(Table("companion").outcome("move", actor="kira", overspeed=1), meters=50, difficulty=6)
    table = Table("cinematic", "companion").fight()
    table.shoot()
    has(table.outcome("move", actor="kira", overspeed=1), meters=40)


def test_control_is_regained_no_sooner_than_the_next_round():
    table = Table("companion").fight()
    table.do("d6.move", actor="kira", difficulty=13)
    with refused("out_of_control", "in the next"):
        table.do("d6.move", actor="kira")
    has(table.rounds(1).outcome("move", actor="kira"), difficulty=8, success=True)


@pytest.mark.parametrize(
    ("method", "params"), [("encounter.end", {}), ("clock.advance", {"minutes": 1})]
)
def test_lost_control_and_a_resisted_hit_do_not_outlast_the_fight(method, params):
    table = Table("companion", "supplemental").fight()
    table.do("d6.move", actor="kira", difficulty=13)
    table.hurt("kira", 1)
    assert table.conditions("kira") == {"out_of_control": 1, "dazed_resisted": 1}
    table.do(method, **params)
    assert table.conditions("kira") == {}


def test_in_a_chase_the_gap_outranks_the_distance_between_tokens():
    table = Table("companion")
    table.do("d6.chase", members=[{"id": "kira"}, {"id": "thug", "meters": 100}])
    has(table.shoot(meters=2)["outcome"], range="long")
    has(table.shoot(range="short")["outcome"], range="short")
    with refused("ramming", "100 m"):
        table.do("d6.ram", actor="kira", opponent="thug", meters=2)


def test_a_pilot_who_moves_on_foot_is_told_so():
    table = Table("companion").set("skiff", crew={"kira": "pilot"})
    assert "still counts as aboard Skiff" in table.do("d6.move", actor="kira")["steps"][0]["text"]


def test_in_a_chase_a_pilots_move_is_the_vehicles():
    table = Referee("d6", cast_of("d6"), packs=["companion"])
    table.do("d6.board", actor="kira", vehicle="landspeeder", role="pilot")
    move = {"actor": "kira", "speed_actions": 1, "difficulty": 3}
    assert table.do("d6.move", **move)["outcome"]["meters"] == 10
    members = [{"id": "landspeeder", "meters": 0}, {"id": "skiff", "meters": 300}]
    table.do("d6.chase", members=members)
    table.do("d6.move", **move)
    assert table.view()["chase"] == {"landspeeder": 250, "skiff": 300}
