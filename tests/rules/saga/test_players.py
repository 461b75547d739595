"""What a player may say and learn, and what stays with the GM."""

import pytest

from tests.rules.saga.cast import ROOKS_PLAYER, Table, cast, refused
from tests.support import server as served

SHOT = {"attacker": "rook", "target": "guard", "weapon": "pistol"}
SNEAK = {"actor": "rook", "skill": "stealth"}


@pytest.mark.parametrize(
    ("method", "params", "judged"),
    [
        ("saga.attack", SHOT, {"unaware": True}),
        ("saga.attack", SHOT, {"against": "will"}),
        ("saga.opposed", SNEAK | {"opponent": "guard"}, {"opposing_modifier": -5}),
    ],
)
def test_only_the_gm_speaks_for_the_other_side(method, params, judged):
    table = Table()
    with refused("forbidden", next(iter(judged)).replace("_", " ").capitalize()):
        table.do(method, caller=ROOKS_PLAYER, **params, **judged)
    assert table.do(method, caller=ROOKS_PLAYER, **params)["rolls"]


@pytest.mark.parametrize(
    ("action", "words"),
    [("free", "free action"), ("reaction", "reaction"), ("full_round", "further attack")],
)
def test_an_attack_that_costs_nothing_says_so(action, words):
    table = Table().fight()
    table.attack(2, action=action)
    assert any(words in step["text"] for step in table.attack(2, action=action)["steps"])


def test_taking_20_shows_in_the_summary():
    assert Table().check(take=20)["summary"] == "Rook's Stealth, taking 20, is 27"


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("saga.check", {"visibility": "blind"}),
        ("saga.check", {"visibility": "private"}),
        ("saga.opposed", {"opponent": "guard"}),
    ],
)
def test_a_secret_triumph_cannot_be_probed_but_the_gm_can_grant_it(server, method, params):
    table = server.new_table("saga", cast())
    table.call("combatant.update", id="guard", hidden=True)
    player, messages = table.player("rook"), set()
    for face in (10, 20):
        table.call(method, **SNEAK, **params, faces={"check": [face]})
        with pytest.raises(served.Refused) as refusal:
            server.call(player, "saga.extra_action", actor="rook")
        messages.add(refusal.value.message)
    assert len(messages) == 1
    table.call("saga.extra_action", actor="rook")
    table.call("saga.check", **SNEAK, faces={"check": [20]})
    server.call(player, "saga.extra_action", actor="rook")
    assert table.status("rook")["force_points"] == 3


def test_a_blind_despair_is_left_for_the_gm_to_charge(server):
    table = server.new_table("saga", cast(), rules={"time_extensions": "charged"})
    table.call("encounter.start", combatants=["rook"], faces={"initiative.rook": [10]})
    check = SNEAK | {"action": "move", "faces": {"check": [1]}}
    (offer,) = table.call("saga.check", **check, visibility="blind")["offers"]
    assert table.status("rook")["turn"]["swift"] == 1
    table.call(offer["method"], **offer["params"])
    assert table.status("rook")["turn"]["swift"] == 0


class TestADeathThatAForcePointWouldHaveStopped:
    def test_the_result_gives_the_gm_a_button(self):
        table = Table()
        result = table.do("saga.damage", target="rook", amount=50)
        assert any("The GM can still allow it" in step["text"] for step in result["steps"])
        (offer,) = result["offers"]
        with refused("forbidden"):
            table.press(offer, caller=ROOKS_PLAYER)
        table.press(offer)
        asked = Table()
        asked.hurt("rook", 50, choices={"survive": "yes"})
        assert table.status("rook") == asked.status("rook")
        with refused("survive"):
            table.press(offer)

    def test_there_is_no_button_without_a_point(self):
        assert "offers" not in Table().do("saga.damage", target="guard", amount=99)

    def test_amending_works_after_the_prompt_has_lapsed(self, server):
        table = server.new_table("saga", cast())
        assert table.call("saga.damage", target="rook", amount=50, ask=True)["pending"]
        table.call("round.next")
        assert table.status("rook")["health"] == "dead"
        table.call("undo")
        table.call("amend", params={"choices": {"survive": "yes"}})
        status = table.status("rook")
        assert (status["health"], status["force_points"]) == ("unconscious", 4)
