import re

import pytest

from holotable_rules import GAMES
from holotable_rules.ffg.checks.spending import PURCHASES
from holotable_rules.ffg.conditions import CONDITIONS
from holotable_rules.state.images import combatant_image, load_table, table_image
from holotable_rules.state.switches import Switches
from tests.project.examples import PAGES, has_row
from tests.rules.ffg.cast import VEX, Table, dice, refused

GAME = GAMES["ffg"]
HOUSE_RULES = [name for name in GAME.switches.model_fields if name not in Switches.model_fields]


def passive(table, actor="vex", skill="streetwise", **params):
    return table.do("ffg.passive", actor=actor, skill=skill, **params)


def start(table, combatants=("rival", "vex"), **params):
    return table.do("encounter.start", combatants=list(combatants), **params)


class TestPassiveChecks:
    @pytest.fixture
    def table(self):
        return Table(passive_checks=True)

    def test_they_are_off_until_the_group_agrees(self):
        with refused("passive_checks"):
            passive(Table())

    @pytest.mark.parametrize(
        ("skill", "difficulty", "successes"),
        [("streetwise", 1, 2), ("streetwise", 2, 1), ("streetwise", 3, 0), ("stealth", 0, 0)],
    )
    def test_ranks_must_exceed_the_difficulty(self, table, skill, difficulty, successes):
        result = passive(table, skill=skill, difficulty=difficulty)
        assert (result["outcome"]["success"], result["outcome"]["successes"]) == (
            successes > 0,
            successes,
        )
        assert result["rolls"] == {}
        assert "unspent" not in table.status("vex")

    def test_only_difficulty_and_challenge_dice_count(self, table):
        result = passive(
            table, difficulty=1, difficulty_upgrades=2, boost=2, setback=3, modifier="2 success"
        )
        assert result["outcome"]["successes"] == 1
        assert any(
            "ignores 2 boost + 3 setback + 2 successes" in step["text"] for step in result["steps"]
        )

    def test_the_gm_calls_for_it(self, table):
        with refused("forbidden"):
            passive(table, caller=VEX)

    def test_attacks_and_contests_are_refused_unless_the_gm_insists(self, table):
        with refused("passive_checks"):
            passive(table, skill="ranged (light)")
        with refused("passive_checks"):
            passive(table, opponent="rival")
        assert passive(table, opponent="rival", override=True)["outcome"]["successes"] == 1

    def test_minions_use_their_group_rank(self, table):
        table.sheet("gang", minions={"count": 4, "skills": ["perception"]})
        assert passive(table, "gang", "perception", difficulty=1)["outcome"]["successes"] == 2

    def test_it_costs_a_maneuver_only_in_an_encounter(self, table):
        for _ in range(3):
            passive(table)
        table.fight()
        passive(table)
        passive(table)
        assert (table.status("vex")["maneuvers"], table.status("vex")["strain"]) == (2, 2)
        with refused("maneuvers"):
            passive(table)

    def test_a_failure_can_be_rolled_as_an_action_in_the_same_turn(self, table):
        table.fight()
        (offer,) = passive(table, difficulty="hard", setback=1)["offers"]
        assert dice(table.do(offer["method"], caller=VEX, **offer["params"])) == "yyypppk"
        assert table.status("vex")["actions"] == 1


class TestStandardInitiative:
    @pytest.mark.parametrize(
        ("vex", "rival", "slots"),
        [
            ([2, 1], [4, 1], ["npc", "pc"]),
            ([2, 1], [7, 1], ["npc", "pc"]),
            ([2, 1], [12, 1], ["pc", "npc"]),
        ],
    )
    def test_successes_then_advantage_then_pcs_go_first(self, table, vex, rival, slots):
        faces = {"initiative.vex": vex, "initiative.rival": rival}
        assert start(table, faces=faces)["outcome"]["slots"] == slots

    def test_each_rolls_the_skill_that_fits(self, table):
        rolls = start(table, skills={"Vex": "Cool"})["rolls"]
        assert rolls["initiative.vex"]["pool"] == "2 proficiency"
        assert (
            table.do("encounter.join", combatants=["zev"])["rolls"]["initiative.zev"]["pool"]
            == "3 ability"
        )

    def test_an_allied_npc_shares_the_pcs_slots(self, table):
        assert start(table, allies=["rival"])["outcome"]["slots"] == ["pc", "pc"]


