"""Turn order and expiry, which every game shares."""

import pytest

from holotable_rules import Refusal
from tests.support.referee import Referee
from tests.support.toy import TOY


def fight(initiative, kinds=None, **rules):
    cast = {key: {"sheet": {}, "kind": (kinds or {}).get(key, "npc")} for key in "abcd"}
    table = Referee(TOY, cast, rules=rules)
    faces = {f"initiative.{key}": [face] for key, face in initiative.items()}
    table.do("encounter.start", combatants=list(initiative), faces=faces)
    return table


def position(table):
    view = table.view()
    return view["round"], view["turn"]


def after_next(table):
    table.do("turn.next")
    return position(table)


def fell(table, key):
    table.do("combatant.update", id=key, status={"hit_points": 0})


def test_turns_go_from_the_highest_initiative_down_and_then_a_round_passes():
    table = fight({"a": 5, "b": 15})
    assert position(table) == (1, "b")
    assert [after_next(table) for _ in range(3)] == [(1, "a"), (2, "b"), (2, "a")]


def test_removing_whoever_acts_passes_the_turn_on_in_the_same_round():
    table = fight({"a": 15, "b": 10, "c": 5})
    table.do("turn.next")
    table.do("combatant.remove", id="b")
    assert position(table) == (1, "c")
    assert table.view()["order"] == ["a", "c"]


def test_removing_the_last_to_act_starts_the_next_round():
    table = fight({"a": 15, "b": 10})
    table.do("turn.next")
    table.do("encounter.leave", combatant="b")
    assert position(table) == (2, "a")


def test_a_latecomer_whose_place_has_gone_by_waits_a_round():
    table = fight({"a": 15, "b": 5})
    table.do("turn.next")
    table.do("encounter.join", combatants=["c"], faces={"initiative.c": [10]})
    assert position(table) == (1, "b")
    assert [after_next(table) for _ in range(3)] == [(2, "a"), (2, "c"), (2, "b")]


def test_a_latecomer_whose_place_is_still_to_come_acts_this_round():
    table = fight({"a": 15, "b": 5})
    table.do("encounter.join", combatants=["c"], faces={"initiative.c": [10]})
    assert after_next(table) == (1, "c")


def test_the_defeated_are_skipped():
    table = fight({"a": 15, "b": 10, "c": 5})
    fell(table, "b")
    assert after_next(table) == (1, "c")


def test_a_round_passes_when_everyone_is_defeated():
    table = fight({"a": 15})
    fell(table, "a")
    assert after_next(table) == (2, None)


@pytest.mark.parametrize("removed", [False, True])
def test_a_death_costs_a_side_its_last_slot(removed):
    table = fight({"a": 15, "b": 10, "c": 5}, kinds={"b": "pc"}, side_slots=True)
    table.do("combatant.remove", id="a") if removed else fell(table, "a")
    table.do("turn.claim", actor="c")
    assert position(table) == (1, "c")
    assert [after_next(table) for _ in range(3)] == [(1, "b"), (2, "c"), (2, "b")]


def test_a_slot_is_refused_to_the_other_side():
    table = fight({"a": 15, "b": 10, "c": 5}, kinds={"b": "pc"}, side_slots=True)
    with pytest.raises(Refusal, match="cannot take this slot"):
        table.do("turn.claim", actor="b")


def test_until_my_next_turn_ends_as_that_turn_starts():
    table = fight({"a": 15, "b": 5})
    table.do("condition.add", target="b", name="Pinned", until="start of next turn")
    assert "pinned" in table.status("b")["conditions"]
    assert after_next(table) == (1, "b")
    assert table.status("b")["conditions"] == {}


def test_a_condition_of_two_rounds_ends_just_before_the_turn_it_began_on():
    table = fight({"a": 15, "b": 5})
    table.do("turn.next")
    table.do("condition.add", target="a", name="Pinned", rounds=2, modifier=-1)
    for _ in range(3):
        table.do("turn.next")
    assert position(table) == (3, "a")
    assert table.status("a")["conditions"]["pinned"]["modifier"] == "-1"
    table.do("turn.next")
    assert table.status("a")["conditions"] == {}


def test_twelve_rounds_of_five_seconds_end_a_minute():
    table = fight({"a": 15})
    table.do("condition.add", target="a", name="Winded", minutes=1)
    for _ in range(11):
        table.do("round.next")
    assert "winded" in table.status("a")["conditions"]
    table.do("round.next")
    assert (table.status("a")["conditions"], table.view()["clock"]) == ({}, 1)


def test_the_end_of_an_encounter_ends_rounds_but_not_minutes():
    table = fight({"a": 15})
    table.do("condition.add", target="a", name="short", rounds=9)
    table.do("condition.add", target="a", name="scene", until="end_of_encounter")
    table.do("condition.add", target="a", name="long", minutes=5)
    table.do("encounter.end")
    assert list(table.status("a")["conditions"]) == ["long"]
    table.do("clock.advance", minutes=5)
    assert table.status("a")["conditions"] == {}


def test_a_condition_from_before_the_encounter_keeps_its_length():
    table = Referee(TOY, {"a": {"sheet": {}}})
    for _ in range(6):
        table.do("round.next")
    table.do("condition.add", target="a", name="Pinned", rounds=2)
    table.do("encounter.start", combatants=["a"])
    table.do("round.next")
    assert "pinned" in table.status("a")["conditions"]
    table.do("round.next")
    assert table.status("a")["conditions"] == {}


def test_the_clock_ends_the_rounds_that_fit_in_its_time():
    table = fight({"a": 15})
    table.do("condition.add", target="a", name="twelve", rounds=12)
    table.do("condition.add", target="a", name="thirteen", rounds=13)
    table.do("clock.advance", minutes=1)
    assert list(table.status("a")["conditions"]) == ["thirteen"]
    table.do("round.next")
    assert table.status("a")["conditions"] == {}


def test_the_gm_can_rearrange_the_order_and_nobody_acts_twice():
    table = fight({"a": 15, "b": 10, "c": 5})
    table.do("encounter.arrange", order=["c", "b", "a"])
    assert position(table) == (1, "a")
    assert [after_next(table) for _ in range(3)] == [(1, "c"), (1, "b"), (2, "c")]
