import pytest

from tests.rules.ffg.cast import VEX, dice, refused


def treat(table, target="vex", **params):
    return table.do("ffg.medicine", actor="zev", target=target, **params)


def stim(table):
    table.edit("vex", wounds=10)
    return table.do("ffg.stimpack", actor="vex")["outcome"]["healed"]


@pytest.mark.parametrize(
    ("method", "params"), [("ffg.new_day", {}), ("ffg.rest", {}), ("clock.advance", {"days": 1})]
)
def test_stimpacks_weaken_until_a_new_day(table, method, params):
    assert [stim(table) for _ in range(5)] == [5, 4, 3, 2, 1]
    with refused("stimpacks"):
        stim(table)
    table.do(method, **params)
    assert stim(table) == 5


def test_a_stimpack_takes_a_maneuver_and_can_raise_a_friend(table):
    table.edit("zev", wounds=15)
    table.fight()
    table.do("ffg.stimpack", actor="vex", target="zev", caller=VEX)
    assert (table.status("zev")["health"], table.status("vex")["maneuvers"]) == ("wounded", 1)


def test_droids_take_repair_patches_and_mechanics(table):
    table.sheet("vex", droid=True)
    assert [stim(table), stim(table)] == [3, 3]
    assert dice(treat(table)) == "ggggpp"


@pytest.mark.parametrize(("wounds", "difficulty"), [(6, "p"), (7, "pp"), (12, "pp"), (13, "ppp")])
def test_medicine_is_harder_the_worse_the_wounds(table, wounds, difficulty):
    table.edit("vex", wounds=wounds)
    assert dice(treat(table)) == "yygg" + difficulty


def test_medicine_is_harder_on_oneself_and_without_a_kit(table):
    table.edit("zev", wounds=1)
    assert dice(treat(table, None, kit=False)) == "yyggpppp"


def test_medicine_heals_wounds_and_strain_once_an_encounter(table):
    table.edit("vex", wounds=6, strain=2)
    treat(table, modifier="3 success + 3 advantage")
    assert (table.status("vex")["wounds"], table.status("vex")["strain"]) == (3, 0)
    assert table.status("zev")["unspent"]["advantage"] == 1
    with refused("healing"):
        treat(table)
    table.fight()
    treat(table)


def test_a_critical_is_treated_at_its_severity_once_a_week(table):
    table.critical(95)
    assert dice(treat(table, critical="at the brink")) == "yyggppp"
    with refused("healing"):
        treat(table, critical="at the brink")
    table.do("ffg.rest", nights=8)
    treat(table, critical="at the brink", modifier="1 success")
    assert table.status("vex")["criticals"] == []


def test_the_dead_stay_dead(table):
    table.edit("vex", wounds=3, dead=True)
    with refused("healing"):
        treat(table)
    table.do("ffg.rest")
    assert table.status("vex")["wounds"] == 3


def test_the_encounters_end_offers_one_check_to_shed_strain(table):
    table.edit("vex", strain=5)
    table.fight()
    with refused("recovery"):
        table.do("ffg.recover", actor="vex")
    (offer,) = table.do("encounter.end")["offers"]
    assert dice(table.do(offer["method"], **offer["params"], faces={"check": [4, 2]})) == "yy"
    assert table.status("vex")["strain"] == 2
    with refused("recovery"):
        table.do("ffg.recover", actor="vex")


def test_rest_is_for_the_pcs_and_moves_the_clock(table):
    for key in ("vex", "boss"):
        table.edit(key, wounds=5, strain=5)
    table.critical(65)
    table.do("ffg.rest", nights=2)
    assert [
        (table.status(key)["wounds"], table.status(key)["strain"]) for key in ("vex", "boss")
    ] == [(3, 0), (5, 5)]
    assert (table.view()["clock"], table.conditions("vex")) == (32 * 60, set())


def test_nobody_sleeps_through_bleeding_out(table):
    table.critical(140)
    with refused("rest"):
        table.do("ffg.rest")


def test_the_gm_can_heal_by_hand(table):
    table.edit("vex", wounds=5, strain=1)
    assert table.do("ffg.heal", target="vex", wounds=2, strain=9)["outcome"]["healed"] == 3
    with refused("forbidden"):
        table.do("ffg.heal", target="vex", wounds=2, caller=VEX)


def test_healing_nothing_is_a_slip(table):
    with refused("invalid_params"):
        table.do("ffg.heal", target="vex")
