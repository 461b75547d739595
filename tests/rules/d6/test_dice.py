import pytest

from holotable_rules import SeededDice
from holotable_rules.d6 import Code, parse_code, roll_code
from holotable_rules.d6.gear import parse_range
from holotable_rules.limits import MAX_EXPLOSIONS
from tests.rules.d6.cast import Table, has, refused


def check(table, code, faces, **params):
    return table.do("d6.roll", code=code, faces={"check": faces}, **params)["rolls"]["check"]


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("3D+2", Code(3, 2)),
        (" 3d + 2 ", Code(3, 2)),
        ("3d6+2", Code(3, 2)),
        ("4D+0", Code(4)),
        ("d6", Code(1)),
        ("4D+1D−1", Code(5, -1)),
        ("-1D", Code(-1)),
        ("+1 pip", Code(0, 1)),
    ],
)
def test_codes_are_read_as_people_type_them(typed, code):
    assert parse_code(typed) == code


@pytest.mark.parametrize("typed", ["", "3d8", "3D 2", "3D+", "three", "3", "-2D", "0D", "3D++2"])
def test_what_is_no_die_code_is_refused(typed):
    with refused("invalid_params"):
        Table().do("d6.roll", code=typed)


@pytest.mark.parametrize("typed", ["999999999999D", "101D", "1D+99999", "1D" + "+1" * 99])
def test_a_huge_pool_is_refused(typed):
    with refused("limit"):
        Table().do("d6.roll", code=typed)


def test_a_lone_die_is_the_wild_die():
    assert check(Table(), "1D", [6, 6, 2])["total"] == 14


def test_endless_sixes_stop():
    sixes = [6] * (MAX_EXPLOSIONS + 1)
    assert check(Table(), "1D", sixes)["total"] == sum(sixes)


@pytest.mark.parametrize(
    ("ruling", "total", "complication"),
    [("complication", 16, True), ("add", 16, False), ("remove", 9, False)],
)
def test_the_three_rulings_on_a_wild_one(ruling, total, complication):
    has(check(Table(wild_one=ruling), "4D", [5, 4, 6, 1]), total=total, complication=complication)


def test_a_one_matters_only_on_the_first_toss():
    has(check(Table(wild_one="remove"), "2D", [4, 6, 1]), total=11, complication=False)


def test_removing_a_lone_wild_die_leaves_the_pips():
    assert check(Table(wild_one="remove"), "1D+1", [1])["total"] == 1


def test_the_gm_can_be_asked_about_a_wild_one():
    table = Table(wild_one="ask")
    waiting = table.do("d6.roll", code="3D", ask=True, faces={"check": [5, 2, 1]})
    has(waiting["prompts"][0], choice="wild_one", owner=None)
    dice = table.answer("remove")["rolls"]["check"]["dice"]
    assert [die["counted"] for die in dice] == [False, True, False]


def test_a_wild_one_can_remove_a_specializations_six():
    table = Table("cinematic", wild_one="remove")
    assert table.total(specialization="holdout", faces={"check": [2, 3, 4, 1]}) == 9


@pytest.mark.parametrize("modifier", ["1", 1, "+1"])
def test_a_modifier_is_added_not_joined(modifier):
    assert check(Table(), "3D+2", [2, 2, 2], modifier=modifier)["pool"] == "3D+3"


def test_a_modifier_counts_once():
    result = Table().do("d6.roll", code="4D", modifier="+2D")
    assert result["rolls"]["check"]["pool"] == "6D"
    assert [step["dice"] for step in result["steps"] if step["rule"] == "modifier"] == [2]


def test_the_cap_comes_last_keeps_pips_and_leaves_point_dice_on_top():
    table = Table("cinematic")
    assert table.outcome("roll", code="5D+2")["total"] == 17
    assert table.total(skill="sneak", actions=2, character_points=1) == 15 + 4 + 3
    assert table.total(skill="dexterity", force_point=True) == 15 + 4 + 4


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("Very-Difficult", 30),
        ("heroic", 31),
        ("Heroic+10", 41),
        ("everyone knows", 5),
        ("common", 10),
        ("Not widely known", 15),
        ("specialized", 20),
        ("top secret", 30),
        ("17", 17),
        (0, 0),
    ],
)
def test_difficulties_by_name(typed, number):
    assert Table().outcome("roll", code="2D", difficulty=typed)["difficulty"] == number


def test_a_misspelt_level_suggests_the_right_one():
    with refused("invalid_params", '"moderate"'):
        Table().do("d6.roll", code="2D", difficulty="modrate")


@pytest.mark.parametrize(("capped", "remove"), [(False, False), (True, True)])
def test_the_library_roll_is_the_tables_roll(capped, remove):
    table = Table(seed=7, five_dice_cap=capped, wild_one="remove" if remove else "complication")
    dice = SeededDice(7)
    for _ in range(60):
        own = roll_code("7D+2", dice, capped=capped, remove_on_one=remove)
        assert own == table.do("d6.roll", code="7D+2")["rolls"]["check"]


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("3–30/100/300", "3-30/100/300"),
        ("10 / 30 / 120 m", "3-10/30/120"),
        ("3-10/11-30/31-120", "3-10/30/120"),
        ("100-300/1.2/2.5 km", "100-300/1200/2500"),
        ("1-3/12/25km", "1000-3000/12000/25000"),
        ("50-500/1,000/2,000", "50-500/1000/2000"),
    ],
)
def test_ranges_as_they_are_printed(typed, tidy):
    assert str(parse_range(typed)) == tidy
