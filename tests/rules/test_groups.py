"""Several acting as one result: a squad's turn, a party's check, and a chase's start."""

import pytest

from tests.rules.d6.cast import Table, has, refused
from tests.support.casts import cast_of
from tests.support.referee import Referee

SQUAD = [{"id": "guard"}, {"id": "droid"}]


def saga_fight():
    table = Referee("saga", cast_of("saga"), packs=[])
    faces = {"initiative.guard": [19], "initiative.droid": [10], "initiative.ally": [2]}
    table.do("encounter.start", combatants=["guard", "droid", "ally"], faces=faces)
    return table


def test_those_who_fire_a_d6_volley_have_had_their_turn_but_not_one_who_holds_fire():
    table = Table().fight("thug", "trooper", "jedi")
    table.do("encounter.arrange", order=["thug", "trooper", "jedi"])
    start = table.table
    volley = {"attackers": [{"id": "thug"}, {"id": "trooper"}], "target": "kira", "meters": 100}
    table.do("d6.volley", **volley)
    assert {"thug", "trooper"} <= set(table.view()["acted"])
    table.table = start
    table.set("trooper", weapons={"pistol": {"unusable": "empty"}}).do("d6.volley", **volley)
    assert "trooper" not in table.view()["acted"]


def test_a_saga_squad_fires_in_one_result_and_the_turn_passes_over_it():
    table = saga_fight()
    # +4 against Reflex 18: 14 hits and 13 does not.
    faces = {"attack.guard": [14], "attack.droid": [13], "damage": [3, 4]}
    done = table.do("saga.volley", attackers=SQUAD, target="ally", faces=faces)
    assert (done["outcome"]["hits"], table.status("ally")["hit_points"]) == (1, 53)
    assert table.do("turn.next")["outcome"]["turn"] == "ally"


def test_one_of_a_saga_squad_with_no_action_left_holds_fire():
    table = saga_fight()
    table.do("saga.act", actor="guard", action="standard")
    done = table.do("saga.volley", attackers=SQUAD, target="ally")
    assert list(done["outcome"]["attackers"]) == ["droid"]
    assert "Guard holds fire" in done["summary"]


def test_a_saga_volleys_odds_are_of_any_hit_and_of_the_worst():
    chances = saga_fight().odds("saga.volley", attackers=SQUAD, target="ally")["chances"]
    assert chances["hit"] == pytest.approx(1 - (13 / 20) ** 2)
    # 2d8 reaches the threshold of 14 in 6 tosses of 64, and doubled on a natural 20 in 49.
    staggers = 6 / 20 * 6 / 64 + 1 / 20 * 49 / 64
    assert chances["staggered"] == pytest.approx(1 - (1 - staggers) ** 2)


def test_a_d6_party_check_is_each_ones_own_roll_and_no_action():
    table = Table().fight("kira", "jedi")
    done = table.do("d6.party_check", skill="sneak", difficulty="moderate")
    # Every die shows 3: Kira has 7D, and Oren the 3D of Perception.
    assert [one["total"] for one in done["outcome"]["checks"].values()] == [21, 9]
    assert done["headline"] == "1 of 2 succeed"
    assert "this_round" not in table.status("kira")


def test_the_fallen_are_named_and_left_out_of_a_party_check():
    table = Table().set("jedi", wounds="dead")
    done = table.do("d6.party_check", skill="search")
    assert list(done["outcome"]["checks"]) == ["kira"]
    assert "Oren is dead" in done["summary"]
    with refused("not_found", "Nobody is there"):
        table.do("d6.party_check", skill="search", combatants=["jedi"])


def test_a_saga_party_checks_odds_are_each_ones():
    odds = Referee("saga", cast_of("saga"), packs=[]).odds(
        "saga.party_check", skill="stealth", dc=15
    )
    # Rook has +7, and Ally half of level 3.
    each = {"success.rook": 13 / 20, "success.ally": 7 / 20}
    assert odds["chances"] == pytest.approx({"anyone_succeeds": 1 - 7 / 20 * 13 / 20, **each})


def test_a_passive_party_check_takes_no_slot_and_a_single_one_warns_that_it_will():
    table = Referee("ffg", cast_of("ffg"), rules={"passive_checks": True})
    table.do("combatant.put", id="zev", name="Zev", kind="pc", sheet={})
    table.do("encounter.start", combatants=["vex", "zev"])
    task = {"skill": "streetwise", "difficulty": 2}
    done = table.do("ffg.party_check", passive=True, **task)
    assert [one["success"] for one in done["outcome"]["checks"].values()] == [True, False]
    assert (table.view()["turn"], table.status("vex")["maneuvers"]) == (None, 0)
    [warning] = table.odds("ffg.passive", actor="vex", **task)["notices"]
    assert "this slot and a maneuver" in warning


def test_a_chase_seats_its_pilots_and_keeps_its_terrain_until_it_ends():
    table = Table(movement="speed_actions")
    members = [{"id": "bike", "pilot": "kira", "meters": 100}, {"id": "skiff", "pilot": "thug"}]
    table.do("d6.chase", members=members, difficulty=12)
    assert table.status("bike")["crew"] == {"kira": "pilot"}

    def needed(actor, **params):
        return table.odds("d6.move", actor=actor, speed_actions=1, **params)["difficulty"]

    assert (needed("kira"), needed("skiff"), needed("kira", difficulty=7)) == (12, 12, 7)
    assert needed("jedi") < 12
    moves = [
        one
        for one in table.ask("combatant.actions", id="kira")["actions"]
        if one["group"] == "move"
    ]
    assert {one["params"]["vehicle"] for one in moves} == {"bike"}
    table.do("d6.chase_terrain", difficulty=20)
    assert needed("kira") == 20
    table.do("d6.end_chase")
    has(table.view(), chase_terrain=None)
