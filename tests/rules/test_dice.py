"""The server's dice."""

from collections import Counter

import pytest

from holotable_rules import SystemDice


@pytest.mark.parametrize("sides", [2, 3, 6, 8, 10, 12, 20, 100, 256])
def test_every_face_has_the_same_number_of_bytes_behind_it(monkeypatch, sides):
    monkeypatch.setattr("os.urandom", lambda size: bytes(range(256)))
    dice, each = SystemDice(), 256 // sides
    # Two passes over all bytes, so that the second meets any that the first should have dropped.
    faces = Counter(dice.toss(sides) for _ in range(2 * each * sides))
    assert faces == dict.fromkeys(range(1, sides + 1), 2 * each)


def test_a_die_with_more_sides_than_a_byte_reaches_past_it():
    dice = SystemDice()
    faces = [dice.toss(1000) for _ in range(200)]
    assert 1 <= min(faces) < 256 < max(faces) <= 1000
