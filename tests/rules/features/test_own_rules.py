"""A GM's own features and roll tables, starting with the examples in the manual."""

import pytest

from holotable_rules import GAMES, Caller, Refusal, query
from holotable_rules.limits import MAX_DEFINITIONS, MAX_ROWS, MAX_RULES
from tests.project.examples import blocks
from tests.rules.d6 import cast as d6
from tests.rules.d6.cast import refused
from tests.rules.features.test_saga_feats import gain, having
from tests.rules.ffg import cast as ffg

DRY_PACK, HOTSHOT, SMOKE = (code for *_, code in blocks("features.md", "yaml"))
CRITICALS, FUMBLES = (code for *_, code in blocks("features.md", "csv"))
RULE = {"when": "attack", "then": {"add": 1}}


def loaded(table, text):
    table.do("feature.load", text=text)
    return table


def pasted(table, text, **fields):
    rows = table.ask("roll_table.read", text=text)["rows"]
    return table.do("roll_table.define", roll_table={"name": "Mine", "rows": rows, **fields})


def test_a_wild_1_empties_that_blaster_only_until_an_action_reloads_it():
    table, one = loaded(d6.Table(), DRY_PACK).fight(), {"attack": [5, 5, 5, 5, 1]}
    table.shoot(weapon="pistol", faces={"attack": [1, 1, 1, 1, 2]})
    table.rounds(1).strike("jedi", faces=one)
    assert table.status("kira")["weapons"] == table.status("jedi")["weapons"] == {}
    assert table.shoot(weapon="pistol", faces=one)["outcome"]["hit"]
    with refused("weapon_unusable"):
        table.rounds(1).shoot(weapon="pistol")
    table.shoot("trooper", "jedi")
    table.shoot(target="trooper", weapon="rifle")
    table.rounds(1).do("d6.reload", actor="kira", actions=2)
    assert table.shoot(target="trooper", weapon="pistol")["outcome"]["total"] == 3 * (5 - 1)


def test_once_a_session_two_strain_reroll_piloting():
    table = loaded(ffg.Table(), HOTSHOT)
    table.sheet("vex", features=["hotshot"])
    assert table.check(skill="stealth", ask=True)["prompts"] == []
    for strain in (2, 4):
        asked = table.check(skill="piloting (space)", ask=True, faces={"check#2": [2, 1, 1, 1, 1]})
        assert asked["prompts"][0]["labels"] == ["No", "Hotshot (2 strain)"]
        assert table.answer("yes")["outcome"]["success"]
        assert table.check(skill="piloting (planetary)", ask=True)["prompts"] == []
        assert table.status("vex")["strain"] == strain
        table.do("ffg.start_session")


def test_everyone_in_smoke_is_harder_to_hit_in_every_game():
    table = loaded(having(), SMOKE).give("guard", "in smoke")
    assert (gain(table), gain(table, target="ally")) == ((-2, 0), (0, 0))
    blast = {"attacker": "rook", "weapon": "grenade", "targets": ["guard", "ally"]}
    chances = table.odds("saga.attack", **blast)["chances"]
    assert [chances["hit.guard"], chances["hit.ally"]] == pytest.approx([0.3, 0.4])
    table = loaded(d6.Table(), SMOKE.replace("saga", "d6").replace("-2", "-1D"))
    table.do("condition.add", target="thug", name="In smoke")
    assert table.shoot()["outcome"]["total"] == 3 * (5 - 1)
    table = loaded(ffg.Table(), SMOKE.replace("saga", "FFG").replace("-2", "1 setback"))
    table.do("condition.add", target="boss", name="In smoke")
    assert ffg.dice(table.shoot()) == "yygpk"


def test_a_home_made_critical_table():
    table = ffg.Table()
    pasted(table, CRITICALS, replaces="critical injuries")
    table.critical(40)
    table.critical(31)  # The first one adds 10.
    injuries = [(one["name"], one["severity"]) for one in table.status("vex")["criticals"]]
    assert (injuries, table.status("vex")["strain"]) == ([("Rattled", 1), ("Torn shoulder", 2)], 2)
    assert [ffg.dice(one)[-1] for one in (table.shoot(), table.check())] == ["k", "p"]
    table.do("ffg.heal", target="vex", critical="Torn shoulder")
    assert ffg.dice(table.shoot()) == "yygp"
    table.critical(91, "zev")
    assert ffg.dice(table.check("zev")).endswith("k")
    table.critical(300, "boss")
    assert table.status("boss")["health"] == "dead"


