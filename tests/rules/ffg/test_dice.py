import pytest

from holotable_rules import GAMES, Refusal
from holotable_rules.ffg import parse_pool
from holotable_rules.ffg.dice.notation import parse_terms
from holotable_rules.ffg.dice.pool import TERMS, in_words
from tests.rules.ffg.cast import dice, options, refused

LETTERS = {
    "S": "success",
    "A": "advantage",
    "F": "failure",
    "T": "threat",
    "L": "light",
    "N": "dark",
}
PRINTED = {
    "b": "-, -, S, SA, AA, A",
    "k": "-, -, F, F, T, T",
    "g": "-, S, S, SS, A, A, SA, AA",
    "p": "-, F, FF, T, T, T, TT, FT",
    "y": "-, S, S, SS, SS, A, SA, SA, SA, AA, AA, triumph",
    "r": "-, F, F, FF, FF, T, T, FT, FT, TT, TT, despair",
    "w": "N, N, N, N, N, N, NN, L, L, LL, LL, LL",
}


@pytest.mark.parametrize("color", PRINTED)
def test_every_face_shows_the_symbols_that_it_scores(table, color):
    for face, printed in enumerate(PRINTED[color].split(", "), 1):
        shown = [printed] if printed.islower() else [LETTERS[one] for one in printed.strip("-")]
        scored = shown + {"triumph": ["success"], "despair": ["failure"]}.get(printed, [])
        roll = table.do("ffg.roll", pool=color, faces={"check": [face]})["rolls"]["check"]
        assert roll["dice"][0]["symbols"] == shown
        assert roll["symbols"] == {symbol: scored.count(symbol) for symbol in scored}


def test_triumph_and_despair_outlast_their_cancelled_halves(table):
    result = table.do("ffg.roll", pool="1y 1r", faces={"check": [12, 12]})
    assert result["rolls"]["check"]["symbols"] == {"triumph": 1, "despair": 1}
    assert not result["outcome"]["success"]


def test_an_added_triumph_joins_added_successes(table):
    outcome = table.do("ffg.roll", pool="g", modifier="2 successes + 1 triumph")["outcome"]
    assert (outcome["successes"], outcome["triumphs"]) == (3, 1)


@pytest.mark.parametrize(
    ("pool", "changes", "rolled"),
    [
        ("yg", {"downgrades": 3}, "gg"),
        ("yg", {"upgrades": 1}, "yy"),
        ("yg", {"upgrades": 2}, "yyg"),
        ("yg", {"upgrades": 3}, "yyy"),
        ("y", {"upgrades": 1, "downgrades": 1}, "gg"),
        ("gpp", {"difficulty_upgrades": 3}, "grrp"),
        ("grp", {"difficulty_downgrades": 2}, "gpp"),
        ("gk", {"modifier": "-2 setback", "setback": 2, "boost": 1}, "gbk"),
        ("gk", {"modifier": "-5k"}, "g"),
        ("g", {"difficulty": "Hard"}, "gppp"),
        ("g", {"boost": "1", "difficulty": "2"}, "gbpp"),
    ],
)
def test_dice_are_added_then_upgraded_then_downgraded_then_removed(table, pool, changes, rolled):
    assert dice(table.do("ffg.roll", pool=pool, **changes)) == rolled


@pytest.mark.parametrize(
    "typed",
    [
        "yygbrppk",
        "YYGB RPPK",
        "2y 1g 1b 1r 2p 1k",
        "2y+1g+1b+1r+2p+1blk",
        "2y1g1b1r2p1k",
        "2 yellow, 1 green, 1 blue, 1 red, 2 purple, 1 black",
        "2 proficiency dice and 1 ability die + boost + challenge + 2 difficulty + setback",
        "2pro 1a 1boo 1c 2d 1sb",
        "names: PPABCDDS",
        "names: 1b1a2p2d1c1s",
        "2dp+1da+1db+1dc+2di+1ds",
        "3g 1b 3p 1k +2ua +1ud",
        "3y 1b 2r 1p 1k +1dp +1dc",
    ],
)
def test_the_notations_that_people_type_give_one_pool(table, typed):
    result = table.do("ffg.roll", pool=typed)
    words = "2 proficiency + 1 ability + 1 boost + 1 challenge + 2 difficulty + 1 setback"
    assert result["rolls"]["check"]["pool"] == words
    assert words in result["summary"]


def test_symbols_can_be_typed_into_a_pool():
    expected = {
        "ability": 1,
        "success": 2,
        "advantage": 1,
        "failure": 1,
        "threat": 1,
        "triumph": 1,
        "despair": 1,
    }
    assert parse_pool("1g +2s +1a +1f +1t +1tr +1d") == expected
    assert parse_pool("g**v-t!$") == expected


def test_a_pool_in_words_reads_back():
    for count in (1, 2):
        terms = {**dict.fromkeys(TERMS, count), "setback": -count}
        assert parse_terms(in_words(terms)) == terms


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("PAADD", "purple or proficiency"),
        ("2y+1s", '"setback" or "success"'),
        ("2d6", "a number needs a die"),
        ("4D+2", "is no die"),
        ("yyx", '"x" is no die'),
        ("0y", "nothing to roll"),
        ("y -1 success", "only dice"),
        ("999999999999y", "at most 40"),
        ("30y 30g", "at most 40"),
    ],
)
def test_an_unclear_pool_is_refused_with_the_reason(table, typed, why):
    with pytest.raises(Refusal, match=why):
        table.do("ffg.roll", pool=typed)


def test_the_caller_can_name_the_scheme(table):
    assert dice(table.do("ffg.roll", pool="PAADD", scheme="names")) == "yggpp"
    assert dice(table.do("ffg.roll", pool="PAADD", scheme="colors")) == "ggppp"


@pytest.mark.parametrize("against", ["2", "Average", "pp"])
def test_a_plain_roll_takes_its_difficulty_in_any_form(table, against):
    method, params = GAMES["ffg"].plain_roll("yg", against)
    assert dice(table.do(method, **params)) == "ygpp"


def test_a_roll_with_no_combatant_still_lists_what_it_could_buy(table):
    result = table.do("ffg.roll", pool="g", faces={"check": [5]})
    assert options(result) == {"recover_strain", "boost_next", "notice"}
    assert "offers" not in result


def test_the_wrong_number_of_typed_faces_is_refused(table):
    with refused("invalid_params"):
        table.do("ffg.roll", pool="yg", faces={"check": [1]})
