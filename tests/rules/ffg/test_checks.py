import pytest

from holotable_rules import Caller, Refusal
from tests.rules.ffg.cast import VEX, Table, dice, refused


@pytest.mark.parametrize(
    ("skill", "pool"),
    [("Ranged: Light", "yyg"), ("streetwise", "yyy"), ("LORE", "gg"), ("Piloting (Space)", "ggg")],
)
def test_a_pool_comes_from_characteristic_and_rank(table, skill, pool):
    assert dice(table.check(skill=skill, difficulty=0)) == pool


def test_a_rank_above_its_characteristic_sets_the_size_of_the_pool(table):
    table.sheet("vex", skills={"Cybernetics": 4}, skill_characteristics={"cybernetics": "Cunning"})
    assert dice(table.check(skill="cybernetics")) == "yyygpp"
    assert dice(table.check(skill="cybernetics", characteristic="brawn")) == "yyggpp"


@pytest.mark.parametrize("difficulty", [15, -1, "tricky", True])
def test_an_unknown_difficulty_is_refused_in_one_sentence(table, difficulty):
    with pytest.raises(Refusal, match=r'^"difficulty": Give 0 to 10 dice, or one of: [a-z, ]+\.$'):
        table.check(difficulty=difficulty)


@pytest.mark.parametrize(
    ("symbols", "headline"),
    [("*", "Success"), ("*t", "Success with Threat"), ("v!$", "Failure with Triumph and Despair")],
)
def test_the_headline_names_the_weightiest_symbols(table, symbols, headline):
    assert table.check(symbols=symbols)["headline"] == headline


def test_a_near_miss_suggests_the_skill(table):
    with pytest.raises(Refusal, match='Did you mean "streetwise"'):
        table.check(skill="streetwize")


def test_an_opposed_check_turns_the_opponents_pool_into_difficulty(table):
    assert dice(table.check(skill="deception", opponent="boss")) == "gggrppp"
    assert (
        dice(table.check(skill="deception", opponent="rival", opposing_skill="vigilance"))
        == "gggrr"
    )
    with refused("invalid_params"):
        table.check(opponent="boss", difficulty=1)


def test_an_assistant_lends_what_is_better_or_else_a_boost(table):
    assert dice(table.check(skill="computers", assistant="zev")) == "ggggpp"
    assert dice(table.check(assistant="zev")) == "yyybpp"
    with refused("assistance"):
        table.check(assistant="boss", caller=VEX)


def test_a_contest_ranks_by_successes_then_triumphs_then_advantage(table):
    def winner(vex, zev):
        faces = {"check.vex": vex, "check.zev": zev}
        params = {"combatants": ["zev", "vex"], "skill": "cool", "difficulty": 0}
        return table.do("ffg.contest", faces=faces, **params)["outcome"].get("winner")

    assert winner([12, 1], [4, 1]) == "zev"
    assert winner([12, 1], [7, 8]) == "vex"
    assert winner([2, 1], [7, 1]) == "zev"
    assert winner([6, 6], [1, 1]) is None


def test_talents_and_the_gms_conditions_each_count_once(table):
    table.sheet("vex", skill_modifiers={"Streetwise": "1b"})
    table.do("condition.add", target="vex", name="Hungover", modifier="2k", applies_to=["cunning"])
    result = table.check()
    assert dice(result) == "yyybppkk"
    assert [step["text"] for step in result["steps"] if "Hungover" in step["text"]] == [
        "Hungover: 2 setback"
    ]
    assert dice(table.check(skill="cool")) == "yypp"


def test_minions_have_group_ranks_by_skill_and_by_weapon(table):
    assert dice(table.check("gang", "ranged (light)", difficulty=1)) == "yygp"
    assert dice(table.shoot(attacker="gang", target="vex")) == "yygp"
    assert dice(table.check("gang", "stealth", difficulty=1)) == "gggp"
    table.edit("gang", wounds=6)
    assert dice(table.shoot(attacker="gang", target="vex")) == "yggp"


class TestDestiny:
    def test_each_side_upgrades_once_and_the_points_change_sides(self, table):
        table.do("ffg.set_destiny", light=2, dark=1)
        assert dice(table.check(destiny=True)) == "yyygpp"
        assert table.view()["destiny"] == {"light": 1, "dark": 2}
        assert dice(table.check(destiny=True, opposing_destiny=True)) == "yyygrp"
        assert table.view()["destiny"] == {"light": 1, "dark": 2}
        table.check("boss", destiny=True)
        assert table.view()["destiny"] == {"light": 2, "dark": 1}

    def test_a_point_flips_too_late_for_the_other_side_to_use_on_that_check(self, table):
        table.do("ffg.set_destiny", light=1)
        with refused("destiny"):
            table.check(destiny=True, opposing_destiny=True)

    def test_players_spend_only_light(self, table):
        table.do("ffg.set_destiny", light=1, dark=1)
        with refused("forbidden"):
            table.check(opposing_destiny=True, caller=VEX)
        with refused("forbidden"):
            table.do("ffg.spend_destiny", actor="vex", side="dark", caller=VEX)
        with refused("forbidden"):
            table.do("ffg.roll", pool="g", destiny=True, caller=Caller(frozenset()))
        table.do("ffg.spend_destiny", actor="vex", caller=VEX)
        assert table.view()["destiny"] == {"light": 0, "dark": 2}

    def test_the_impossible_costs_a_point_and_allows_no_second(self, table):
        table.do("ffg.set_destiny", light=2)
        with refused("impossible"):
            table.check(difficulty="impossible", destiny=True)
        assert dice(table.check(difficulty="impossible")) == "yyyppppp"
        assert table.view()["destiny"] == {"light": 1, "dark": 1}

    def test_a_game_session_starts_with_a_force_die_for_each_pc(self, table):
        table.do("ffg.set_destiny", light=9)
        result = table.do("ffg.start_session", faces={"destiny.vex": [10], "destiny.zev": [1]})
        assert table.view()["destiny"] == {"light": 2, "dark": 1}
        assert set(result["rolls"]) == {"destiny.vex", "destiny.zev"}


