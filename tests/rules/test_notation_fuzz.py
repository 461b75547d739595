"""Whatever is typed as dice, each game reads it or refuses it."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holotable_rules import GAMES, Refusal, SeededDice, resolve

PIECES = [
    *"0123456789",
    *"dDygbrpkwacsfxt+-*!$ ,.()/×−²٣",
    "d6",
    "d20",
    "blk",
    "dp",
    "STR",
    "9" * 20,
]
notations = st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | st.text(max_size=30)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@settings(max_examples=600)
@given(notation=notations, against=st.none() | notations)
def test_dice_are_rolled_with_real_faces_or_refused(game, notation, against):
    with suppress(Refusal):
        done = resolve(game.new_table(), *game.plain_roll(notation, against), dice=SeededDice(1))
        dice = [die for roll in done.report["rolls"].values() for die in roll["dice"]]
        assert all(1 <= die["face"] <= die["sides"] for die in dice)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@settings(max_examples=600)
@given(notation=notations)
def test_a_modifier_that_is_accepted_reads_back_the_same(game, notation):
    try:
        tidied = game.read_modifier(notation)
    except Refusal:
        return
    assert game.read_modifier(tidied) == tidied
