import pytest

from tests.rules.ffg.cast import Table, dice, options, refused

TOPS = {
    1: "5 Minor Nick, 10 Slowed Down, 15 Sudden Jolt, 20 Distracted, 25 Off-Balance, "
    "30 Discouraging Wound, 35 Stunned, 40 Stinger",
    2: "45 Bowled Over, 50 Head Ringer, 55 Fearsome Wound, 60 Agonizing Wound, 65 Slightly Dazed, "
    "70 Scattered Senses, 75 Hamstrung, 80 Overpowered, 85 Winded, 90 Compromised",
    3: "95 At the Brink, 100 Crippled, 105 Maimed, 110 Horrific Injury, 115 Temporarily Lame, "
    "120 Blinded, 125 Knocked Senseless",
    4: "130 Gruesome Injury, 140 Bleeding Out, 150 The End is Nigh",
}


def test_each_row_of_the_table_starts_and_ends_where_it_should(table):
    fresh, low = table.table, 1
    for severity, rows in TOPS.items():
        for top, name in (row.split(" ", 1) for row in rows.split(", ")):
            for total in (low, int(top)):
                table.critical(total)
                (critical,) = table.status("vex")["criticals"]
                assert (critical["name"], critical["severity"]) == (name, severity)
                table.table = fresh
            low = int(top) + 1
    table.critical(151)
    assert table.status("vex")["health"] == "dead"


def test_a_critical_needs_harm_and_its_rating_or_a_triumph(table):
    assert "critical" not in options(table.shoot("1 success + 2 advantage"))
    assert "critical" in options(table.shoot("1 success + 3 advantage"))
    assert "critical" in options(table.shoot("1 triumph"))
    table.sheet("boss", soak=7)
    assert "critical" not in options(table.shoot("1 triumph + 3 advantage"))


def test_the_roll_adds_earlier_injuries_vicious_and_extra_purchases(table):
    table.arm("Vicious 2")
    table.sheet("boss", durable=1)
    table.critical(13, "boss")
    table.shoot("6 advantage + 2 triumph")
    result = table.spend("critical", times=3, faces={"critical": [7]})
    assert result["rolls"]["critical"]["total"] == 7 + 10 + 20 + 20 - 10
    assert result["outcome"]["cost"] == {"advantage": 6, "triumph": 1}
    assert result["headline"] == "Critical: Head Ringer"
    assert "critical" not in options(result)


def test_durable_leaves_at_least_one(table):
    table.sheet("vex", durable=3)
    assert table.critical(12)["rolls"]["critical"]["total"] == 1


@pytest.mark.parametrize(
    ("total", "skill", "pool", "lasts"),
    [
        (25, "streetwise", "yyybppk", "once"),
        (40, "streetwise", "yyybppp", "once"),
        (50, "streetwise", "yyybppp", "encounter"),
        (55, "cool", "yybppp", "encounter"),
        (60, "stealth", "gggbppp", "encounter"),
        (65, "cool", "yybppk", "encounter"),
        (70, "cool", "yypp", "encounter"),
        (90, "cool", "yybppp", "encounter"),
        (100, "mechanics", "ggbppp", "healed"),
        (105, "cool", "yybppk", "healed"),
        (110, "athletics", "gbpp", "healed"),
        (120, "cool", "yybrr", "healed"),
        (120, "perception", "gggbrrp", "healed"),
        (130, "athletics", "gbpp", "for good"),
    ],
)
def test_an_injury_changes_pools_for_as_long_as_it_should(table, total, skill, pool, lasts):
    def hampered():
        rolled = dice(table.check(skill=skill, boost=1, incidental=True))
        assert rolled in (pool, healthy)
        return rolled == pool

    healthy = dice(table.check(skill=skill, boost=1))
    table.fight()
    name = table.critical(total)["outcome"]["critical"]
    assert hampered()
    assert hampered() == (lasts != "once")
    table.do("encounter.end")
    assert hampered() == (lasts in ("healed", "for good"))
    table.do("ffg.heal", target="vex", critical=name)
    assert hampered() == (lasts == "for good")


@pytest.mark.parametrize(("total", "strain", "conditions"), [(5, 1, set()), (45, 1, {"prone"})])
def test_some_injuries_cost_strain(table, total, strain, conditions):
    table.critical(total)
    assert (table.status("vex")["strain"], table.conditions("vex")) == (strain, conditions)


