import pytest

from tests.rules.d6.cast import Table, has, refused


def test_an_unimproved_skill_rolls_its_attribute_and_a_missing_attribute_2d():
    table = Table().give("thug", attributes={"Strength": "8D"}, skills={"Tracking": "4D"})
    assert table.total(skill=" Pick  Pocket") == 11
    assert [table.total("thug", one) for one in ("lifting", "tracking", "con")] == [24, 12, 6]


def test_a_near_miss_suggests_the_skill_and_force_skills_need_training():
    with refused("not_found", '"blaster"'):
        Table().total(skill="blastr")
    with refused("untrained"):
        Table().total(skill="control")


def test_armor_slows_dexterity_skills_only():
    table = Table().give("trooper", armor={"energy": "1D", "dexterity_penalty": "-1D"})
    assert (table.total("trooper"), table.total("trooper", "search")) == (9, 6)


def test_a_specialization_has_its_own_code_or_a_fixed_six():
    own = [{"skill": "Blaster", "name": "Pistol", "code": "6D"}]
    base, house = (Table(*packs).give("kira", specializations=own) for packs in ([], ["cinematic"]))
    assert base.total(skill="blaster: pistol") == base.total(skill="pistol") == 18
    assert base.shoot()["outcome"]["total"] == 18
    dice = house.shoot()["rolls"]["attack"]["dice"]
    assert [(die["face"], die.get("fixed")) for die in dice] == [(6, True)] + [(3, None)] * 4
    assert house.total(specialization="pistol", modifier="-4D") == 3


def test_take_21_ignores_penalties_and_is_for_skills_only():
    table = Table("cinematic").set("kira", wounds="wounded")
    assert table.total(skill="sneak", take_21=True, actions=3) == 21
    with refused("take_21"):
        table.give("thug", attributes={"strength": "7D"}).total("thug", "strength", take_21=True)
    with refused("take_21", "off here"):
        Table().total(skill="sneak", take_21=True)


@pytest.mark.parametrize(
    ("params", "limit"), [({}, 2), ({"skill": "dodge"}, 5), ({"specialization": "holdout"}, 5)]
)
def test_point_limits(params, limit):
    table = Table().set("kira", character_points=9)
    with refused("point_limit"):
        table.total(character_points=limit + 1, **params)
    table.total(character_points=limit, **params)
    assert table.status("kira")["character_points"] == 9 - limit


def test_points_that_are_not_there_cannot_be_spent():
    with refused("character_points", "has 0"):
        Table().total("thug", character_points=1)
    with refused("force_point"):
        Table().total("thug", force_point=True)


def test_points_after_the_roll_stop_at_success_and_are_invested():
    table = Table("cinematic")
    waiting = table.do("d6.roll", actor="kira", skill="blaster", difficulty=17, ask=True)
    has(waiting["prompts"][0], choice="points", owner="kira", options=[0, 1, 2])
    has(table.answer(2)["outcome"], total=18, success=True)
    has(table.status("kira"), character_points=4, invested={"blaster": 1})


def test_nobody_is_asked_for_points_after_a_success_or_with_a_standing_no():
    table, params = Table(), {"actor": "kira", "skill": "blaster", "ask": True}
    assert not table.do("d6.roll", difficulty=15, **params)["prompts"]
    table.do("prompt.standing", actor="kira", choice="points", value=0)
    assert not table.do("d6.roll", difficulty=16, **params)["prompts"]


def test_points_on_an_attribute_or_on_damage_are_no_investment():
    table = Table("cinematic")
    table.total(skill="perception", character_points=1)
    assert table.shoot(damage_points=2)["outcome"]["damage"] == 12 + 6 + 1
    has(table.status("kira"), character_points=2, invested={})


def test_a_force_point_lasts_the_round_and_bars_character_points():
    table = Table().fight()
    assert table.total(force_point=True) == 30
    assert table.total(skill="perception", free=True) == 18
    with refused("force_point"):
        table.total(character_points=1)
    assert table.rounds(1).total(character_points=1) == 18
    with refused("force_point", "has spent Character Points"):
        table.set("kira", force_points=1).total(force_point=True)


def test_a_force_point_doubles_strength_but_not_gear():
    table = Table().give("kira", weapons=[{"name": "club", "damage": "STR+1D"}])
    has(table.strike(force_point=True)["outcome"], total=22, damage=23)
    assert Table().shoot(force_point=True)["outcome"]["damage"] == 12


def test_a_declaration_holds_for_the_round():
    table = Table().fight()
    assert [table.total(actions=2), table.total()] == [12, 12]
    with refused("declared_actions", "Declare 3 actions"):
        table.total()
    assert table.total(actions=3) == 9
    assert table.rounds(1).total() == 15


def test_undeclared_actions_are_counted_up_to_the_cap():
    table = Table("cinematic").fight()
    assert [table.total() for _ in range(4)] == [15, 12, 9, 6]
    with refused("action_cap", "next round"):
        table.total()
    result = table.do("d6.roll", actor="kira", skill="blaster", override=True)
    assert (result["outcome"]["total"], result["override"]) == (3, ["action_cap"])


def test_outside_an_encounter_each_request_stands_alone():
    table = Table("cinematic")
    table.hurt("kira", 20)
    results = [table.do("d6.roll", actor="kira", skill="blaster") for _ in range(5)]
    assert {result["outcome"]["total"] for result in results} == {12}
    assert results[0]["steps"][0]["rule"] == "no_actions"
    assert results[0]["changes"] == []


def test_a_rating_reduced_to_no_dice_cannot_be_used():
    with refused("no_dice"):
        Table().total("thug", actions=4)


def test_a_gms_condition_applies_where_it_says():
    table = Table()
    table.do("condition.add", target="kira", name="Aimed", modifier="1d", applies_to=["attack"])
    table.do("condition.add", target="kira", name="Cold", modifier=-2, rounds=1)
    has(table.shoot()["outcome"], total=16, damage=12)
    assert (table.total(), table.rounds(1).total()) == (13, 15)


@pytest.mark.parametrize(
    ("actor", "opponent", "winner"),
    [("kira", "sith", "kira"), ("sith", "kira", "kira"), ("kira", "jedi", None)],
)
def test_a_player_character_wins_an_opposed_tie(actor, opponent, winner):
    outcome = Table().outcome("opposed", actor=actor, opponent=opponent, skill="search")
    has(outcome, total=9, opposing=9, winner=winner)


def test_the_loser_of_an_opposed_roll_may_spend_points():
    table = Table()
    skills = {"skill": "blaster", "opponent_skill": "search"}
    table.do("d6.opposed", actor="trooper", opponent="kira", ask=True, **skills)
    has(table.answer(2)["outcome"], winner="kira", opposing=12)
    assert table.status("kira")["character_points"] == 4


@pytest.mark.parametrize(("held", "spent"), [(5, 2), (1, 1)])
def test_an_answer_of_more_points_than_are_open_spends_those_that_are(held, spent):
    table = Table().set("kira", character_points=held, standing={"points": 5})
    assert table.total(difficulty=30, ask=True) == 15 + 3 * spent
    assert table.status("kira")["character_points"] == held - spent


def test_a_free_opposed_roll_is_no_action():
    table = Table().fight()
    table.do("d6.opposed", actor="kira", skill="search", opponent="thug", free=True)
    assert table.total() == 15
