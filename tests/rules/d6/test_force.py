import pytest

from tests.rules.d6.cast import Table, has, moves, refused


def push(table, targets=({"id": "thug"},), **params):
    return table.do("d6.force_push", actor="jedi", targets=list(targets), **params)


@pytest.mark.parametrize(
    ("margins", "meters", "code"),
    [
        ((0, 5), 2, "2D"),
        ((6, 10), 3, "3D"),
        ((11, 15), 5, "4D"),
        ((16, 20), 10, "5D"),
        ((21,), 15, "6D"),
    ],
)
def test_the_push_table(margins, meters, code):
    for margin in margins:
        free = push(Table("supplemental"), modifier=margin - 6, wall=meters + 1)
        has(moves(free)[0], combatant="thug", meters=meters, away_from="jedi")
        assert "collision" not in free["outcome"]["targets"]["thug"]
        walled = push(Table("supplemental"), modifier=margin - 6, wall=1)["outcome"]
        has(walled["targets"]["thug"]["collision"], code=code, at_meters=1)


def test_a_push_is_resisted_with_control_or_strength_and_by_distance():
    table = Table("supplemental")
    outcome = push(table, [{"id": "sith", "meters": 4.9}, {"id": "thug", "meters": 10}])["outcome"]
    assert outcome["total"] == 9
    assert [one["difficulty"] for one in outcome["targets"].values()] == [9, 12]
    assert ("prone" in table.conditions("sith"), table.conditions("thug")) == (True, {})


@pytest.mark.parametrize(("traits", "points"), [([], 1), (["droid"], 0)])
def test_killing_the_living_with_a_push_earns_a_dark_side_point(traits, points):
    table = Table("supplemental").give("thug", traits=traits)
    push(table, modifier=20, wall=1, faces={"damage.thug": [5, 5, 5, 5, 5, 5]})
    assert table.status("thug")["wounds"] == "dead"
    assert table.status("jedi")["dark_side_points"] == points


def test_a_jedi_may_roll_fewer_dice():
    assert push(Table("supplemental"), dice=2)["outcome"]["total"] == 6


@pytest.mark.parametrize(
    ("meters", "difficulty"), [(5, 5), (6, 10), (10, 10), (15, 15), (25, 30), (30, 31), (40, 51)]
)
def test_super_leap(meters, difficulty):
    result = Table("supplemental").do("d6.super_leap", actor="jedi", meters=meters, modifier=1)
    assert result["outcome"]["difficulty"] == difficulty
    assert [move["meters"] for move in moves(result)] == ([meters] if meters <= 10 else [])


def test_powers_need_their_rule_their_prerequisites_and_to_be_known():
    with refused("force_push", "off here"):
        push(Table())
    with refused("prerequisites", "requires Concentration"):
        push(Table("supplemental").give("jedi", powers=["Telekinesis", "Force Push"]))
    with refused("prerequisites", "requires Telekinesis"):
        Table("supplemental").give("jedi", powers=["super leap"]).do(
            "d6.super_leap", actor="jedi", meters=5
        )
    with refused("prerequisites", "does not know"):
        Table().do("d6.force_power", actor="jedi", power="affect mind", alter=5)


@pytest.mark.parametrize("power", ["Lightsaber Combat", "combat sense"])
def test_the_two_banned_powers(power):
    with refused("banned_powers"):
        Table("supplemental").give("jedi", powers=[power]).do(
            "d6.force_power", actor="jedi", power=power
        )


def test_each_skill_of_a_power_is_an_action():
    outcome = Table().outcome(
        "force_power", actor="jedi", power="telekinesis", control=6, alter="easy"
    )
    has(outcome, success=False, totals={"control": 6, "alter": 9})


def test_lightsaber_combat_adds_sense_and_control_until_the_jedi_is_hurt():
    table = Table().give("jedi", powers=["lightsaber combat"]).fight()
    table.do("d6.force_power", actor="jedi", power="lightsaber combat", modifier=9)
    has(table.rounds(1).strike("jedi", modifier=4)["outcome"], total=15 + 7 - 6 + 4, damage=24)
    assert "parry" in table.shoot("kira", "jedi", ask=True)["prompts"][0]["options"]
    table.hurt("jedi", 6)
    assert table.status("jedi")["powers_up"] == {}


def test_a_kept_up_power_costs_its_action_until_it_is_dropped():
    table = Table().fight()
    table.do("d6.force_power", actor="jedi", power="concentration", control=5, keep_up=True)
    assert table.total("jedi", "lightsaber") == 12
    table.rounds(1).do("d6.drop_power", actor="jedi", power="Concentration")
    assert table.total("jedi", "lightsaber") == 15


def test_dark_side_points_offer_dice_and_refusing_them_is_harder():
    table = Table("supplemental").set("jedi", dark_side_points=2)
    has(table.outcome("super_leap", actor="jedi", meters=5), total=9, difficulty=10)
    has(table.outcome("super_leap", actor="jedi", meters=5, dark_side=True), total=15, difficulty=5)


@pytest.mark.parametrize(("points", "turns"), [(3, False), (4, True)])
def test_a_roll_below_the_dark_side_points_turns_a_character(points, turns):
    table = Table()
    table.do("d6.award", combatants=["jedi"], dark_side_points=points)
    assert ("dark_side" in table.conditions("jedi")) == turns


def test_calling_on_the_dark_side():
    table = Table().fight()
    has(table.outcome("call_dark_side", actor="jedi", faces={"check": [4, 4, 4]}), difficulty=10)
    assert table.total("jedi", "lightsaber") == 30
    has(table.outcome("call_dark_side", actor="jedi", harmless=True), difficulty=23)
    has(table.outcome("call_dark_side", actor="kira"), difficulty=15, success=False)
    assert [table.status(key)["dark_side_points"] for key in ("jedi", "kira")] == [2, 1]
    with refused("force_point"):
        table.total(character_points=1)


def test_a_power_dropped_in_the_round_that_it_was_raised_has_taken_its_actions():
    table = Table().give("jedi", powers=["lightsaber combat"]).fight()
    table.outcome("force_power", actor="jedi", power="lightsaber combat", modifier=30)
    table.outcome("drop_power", actor="jedi", power="lightsaber combat")
    # Lightsaber 5D, as the third action of the round.
    assert table.total("jedi", "lightsaber") == 9