def test_a_home_made_fumble_table_says_when_its_switch_is_off():
    table = having().fight()
    assert "critical_failures" in pasted(table, FUMBLES, replaces="fumbles")["summary"]
    table.do("table.configure", rules={"critical_failures": True})
    assert table.ask("feature.list")["tables"][0]["idle"] == ""
    table.attack(1, faces={"fumble": [4]})
    assert table.conditions("rook") == {"flat_footed"}
    table.turns(3)
    assert table.conditions("rook") == set()
    drained = table.attack(1, faces={"fumble": [3]})
    table.turns(3)
    with refused("not_allowed"):
        table.attack(10)
    table.press(drained["offers"][0])
    assert table.status("rook")["weapons"] == {}


def test_a_table_of_complications_and_a_feature_that_rolls_on_a_table():
    table = d6.Table()
    pasted(table, "1-3\tSlips\tIce underfoot\n4-6\tSneezes", replaces="complications")
    slip = table.do("d6.roll", actor="kira", skill="dodge", faces={"check": [3, 3, 3, 1]})
    assert slip["summary"].endswith("3 on Mine: Slips (Ice underfoot)")
    rule = {"when": "turn_start", "then": {"roll_on": "mine"}}
    table.do("feature.define", feature={"name": "Cursed", "for": "pcs", "rules": [rule]})
    assert "Cursed: 3 on Mine" in table.do("encounter.start", combatants=["kira"])["summary"]
    with refused("invalid_params", 'Feature "Cursed", rule 1'):
        table.do("roll_table.remove", name="Mine")


@pytest.mark.parametrize(
    "text",
    [
        "1-3\tSlip\tOn ice\r\n4-6\tFall\r\n\r\n",
        '\ufeffRoll;Result;Effect\n1–3;Slip;"On ice"\n4 to 6; Fall ;\n',
        "Mishaps\n\nRoll;Name;Note\n1-3;Slip;On ice\n4-6;Fall;",
        "From,To,Name,Note\n01,03,Slip,On  ice\n04,06,Fall,-",
        "1d6\tFumble\tDescription\t\n4-6\tFall\t\t\n1-3\tSlip\tOn ice\t",
    ],
)
def test_rows_as_spreadsheets_give_them(text):
    table = d6.Table()
    pasted(table, text)
    told = [table.do("roll_table.roll", name="mine", faces={"table": [n]}) for n in (3, 4)]
    assert [one["summary"] for one in told] == ["3 on Mine: Slip (On ice)", "4 on Mine: Fall"]


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("", "no rows"),
        ("1-3\tSlip\n04-Jun\tFall", "Line 2.*made a date of it"),
        ("1-2\tSlip\n4-6\tFall", "No row covers 3"),
        ("1-4\tSlip\n4-6\tFall", "both cover 4"),
        ("Roll\tName\tConditon\n1-6\tSlip\tprone", 'Did you mean "condition"'),
        ("Roll\tName\tCondition\n1-6\tSlip\tprne", 'row 1.*Did you mean "prone"'),
        ("Roll\tName\tRoll on\n1-6\tAgain\tMine", "row 1"),
        ("Name\tRoll\nSlip\t1-6", "Put the totals there"),
        ("Roll\tName\tModifier\n1-6\tSlip\tlots", "row 1, modifier"),
        ("Roll,Name,Modifier,Applies to\n1-6,Slip,-1D,atack", 'Did you mean "attack"'),
        ("1-6\tSlip\tnote\tmore", "under no heading"),
        ('1-6,"Slip', "not closed"),
        ("".join(f"{n}\tRow\n" for n in range(1, MAX_ROWS + 2)), "at most 200 rows"),
    ],
)
def test_bad_rows_are_refused_with_their_place(text, saying):
    with pytest.raises(Refusal, match=saying):
        pasted(d6.Table(), text)


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ("targeted", "targetted", 'Line 3, feature "In smoke", rule 1, when.*mean "targeted"'),
        ("melee", "mele", 'rule 1, if, attack.*Did you mean "melee"'),
        ("attack:", "atack:", 'Did you mean "attack"'),
        ("then", "than", 'rule 1.*Did you mean "then"'),
        ("rules", "rule", 'Did you mean "rules"'),
        ("add: -2", "add: lots", "cannot be added. Write it like"),
        ("add: -2", "steps_down: 1", "has no place here"),
        ("attack: [melee, ranged]", "natural: 1", "known only at"),
        ("for: marked", "cost: {force_point: 1}", "does nothing"),
        ("for: marked", "for: marked\n  for: pcs", "given twice"),
        ("for: marked", "for: *anchor", "needs quotation marks"),
        ("  rules", " rules", "Line 5 cannot be read"),
        ("saga", "d6", 'for the game "d6"'),
        ("-2", "[" * 9 + "]" * 9, "nest at most"),
        ("features:", "features:\n- {name: in-smoke, use: reminder}", "Another feature"),
    ],
)
def test_a_bad_file_is_refused_with_its_place_and_changes_nothing(old, new, saying):
    table = having()
    before = table.table
    with pytest.raises(Refusal, match=saying):
        table.do("feature.load", text=SMOKE.replace(old, new) + "- {name: Fine, use: reminder}")
    assert table.table is before


