import pytest

from tests.rules.saga.cast import Table, has, refused

DEFLECT = {"choices": {"reaction": "deflect"}}


def test_deflect_is_a_prompt_that_negates_a_critical():
    table = Table()
    waiting = table.shoot_rook(20, ask=True, faces={"reaction": [15]})
    has(waiting["prompts"][0], choice="reaction", owner="rook", options=["none", "deflect"])
    has(table.answer("deflect")["outcome"], hit=False, negated=True, fumble=None)
    assert table.hp("rook") == 40


def test_a_check_one_short_of_the_attack_total_fails():
    result = Table().shoot_rook(20, [1, 1], faces={"reaction": [14]}, **DEFLECT)
    has(result["outcome"], hit=True, critical=True, damage=4)


def test_block_answers_melee_and_gains_from_a_triumph():
    result = Table().shoot_rook(
        19, weapon="club", modifier=16, choices={"reaction": "block"}, faces={"reaction": [20]}
    )
    assert result["outcome"]["negated"]
    assert result["offers"][0]["method"] == "saga.extra_action"


def test_a_standing_deflect_also_blocks():
    table = Table()
    table.do("prompt.standing", actor="rook", choice="reaction", value="deflect")
    assert table.shoot_rook(15, weapon="club", ask=True, faces={"reaction": [19]})["outcome"][
        "negated"
    ]


def test_each_use_since_the_last_turn_costs_5():
    table = Table().fight()

    def pool():
        result = table.shoot_rook(13, [1, 1], action="reaction", faces={"reaction": [2]}, **DEFLECT)
        return result["rolls"]["reaction"]["pool"]

    assert [pool(), pool(), pool()] == ["1d20+9", "1d20+4", "1d20-1"]
    table.turns(3)
    assert pool() == "1d20+9"


@pytest.mark.parametrize(
    ("status", "params"),
    [
        ({}, {"attack": 12}),
        ({}, {"unaware": True}),
        ({}, {"modifier": 21}),
        ({}, {"weapon": "grenade"}),
        ({"conditions": {"flat_footed": {}}}, {}),
        ({"weapons": {"lightsaber": {"state": "dropped"}}}, {}),
    ],
)
def test_nobody_is_asked_when_deflect_cannot_help(status, params):
    table = Table().edit("rook", **status)
    assert table.shoot_rook(**{"attack": 15} | params, ask=True)["prompts"] == []


@pytest.mark.parametrize(("face", "damage"), [(18, 7), (12, 0)])
def test_deflecting_autofire_is_as_good_as_evasion(face, damage):
    result = Table().shoot_rook(face, [5, 5, 5], "repeater", faces={"reaction": [19]}, **DEFLECT)
    assert result["outcome"]["damage"] == damage


def test_two_targets_are_asked_at_once_and_each_answer_counts_once():
    table = Table()
    table.do("combatant.put", id="ally", sheet=table.view()["combatants"]["rook"]["sheet"])
    faces = {"reaction.rook": [19]}
    waiting = table.shoot_rook(18, [4, 4, 4], "repeater", targets=["ally"], ask=True, faces=faces)
    assert [prompt["owner"] for prompt in waiting["prompts"]] == ["rook", "ally"]
    table.answer("none", 1)
    table.answer("deflect")
    assert (table.hp("rook"), table.hp("ally")) == (34, 28)


def test_the_pilot_uses_vehicular_combat_once_a_round():
    table = Table().fight()
    table.do("saga.crew", vehicle="ship", pilot="rook")

    def shoot():
        return table.shoot_rook(
            20, target="ship", action="free", ask=True, faces={"reaction": [16]}
        )

    has(shoot()["prompts"][0], owner="rook", options=["none", "vehicular_combat"])
    assert table.answer("vehicular_combat")["outcome"]["negated"]
    assert shoot()["outcome"]["hit"]
    table.do("round.next")
    assert shoot()["prompts"]


def test_a_destiny_point_turns_a_serious_hit_into_a_miss():
    table = Table(rook={"talents": []}).edit("rook", destiny_points=1)
    assert table.shoot_rook(15, [1, 1], ask=True)["prompts"] == []
    assert "staggered" in table.shoot_rook(15, [8, 8], ask=True)["prompts"][0]["text"]
    assert table.answer("yes")["outcome"]["negated"]
    has(table.status("rook"), hit_points=38, destiny_points=0)


class TestForcePoints:
    @pytest.mark.parametrize(("face", "asked"), [(13, False), (12, True), (7, True), (6, False)])
    def test_one_is_offered_only_if_it_could_turn_a_miss(self, face, asked):
        assert bool(Table().attack(face, ask=True)["prompts"]) == asked

    def test_its_die_joins_the_roll(self):
        table = Table()
        result = table.attack([10, 3], choices={"force_point": "yes"})
        has(result["outcome"], total=18, hit=True)
        assert [die["kind"] for die in result["rolls"]["attack"]["dice"]] == ["d20", "force_point"]
        assert table.status("rook")["force_points"] == 4

    @pytest.mark.parametrize(
        ("sheet", "faces", "best"),
        [
            ({"level": 7}, [2], 2),
            ({"level": 8}, [2, 5], 5),
            ({"level": 15}, [4, 4, 1], 4),
            ({"talents": ["Strong in the Force"]}, [8], 8),
        ],
    )
    def test_the_highest_die_counts(self, sheet, faces, best):
        assert (
            Table(rook=sheet).check(10, *faces, force_point=True)["outcome"]["total"] == 17 + best
        )

    def test_one_a_round(self):
        table = Table().fight()
        table.check(force_point=True)
        with refused("force_points", "next round"):
            table.do("saga.force_point", actor="rook")
        table.do("round.next")
        table.do("saga.force_point", actor="rook")
        assert table.status("rook")["force_points"] == 3

    def test_none_left(self):
        with refused("force_points"):
            Table().check(actor="guard", force_point=True)


def test_other_uses_of_destiny():
    table = Table().edit("rook", destiny_points=3).fight()
    table.do("saga.destiny_point", actor="rook", use="Force Points")
    table.do("saga.act", actor="rook", action="full round")
    table.do("saga.destiny_point", actor="rook", use="act_out_of_turn")
    has(table.status("rook"), force_points=8, destiny_points=1)
    assert table.left() == (1, 1, 1)
    with refused("act_out_of_turn"):
        table.do("saga.destiny_point", actor="rook", use="act_out_of_turn")


def test_a_new_level_resets_force_points():
    table = Table().edit("rook", force_points=30, destiny_points=4)
    table.do("saga.new_level", target="rook", destiny=True)
    has(table.status("rook"), force_points=7, destiny_points=4)
