"""What only a real server shows: secrecy, and a restart."""

import pytest

from tests.rules.ffg.cast import CAST
from tests.support.server import Refused, refused

BLANK = {"actor": "vex", "skill": "cool", "difficulty": 0, "faces": {"check": [1, 1]}}
AGAINST_BOSS = {"difficulty": None, "opponent": "boss", "faces": {"check": [1, 1, 1, 1]}}


@pytest.mark.parametrize(
    "secrecy", [{"visibility": "blind"}, {"visibility": "private"}, AGAINST_BOSS]
)
def test_only_the_gm_spends_from_a_secret_check(server, secrecy):
    table = server.new_table("ffg", CAST)
    table.call("combatant.update", id="boss", hidden=True)
    player, messages = table.player("vex"), set()
    for symbols in ("1 threat", "4 advantage"):
        table.call("ffg.check", **BLANK | secrecy, modifier=symbols)
        for number in (None, 0, 1, 2):
            with pytest.raises(Refused) as refusal:
                server.call(player, "ffg.spend", actor="vex", option="notice", check=number)
            messages.add(refusal.value.message)
    assert len(messages) == 1
    assert "boost_next" in str(table.call("ffg.spend", actor="vex", option="notice"))
    assert "boost_next" not in str(server.call(player, "log.get"))
    table.call("ffg.check", **BLANK, modifier="1 advantage")
    assert server.call(player, "ffg.spend", actor="vex", option="notice")["outcome"]["bought"]


def test_a_player_spends_from_their_own_private_check(server):
    table = server.new_table("ffg", CAST, rules={"player_faces": True})
    player = table.player("vex")
    server.call(player, "ffg.check", **BLANK, modifier="1 advantage", visibility="private")
    assert server.call(player, "ffg.spend", actor="vex", option="notice")["outcome"]["bought"]


def test_only_the_gm_repeats_a_blind_attack(server):
    table = server.new_table("ffg", CAST)
    shot, blind = {"attacker": "vex", "target": "boss"}, {"visibility": "blind"}
    table.call("ffg.attack", **shot, **blind, faces={"check": [12, 1, 1, 1]})
    table.call("ffg.spend", actor="vex", option="critical", **blind, faces={"critical": [80]})
    with refused("not_allowed"):
        server.call(table.player("vex"), "ffg.attack", **shot, repeat=True)
    assert table.call("ffg.attack", **shot, repeat=True)["rolls"]["check"]


def test_initiative_checked_once_survives_a_restart(server):
    table = server.new_table("ffg", CAST, rules={"initiative": "once_per_session"})
    two, none = [4, 1], [1, 1]
    faces = {"cool.vex": two, "vigilance.vex": none, "cool.rival": none, "vigilance.rival": [2, 1]}
    table.call("ffg.start_session", combatants=["vex", "rival"], faces=faces)
    for skill, slots in (("cool", ["pc", "npc"]), ("vigilance", ["npc", "pc"])):
        server.restart()
        started = table.call("encounter.start", combatants=["rival", "vex"], skill=skill)
        assert (started["rolls"], started["outcome"]["slots"]) == ({}, slots)
        table.call("encounter.end")


def test_only_the_gm_gets_the_slots_ranks(server):
    table = server.new_table("ffg", CAST)
    rolled = {"vex": {"successes": 1}, "boss": {"successes": 2, "advantages": 3}}
    table.call("encounter.start", combatants=["vex", "boss"], rolled=rolled, visibility="blind")
    details = {"ranks": [[2, 3, 0], [1, 0, 1]], "sides": {"boss": "npc", "vex": "pc"}}
    assert table.call("table.get")["slot_details"] == details
    player = table.player("vex")
    assert "slot_details" not in str([server.call(player, one) for one in ("table.get", "log.get")])