class TestPassiveInitiative:
    def test_ranks_are_compared_and_ties_go_to_pcs(self):
        result = start(
            Table(initiative="passive"), ["rival", "boss", "zev", "vex"], skills={"vex": "cool"}
        )
        assert (result["outcome"]["slots"], result["rolls"]) == (["pc", "npc", "pc", "npc"], {})

    def test_extra_dice_play_no_part(self):
        result = start(Table(initiative="passive"), modifiers={"vex": "5 success"})
        assert result["outcome"]["slots"] == ["npc", "pc"]


class TestInitiativeOncePerSession:
    @pytest.fixture
    def table(self):
        table = Table(initiative="once_per_session")
        faces = {
            "cool.vex": [4, 4],
            "vigilance.vex": [1, 1],
            "cool.rival": [2, 1],
            "vigilance.rival": [2, 2],
        }
        table.do("ffg.start_session", combatants=["vex", "rival"], faces=faces)
        return table

    def test_the_stored_result_that_fits_serves_every_encounter(self, table):
        for skill, slots in (
            ("cool", ["pc", "npc"]),
            ("vigilance", ["npc", "pc"]),
            ("cool", ["pc", "npc"]),
        ):
            result = start(table, skill=skill)
            assert (result["outcome"]["slots"], result["rolls"]) == (slots, {})
            table.do("encounter.end")

    def test_it_outlasts_storage_and_a_new_sheet(self, table):
        table.sheet("vex", skills={})
        images = {key: combatant_image(one) for key, one in table.table.combatants.items()}
        table.table = load_table(GAME, table_image(table.table), images)
        result = start(table, skill="cool")
        assert (result["outcome"]["slots"], result["rolls"]) == (["pc", "npc"], {})

    def test_a_newcomer_rolls_both_checks_once(self, table):
        assert set(start(table, ["vex", "gang"])["rolls"]) == {"cool.gang", "vigilance.gang"}
        table.do("encounter.end")
        assert start(table, ["vex", "gang"])["rolls"] == {}

    def test_a_new_game_session_clears_it(self, table):
        table.do("ffg.start_session")
        assert set(start(table)["rolls"]) == {"cool.rival", "vigilance.rival"}


SETTINGS = {
    "passive_checks": [True],
    "initiative": ["passive", "once_per_session"],
    "range_meters": [{"short": 30}],
    "vehicle_range_meters": [{"close": 10}],
}


def evening(**rules):
    table = Table(**rules)
    return [
        passive(table, override=True),
        table.shoot(meters=20),
        table.shoot(attacker="ship", target="fighter", meters=20),
        start(table),
    ]


@pytest.mark.parametrize("switch", HOUSE_RULES)
def test_every_switch_changes_a_result(switch):
    for value in SETTINGS[switch]:
        assert evening(**{switch: value}) != evening()


def test_range_bands_must_grow(table):
    with refused("invalid_params"):
        table.do("table.configure", rules={"range_meters": {"short": 500}})


def test_the_pages_list_every_switch_method_and_purchase():
    text = PAGES["ffg-methods.md"].read_text("utf-8")
    assert [switch for switch in HOUSE_RULES if not has_row("ffg.md", switch)] == []
    assert {*GAME.own_methods, *PURCHASES} <= set(re.findall(r"`([\w.]+)", text))
    assert set(re.findall(r"`(\w+_next)`", text)) <= set(CONDITIONS)
