"""Block and Deflect for an adjacent ally."""

import pytest

from holotable_rules import Caller
from tests.rules.saga.cast import ROOK, ROOKS_PLAYER, Table, has, refused

YES = {"choices": {"protect": "yes"}}


def shoot_ally(table, face=15, **params):
    """The guard's +4 against Reflex 18, for 8 damage."""
    return table.shoot_rook(face, [4, 4], **{"target": "ally"} | params)


def protecting():
    table = Table().fight()
    panel = table.ask("combatant.actions", id="rook")["actions"]
    (button,) = (one for one in panel if one["method"] == "saga.protect")
    table.press(button, caller=ROOKS_PLAYER, **{button["target"]: "ally"})
    return table


def test_a_force_point_deflects_a_shot_at_the_ally():
    table = protecting()
    waiting = shoot_ally(table, ask=True, faces={"reaction.rook": [10]})
    has(waiting["prompts"][0], choice="protect", owner="rook", default="no")
    result = table.answer("yes")
    has(result["outcome"], hit=False, negated=True, protector="rook")
    assert result["summary"].startswith("Rook negates Guard's attack on Ally. ")
    has(table.status("rook"), force_points=4, parries=1)
    assert (table.hp("ally"), table.left()) == (60, (1, 1, 1))


def test_a_failed_try_still_costs_the_rounds_one_point():
    table = protecting()
    shoot_ally(table, faces={"reaction.rook": [9]}, **YES)
    assert (table.hp("ally"), table.status("rook")["force_points"]) == (52, 4)
    assert shoot_ally(table, action="reaction", ask=True)["prompts"] == []


def test_the_gm_can_name_who_is_adjacent_and_a_player_cannot():
    table = Table()
    assert shoot_ally(table, ask=True)["prompts"] == []
    assert shoot_ally(table, protectors=["rook"], ask=True)["prompts"]
    shot = {"attacker": "ally", "target": "guard", "weapon": "club", "protectors": ["rook"]}
    with refused("forbidden", "Protectors"):
        table.do("saga.attack", caller=Caller(frozenset({"ally"})), **shot)


@pytest.mark.parametrize(
    ("status", "params"),
    [
        ({}, {"face": 13}),
        ({}, {"unaware": True}),
        ({}, {"modifier": 21}),
        ({}, {"target": "ship"}),
        ({"force_points": 0}, {}),
        ({"hit_points": 0}, {}),
        ({"conditions": {"flat_footed": {}}}, {}),
    ],
)
def test_nobody_is_asked_who_could_not_help(status, params):
    table = protecting().edit("rook", **status)
    assert shoot_ally(table, ask=True, **params)["prompts"] == []


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("saga.protect", {"actor": "rook"}),
        ("saga.protect", {"actor": "rook", "target": "guard"}),
        ("encounter.end", {}),
    ],
)
def test_protecting_ends(method, params):
    table = protecting()
    table.do(method, **params)
    assert shoot_ally(table, ask=True)["prompts"] == []


def test_it_takes_one_of_the_talents():
    with refused("protect"):
        Table().do("saga.protect", actor="ally", target="rook")


def test_the_odds_count_the_targets_try_and_then_the_protectors():
    table = protecting()
    table.do("combatant.put", id="ally", sheet=ROOK)
    shot = {"attacker": "guard", "target": "ally", "weapon": "slugthrower"}
    odds = table.odds("saga.attack", **shot, choices={"reaction": "deflect", "protect": "yes"})
    # +4 reaches Reflex 17 from a 13. Each +9 Deflect then fails on the faces below `face - 5`.
    expected = sum(((face - 6) / 20) ** 2 for face in range(13, 21)) / 20
    assert odds["chances"]["hit"] == pytest.approx(expected, abs=1e-9)
