"""What a player may send, what they are told, and the buttons that they get."""

import pytest

from tests.rules.d6.cast import GRENADE, KIRAS_PLAYER, SABER, Table, has, refused

SHOT = {"attacker": "kira", "target": "sith"}
CONTEST = {"actor": "kira", "skill": "con", "opponent": "thug"}
RAM = {"actor": "kira", "vehicle": "landspeeder", "opponent": "thug"}


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("d6.attack", SHOT | {"armor": "0D"}),
        ("d6.attack", SHOT | {"defense_skill": "brawling"}),
        ("d6.attack", SHOT | {"choices": {"reaction": "none"}}),
        ("d6.attack", SHOT | {"difficulty": 0}),
        ("d6.attack", SHOT | {"difficulty_modifier": -10}),
        ("d6.attack", SHOT | {"stationary": True}),
        ("d6.attack", SHOT | {"cover": "half", "cover_strength": "0D"}),
        ("d6.melee", SHOT | {"defense_skill": "brawling"}),
        ("d6.melee", SHOT | {"difficulty_modifier": -10}),
        ("d6.melee", SHOT | {"weapon": "lightsaber", "skill": "brawling"}),
        ("d6.grenade", SHOT | {"difficulty": 0}),
        ("d6.opposed", CONTEST | {"opponent_modifier": "-1D"}),
        ("d6.force_power", {"actor": "kira", "power": "combat sense", "sense": 1}),
        ("d6.ram", RAM | {"difficulty": 99}),
        ("d6.ram", RAM | {"terrain": "asteroid_field"}),
        ("d6.ram", RAM | {"opponent_vehicle": "bike"}),
        ("d6.move", {"actor": "kira", "vehicle": "skiff"}),
        ("d6.move", {"actor": "kira", "terrain_scale": "capital"}),
        ("d6.board", {"actor": "kira", "vehicle": "skiff"}),
        ("d6.advance", {"actor": "kira", "skill": "blaster", "cost": 0}),
        ("d6.heal", {"actor": "kira", "target": "thug", "treatment": "bacta"}),
        ("d6.damage", {"target": "thug", "amount": 9}),
        ("d6.award", {"character_points": 9}),
    ],
)
def test_what_is_the_gms_to_judge_is_refused_to_a_player(method, params):
    table = Table("companion", maneuver_scale=True)
    table.set("skiff", crew={"thug": "pilot"}).set("thug", wounds="wounded")
    own = table.sheet("kira")
    table.give("kira", weapons=[*own["weapons"], SABER, GRENADE], powers=["combat sense"])
    table.give("kira", skills=own["skills"] | {"sense": "2D"})
    with refused("forbidden"):
        table.do(method, KIRAS_PLAYER, **params)
    assert table.do(method, **params)["summary"]


@pytest.mark.parametrize("skill", ["control", "medicine", "blaster: x", "sabacc", "rifle"])
def test_a_refusal_does_not_tell_what_is_on_an_opponents_sheet(skill):
    special = [{"skill": "blaster", "name": "rifle"}]
    learned = Table().give(
        "thug", skills={"control": "1D", "medicine": "1D", "sabacc": "3D"}, specializations=special
    )
    for table in (Table(), learned):
        with refused("forbidden", f'^Only the GM may have Thug roll "{skill}". Name an ordinary'):
            table.do("d6.opposed", KIRAS_PLAYER, opponent_skill=skill, **CONTEST)
    assert learned.do("d6.opposed", KIRAS_PLAYER, opponent_skill="Search", **CONTEST)["summary"]


def test_a_player_may_state_more_speed_than_was_moved_but_not_less():
    for stated, added in ((0, 3), (80, 6)):
        table = Table("companion", "supplemental").give("thug", attributes={"dexterity": "4D"})
        table.fight().do("d6.move", actor="thug", speed_actions=4)
        shot = table.shoot(caller=KIRAS_PLAYER, target_speed=stated)
        has(shot["outcome"], total=12, difficulty=10 + added)


def panel(table, key):
    return {one["label"]: one for one in table.ask("combatant.actions", id=key)["actions"]}


def test_a_pilot_gets_the_vehicles_buttons_and_a_gunner_only_its_guns():
    table = Table("companion").set("raider", crew={"kira": "pilot", "jedi": "gunner"}).fight()
    pressed = {"Raider: cannon": {"target": "fighter"}, "Raider: Move 10,000 m": {}}
    for label, more in (pressed | {"Raider: Dodge": {}}).items():
        action = panel(table, "kira")[label]
        result = table.do(action["method"], KIRAS_PLAYER, **action["params"], **more)
        assert result["summary"].startswith("Kira (Raider)")
    assert [label for label in panel(table, "jedi") if label.startswith("Raider")] == [
        "Raider: cannon",
        "Raider: ion cannon",
        "Raider: Raise shields",
    ]


def test_no_button_pays_for_a_dodge_that_is_free():
    table = Table("cinematic").fight()
    for key, labels in (("kira", ["Full dodge"]), ("thug", ["Dodge", "Full dodge"])):
        actions = table.ask("combatant.actions", id=key)["actions"]
        assert [one["label"] for one in actions if one["method"] == "d6.react"] == labels
