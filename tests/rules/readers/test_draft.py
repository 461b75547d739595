"""One bad figure costs only itself, and is named."""

import pytest

from holotable_rules.reading.draft import Draft
from holotable_rules.reading.nodes import Node
from holotable_rules.saga.sheet import Sheet, Weapon
from holotable_rules.saga.status import SagaStatus


@pytest.fixture
def draft():
    draft = Draft(Sheet, Weapon)
    draft.name = "Probe"
    return draft


def test_only_the_bad_part_of_a_field_is_left_out(draft):
    draft.sheet = {
        "level": 500,
        "size": None,
        "defenses": {"reflex": 14, "will": 9_999, "fortitude": None},
        "skills": {"stealth": 6, "pilot": "good"},
    }
    draft.status = {"force_points": -1, "hit_points": 4}
    record = draft.record(SagaStatus)
    assert (record.sheet["level"], record.sheet["skills"]) == (1, {"stealth": 6})
    assert record.sheet["defenses"] == {"reflex": 14, "fortitude": 10, "will": 10}
    assert record.status == {"hit_points": 4}
    assert [remark.partition(" (")[0] for remark in record.unread] == [
        "Level: 500",
        "Defenses: will 9999",
        "Skills: pilot good",
        "Force points: -1",
    ]


def test_a_weapon_keeps_what_is_valid_and_gets_a_name_of_its_own(draft):
    draft.arm("pistol", "3d6", {"threat": 40, "attack": 5, "stun_setting": False}, click="a")
    draft.arm("Pistol", "3d4", {}, click="b")
    draft.arm("Net", "special", {}, click="c")
    record = draft.record(SagaStatus)
    first, second = record.sheet["weapons"]
    assert (first["attack"], first["threat"], first["stun_setting"]) == (5, 20, False)
    assert second["name"] == "Pistol 2"
    assert draft.clicks == {"a": {"weapon": "Pistol"}, "b": {"weapon": "Pistol 2"}}
    assert [remark.partition(" (")[0] for remark in record.unread] == ["Pistol: threat 40", "Net"]


def test_lists_past_a_sheets_limits_are_cut_with_a_word(draft):
    for number in range(400):
        draft.arm(f"Dart {number}", "1d4", {})
        draft.feature(f"Trick {number}")
    draft.sheet["skills"] = {f"lore {number}": 1 for number in range(400)}
    record = draft.record(SagaStatus)
    assert [len(record.sheet[one]) for one in ("weapons", "features", "skills")] == [100, 300, 200]
    assert [remark.split(" (")[0] for remark in record.unread] == [
        "More than 100 weapons",
        "More than 300 features",
        "More than 200 skills",
    ]


@pytest.mark.parametrize(
    ("stored", "number"),
    [("+5", 5), (" −2 ", -2), ("1,200", 1200), (7.5, 7), ("", None), ("—", None), (None, None)],
)
def test_a_figure_is_read_as_sheets_store_it(draft, stored, number):
    assert (draft.figure(Node(stored), "Speed"), draft.unread) == (number, [])


@pytest.mark.parametrize("stored", ["3d6", "12 or 14", "1,5", True, float("nan"), 1e99, [4]])
def test_what_only_looks_like_a_figure_is_named(draft, stored):
    assert draft.figure(Node(stored), "Speed") is None
    assert draft.unread == [f"Speed: {stored} (not a number)"]
