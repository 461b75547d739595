"""Whatever a user typed is used, refused, or named as unused on the face of the result."""

import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from holotable_rules import GAMES, Refusal, SeededDice, resolve
from holotable_rules.methods import RollParams
from tests.rules.d6.cast import KIRAS_PLAYER, Table, refused
from tests.support.casts import cast_of
from tests.support.referee import Referee
from tests.support.scenes import Loaded, some_click, some_table, some_value

each_game = pytest.mark.parametrize("game", GAMES)
randoms = st.randoms(use_true_random=False)
LUCK = [Loaded(share) for share in (0.2, 0.55, 0.8, 0.99)]

# The rules read these, but a value can be what applies anyway, or matter only on some rolls.
MAY_CHANGE_NOTHING = {
    *("actions", "action", "free", "pay", "swifts", "cost", "dice", "pilot", "vehicle", "target"),
    *("meters", "range", "skill", "characteristic", "mode", "against", "unaware", "medium"),
    *("terrain", "obstacle", "shooter_speed", "target_speed", "stationary", "speed", "angle"),
    *("zone", "arc", "cover", "engaged", "reserved", "control_dice", "defense_skill"),
    *(
        "damage_modifier",
        "damage_points",
        "armor",
        "stun",
        "heading",
        "difficulty",
        "terrain_scale",
    ),
}


def played(table, method, params, dice):
    try:
        done = resolve(table, method, params, dice=dice)
    except Refusal:
        return None
    return done.report, done.delta


@each_game
@settings(max_examples=40)
@given(random=randoms)
def test_a_param_changes_the_result_or_is_refused_or_named(game, random):
    table = some_table(game, random)
    method, params = some_click(table, random)
    plain = [played(table, method, params, dice) for dice in LUCK]
    assume(all(plain))
    fields = table.game.methods[method].params.model_fields.keys() - RollParams.model_fields.keys()
    for name in sorted(fields - params.keys() - MAY_CHANGE_NOTHING):
        if (value := some_value(table, method, name, random)) is not None:
            typed = [played(table, method, params | {name: value}, dice) for dice in LUCK]
            assert typed != plain, (method, params, name, value)


@each_game
@settings(max_examples=60)
@given(random=randoms)
def test_typed_faces_and_answers_are_used_or_refused_or_named(game, random):
    table = some_table(game, random)
    method, params = some_click(table, random)
    about = table.game.methods[method]
    assume(about.rolls)
    seed = random.randrange(1000)
    first = played(table, method, params, SeededDice(seed))
    assume(first)
    roll = random.choice([*first[0]["rolls"], *about.rolls])
    kind = roll.partition(".")[0].partition("#")[0]
    name = random.choice([roll, kind, f"{kind}.{random.choice(list(table.combatants))}"])
    dice = first[0]["rolls"].get(roll, {"dice": [{}]})["dice"]
    faces = [2 for die in dice if not die.get("fixed") and not die.get("exploded")]
    choice = random.choice(about.choices) if about.choices else None
    typed = {"faces": {name: faces}, "choices": {choice.id: choice.values[0]} if choice else {}}
    if result := played(table, method, params | typed, SeededDice(seed)):
        manual = [key for key, one in result[0]["rolls"].items() if one["manual"]]
        named = f'typed for "{name}" were not used' in result[0]["summary"]
        assert len(manual) + named == 1
        assert all(key.startswith(kind) for key in manual)


@pytest.mark.parametrize(
    ("method", "params", "named"),
    [
        ("d6.attack", {"target": "thug", "arc": "left"}, "no vehicle: arc"),
        ("d6.attack", {"target": "skiff", "armor": "1D"}, "a vehicle: armor"),
        ("d6.attack", {"target": "thug", "range": "long", "meters": 3}, "is given: meters"),
        ("d6.attack", {"target": "thug", "target_speed": 90}, "is off: target speed"),
        ("d6.attack", {"target": "thug", "choices": {"points": 1}}, '"points" was not needed'),
        ("d6.melee", {"target": "thug", "control_dice": 1}, "no lightsaber: control dice"),
    ],
)
def test_what_has_no_place_is_named(method, params, named):
    assert named in Table().do(method, attacker="kira", **params)["summary"]


