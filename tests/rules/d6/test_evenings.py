"""Whole scenes with all three packs on."""

from tests.rules.d6.cast import ALL_PACKS, Table, has, moves, refused


def test_a_firefight():
    table = Table(*ALL_PACKS)
    table.do("encounter.start", combatants=["kira", "thug", "trooper"], group_npcs=True)
    table.do("d6.declare", actor="kira", actions=1, speed_actions=2)
    assert moves(table.do("d6.move", actor="kira", speed_actions=2))[0]["meters"] == 20
    # 5D, less 1D for the speed actions and 1D for running, with a point on top.
    has(table.shoot(character_points=1)["outcome"], total=12, damage=12, effect="wounded")
    table.do("turn.next")
    squad = [{"id": "thug", "meters": 8}, {"id": "trooper", "meters": 8}]
    faces = {"attack.trooper": [6, 6, 5], "damage.trooper": [5, 5, 4, 4]}
    volley = table.do("d6.volley", attackers=squad, target="kira", faces=faces)["outcome"]
    assert list(volley["attackers"]) == ["trooper"]
    has(volley["attackers"]["trooper"], difficulty=12, damage=19, resistance=16, effect="dazed")
    table.rounds(1)
    finisher = table.shoot(target="trooper", weapon="rifle", force_point=True)["outcome"]
    has(finisher, total=15 + 16, damage=15 + 4, resistance=9, effect="incapacitated")
    assert table.shoot(stun=True, meters=2)["outcome"]["effect"] == "stunned"
    assert [table.status(key)["defeated"] for key in ("thug", "trooper")] == [True, True]
    table.do("encounter.end")
    table.do("d6.rest")
    has(table.outcome("heal", actor="kira", target="thug"), wounds="healthy")
    table.do("d6.end_adventure", character_points=2)
    has(table.outcome("advance", actor="kira", skill="blaster"), paid=4, code="5D+1")
    has(table.status("kira"), conditions={}, character_points=2, force_points=1, invested={})


def test_a_duel():
    table = Table(*ALL_PACKS).fight("jedi", "sith")
    # Each rolls 5D and 2D for half of sense: five dice and 8.
    has(
        table.strike("jedi", "sith", faces={"attack": [5, 5, 5, 4, 4]})["outcome"],
        result="off_balance",
    )
    with refused("melee"):
        table.strike("sith", "jedi")
    has(
        table.rounds(1).strike("sith", "jedi")["outcome"],
        total=19,
        winner="jedi",
        result="forced_back",
    )
    push = table.rounds(1).do("d6.force_push", actor="sith", targets=[{"id": "jedi", "meters": 2}])
    assert moves(push)[0]["meters"] == 2
    assert table.outcome("super_leap", actor="jedi", meters=5)["success"]
    faces = {"attack": [6, 6, 6, 5, 5], "damage": [2, 2, 2, 2, 2]}
    table.rounds(1).strike("jedi", "sith", faces=faces, ask=True)
    assert table.answer("wounded")["prompts"][0]["default"] == "mortally_wounded"
    has(table.answer("incapacitated")["outcome"], damage=18, resistance=6)
    table.do("encounter.end")
    has(table.status("sith"), wounds="incapacitated", defeated=True)


def test_a_chase():
    table = Table(*ALL_PACKS)
    table.do("d6.board", actor="kira", vehicle="landspeeder", role="pilot")
    table.do("d6.board", actor="thug", vehicle="skiff", role="pilot")
    table.do("d6.chase", members=[{"id": "skiff", "meters": 500}, {"id": "landspeeder"}])
    table.fight("landspeeder", "skiff")
    assert table.outcome("maneuver", actor="landspeeder", opponent="skiff")["reserved"] == 1
    fled = table.outcome("move", actor="skiff", speed_actions=3, difficulty=19)
    has(fled, lost_speed_actions=1, gaps={"landspeeder": 1000})
    table.do("d6.move", actor="landspeeder", speed_actions=2, terrain="traffic")
    assert table.outcome("move", actor="landspeeder", reserved=True)["gaps"] == {"skiff": -250}
    table.rounds(1)
    has(table.outcome("move", actor="skiff", terrain="traffic"), difficulty=11, success=True)
    assert table.outcome("move", actor="landspeeder")["gaps"] == {"skiff": -250}
    faces = {"oppose": [1, 1, 2, 2]}
    has(
        table.outcome("ram", actor="kira", opponent="thug", faces=faces),
        total=19,
        result="destroyed",
    )
    has(table.status("thug"), wounds="dead")
    table.do("d6.end_chase")
    assert table.view()["chase"] is None
