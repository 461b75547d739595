import json

import pytest

from holotable_rules import GAMES
from tests.project.examples import PAGES, has_row
from tests.rules.saga.cast import Table
from tests.rules.saga.chance import HOUSE_RULES, values_of

PAGE = PAGES["saga-methods.md"].read_text("utf-8")


def evening(**rules):
    """One of everything that a switch bears on, as figures with none of the wording."""

    def table(**guard):
        return Table(guard=guard, **rules)

    jammed = table().edit("rook", weapons={"pistol": {"state": "overheated"}}).fight()
    results = [
        table().attack(19, weapon="blade", modifier=-10),
        table(criticals="resistant").attack(20),
        table(nature="object").attack(20),
        table().attack(20, automatic_miss=True),
        table().attack(20, weapon="grenade", modifier=-10),
        table().attack(1),
        jammed.do("saga.clear_weapon", actor="rook"),
        table().check(20, dc=30),
        table().fight().check(1, dc=5, action="move"),
    ]
    return json.dumps(
        [[one.get(part) for part in ("outcome", "changes", "offers")] for one in results]
    )


@pytest.mark.parametrize("switch", HOUSE_RULES)
def test_every_value_of_a_switch_plays_differently(switch):
    values = values_of(switch)
    assert len({evening(**{switch: value}) for value in values}) == len(values)


@pytest.mark.parametrize("switch", HOUSE_RULES)
def test_the_page_has_a_row_for_each_switch(switch):
    assert has_row("saga.md", switch)


def test_the_page_names_every_method_choice_and_condition():
    game = GAMES["saga"]
    names = [*game.own_methods, *game.choices, *game.conditions]
    assert [name for name in names if f"`{name}" not in PAGE] == []
