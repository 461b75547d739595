import pytest

from tests.rules.d6.cast import Table, has, refused


def heal(table, target="thug", **params):
    return table.outcome("heal", actor="kira", target=target, **params)


@pytest.mark.parametrize(
    ("before", "difficulty", "after"),
    [
        ("wounded", 10, "healthy"),
        ("wounded_twice", 10, "wounded"),
        ("incapacitated", 15, "wounded_twice"),
        ("mortally_wounded", 20, "incapacitated"),
    ],
)
def test_a_medpac_heals_one_level(before, difficulty, after):
    has(heal(Table().set("thug", wounds=before), modifier=8), difficulty=difficulty, wounds=after)


def test_medpacs_get_harder_run_out_and_work_afresh_on_a_new_day():
    table = Table().set("thug", wounds="wounded_twice").set("kira", medpacs=3)
    assert [heal(table, modifier=n)["difficulty"] for n in (0, -8)] == [10, 15]
    with refused("medpac", "no more"):
        heal(table)
    table.do("d6.new_day")
    has(heal(table), difficulty=10, wounds="healthy")
    with refused("medpac", "no medpac left"):
        heal(table.set("thug", wounds="wounded"))


def test_treating_oneself_is_harder_and_the_healthy_or_dead_need_nothing():
    assert heal(Table().set("kira", wounds="wounded"), "kira")["total"] == 6
    for wounds in ("healthy", "dead"):
        with refused("healing"):
            heal(Table().set("thug", wounds=wounds))


@pytest.mark.parametrize(
    ("wounds", "hours"), [("wounded_twice", 3), ("incapacitated", 12), ("mortally_wounded", 72)]
)
def test_bacta_heals_fully_in_its_time(wounds, hours):
    table = Table().set("thug", wounds=wounds).give("kira", skills={"(A) Medicine": "2D"})
    has(heal(table, treatment="bacta"), difficulty=5, success=True)
    table.do("clock.advance", hours=hours - 1)
    assert table.status("thug")["wounds"] == wounds
    table.do("clock.advance", hours=1)
    has(table.status("thug"), wounds="healthy", conditions={})


def test_untrained_bacta_is_heroic_and_dangerous():
    has(
        heal(Table().set("thug", wounds="wounded"), treatment="bacta"),
        difficulty=31,
        wounds="incapacitated",
    )


@pytest.mark.parametrize(
    ("before", "days", "faces", "after"),
    [
        ("wounded", 3, [2, 2], "wounded_twice"),
        ("wounded", 3, [3, 3], "wounded"),
        ("wounded", 3, [3, 4], "healthy"),
        ("incapacitated", 14, [3, 3], "mortally_wounded"),
        ("incapacitated", 14, [4, 4], "incapacitated"),
        ("incapacitated", 14, [4, 5], "wounded_twice"),
    ],
)
def test_natural_healing(before, days, faces, after):
    table = Table().set("jedi", wounds=before)
    assert table.do("d6.new_day", days=days - 1)["rolls"] == {}
    assert table.outcome("new_day", faces={"healing.jedi": faces})["wounds"]["jedi"] == after


@pytest.mark.parametrize(("care", "days", "total"), [("working", 3, 3), ("long", 6, 9)])
def test_working_and_long_rest(care, days, total):
    rolls = Table().set("jedi", wounds="wounded").do("d6.new_day", days=days, care=care)["rolls"]
    assert [roll["total"] for roll in rolls.values()] == [total]


def test_a_rest_does_not_let_a_player_character_bleed_out():
    with refused("mortally_wounded", "Heal them first"):
        Table().set("kira", wounds="mortally_wounded").do("d6.rest")


@pytest.mark.parametrize(
    ("actor", "params", "cost", "code"),
    [
        ("kira", {"skill": "stamina"}, 4, "4D+2"),
        ("kira", {"skill": "running"}, 3, "4D"),
        ("kira", {"skill": "blaster", "specialization": "holdout"}, 3, "5D+1"),
        ("kira", {"skill": "engineering"}, 2, "1D"),
        ("kira", {"skill": "knowledge"}, 20, "2D+1"),
        ("kira", {"move": True}, 10, None),
        ("kira", {"force_sensitive": True}, 20, None),
        ("jedi", {"skill": "control", "power": "hibernation trance"}, 3, "3D+1"),
        ("jedi", {"skill": "control", "teacher": False}, 6, "3D+1"),
        ("jedi", {"power": "life detection"}, 5, None),
    ],
)
def test_the_cost_of_each_advance(actor, params, cost, code):
    table = Table().set(actor, character_points=30)
    result = table.do("d6.advance", actor=actor, **params)
    has(result["outcome"], cost=cost, code=code)
    assert table.status(actor)["character_points"] == 30 - cost
    assert result["changes"][0]["type"] == "sheet"


