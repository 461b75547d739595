"""What buttons and the roster are told of a fight as it stands."""

import pytest

from holotable_rules import GM, Caller, query
from tests.rules.d6.cast import KIRAS_PLAYER, Table, has
from tests.support.casts import cast_of
from tests.support.referee import Referee


def action(table, who, label):
    listed = table.ask("combatant.actions", id=who)["actions"]
    return next(one for one in listed if one["label"] == label)


def standing(table, who):
    return table.ask("table.roster")["combatants"][who]


def test_a_d6_button_shows_the_dice_that_will_be_rolled():
    table = Table().set("kira", wounds="wounded")
    has(action(table, "kira", "pistol"), pool="4D", detail="4D, damage 4D, 3-10/30/120")
    table.fight("kira", "thug").do("d6.roll", actor="kira", skill="sneak")
    has(action(table, "kira", "pistol"), pool="3D")
    has(action(table, "kira", "Sneak"), detail="5D")
    assert standing(table, "kira")["actions_left"] == "Next action at -1D"
    table.do("d6.declare", actor="kira", actions=3)
    assert standing(table, "kira")["actions_left"] == "2 of 3 actions left, at -2D"


def test_a_saga_button_counts_the_condition_track_even_with_no_action_left():
    table = Referee("saga", cast_of("saga"))
    table.do("combatant.update", id="rook", status={"condition_step": 2})
    table.do("encounter.start", combatants=["rook"])
    table.do("saga.act", actor="rook", action="standard")
    pistol = action(table, "rook", "pistol")
    has(pistol, detail="+3, 3d6+4")
    assert "standard action" in pistol["unavailable"]
    has(action(table, "rook", "Stealth"), detail="+5")
    has(standing(table, "rook"), actions_left="Left: 1 move, 1 swift", limits={"hit_points": 40})


def test_an_ffg_button_has_the_rollers_own_dice_and_no_difficulty():
    table = Referee("ffg", cast_of("ffg"))
    table.do("condition.add", target="vex", name="disoriented")
    dice = {"proficiency": 2, "ability": 1, "setback": 1}
    has(action(table, "vex", "pistol"), dice=dice, detail="2y 1g 1k, damage 6")


def test_range_bands_are_the_weapons_own():
    def bands(table, who, label):
        listed = action(table, who, label)["bands"]
        usual = next(one["params"]["range"] for one in listed if one["usual"])
        return [one["reach"] for one in listed], usual

    assert bands(Table(), "kira", "rifle") == ([3, 30, 100, 300], "short")
    saga, ffg = (Referee(game, cast_of(game)) for game in ("saga", "ffg"))
    assert bands(saga, "rook", "pistol") == ([30, 60, 90, 120], "point_blank")
    assert bands(ffg, "vex", "pistol") == ([2.5, 12, 40], "short")


def test_a_minion_groups_threshold_is_that_of_all_its_members():
    table = Referee("ffg", cast_of("ffg"))
    has(standing(table, "gang"), limits={"wounds": 15}, side="Opposition")
    has(standing(table, "vex"), limits={"wounds": 12, "strain": 12}, side="Party")


def test_only_the_side_whose_slot_is_open_can_claim_it_and_skipping_it_is_said():
    table = Referee("ffg", cast_of("ffg"))
    rolled = {"gang": 3, "rival": 2, "vex": 1}
    ranks = {key: {"successes": count} for key, count in rolled.items()}
    table.do("encounter.start", combatants=list(rolled), rolled=ranks)
    assert [key for key in rolled if standing(table, key)["can_claim"]] == ["gang", "rival"]
    assert table.do("turn.next")["summary"].startswith("Nobody takes the NPC slot")


def test_a_player_learns_nothing_of_others_gear_or_limits_or_of_the_hidden():
    table = Table()
    for key in ("kira", "thug"):
        table.set(key, weapons={"pistol": {"unusable": "jammed"}}, medpacs=2)
    table.do("combatant.update", id="trooper", hidden=True)
    seen = query(table.table, "table.roster", {}, KIRAS_PLAYER)["combatants"]
    assert seen["kira"]["notes"] == ["pistol: jammed", "2 medpacs"]
    assert (seen["thug"]["notes"], "trooper" in seen) == ([], False)
    saga = Referee("saga", cast_of("saga")).table
    seen = query(saga, "table.roster", {}, Caller(frozenset({"rook"})))["combatants"]
    assert (seen["guard"]["limits"], seen["ally"]["limits"]) == ({}, {"hit_points": 60})


def test_numbered_fellows_are_a_squad():
    table = Table()
    table.do("combatant.spawn", entries=[{"name": "Guard", "count": 2, "sheet": {}}])
    squads = {key: one.get("squad") for key, one in table.ask("table.roster")["combatants"].items()}
    assert {key: name for key, name in squads.items() if name} == dict.fromkeys(
        ("guard_1", "guard_2"), "Guard"
    )


def test_a_sheet_is_patched_and_the_rest_of_it_stays():
    table = Table()
    before = table.sheet("kira")
    table.do(
        "combatant.update", id="kira", name="Kay", sheet={"skills": {"sneak": None, "con": "4D"}}
    )
    skills = {name: code for name, code in before["skills"].items() if name != "sneak"}
    assert table.sheet("kira") == before | {"skills": skills | {"con": "4D"}}
    assert table.table.combatants["kira"].name == "Kay"


def test_a_players_own_pool_follows_their_request_and_tells_nothing_of_an_npc():
    table, vex = Referee("ffg", cast_of("ffg")).table, Caller(frozenset({"vex"}))

    def pool(method, **params):
        return query(
            table, "combatant.pool", {"id": "vex", "method": method, "params": params}, vex
        )

    # The Enforcer's defense would add a Setback die.
    shot = pool("ffg.attack", attacker="vex", target="rival", boost=2)
    assert shot["dice"] == {"proficiency": 2, "ability": 1, "boost": 2}
    assert pool("ffg.check", actor="vex", skill="vigilance", assistant="rival") == {}
    assert pool("ffg.attack", attacker="rival", target="vex") == {}


@pytest.mark.parametrize(("game", "who"), [("d6", "kira"), ("saga", "rook")])
def test_only_the_gm_is_offered_a_volley(game, who):
    table = Referee(game, cast_of(game)).table

    def volleys(caller):
        listed = query(table, "combatant.actions", {"id": who}, caller)["actions"]
        return {one["volley"] for one in listed if "volley" in one}

    assert volleys(GM) == {f"{game}.volley"}
    assert volleys(Caller(frozenset([who]))) == set()


def test_a_volley_is_usually_of_one_squad():
    table = Table()
    sheet = table.sheet("thug")
    groups = [{"name": name, "count": 2, "sheet": sheet} for name in ("Guard", "Pirate")]
    table.do("combatant.spawn", entries=groups)
    assert action(table, "guard_1", "pistol")["squad"]["usual"] == ["guard_1", "guard_2"]