def test_a_plain_name_and_a_rollers_name_stand_for_each_other():
    table = Table("cinematic")
    started = table.do("encounter.start", combatants=["thug"], faces={"initiative": [4, 5]})
    assert started["rolls"]["initiative.thug"]["total"] == 9
    faces = {"attack.kira": [5] * 5, "damage.thug": [2] * 4, "resist.thug": [4, 4]}
    shot = table.shoot(faces=faces)
    assert [roll["manual"] for roll in shot["rolls"].values()] == [True] * 3
    assert "not used" not in shot["summary"]


def test_faces_are_not_guessed_to_be_one_of_several_rollers_or_someone_elses():
    table = Table("cinematic")
    both = table.do("encounter.start", combatants=["thug", "trooper"], faces={"initiative": [4, 5]})
    assert [roll["total"] for roll in both["rolls"].values()] == [6, 6]
    assert "several make that roll" in both["summary"]
    shot = table.shoot(faces={"attack.thug": [5] * 5})
    assert shot["rolls"]["attack"]["total"] == 15
    assert '"attack.thug" were not used' in shot["summary"]


def test_a_player_types_in_only_their_own_dice():
    table = Table(player_faces=True)
    shot = table.shoot(caller=KIRAS_PLAYER, faces={"attack": [5] * 5, "resist": [1, 2]})
    assert (shot["rolls"]["attack"]["total"], shot["rolls"]["resist"]["total"]) == (25, 6)
    assert "someone else's" in shot["summary"]
    with refused("forbidden", "not your roll"):
        table.shoot(caller=KIRAS_PLAYER, faces={"resist.thug": [1, 2]})


@pytest.mark.parametrize("modifier", [-20, 20])
def test_a_players_slip_in_a_later_roll_is_no_refusal_whether_it_comes_up_or_not(modifier):
    table = Table(player_faces=True)
    shot = table.shoot(caller=KIRAS_PLAYER, modifier=modifier, faces={"damage": [3]})
    assert '"damage" were not used' in shot["summary"]
    with refused("invalid_params", "needs 5 faces"):
        table.shoot(caller=KIRAS_PLAYER, cover="half", faces={"attack": [3]})


def test_damage_faces_under_a_bystanders_name_are_not_taken():
    assert '"damage.jedi" were not' in Table().shoot(faces={"damage.jedi": [2] * 4})["summary"]


def test_a_player_reports_no_roll_under_anothers_name():
    table, roll = Table(), {"caller": KIRAS_PLAYER, "pool": "1d6", "total": 1}
    with refused("forbidden", "Thug"):
        table.do("roll.report", speaker=" thug", **roll)
    assert table.do("roll.report", speaker="Kira", **roll)["summary"] == "Kira rolls 1d6: 1"


def test_faces_for_another_kind_of_die_are_refused():
    table, roll = Referee("ffg"), {"pool": "gp", "difficulty_upgrades": 1}
    assert table.odds("ffg.roll", **roll)["dice"]["challenge"] == 1
    with refused("invalid_params", "typed for a difficulty die, but that is a challenge die"):
        table.do("ffg.roll", faces={"check": ["ability:2", "difficulty:3"]}, **roll)
    result = table.do("ffg.roll", faces={"check": ["ability:4", "challenge:2"]}, **roll)
    assert result["outcome"]["successes"] == 2 - 1


def with_condition(game, who, modifier, *applies_to):
    table = Referee(game, cast_of(game), packs=[])
    added = {"target": who, "name": "Hex", "modifier": modifier, "applies_to": applies_to}
    return table, table.do("condition.add", **added)["summary"]


