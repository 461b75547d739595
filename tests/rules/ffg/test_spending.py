import pytest

from holotable_rules import Caller
from tests.rules.ffg.cast import VEX, dice, options, refused


def test_a_boost_passed_to_an_ally_turns_up_in_that_allys_next_pool(table):
    offers = table.check(symbols="2 advantage")["offers"]
    (offer,) = (one for one in offers if one["params"].get("ally") == "zev")
    result = table.do(offer["method"], caller=VEX, **offer["params"])
    assert (offer["owner"], result["headline"]) == ("vex", "Boost die for Zev")
    assert result["outcome"]["bought"] == ["Boost die for Zev"]
    assert [dice(table.check("zev")) for _ in range(2)] == ["ggbpp", "ggpp"]


def test_a_boost_for_the_next_ally_skips_the_giver_and_the_foe(table):
    table.check(symbols="1 advantage")
    table.spend("boost_next")
    assert [dice(table.check(key)) for key in ("vex", "rival")] == ["yyypp", "ggpp"]
    assert dice(table.do("ffg.roll", actor="zev", pool="w")) == "w"
    assert [dice(table.do("ffg.roll", actor="zev", pool="g")) for _ in range(2)] == ["gb", "g"]


def test_each_symbol_is_spent_once(table):
    table.check(symbols="3 advantage")
    assert "boost_ally" not in options(table.spend("boost_ally", ally="zev"))
    with refused("spending"):
        table.spend("boost_ally", ally="zev")
    assert options(table.spend("notice")) == set()


def test_a_triumph_buys_any_one_but_is_kept_while_advantage_will_do(table):
    table.check(symbols="2 advantage + 2 triumph")
    assert table.spend("notice", triumph=True)["outcome"]["cost"] == {"triumph": 1}
    assert table.spend("boost_ally")["outcome"]["cost"] == {"advantage": 2}
    assert table.spend("raise_defense")["outcome"]["cost"] == {"triumph": 1}


def test_a_triumph_gets_buttons_only_for_what_is_worth_one(table):
    result = table.shoot("1 triumph")
    buttons = {offer["params"]["option"] for offer in result["offers"]}
    assert {"critical", "upgrade_ally", "disarm"} <= buttons
    assert "notice" in options(result) - buttons


def test_only_the_gm_widens_a_blast(table):
    table.arm("Blast 5")
    table.shoot("1 success + 2 advantage")
    with refused("forbidden"):
        table.spend("blast", targets=["rival", "gang"], caller=VEX)
    table.spend("blast", targets=["rival"], caller=VEX)
    with refused("forbidden"):
        table.spend("blast", targets=["gang"], caller=VEX)


def test_advantage_cannot_buy_what_takes_a_triumph(table):
    table.check(symbols="9 advantage")
    with refused("spending"):
        table.spend("upgrade_ally")


def test_an_old_button_cannot_spend_a_new_roll(table):
    old = table.check(symbols="1 advantage")["offers"][0]
    table.check(symbols="1 advantage")
    with refused("spending"):
        table.do("ffg.spend", **old["params"])


def test_the_gm_spends_threat(table):
    assert all("owner" not in offer for offer in table.check(symbols="2 threat")["offers"])
    with refused("forbidden"):
        table.spend("suffer_strain", caller=VEX)
    table.spend("suffer_strain", times=2)
    assert table.status("vex")["strain"] == 2


def test_a_player_spends_only_their_own_symbols_and_on_their_own_side(table):
    table.check("zev", symbols="2 advantage")
    with refused("forbidden"):
        table.spend("notice", "zev", caller=VEX)
    table.check(symbols="2 advantage")
    with refused("spending"):
        table.spend("boost_ally", ally="boss", caller=VEX)


def test_offers_name_nobody_hidden(table):
    table.do("combatant.update", id="zev", hidden=True)
    assert "zev" not in str(table.check(symbols="3 advantage + 1 triumph + 1 despair")).lower()


def test_strain_is_recovered_only_while_there_is_some(table):
    table.edit("vex", strain=2)
    table.check(symbols="4 advantage")
    table.spend("recover_strain")
    assert "recover_strain" not in options(table.spend("recover_strain"))
    assert table.status("vex")["strain"] == 0


