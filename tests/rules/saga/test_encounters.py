import pytest

from holotable_rules import GAMES, Refusal, query
from tests.rules.saga.cast import ROOKS_PLAYER, Table, refused
from tests.support.referee import Referee


def start(table, **faces):
    typed = {name.replace("_", "."): [face] for name, face in faces.items()}
    table.do("encounter.start", combatants=["guard", "ally", "rook"], faces=typed)
    return table.view()["order"]


def test_ties_go_to_the_higher_modifier_and_then_to_a_roll_off():
    faces = {"initiative_rook": 6, "initiative_guard": 10, "initiative_ally": 10}
    assert start(Table(), **faces, tiebreak_guard=3, tiebreak_ally=9) == ["rook", "ally", "guard"]


def test_initiative_is_a_check_that_can_triumph():
    assert start(Table(), initiative_rook=19, initiative_guard=20, initiative_ally=2)[0] == "guard"


def test_a_latecomer_takes_its_place():
    table = Table().fight()
    table.do("encounter.join", combatants=["ship"], faces={"initiative.ship": [15]})
    assert table.view()["order"] == ["rook", "ship", "guard", "ally"]


@pytest.mark.parametrize(
    ("taken", "one_too_many"),
    [
        (["standard"], "standard"),
        (["move", "move"], "move"),
        (["swift", "swift", "swift"], "swift"),
        (["swift"], "full_round"),
        (["full_round", "free", "reaction"], "swift"),
    ],
)
def test_actions_trade_downward_only(taken, one_too_many):
    table = Table().fight()
    for action in taken:
        table.do("saga.act", actor="rook", action=action)
    with refused("actions", "next turn"):
        table.do("saga.act", actor="rook", action=one_too_many)


def test_outside_an_encounter_each_request_stands_alone():
    table = Table()
    assert all(table.attack([2, 1], force_point=True)["outcome"]["total"] == 8 for _ in range(3))


def test_acting_out_of_turn_is_allowed_and_leaves_the_next_turn_whole():
    table = Table().fight()
    table.attack(2)
    table.turns(1)
    table.attack(2)
    table.turns(2)
    assert table.left() == (1, 1, 1)


def test_a_full_attack_is_paid_for_once():
    table = Table().fight()
    for _ in range(3):
        table.attack(2, action="full_round")
    with refused("actions"):
        table.attack(2)


def test_a_charge_lowers_reflex_until_the_next_turn():
    table = Table().fight()
    table.attack(2, weapon="blade", charge=True)
    assert table.shoot_rook(2)["outcome"]["defense"] == 15
    table.turns(3)
    assert table.conditions("rook") == set()


def test_the_surprise_round():
    table = Table().fight(unaware=["guard"])
    table.do("saga.act", actor="rook", action="swift")
    with refused("actions"):
        table.attack(10)
    table.turns(1)
    with refused("actions", "surprised"):
        table.shoot_rook(10)
    table.turns(1)
    assert (table.left(), table.conditions("guard")) == ((1, 1, 1), {"flat_footed"})
    table.turns(1)
    assert (table.left("guard"), table.conditions("guard")) == ((1, 1, 1), set())


def test_the_fallen_are_skipped():
    table = Table().fight()
    table.hurt("guard", 99)
    assert table.do("turn.next")["outcome"]["turn"] == "ally"


def test_every_button_of_every_sample_is_a_well_formed_request():
    samples = {one["id"]: one | {"status": {"hit_points": 20}} for one in GAMES["saga"].samples}
    played = set()
    for key in samples:
        foe = "tessa" if key == "enforcer" else "enforcer"
        for action in Referee("saga", samples).ask("combatant.actions", id=key)["actions"]:
            aims = {"target": foe, "targets": [foe], "distance": 6}
            params = action["params"] | {action[k]: v for k, v in aims.items() if k in action}
            params |= {need["name"]: need.get("default", 1) for need in action["needs"]}
            assert set(action["options"]) <= set(
                GAMES["saga"].methods[action["method"]].params.model_fields
            )
            try:
                played.add(Referee("saga", samples).do(action["method"], **params)["method"])
            except Refusal as refusal:
                assert refusal.kind == "not_allowed"  # noqa: PT017
    assert played >= {"saga.attack", "saga.check", "saga.aim", "saga.first_aid"}


def test_a_gunners_panel_has_their_own_roll_but_not_the_guns_damage():
    table = Table()
    table.do("saga.crew", vehicle="ship", gunners=["rook"])
    actions = query(table.table, "combatant.actions", {"id": "rook"}, ROOKS_PLAYER)["actions"]
    assert [one["detail"] for one in actions if one["label"] == "Ship: cannons"] == ["+6"]


def test_the_surprise_round_skips_the_unaware():
    table, turns = Table().fight(unaware=["rook", "ally"]), []
    for _ in range(4):
        turns.append((table.view()["round"], table.view()["turn"]))
        table.turns(1)
    assert turns == [(1, "guard"), (2, "rook"), (2, "guard"), (2, "ally")]
