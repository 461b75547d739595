from tests.rules.d6.cast import KIRAS_PLAYER, Table, refused


def start(table, faces, combatants=("kira", "thug", "trooper"), **params):
    typed = {f"initiative.{key}": value for key, value in faces.items()}
    return table.do("encounter.start", combatants=list(combatants), faces=typed, **params)


def test_each_sides_best_perception_rolls_every_round():
    table = Table().give("trooper", attributes={"perception": "4D"})
    assert start(table, {})["rolls"].keys() == {"initiative.kira", "initiative.trooper"}
    assert table.view()["order"] == ["trooper", "thug", "kira"]
    table.do("round.next", faces={"initiative.kira": [5, 5, 5]})
    assert table.view()["order"] == ["kira", "trooper", "thug"]


def test_tied_sides_roll_again():
    table = Table()
    start(table, {"kira": [2, 2, 2], "kira#2": [1, 1, 2]}, ("kira", "thug"))
    assert table.view()["order"] == ["thug", "kira"]


def test_a_latecomer_joins_their_side_without_a_roll():
    table = Table().fight("kira", "thug")
    assert table.do("encounter.join", combatants=["jedi"])["rolls"] == {}
    assert table.view()["order"] == ["kira", "jedi", "thug"]


def test_wounds_count_on_initiative():
    table = Table("cinematic").set("kira", wounds="wounded")
    assert start(table, {})["rolls"]["initiative.kira"]["total"] == 6
    assert table.view()["order"][0] == "kira"


def test_a_group_shares_one_roll():
    for grouping in ({"groups": [["thug", "trooper"]]}, {"group_npcs": True}):
        table = Table("cinematic")
        assert len(start(table, {"thug": [5, 5]}, **grouping)["rolls"]) == 2
        assert table.view()["order"] == ["thug", "trooper", "kira"]


def test_a_latecomer_waits_if_their_place_has_gone_by():
    table = Table("cinematic")
    start(table, {"kira": [5, 5, 5], "thug": [2, 3]}, ("kira", "thug"))
    table.do("turn.next")
    table.do("encounter.join", combatants=["trooper"], faces={"initiative.trooper": [5, 5]})
    assert table.view()["turn"] == "thug"
    assert table.do("turn.next")["outcome"] == {"round": 2, "turn": "kira"}
    assert table.view()["order"] == ["kira", "trooper", "thug"]


def test_removing_whoever_acts_passes_the_turn_and_the_defeated_are_skipped():
    table = Table("cinematic").fight("kira", "thug", "trooper", "sith")
    table.hurt("thug", 99)
    table.do("turn.next")
    table.do("combatant.remove", id="sith")
    assert (table.view()["round"], table.view()["turn"]) == (1, "trooper")


def test_the_latest_jump_leads_and_nobody_acts_twice():
    table = Table("cinematic").set("jedi", character_points=1)
    start(table, {"kira": [5, 5, 5], "thug": [5, 5]}, ("kira", "thug", "jedi"))
    table.total()
    assert table.outcome("jump_initiative", actor="jedi")["turn"] == "kira"
    assert table.do("turn.next")["outcome"]["turn"] == "jedi"
    table.do("d6.jump_initiative", actor="kira")
    assert table.do("turn.next")["outcome"]["turn"] == "thug"
    assert table.rounds(1).view()["order"] == ["kira", "jedi", "thug"]
    assert table.status("kira")["invested"] == {}


def test_a_jump_bars_a_force_point():
    table = Table("cinematic")
    start(table, {"thug": [5, 5]})
    table.do("d6.jump_initiative", actor="kira")
    with refused("force_point"):
        table.total(force_point=True)


def test_danger_sense_adds_3d_while_it_is_up():
    table = Table("supplemental").give("jedi", powers=["life detection", "Danger Sense"])
    table.do("d6.force_power", actor="jedi", power="danger sense", faces={"sense": [5, 6, 4]})
    assert start(table, {}, ("jedi", "thug"))["rolls"]["initiative.jedi"]["total"] == 18


def test_the_winning_side_may_go_last_for_one_round():
    table = Table()
    (offer,) = start(table, {}, ("kira", "jedi", "thug"))["offers"]
    assert table.do(offer["method"], KIRAS_PLAYER, **offer["params"])["outcome"]["turn"] == "thug"
    assert table.view()["order"] == ["thug", "kira", "jedi"]
    with refused("initiative"):
        table.do("d6.go_last", actor="thug")
    assert [table.do("turn.next")["outcome"]["turn"] for _ in range(2)] == ["kira", "jedi"]
    result = table.do("turn.next")
    assert (result["outcome"], result["offers"]) == ({"round": 2, "turn": "kira"}, [offer])


def test_going_last_is_for_the_winners_before_anyone_acts():
    table = Table().fight("kira", "thug")
    with refused("initiative"):
        table.do("d6.go_last", actor="thug")
    table.shoot()
    with refused("initiative"):
        table.do("d6.go_last", actor="kira")
    assert "offers" not in start(Table("cinematic"), {})


def test_a_pilot_jumps_the_order_with_their_vehicle():
    table = Table("cinematic").set("skiff", crew={"kira": "pilot"})
    start(table, {"thug": [5, 5]}, ("skiff", "thug"))
    table.do("d6.jump_initiative", actor="kira")
    assert table.view()["order"] == ["skiff", "thug"]