class TestObligation:
    @pytest.fixture
    def table(self):
        table = Table()
        table.sheet("vex", obligations=[{"name": "Debt", "value": 15}])
        table.sheet("zev", obligations=[{"name": "Oath", "value": 10}])
        return table

    @pytest.mark.parametrize(
        ("roll", "whose", "vex", "zev"),
        [(15, "vex", 2, 1), (16, "zev", 1, 2), (22, "zev", 2, 4), (26, None, None, None)],
    )
    def test_a_roll_within_the_total_lowers_strain_thresholds(self, table, roll, whose, vex, zev):
        result = table.do("ffg.start_session", faces={"obligation": [roll]})
        drops = [
            table.status(key)["conditions"].get("obligation", {}).get("amount")
            for key in ("vex", "zev")
        ]
        assert (result["outcome"].get("obligation"), *drops) == (whose, vex, zev)

    def test_the_lower_threshold_holds_until_the_next_roll(self, table):
        table.do("ffg.obligation", faces={"obligation": [1]})
        table.edit("vex", strain=11)
        assert table.status("vex")["health"] == "incapacitated"
        table.do("ffg.obligation", faces={"obligation": [90]})
        assert table.status("vex")["health"] == "strained"


class TestForce:
    def use(self, table, faces, **params):
        return table.do("ffg.force", actor="zev", faces={"force": faces}, **params)

    def test_light_pips_are_the_points(self, table):
        assert self.use(table, [10, 7])["outcome"]["points"] == 2

    def test_dark_pips_cost_one_destiny_point_and_strain_for_each(self, table):
        table.do("ffg.set_destiny", light=2)
        assert self.use(table, [8, 7], ask=True)["prompts"][0]["options"] == [0, 1, 2]
        assert table.answer(2)["outcome"]["points"] == 3
        assert (table.status("zev")["strain"], table.view()["destiny"]) == (
            2,
            {"light": 1, "dark": 1},
        )

    def test_nobody_is_asked_when_the_answer_cannot_matter(self, table):
        assert not self.use(table, [8, 7], ask=True)["prompts"]
        table.do("ffg.set_destiny", light=2)
        assert not self.use(table, [8, 7], ask=True, cost=1)["prompts"]
        assert not self.use(table, [8, 7], ask=True, cost=4)["prompts"]

    def test_the_dark_side_draws_on_dark_pips(self, table):
        table.sheet("zev", dark_side=True)
        assert self.use(table, [8, 7])["outcome"]["points"] == 2

    def test_committed_dice_are_not_rolled(self, table):
        table.do("ffg.commit", actor="zev", dice=1)
        assert self.use(table, [8])["rolls"]["force"]["pool"] == "1 force"
        table.do("ffg.commit", actor="zev", dice=2)
        with refused("force"):
            self.use(table, [8])


def test_a_difficulty_that_nobody_gave_is_said_to_be_assumed(table):
    steps = [step["text"] for step in table.check()["steps"]]
    assert "Average, as no difficulty was given: 2 difficulty" in steps


def test_the_roller_can_be_asked_for_the_difficulty(table):
    [prompt] = table.check(ask=True, ask_difficulty=True, caller=VEX)["prompts"]
    assert (prompt["owner"], prompt["labels"][3]) == ("vex", "Hard (3 dice)")
    assert dice(table.check(ask_difficulty=True, choices={"difficulty": "hard"})) == "yyyppp"
    assert dice(table.check(ask=True, ask_difficulty=True, difficulty=1)) == "yyyp"


def test_a_waiting_success_is_used_once(table):
    table.do("condition.add", target="vex", name="success_next")
    assert [table.check()["outcome"]["successes"] for _ in range(2)] == [1, 0]


def test_initiative_that_was_rolled_elsewhere_stands(table):
    rolled = {"boss": {"successes": 1, "advantages": 2}}
    result = table.do("encounter.start", combatants=["vex", "boss"], rolled=rolled)
    assert result["outcome"]["slots"] == ["npc", "pc"]
    assert list(result["rolls"]) == ["initiative.vex"]
