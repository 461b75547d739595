import itertools

import pytest

from holotable_rules.d6.status import WOUNDS
from tests.rules.d6.cast import Table, has, refused

# The thug resists with 6. Kira's soak is 16, and her stun soak 11.
PASS = {"dexterity": [5, 5, 5], "stamina": [5, 5, 5, 5]}


@pytest.mark.parametrize(
    ("margins", "wound", "stun"),
    [
        ((-1,), "none", "none"),
        ((0, 3), "dazed", "dazed"),
        ((4, 8), "wounded", "staggered"),
        ((9, 12), "incapacitated", "stunned"),
        ((13, 15), "mortally_wounded", "unconscious"),
        ((16, 40), "dead", "unconscious"),
    ],
)
def test_the_damage_and_stun_table(margins, wound, stun):
    for margin in margins:
        assert Table("cinematic").hurt("thug", 6 + margin)["effect"] == wound
        assert Table("cinematic").hurt("thug", 6 + margin, stun=True)["effect"] == stun


@pytest.mark.parametrize("stamina", ["1D", "4D+1"])
def test_soak_reads_stamina_written_either_way(stamina):
    table = Table("cinematic").give("kira", skills={"stamina": stamina})
    assert [table.hurt("kira", 0, stun=stun)["resistance"] for stun in (False, True)] == [16, 11]


def test_soak_with_a_force_point_and_with_character_points():
    table = Table("cinematic").fight()
    table.do("d6.damage", target="kira", amount=21, ask=True)
    has(table.answer(5)["outcome"], resistance=22, effect="none")
    table.rounds(1).do("d6.declare", actor="kira", force_point=True)
    assert table.hurt("kira", 0)["resistance"] == 2 * 11 + 5


def test_armor_goes_by_type_and_zero_means_none():
    table = Table()
    assert table.hurt("trooper", 0)["resistance"] == 9
    assert table.hurt("trooper", 0, damage_type="physical")["resistance"] == 12
    assert table.hurt("trooper", 0, armor=0)["resistance"] == 6


def test_wounds_wear_armor_down_until_it_is_repaired():
    table = Table("cinematic")
    table.hurt("kira", 20)
    assert table.hurt("kira", 0)["resistance"] == 15
    table.do("d6.repair", target="kira")
    assert table.hurt("kira", 0)["resistance"] == 16


def test_wounds_and_actions_never_reduce_resistance():
    table = Table().set("thug", wounds="wounded_twice").fight()
    table.do("d6.declare", actor="thug", actions=3)
    assert table.hurt("thug", 0)["resistance"] == 6


def test_a_fresh_wound_does_not_penalise_its_own_check():
    result = Table("cinematic").do("d6.damage", target="kira", amount=20)
    assert result["rolls"]["dexterity"]["pool"] == "3D+2"


STACKED = {
    "healthy": "wounded incapacitated mortally_wounded",
    "wounded": "wounded_twice incapacitated mortally_wounded",
    "wounded_twice": "incapacitated incapacitated mortally_wounded",
    "incapacitated": "mortally_wounded mortally_wounded mortally_wounded",
    "mortally_wounded": "mortally_wounded dead dead",
    "dead": "dead dead dead",
}


@pytest.mark.parametrize(("state", "packs"), [*itertools.product(WOUNDS, [[], ["cinematic"]])])
def test_every_state_with_every_hit(state, packs):
    after = []
    for margin in (-1, 0, 4, 9, 13, 16):
        table = Table(*packs).set("thug", wounds=state)
        table.hurt("thug", 6 + margin)
        after.append(table.status("thug")["wounds"])
    assert after == [state, state, *STACKED[state].split(), "dead"]


def test_base_wounds_cost_only_this_round_and_incapacitation_knocks_out():
    table = Table().fight()
    table.hurt("thug", 10)
    assert table.conditions("thug").keys() == {"prone", "no_actions"}
    assert table.rounds(1).total("thug") == 6
    table.hurt("thug", 15)
    table.do("clock.advance", minutes=29)
    assert "unconscious" in table.conditions("thug")
    table.do("clock.advance", minutes=1)
    with refused("helpless", "incapacitated"):
        table.total("thug")
    assert table.outcome("move", actor="thug")["meters"] == 2.5


def test_the_base_stun_setting_knocks_out_for_2d_minutes():
    table = Table()
    assert table.hurt("thug", 30, stun=True)["effect"] == "unconscious"
    table.do("clock.advance", minutes=6)
    has(table.status("thug"), wounds="healthy", defeated=False)


def test_dazes_add_up_and_their_count_lingers_for_half_an_hour():
    table = Table("cinematic")
    table.hurt("kira", 16)
    table.rounds(1).hurt("kira", 11, stun=True)
    assert [table.rounds(n).status("kira")["penalty_dice"] for n in (0, 1, 1)] == [2, 1, 0]
    table.do("clock.advance", minutes=29)
    assert table.conditions("kira") == {"rattled": 2}
    table.do("clock.advance", minutes=1)
    assert table.conditions("kira") == {}


def test_a_minutes_rest_clears_the_count():
    table = Table("cinematic")
    for _ in range(2):
        table.hurt("kira", 16)
    table.do("d6.rest")
    table.hurt("kira", 16)
    assert table.conditions("kira") == {"dazed": 1, "rattled": 1}