def test_slowed_down_waits_for_the_last_slot(table):
    table.fight("vex", "zev")
    table.critical(10)
    with refused("slowed_down"):
        table.shoot()
    with refused("slowed_down"):
        table.do("turn.claim", actor="vex")
    table.check("zev")
    table.do("turn.next")
    table.shoot()


def test_a_sudden_jolt_costs_a_maneuver_to_rearm(table):
    table.critical(15)
    with refused("disarmed"):
        table.shoot(weapon="pistol")
    table.maneuver("ready_weapon")
    assert dice(table.shoot()) == "yygp"


@pytest.mark.parametrize(("total", "strain"), [(20, 2), (75, 4)])
def test_losing_the_free_maneuver_makes_the_first_one_cost(table, total, strain):
    table.fight("boss", "vex")
    table.critical(total)
    for _ in range(2):
        table.do("turn.next")
        table.maneuver()
        table.do("turn.next")
    assert table.status("vex")["strain"] == strain


@pytest.mark.parametrize(
    ("target", "pool"), [("vex", {"light": 0, "dark": 2}), ("boss", {"light": 2, "dark": 0})]
)
def test_a_discouraging_wound_flips_destiny_away(table, target, pool):
    table.do("ffg.set_destiny", light=1, dark=1)
    table.critical(30, target)
    assert table.view()["destiny"] == pool


@pytest.mark.parametrize(("total", "still"), [(35, False), (125, True)])
def test_being_staggered_lasts_a_turn_or_the_encounter(table, total, still):
    table.fight("boss", "vex")
    table.critical(total)
    table.do("turn.next")
    with refused("staggered"):
        table.shoot()
    table.do("turn.next")
    assert ("staggered" in table.conditions("vex")) == still


def test_overpowered_offers_one_free_attack_with_the_same_pool(table):
    table.fight()
    table.maneuver("aim")
    table.shoot("1 triumph")
    again = table.spend("critical", faces={"critical": [80]})["offers"][0]
    assert dice(table.do(again["method"], **again["params"])) == "yygbp"
    assert table.status("boss")["wounds"] == 6
    with refused("overpowered"):
        table.do(again["method"], **again["params"])


@pytest.mark.parametrize("total", [85, 115])
def test_the_winded_and_the_lame_cannot_strain_for_a_second_maneuver(table, total):
    table.fight()
    table.critical(total)
    table.maneuver()
    with refused("maneuvers"):
        table.maneuver(pay="strain")


def test_at_the_brink_each_action_costs_strain(table):
    table.critical(95)
    table.shoot()
    table.maneuver()
    assert table.status("vex")["strain"] == 1


def test_the_gm_picks_the_crippled_limb(table):
    assert table.critical(100, ask=True)["prompts"][0]["owner"] is None
    table.answer("leg")
    assert (dice(table.check(skill="stealth")), dice(table.shoot())) == ("gggppp", "yygp")


@pytest.mark.parametrize(
    ("face", "lowered"), [(3, "brawn"), (4, "agility"), (8, "cunning"), (10, "willpower")]
)
def test_a_d10_picks_the_characteristic(face, lowered):
    table = Table()
    table.critical(130, faces={"characteristic": [face]})
    assert table.status("vex")["lost_characteristics"] == {lowered: 1}


def test_lost_brawn_is_lost_soak(table):
    table.critical(110)
    assert table.do("ffg.damage", target="vex", amount=3)["outcome"]["suffered"] == 1


def test_bleeding_out_worsens_every_five_wounds_past_the_threshold(table):
    table.critical(140)
    table.edit("vex", wounds=15, criticals=[{"name": "Bleeding Out"}] + [{"name": "Old"}] * 3)
    assert table.do("round.next")["rolls"] == {}
    table.do("round.next", faces={"critical": [95], "critical#2": [25]})
    status = table.status("vex")
    assert (status["wounds"], status["strain"]) == (17, 2)
    assert status["criticals"][-1]["name"] == "Slightly Dazed"


def test_the_end_is_nigh_kills_as_next_round_ends(table):
    table.fight()
    table.critical(150)
    table.do("round.next")
    assert not table.status("vex")["dead"]
    table.do("round.next")
    assert table.status("vex")["dead"]


@pytest.mark.parametrize("treated", [True, False])
def test_ending_the_encounter_leaves_time_to_treat_the_dying(table, treated):
    table.fight()
    table.critical(150)
    table.do("encounter.end")
    table.do(
        "ffg.medicine",
        actor="zev",
        target="vex",
        critical="the end is nigh",
        modifier="*" if treated else None,
    )
    table.do("clock.advance", minutes=2)
    assert table.status("vex")["dead"] != treated
