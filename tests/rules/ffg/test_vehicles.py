import pytest

from holotable_rules import Caller
from tests.rules.ffg.cast import CANNON, VEX, dice, refused


def fire(table, symbols=None, **params):
    return table.shoot(symbols, **{"attacker": "fighter", "target": "ship", **params})


@pytest.mark.parametrize(
    ("silhouette", "difficulty"), [(2, 1), (3, 2), (5, 2), (6, 3), (7, 4), (8, 5), (10, 5)]
)
def test_silhouettes_set_the_difficulty(table, silhouette, difficulty):
    table.sheet("fighter", silhouette=silhouette)
    assert dice(fire(table, zone="aft")) == "ygg" + "p" * difficulty + "k"


def test_shields_guard_by_zone_and_armor_comes_off_each_hit(table):
    assert dice(fire(table, zone="aft")) == "yggppk"
    assert dice(fire(table, "2 success")) == "yggppkk"
    assert table.status("ship")["hull_trauma"] == 4


@pytest.mark.parametrize(("quality", "hull", "strain"), [("Breach 2", 5, 0), ("Ion", 0, 3)])
def test_breach_ignores_armor_and_ion_strains_systems(table, quality, hull, strain):
    table.sheet("fighter", weapons=[{**CANNON, "qualities": quality}])
    fire(table, "1 success")
    assert (table.status("ship")["hull_trauma"], table.status("ship")["system_strain"]) == (
        hull,
        strain,
    )


def test_the_scales_differ_tenfold(table):
    table.sheet("rival", wound_threshold=100)
    assert fire(table, "1 success", target="rival")["outcome"]["suffered"] == 57
    table.arm(damage=28)
    assert table.shoot("1 success", "fighter")["outcome"]["suffered"] == 0
    assert table.shoot("2 success", "fighter")["outcome"]["suffered"] == 1


def test_a_vehicle_past_its_hull_threshold_is_disabled_with_a_critical(table):
    table.do("ffg.damage", target="fighter", amount=9, faces={"critical": [70]})
    assert table.status("fighter")["health"] == "disabled"
    assert table.status("fighter")["criticals"][0]["name"] == "Navicomputer Failure"
    with refused("incapacitated"):
        fire(table)


def test_those_aboard_fire_with_their_own_dice(table):
    with refused("not_found"):
        table.shoot(weapon="cannon", target="fighter")
    table.do("ffg.board", actor="zev", vehicle="ship")
    table.do("ffg.board", actor="vex", vehicle="ship")
    assert dice(table.shoot(weapon="cannon", target="fighter", caller=VEX)) == "gggpp"
    assert dice(fire(table, attacker="ship", target="fighter")) == "ygpp"
    assert dice(table.check("zev", "piloting (space)")) == "ggppk"


def test_a_player_needs_leave_to_board_or_to_use_a_pilot(table):
    with refused("forbidden"):
        table.do("ffg.board", actor="vex", vehicle="ship", caller=VEX)
    table.do("ffg.board", actor="zev", vehicle="ship")
    with refused("forbidden"):
        fire(table, attacker="ship", target="fighter", caller=Caller(frozenset({"ship"})))


def test_a_piloted_vehicle_acts_in_its_pilots_slot(table):
    table.do("ffg.board", actor="vex", vehicle="ship")
    assert table.fight("ship", "fighter", "vex")["outcome"]["slots"] == ["npc", "pc"]
    table.do("combatant.remove", id="vex")
    assert "pilot" not in table.status("ship")


def test_a_second_maneuver_strains_both_pilot_and_vehicle(table):
    table.do("ffg.board", actor="vex", vehicle="ship")
    table.fight()
    table.maneuver("accelerate")
    table.maneuver("accelerate")
    ship = table.status("ship")
    assert (ship["speed"], ship["system_strain"], table.status("vex")["strain"]) == (2, 2, 2)


def test_evading_takes_speed_and_hampers_both_sides(table):
    with refused("evasive"):
        table.maneuver("evade", "ship")
    table.edit("ship", speed=3)
    with refused("speed"):
        table.maneuver("accelerate", "ship")
    table.maneuver("evade", "ship")
    assert dice(fire(table, zone="aft")) == "yggrpk"
    assert dice(fire(table, attacker="ship", target="fighter")) == "ggrp"


@pytest.mark.parametrize(
    ("total", "fore", "aft"), [(27, 1, 1), (63, 1, 0), (90, 0, 0), (108, 0, 0)]
)
def test_criticals_wear_shields_down_until_repaired(table, total, fore, aft):
    name = table.critical(total, "ship")["outcome"]["critical"]
    assert [dice(fire(table, zone=zone)).count("k") for zone in ("fore", "aft")] == [fore, aft]
    table.do("ffg.repair", actor="zev", target="ship", critical=name, modifier="1 success")
    assert dice(fire(table)).count("k") == 2


@pytest.mark.parametrize(
    ("total", "strain"), [(9, 1), (27, 1), (63, 2), (90, 4), (108, 2), (144, 2)]
)
def test_criticals_strain_an_unshielded_vehicle(table, total, strain):
    table.critical(total, "fighter")
    assert table.status("fighter")["system_strain"] == strain


def test_criticals_reach_the_crew(table):
    table.do("ffg.board", actor="vex", vehicle="ship")
    table.critical(18, "ship")
    table.critical(35, "ship")
    assert (table.status("vex")["strain"], table.conditions("vex")) == (
        1,
        {"disoriented", "immobilized"},
    )
    assert dice(fire(table, attacker="ship", target="fighter")) == "gggppkkk"


def test_criticals_slow_stall_weaken_and_destroy(table):
    table.edit("ship", speed=3, hull_trauma=11)
    fresh = table.table
    table.critical(99, "ship")
    assert table.status("ship")["speed"] == 2
    for total, health in ((117, "critically damaged"), (138, "disabled"), (154, "destroyed")):
        table.table = fresh
        table.critical(total, "ship")
        assert table.status("ship")["health"] == health
        with refused("pilot" if total == 117 else "incapacitated"):
            table.maneuver("fly", "ship")


def test_the_hull_is_patched_once_an_encounter_and_systems_at_will(table):
    table.do("ffg.board", actor="zev", vehicle="ship")
    table.edit("ship", hull_trauma=11, system_strain=5)
    assert dice(table.do("ffg.repair", actor="zev", modifier="2 success")) == "ggggpp"
    with refused("healing"):
        table.do("ffg.repair", actor="zev")
    for _ in range(2):
        table.do("ffg.repair", actor="zev", damage="system_strain", modifier="3 success")
    assert (table.status("ship")["hull_trauma"], table.status("ship")["system_strain"]) == (9, 3)


@pytest.mark.parametrize(("silhouette", "step"), [(4, "fore: 2 setback"), (5, "port: no dice")])
def test_only_a_large_vehicle_has_side_zones(table, silhouette, step):
    table.sheet("ship", silhouette=silhouette)
    assert f"Defense, {step}" in [one["text"] for one in fire(table, zone="port")["steps"]]


def test_a_failed_repair_of_a_critical_hit_can_be_tried_again_at_once(table):
    name = table.critical(117, "ship")["outcome"]["critical"]
    repair = {"actor": "zev", "target": "ship", "critical": name}
    table.do("ffg.repair", **repair)
    table.do("ffg.repair", **repair, modifier="1 success")
    assert table.status("ship")["criticals"] == []


def test_damage_is_explained_on_the_targets_scale(table):
    assert "60 damage against soak 3" in str(fire(table, "1 success", target="rival")["steps"])
    assert "0.7 damage against armor 2" in str(table.shoot("1 success", "fighter")["steps"])