def test_a_second_wound_always_fells():
    table = Table("cinematic")
    table.hurt("kira", 20, faces=PASS)
    assert "prone" not in table.conditions("kira")
    table.hurt("kira", 20)
    assert ("prone" in table.conditions("kira"), table.status("kira")["penalty_dice"]) == (True, 2)
    table.do("d6.recover", actor="kira")
    assert "prone" not in table.conditions("kira")


def test_the_incapacitated_pass_out_or_crawl():
    out, awake = Table("cinematic", "companion"), Table("cinematic", "companion")
    out.hurt("kira", 25)
    assert out.status("kira")["defeated"]
    awake.hurt("kira", 25, faces=PASS)
    assert awake.outcome("move", actor="kira")["meters"] == 2.5
    with refused("half_cautious"):
        awake.do("d6.move", actor="kira", speed_actions=2)


def test_staggers_stack_into_a_stun():
    table = Table("cinematic").fight()
    table.hurt("kira", 15, stun=True)
    assert table.conditions("kira") == {"no_actions": 1, "staggered": 1}
    table.hurt("kira", 15, stun=True)
    assert table.conditions("kira") == {"no_actions": 1, "staggered": 2, "prone": 1}
    assert table.rounds(2).total() == 9
    table.hurt("kira", 15, stun=True, faces={"stamina": [6, 6, 2]}, choices={"resist_points": 0})
    assert (table.total(free=True), table.status("kira")["penalty_dice"]) == (7, 0)
    table.do("clock.advance", minutes=15)
    assert table.total() == 15


def test_a_stagger_lasts_1d_minutes():
    table = Table("cinematic")
    table.hurt("kira", 15, stun=True, faces={"duration": [2]})
    table.do("clock.advance", minutes=1)
    assert table.total() == 12
    table.do("clock.advance", minutes=1)
    assert table.total() == 15


def test_the_stunned_out_wake_reeling_by_time_or_by_first_aid():
    waits, helped = Table("cinematic"), Table("cinematic")
    for table in (waits, helped):
        table.hurt("thug", 19, stun=True)
    waits.do("clock.advance", minutes=59)
    revival = helped.outcome("heal", actor="kira", target="thug", treatment="revive", modifier=3)
    has(revival, difficulty=15, success=True)
    assert (waits.total("thug"), helped.total("thug")) == (4, 4)
    waits.do("clock.advance", minutes=1)
    helped.do("d6.heal", actor="kira", target="thug")
    assert (waits.total("thug"), helped.total("thug")) == (9, 9)


def test_death_rolls_also_come_when_the_clock_is_advanced():
    table = Table()
    table.hurt("thug", 19)
    assert table.rounds(6).status("thug")["wounds"] == "mortally_wounded"
    table.do("clock.advance", minutes=1)
    assert table.status("thug")["wounds"] == "dead"


@pytest.mark.parametrize(("healed", "wounds"), [(False, "dead"), (True, "incapacitated")])
def test_the_stabilized_have_an_hour(healed, wounds):
    table = Table("cinematic")
    table.hurt("thug", 19)
    table.do("d6.heal", actor="kira", target="thug", treatment="stabilize", modifier=3)
    assert table.do("clock.advance", minutes=59)["rolls"] == {}
    table.do("d6.heal", actor="kira", target="thug", modifier=8 if healed else 7)
    table.do("clock.advance", minutes=1)
    assert table.status("thug")["wounds"] == wounds


def test_a_hand_edit_that_heals_a_mortal_wound_also_wakes():
    table = Table()
    table.hurt("thug", 19)
    has(
        table.rounds(2).set("thug", wounds="wounded").status("thug"), defeated=False, rounds_dying=0
    )


def test_resisted_hits_stack_with_stuns_and_never_knock_out():
    table = Table("supplemental")
    for amount in (1, 1, 6):
        table.hurt("trooper", amount + 3)
    has(table.status("trooper"), penalty_dice=3, defeated=False)
    assert [table.total("trooper"), table.total("trooper")] == [3, 9]


def test_soak_and_a_weak_brawler_do_not_daze():
    assert Table("cinematic", "supplemental").hurt("kira", 1)["effect"] == "none"
    for strength, effect in (("4D", "none"), ("3D+2", "dazed_resisted")):
        table = Table("supplemental").give("trooper", attributes={"strength": strength})
        assert table.strike("thug", "trooper")["outcome"]["effect"] == effect


def test_dice_that_join_a_given_amount_are_listed_and_those_that_join_a_soak_are_worth_three():
    table = Table("cinematic")
    table.do("condition.add", target="kira", name="Frail", modifier="-1D", applies_to=["resist"])
    result = table.do("d6.damage", target="kira", amount=1, scale="speeder")
    has(result["outcome"], damage=1 + 6, resistance=16 - 3)
    assert sum(step.get("amount", 0) for step in result["steps"] if "roll" in step) == 1


def test_a_stagger_costs_the_heavily_stunned_a_die():
    table = Table("cinematic").set("kira", conditions={"heavily_stunned": {}})
    assert table.hurt("kira", 11 + 4, stun=True)["effect"] == "staggered"
    assert table.status("kira")["penalty_dice"] == 1


def test_healing_gives_back_only_the_round_that_a_stagger_added():
    table = Table("cinematic").fight()
    table.hurt("kira", 16 + 4)
    table.rounds(1).hurt("kira", 11 + 4, stun=True)
    assert table.status("kira")["conditions"]["no_actions"]["until"]["round"] == 3
    table.outcome("heal", actor="jedi", target="kira", modifier=20)
    assert table.status("kira")["conditions"]["no_actions"]["until"]["round"] == 2