@pytest.mark.parametrize(
    ("symbols", "option", "params", "who", "pool"),
    [
        ("2 advantage", "setback_target", {}, "boss", "ggppk"),
        ("1 triumph", "upgrade_ally", {"ally": "zev"}, "zev", "ygpp"),
        ("1 triumph", "hinder_target", {}, "boss", "ggrp"),
        ("2 threat", "boost_target", {}, "boss", "ggbpp"),
        ("2 threat", "setback_ally", {}, "vex", "yyyppk"),
        ("1 despair", "hinder_ally", {"ally": "zev"}, "zev", "ggrp"),
    ],
)
def test_a_bought_die_joins_the_next_check(table, symbols, option, params, who, pool):
    table.shoot(symbols)
    table.spend(option, **params)
    assert dice(table.check(who)) == pool


def test_advantage_pays_for_the_second_maneuver(table):
    table.fight()
    table.maneuver()
    table.shoot("2 advantage")
    table.spend("maneuver")
    table.maneuver()
    assert table.status("vex")["strain"] == 0


def test_a_foes_free_maneuver_leaves_its_own_turn_whole(table):
    table.fight()
    table.shoot("2 threat")
    table.spend("foe_maneuver")
    table.maneuver("take_cover", "boss")
    assert table.status("boss")["maneuvers"] == 0


def test_defense_is_negated_for_the_round(table):
    table.sheet("boss", defense={"melee": 2})
    table.fight()
    table.shoot("3 advantage")
    table.spend("negate_defense")
    assert dice(table.shoot(attacker="zev")) == "gggpp"
    table.do("round.next")
    assert dice(table.shoot(attacker="zev")) == "gggppkk"


def test_defense_and_sure_footing_last_through_the_next_turn(table):
    table.fight()
    table.shoot("6 advantage")
    table.spend("raise_defense")
    table.spend("ignore_environment")
    assert dice(table.shoot(attacker="boss", target="vex")) == "gggpk"
    table.do("round.next")
    assert dice(table.shoot(environment=2, setback=1)) == "yygpk"
    table.do("turn.next")
    assert table.conditions("vex") == set()


def test_disabling_gives_back_the_harm(table):
    table.shoot("1 success + 6 advantage")
    assert "critical" not in options(table.spend("disable"))
    assert (table.status("boss")["wounds"], table.conditions("boss")) == (0, {"immobilized"})


@pytest.mark.parametrize(
    ("symbols", "option", "whose", "rule"),
    [
        ("3 advantage", "disarm", "boss", "disarmed"),
        ("2 triumph", "destroy_weapon", "boss", "item_damage"),
        ("1 despair", "out_of_ammo", "vex", "ammunition"),
    ],
)
def test_a_weapon_can_be_put_out_of_use(table, symbols, option, whose, rule):
    table.shoot(symbols)
    table.spend(option)
    with refused(rule):
        table.shoot(attacker=whose, target="rival", weapon="pistol")


def test_ammunition_returns_with_the_encounters_end_but_damage_stays(table):
    table.fight()
    table.shoot("2 despair")
    table.spend("out_of_ammo")
    table.spend("damage_weapon")
    table.do("encounter.end")
    assert dice(table.shoot()) == "yygpk"


def test_threat_takes_cover_and_footing(table):
    table.maneuver("take_cover")
    table.shoot("4 threat")
    table.spend("lose_maneuver")
    table.spend("fall_prone")
    assert table.conditions("vex") == {"prone"}


def test_removing_the_target_closes_what_could_be_bought_against_it(table):
    table.shoot("1 triumph")
    table.do("combatant.remove", id="boss")
    with refused("spending"):
        table.spend("critical")
    table.spend("decisive_deed")


def test_a_critical_on_minions_is_never_paid_for_twice(table):
    result = table.shoot("1 success + 6 advantage", "gang")
    assert [one["cost"] for one in result["outcome"]["options"] if one["option"] == "critical"] == [
        {"advantage": 3}
    ]
    with refused("spending"):
        table.spend("critical", times=2)


def test_a_player_cannot_call_a_foe_the_ally_in_the_melee(table):
    with refused("engaged"):
        table.shoot(engaged_ally="rival", caller=VEX)
    assert dice(table.shoot(engaged_ally="zev", caller=VEX)) == "yygr"


def test_a_players_own_npc_is_an_ally_of_the_pcs_and_not_of_their_foes(table):
    owner = Caller(frozenset({"vex", "rival"}))
    with refused("assistance"):
        table.check("rival", assistant="boss", caller=owner)
    table.check("rival", symbols="2 advantage", assistant="zev", caller=owner)
    table.spend("boost_ally", "rival", ally="vex", caller=owner)
    assert table.conditions("vex") == {"boost_next"}
