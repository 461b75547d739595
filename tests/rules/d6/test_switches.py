"""Every switch is on the game's page, and changes a result as its rule says."""

import pytest

from holotable_rules import GAMES
from tests.project.examples import PAGES, has_row
from tests.rules.d6.cast import Table, refused

SWITCHES = {one["id"]: one for one in Table().ask("rules.list")["switches"] if one["house_rule"]}
RUN = {"movement": "speed_actions"}


def invested(table):
    table.total(character_points=1)
    return table.status("kira")


def shot_at_a_runner(table):
    table.fight().do("d6.move", actor="thug", speed_actions=2, overspeed=1)
    return table.shoot()["outcome"]


def seventh_shot(table):
    table.give("kira", weapons=[{"name": "hold-out blaster", "damage": "3D"}])
    for _ in range(6):
        table.shoot(meters=2, faces={"attack": [2] * 5}, modifier=-9)
    return {"dry": table.status("kira")["weapons"].get("hold-out blaster", {}).get("unusable")}


def initiative(table):
    rolls = table.do("encounter.start", combatants=["kira", "jedi", "thug"])["rolls"]
    return {"rolls": len(rolls), "kira": rolls["initiative.kira"]["total"]}


def jumped(table):
    table.fight("sith", "jedi", "kira").do("d6.jump_initiative", actor="kira")
    return {"first": table.view()["order"][0]}


def pressed(table):
    """A duelist who presses gives up the Wild 6's second toss."""
    rolled_on = [] if table.table.rules.lightsaber_duel else [2]
    faces = {"attack": [2, 2, 2, 2, 6, *rolled_on], "defense": [4, 4, 4, 4, 1]}
    return table.strike("jedi", "sith", faces=faces, choices={"press": "prone"})["outcome"]


def with_bowcaster(table):
    return table.give("kira", weapons=[{"name": "bowcaster", "damage": "4D"}]).shoot()["outcome"]


def combat_sense(table):
    table.give("jedi", powers=["combat sense"])
    return table.outcome("force_power", actor="jedi", power="combat sense")


def reinforced(table):
    return table.set("skiff", crew={"kira": "pilot"}).hurt("skiff", 7, choices={"hull_points": 1})


def forewarned(table):
    return initiative(table.set("kira", powers_up={"danger sense": 1}))


def blast(table):
    caught = table.outcome("explosion", ship="freighter", targets=[{"id": "fighter"}])
    return caught["targets"]["fighter"]


def shot(**params):
    return lambda table: table.shoot(**params)["outcome"]


def blow(*names, **params):
    return lambda table: table.strike(*names, **params)["outcome"]


def does(method, **params):
    return lambda table: table.outcome(method, **params)