def test_an_attribute_takes_its_skills_along_or_refunds_half():
    table = Table().set("kira", character_points=60)
    table.do("d6.advance", actor="kira", skill="dexterity")
    has(table.sheet("kira")["skills"], blaster="5D+1", sneak="7D")
    failed = table.outcome(
        "advance", actor="kira", skill="strength", faces={"maximum": [1, 1, 1, 2]}
    )
    has(failed, success=False, paid=15)
    assert (
        table.status("kira")["character_points"],
        table.sheet("kira")["attributes"]["strength"],
    ) == (15, "3D+1")


def test_leftover_credit_carries_on_and_one_pip_is_the_limit_between_adventures():
    table = Table("cinematic").set("kira", invested={"dodge": 6})
    has(table.outcome("advance", actor="kira", skill="dodge"), paid=0, attribute="dexterity")
    with refused("one_pip"):
        table.do("d6.advance", actor="kira", skill="Dodge")
    table.do("d6.end_adventure")
    has(table.outcome("advance", actor="kira", skill="dodge"), paid=2, code="4D+2")


@pytest.mark.parametrize(
    ("params", "rule"),
    [
        ({"skill": "sneak"}, "character_points"),
        ({"skill": "medicine"}, "advancement"),
        ({"skill": "sense"}, "advancement"),
        ({"skill": "dodge", "specialization": "energy weapons"}, "specialization_six"),
    ],
)
def test_advances_that_are_refused(params, rule):
    with refused(rule):
        Table("cinematic").do("d6.advance", actor="kira", **params)


@pytest.mark.parametrize(
    ("use", "force", "dark"),
    [("evil", 0, 1), ("unheroic", 0, 0), ("heroic", 1, 0), ("dramatic", 2, 0)],
)
def test_spent_force_points_at_the_adventures_end(use, force, dark):
    table = Table()
    table.total(force_point=True)
    table.do("d6.end_adventure", character_points=4, conduct=[{"id": "kira", "force_points": use}])
    has(table.status("kira"), character_points=9, force_points=force, dark_side_points=dark)


def test_only_the_sensitive_hold_more_than_five_force_points():
    table = Table()
    table.do("d6.award", force_points=6)
    has(table.status("kira"), force_points=5, character_points=5 + 6)
    assert table.status("jedi")["force_points"] == 6


def test_two_adventures_of_atonement_remove_a_dark_side_point():
    table, left = Table().set("jedi", dark_side_points=2), []
    for _ in range(2):
        table.do("d6.end_adventure", conduct=[{"id": "jedi", "atoned": True}])
        left.append(table.status("jedi")["dark_side_points"])
    assert left == [2, 1]


def test_a_rest_does_not_list_a_hidden_character():
    table = Table()
    table.do("combatant.update", id="jedi", hidden=True)
    assert table.outcome("rest")["wounds"] == {"kira": "healthy"}


def test_healing_gives_back_the_actions_that_a_stagger_took():
    table = Table("cinematic").fight()
    table.hurt("thug", 10, stun=True)
    table.do("d6.heal", actor="kira", target="thug")
    assert table.total("thug") == 9


def test_a_droid_is_repaired_and_not_treated():
    table = Table().give("thug", traits=["droid"]).set("thug", wounds="wounded_twice")
    with refused("healing", "is a droid"):
        table.outcome("heal", actor="kira", target="thug")
    assert "needs repair" in table.do("d6.new_day", combatants=["thug"], days=9)["summary"]
    assert table.status("thug")["wounds"] == "wounded_twice"
    table.do("d6.repair", target="thug")
    assert table.status("thug")["wounds"] == "healthy"


def test_a_death_roll_gives_its_number():
    table = Table().set("thug", wounds="mortally_wounded", rounds_dying=6)
    assert "6 against 7: Thug dies" in [step["text"] for step in table.do("round.next")["steps"]]
