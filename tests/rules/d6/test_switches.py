"""Every switch is on the game's page, and changes a result."""

from pathlib import Path

import pytest

from holotable_rules import GAMES, Refusal
from tests.rules.d6.cast import Table

SWITCHES = {one["id"]: one for one in Table().ask("rules.list")["switches"] if one["house_rule"]}
PAGE = Path(__file__).parents[3] / "docs" / "d6.md"
RUN = {"movement": "speed_actions"}


def invested(table):
    table.total(character_points=1)
    return table.status("kira")["invested"]


def shot_at_a_runner(table):
    table.fight().do("d6.move", actor="thug", speed_actions=2, overspeed=1)
    return table.shoot()["outcome"]


def initiative(table):
    return table.do("encounter.start", combatants=["kira", "jedi", "thug"])["rolls"]


def pressed(table):
    faces = {"attack": [2, 2, 2, 2, 6], "defense": [4, 4, 4, 4, 1]}
    return table.strike("jedi", "sith", faces=faces, choices={"press": "prone"})["outcome"]


def shot(**params):
    return lambda table: table.shoot(**params)["outcome"]


def blow(*names, **params):
    return lambda table: table.strike(*names, **params)["outcome"]


def does(method, **params):
    return lambda table: table.outcome(method, **params)


# The switch, a scene that it changes, and any other switches that the scene needs.
SCENES = {
    "wild_one": does("roll", code="2D", faces={"check": [5, 1]}),
    "specialization_six": shot(specialization="holdout"),
    "five_dice_cap": does("roll", code="6D"),
    "invest_points": invested,
    "take_21": does("roll", actor="kira", skill="sneak", take_21=True),
    "initiative": initiative,
    "initiative_jump": lambda t: t.fight("sith", "jedi", "kira").do(
        "d6.jump_initiative", actor="kira"
    ),
    "action_cap": shot(actions=5),
    "melee": blow(),
    "automatic_defense": shot(attacker="thug", target="kira"),
    "damage_margin": shot(),
    "bowcaster": lambda t: t.give("kira", weapons=[{"name": "bowcaster", "damage": "4D"}]).shoot()[
        "outcome"
    ],
    "soak": does("damage", target="kira", amount=1),
    "damage_effects": does("damage", target="thug", amount=6),
    "stun_effects": does("damage", target="thug", amount=10, stun=True),
    "stun_range": shot(stun=True),
    "full_armor_stops_stun": shot(target="trooper", stun=True),
    "dazed_on_resist": does("damage", target="thug", amount=1),
    "banned_powers": lambda t: t.give("jedi", powers=["combat sense"]).outcome(
        "force_power", actor="jedi", power="combat sense"
    ),
    "redirect_bolts": shot(attacker="trooper", target="jedi", choices={"reaction": "parry"}),
    "danger_sense_initiative": lambda t: initiative(t.set("kira", powers_up={"danger sense": 1})),
    "round_up_force_halves": (blow("jedi", modifier=5), {"lightsaber_damage": True}),
    "hull_points": lambda t: t.set("skiff", crew={"kira": "pilot"}).hurt(
        "skiff", 7, choices={"hull_points": 1}
    ),
    "lightsaber_damage": blow("jedi", modifier=5),
    "lightsaber_parry": blow("thug", "jedi", choices={"parry": "parry"}),
    "lightsaber_armor": blow("jedi", "trooper", modifier=5),
    "lightsaber_grip": blow("jedi", modifier=-5, choices={"lose_grip": "yes"}),
    "lightsaber_injury": blow("jedi", modifier=-6),
    "lightsaber_duel": (pressed, {"melee": "opposed"}),
    "moving_combatants": shot(target_speed=20),
    "rifles": shot(weapon="rifle", meters=1),
    "maneuver_scale": does("maneuver", actor="bike", opponent="thug", opponent_vehicle="fighter"),
    "speeder_bikes": shot(target="bike"),
    "starship_explosions": does("explosion", ship="freighter", targets=[{"id": "fighter"}]),
    "force_push": does("force_push", actor="jedi", targets=[{"id": "thug"}]),
    "super_leap": does("super_leap", actor="jedi", meters=5),
    "movement": does("move", actor="skiff"),
    "strict_action_penalty": (does("move", actor="kira", speed_actions=2), RUN),
    "round_up_lost_actions": (does("move", actor="kira", difficulty=13), RUN),
    "overspeed_defense": (shot_at_a_runner, RUN),
}


def played(scene, **rules):
    try:
        return scene(Table(**rules))
    except Refusal as refusal:
        return refusal.message


@pytest.mark.parametrize("switch", SWITCHES)
def test_a_switch_changes_a_result(switch):
    scene, rules = SCENES[switch] if isinstance(SCENES[switch], tuple) else (SCENES[switch], {})
    values = SWITCHES[switch]["schema"].get("enum", [])
    others = [value for value in values if value not in (SWITCHES[switch]["default"], "add", "ask")]
    value = others[0] if others else 2 if switch == "overspeed_defense" else True
    off, on = played(scene, **rules), played(scene, **rules, **{switch: value})
    assert off != on
    assert not (isinstance(off, str) and isinstance(on, str))


def test_the_page_lists_every_switch_method_choice_and_condition():
    page, game = PAGE.read_text(encoding="utf-8"), GAMES["d6"]
    assert [switch for switch in SWITCHES if f"\n| `{switch}` |" not in page] == []
    methods = [name for name in game.own_methods if name.startswith("d6.")]
    assert [
        name for name in (*methods, *game.choices, *game.conditions) if f"`{name}`" not in page
    ] == []


def test_with_no_pack_every_switch_is_at_the_base_game():
    assert all(one["value"] == one["default"] for one in SWITCHES.values())
    assert not any(one["default"] is True for one in SWITCHES.values())