REFUSED = object()
CUT = {"damage": 15, "resistance": 6, "effect": "incapacitated"}
FLUNG = {"meters": 3, "bearing": 90, "direction": "to the right"}
FUMBLE = blow("jedi", modifier=-5, choices={"lose_grip": "yes"})
DOGFIGHT = does("maneuver", actor="bike", opponent="thug", opponent_vehicle="fighter")
PARRIED_BOLT = shot(attacker="trooper", target="jedi", choices={"reaction": "parry"})
# A scene, the figure that it changes, and that figure without the switch and with it. Every die
# shows 3.
SCENES = {
    "wild_one": (does("roll", code="2D", faces={"check": [5, 1]}), "total", 6, 0),
    "specialization_six": (shot(specialization="holdout"), "total", 15, 12 + 6),
    "five_dice_cap": (does("roll", code="6D"), "total", 18, 15 + 4),
    "invest_points": (invested, "invested", {}, {"blaster": 1}),
    "take_21": (does("roll", actor="kira", skill="sneak", take_21=True), "total", REFUSED, 21),
    "initiative": (initiative, "rolls", 2, 3),
    "initiative_jump": (jumped, "first", REFUSED, "kira"),
    "action_cap": (shot(actions=5), "total", 3, REFUSED),
    "melee": (blow(), "difficulty", 5, 9),
    "automatic_defense": (shot(attacker="thug", target="kira"), "difficulty", 10, 12),
    "damage_margin": (shot(), "damage", 12, 12 + 1),
    "ammunition": (seventh_shot, "dry", None, "empty"),
    "bowcaster": (with_bowcaster, "damage", 12, 15),
    "soak": (does("damage", target="kira", amount=1), "resistance", 12 + 3, 16),
    "damage_effects": (does("damage", target="thug", amount=6), "effect", "stunned", "dazed"),
    "stun_effects": (
        does("damage", target="thug", amount=10, stun=True),
        *("effect", "unconscious", "staggered"),
    ),
    "stun_range": (shot(stun=True), "difficulty", 10, 15),
    "full_armor_stops_stun": (shot(target="trooper", stun=True), "effect", "stunned", "none"),
    "dazed_on_resist": (
        does("damage", target="thug", amount=1),
        "effect",
        "none",
        "dazed_resisted",
    ),
    "banned_powers": (combat_sense, "totals", {"sense": 6 + 1}, REFUSED),
    "redirect_bolts": (PARRIED_BOLT, "difficulty", 10, 15),
    "danger_sense_initiative": (forewarned, "kira", 9, 9 + 9),
    "round_up_force_halves": (blow("jedi", modifier=5), "damage", 15 + 3, 15 + 6),
    "hull_points": (reinforced, "resistance", 6, 6 + 3),
    "lightsaber_damage": (blow("jedi", modifier=5), "damage", 15, 15 + 3),
    "lightsaber_parry": (blow("thug", "jedi", choices={"parry": "parry"}), "difficulty", 20, 23),
    "lightsaber_armor": (blow("jedi", "trooper", modifier=5), "resistance", 6 + 3, 6 + 2),
    "lightsaber_grip": (FUMBLE, "lost_grip", None, FLUNG),
    "lightsaber_injury": (blow("jedi", modifier=-6), "self_injury", CUT, None),
    "lightsaber_duel": (pressed, "total", 14 + 2, 14),
    "moving_combatants": (shot(target_speed=20), "total", 15, 15 - 3),
    "rifles": (shot(weapon="rifle", meters=1), "difficulty", 5, 15),
    "maneuver_scale": (DOGFIGHT, "total", 9, 9 + 12),
    "speeder_bikes": (shot(target="bike"), "total", 15 + 6, 15),
    "starship_explosions": (blast, "damage", REFUSED, 12),
    "force_push": (
        does("force_push", actor="jedi", targets=[{"id": "thug"}]),
        "total",
        REFUSED,
        12,
    ),
    "super_leap": (does("super_leap", actor="jedi", meters=5), "total", REFUSED, 9),
    "movement": (does("move", actor="skiff"), "meters", 10, 250),
    "strict_action_penalty": (does("move", actor="kira", speed_actions=2), "total", 12, 12 - 3),
    "round_up_lost_actions": (
        does("move", actor="kira", difficulty=13),
        "lost_speed_actions",
        0,
        1,
    ),
    "overspeed_defense": (shot_at_a_runner, "difficulty", 10, 10 + 2),
}
SET_TO = {
    "wild_one": "remove",
    "initiative": "once",
    "melee": "opposed",
    "movement": "speed_actions",
    "overspeed_defense": 2,
}
ALSO_ON = {
    "round_up_force_halves": {"lightsaber_damage": True},
    "lightsaber_duel": {"melee": "opposed"},
    **dict.fromkeys(("strict_action_penalty", "round_up_lost_actions", "overspeed_defense"), RUN),
}


@pytest.mark.parametrize("switch", SWITCHES)
def test_a_switch_changes_a_result(switch):
    scene, figure, *expected = SCENES[switch]
    off = ALSO_ON.get(switch, {})
    for rules, value in zip((off, off | {switch: SET_TO.get(switch, True)}), expected, strict=True):
        if value is REFUSED:
            with refused(switch):
                scene(Table(**rules))
        else:
            assert scene(Table(**rules)).get(figure) == value


def test_the_pages_list_every_switch_method_choice_and_condition():
    page, game = PAGES["d6-methods.md"].read_text("utf-8"), GAMES["d6"]
    assert [switch for switch in SWITCHES if not has_row("d6.md", switch)] == []
    methods = [name for name in game.own_methods if name.startswith("d6.")]
    assert [
        name for name in (*methods, *game.choices, *game.conditions) if f"`{name}`" not in page
    ] == []


def test_with_no_pack_every_switch_is_at_the_base_game():
    assert all(one["value"] == one["default"] for one in SWITCHES.values())
    assert not any(one["default"] is True for one in SWITCHES.values())