@pytest.mark.parametrize(
    ("words", "attack", "damage"),
    [
        *((one, 18, 12) for one in ("attack rolls", "Attacks", "to hit", "ranged attacks")),
        *((one, 18, 12) for one in ("Blasters", "pistol", "DEX checks", "all rolls")),
        *((one, 15, 12) for one in ("melee attacks", "rifle", "skill checks", "soak")),
        ("damage rolls", 15, 15),
    ],
)
def test_a_d6_condition_applies_to_its_plain_words(words, attack, damage):
    table = Table()
    added = table.do("condition.add", target="kira", name="Hex", modifier="+1D", applies_to=[words])
    outcome = table.shoot()["outcome"]
    assert (outcome["total"], outcome["damage"]) == (attack, damage)
    assert "nothing" not in added["summary"]


def test_a_condition_on_a_vehicle_bears_on_whoever_fires_its_guns():
    table = Table()
    shot = {"attacker": "kira", "vehicle": "raider", "target": "fighter", "units": 2}
    before = table.odds("d6.attack", **shot)["totals"]["attack"]["first"]
    table.do("condition.add", target="raider", name="Bent", modifier="-2", applies_to=["attack"])
    assert table.odds("d6.attack", **shot)["totals"]["attack"]["first"] == before - 2


@pytest.mark.parametrize(
    ("game", "who", "modifier", "words", "warning"),
    [
        ("d6", "kira", "+1D", "atack", 'names no roll.*Did you mean "attack"'),
        ("saga", "rook", "+2", "Reflx", 'names no roll.*Did you mean "reflex"'),
        ("saga", "rook", "+1d6", "Will Defense", "takes a plain number"),
        ("ffg", "vex", "1 boost", "soak", "takes a plain number"),
        ("ffg", "vex", "+1", "Athletics", "takes dice or symbols"),
        ("ffg", "vex", None, "soak", "has no modifier"),
    ],
)
def test_a_word_that_reaches_nothing_is_accepted_with_a_warning(
    game, who, modifier, words, warning
):
    table, summary = with_condition(game, who, modifier, words)
    assert re.search(warning, summary)
    assert table.status(who)["conditions"]["hex"]["applies_to"] == [words]


@pytest.mark.parametrize(
    ("who", "modifier", "words", "figure", "change"),
    [
        ("vex", "+2", "damage", "damage", 2),
        ("rival", "+1", "Soak", "suffered", -1),
        ("rival", "+1", "ranged defence", "setback", 1),
        ("rival", "2 setback", "defense", "setback", 2),
        ("rival", "+1", "melee defense", "setback", 0),
        ("vex", "1 boost", "ranged attacks", "boost", 1),
        ("vex", "1 boost", "Ranged: Light", "boost", 1),
    ],
)
def test_an_ffg_condition_reaches_damage_soak_and_defense(who, modifier, words, figure, change):
    def shot(table):
        table.dice = Loaded(0)
        outcome = table.do("ffg.attack", attacker="vex", target="rival", modifier="1 success")
        return (outcome["outcome"] | outcome["outcome"]["pool"])[figure]

    table, summary = with_condition("ffg", who, modifier, words)
    assert shot(table) - shot(Referee("ffg", cast_of("ffg"))) == change
    assert "nothing" not in summary


def test_a_saga_condition_adds_dice_to_a_roll_to_damage_and_to_their_odds():
    table, _ = with_condition("saga", "guard", "+1d6", "attack rolls", "damage")
    shot = {"attacker": "guard", "target": "ally"}
    totals = table.odds("saga.attack", **shot)["totals"]
    assert (totals["attack"]["first"], len(totals["attack"]["chances"])) == (1 + 1 + 4, 25)
    outcome = table.do("saga.attack", faces={"attack": [15, 4], "damage": [2, 3, 5]}, **shot)
    assert (outcome["outcome"]["total"], outcome["outcome"]["damage"]) == (15 + 4 + 4, 10)


def test_a_list_of_the_wrong_length_is_refused_in_plain_words():
    with refused("invalid_params", '"combatants": Give at least 1 entry.'):
        Table().do("encounter.start", combatants=[])