def test_their_number_and_size_are_limited():
    table = having()
    with refused("limit"):
        table.do("feature.define", feature={"name": "Long", "rules": [RULE] * (MAX_RULES + 1)})
    many = ", ".join(f"{{name: F{n}, use: reminder}}" for n in range(MAX_DEFINITIONS))
    loaded(table, f"features: [{many}]")
    with refused("limit"):
        table.do("feature.define", feature={"name": "One more", "use": "reminder"})
    with refused("limit", "128 KiB"):
        loaded(table, f"features: [{many.replace('}', ', note: ' + 'x' * 700 + '}')}]")


def test_features_that_include_or_set_off_each_other_do_not_loop():
    thorns = "{when: [after_attack, after_attacked], then: {deal: 1}, to: other}"
    text = f"""features:
    - {{name: Egg, for: everyone, includes: Hen, rules: [{thorns}]}}
    - {{name: Hen, includes: Egg}}"""
    table = loaded(having(), text)
    table.attack(2)
    assert (table.hp("rook"), table.hp("guard")) == (39, 59)


def test_an_override_takes_the_place_of_ours_until_it_is_removed():
    table = having("Point-Blank Shot")
    table.do("feature.define", feature={"name": "point blank shot", "rules": [RULE, RULE]})
    assert gain(table) == (2, 0)
    table.do("feature.remove", name="Point-Blank Shot")
    assert gain(table) == (1, 1)


@pytest.mark.parametrize("game", GAMES)
def test_all_of_ours_can_be_saved_as_a_gms_own_and_loaded_again(game):
    first, second = (d6.Referee(game) for _ in range(2))
    listed = first.ask("feature.list")["features"]
    for one in listed[:: len(listed) // 10]:
        first.do("feature.define", feature=one["feature"] | {"note": 'No: "1" # – Zoë’s\n大'})
    loaded(second, first.ask("feature.save")["text"])
    assert second.ask("feature.list") == first.ask("feature.list")


def test_trying_one_moves_the_sample_odds_and_saves_nothing():
    table = having()
    trial = table.ask("feature.try", feature={"name": "Keen", "rules": [RULE | {"times": "rank"}]})
    assert trial["text"] == "On their attack roll, add 1, times their rank in it."
    assert trial["after"]["Hit"] - trial["before"]["Hit"] == pytest.approx(2 / 20)
    assert trial["averages"] == {"Attack": pytest.approx([10.5 + 6, 10.5 + 6 + 2])}
    assert not any(one["own"] for one in table.ask("feature.list")["features"])


@pytest.mark.parametrize("method", ["feature.list", "feature.save"])
def test_a_player_cannot_read_them(method):
    with refused("forbidden"):
        query(having().table, method, {}, Caller(frozenset({"rook"})))


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("saga.check", {"skill": "stealth", "dc": 15}),
        ("saga.first_aid", {"target": "ally"}),
        ("saga.recharge_shields", {"vehicle": "ship"}),
        ("feature.use", {"name": "Surge"}),
        ("feature.use", {"name": "Force Stun", "target": "guard"}),
    ],
)
@pytest.mark.parametrize(("face", "falls"), [(2, True), (19, False)])
def test_a_rule_for_after_a_check_follows_each_saga_check_that_is_an_action(
    method, params, face, falls
):
    table = having("Surge", "Force Stun").edit("ally", hit_points=1).edit("ship", shield_rating=5)
    rule = {"when": "after_check", "if": {"result": "failure"}, "then": {"condition": "prone"}}
    table.do("feature.define", feature={"name": "Clumsy", "for": "pcs", "rules": [rule]})
    table.do(method, actor="rook", modifier=-2 * falls, faces={"check": [face]}, **params)
    assert ("prone" in table.conditions("rook")) == falls
