"""Texts of several blocks: a paste is refused, and a file gives each block by itself."""

import random

import pytest

from holotable_rules import GAMES, Refusal
from holotable_rules.files import read_files
from holotable_rules.limits import MAX_TEXT
from holotable_rules.reading.blocks import MAX_BLOCKS_TEXT, Block, BlockReader
from tests.rules.statblock.pasting import BLOCKS, parse

SEPARATORS = ["\n", "\n\n", "\n\n\n\n", "\r\n\r\n", "\n\n---\n\n", "\n* * *\n", "\n\f", "\n<hr>\n"]
PILOT = "Ressa Vonn\nDEXTERITY 3D\nBlaster 4D\nMove: 10"
SKIFF = (
    "Moth\nCraft: Skiff\nScale: Speeder\nManeuverability: 1D\nMove: 70; 200 kmh\nBody Strength: 2D"
)


def read(text):
    return read_files(GAMES["d6"], [("cast.txt", text.encode())])


ALONE = {layout: read(text).records[0] for layout, text in BLOCKS.items()}


def assert_splits_back(layouts, separators):
    parts = zip(layouts, separators, strict=True)
    text = "".join(BLOCKS[layout].strip("\n") + separator for layout, separator in parts)
    reading = read(text)
    assert (reading.records, reading.refused) == ([ALONE[one] for one in layouts], []), layouts
    with pytest.raises(Refusal, match="more than one stat block"):
        parse(text)


@pytest.mark.parametrize("separator", ["\n", "\n\n"])
@pytest.mark.parametrize("above", BLOCKS)
def test_any_block_may_follow_any_other(above, separator):
    for below in BLOCKS:
        assert_splits_back([above, below], [separator, ""])


@pytest.mark.parametrize("seed", range(12))
def test_any_shuffle_splits_back_into_the_same_records(seed):
    dice = random.Random(seed)
    layouts = dice.choices(list(BLOCKS), k=dice.randint(3, 12))
    assert_splits_back(layouts, dice.choices(SEPARATORS, k=len(layouts)))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"{PILOT}\n\n{SKIFF}", ["Ressa Vonn", "Moth"]),
        (f"{SKIFF}\n{PILOT}", ["Moth", "Ressa Vonn"]),
        (f"{PILOT}\n\nSled\nScale: Speeder\nBody Strength: 1D", ["Ressa Vonn", "Sled"]),
        (f"{PILOT}\n\n{PILOT.replace('Ressa', 'Jun')}", ["Ressa Vonn", "Jun Vonn"]),
        (
            "### Gate Sentry\n- Dex 3D, Kno 2D, Mec 2D, Per 2D, Str 3D, Tec 1D\n"
            "- Skills: Blaster 4D\n\n### Fruit Seller\n- All attributes 2D+2\n- Skills: Bargain 5D",
            ["Gate Sentry", "Fruit Seller"],
        ),
        ("Clerk\nKnowledge 3D\nMove: 8\n\nPorter\nStrength 4D\nMove: 9", ["Clerk", "Porter"]),
        ("Cook: All stats are 2D.\n\nPorter\nStrength 4D\nLifting 5D", ["Cook", "Porter"]),
        ("Cook: Perception 3D. Move: 9.\nGuest: Perception 2D. Move: 8.", ["Cook", "Guest"]),
        (
            "Cook: All stats are 2D. Move: 9. Ladle, apron. Lt. Varn: All stats are 3D. Move: 10.",
            ["Cook", "Lt. Varn"],
        ),
        (
            "Hay Sled. Speeder, maneuverability 1D, body strength 2D. "
            "Mail Bike. Speeder, maneuverability 3D, body strength 1D.",
            ["Hay Sled", "Mail Bike"],
        ),
        (
            "Name: Ada\nDex 2D, Str 2D\nMove: 9\nName: Bo\nMove: 11\nDex 3D, Str 3D",
            ["Ada", "Bo"],
        ),
        (
            f"{PILOT}\n\n## Old Hask\nHe has mended nets on this pier for all of forty years.\n\n"
            "Dexterity 2D\nKnowledge 4D",
            ["Ressa Vonn", "Old Hask"],
        ),
    ],
    ids=range(12),
)
def test_each_block_keeps_its_title(text, names):
    assert [one.name for one in read(text).records] == names
    with pytest.raises(Refusal, match="more than one stat block"):
        parse(text)


def test_a_pilot_and_a_vehicle_keep_their_own_move():
    assert [one.sheet["move"] for one in read(f"{PILOT}\n\n{SKIFF}").records] == [10, 70]


@pytest.mark.parametrize(
    "text",
    [
        "Weaver\nDEXTERITY 3D\nSTRENGTH 2D\nSpecial Abilities:\nWeb: Strength 5D\nMove: 10",
        "Weaver\nDEXTERITY 3D\nSTRENGTH 2D\nCapsule: In a rage it fights as if it had Strength 5D.",
        "Cook\nDexterity 3D, Strength 4D, all other stats 2D\nMove: 10",
        "Cook\nAll stats are 2D except:\nDexterity 3D\nDodge\nStrength 3D",
        "Cook\n\n## Body\nDexterity 3D\nStrength 3D\n\n## Mind\nKnowledge 2D\n\nMove: 10",
        f"{PILOT}\nCraft: a borrowed skiff",
        "Craft: Drone\nDexterity 1D\nMechanical 3D\nManeuverability: 2D\nHull: 2D",
        f"{SKIFF}\n\n## Repairs\n- Hull: up to +1D a day",
        "Craft: Barge\nCrew Skill: All stats 3D\nHull: 2D",
        f"{SKIFF}\nCapsule: With a full load it has maneuverability 0D.",
    ],
    ids=range(10),
)
def test_one_block_is_not_split(text):
    assert parse(text)["name"] == read(text).records[0].name


def test_a_title_that_could_end_a_list_is_an_estimate_on_both_sides():
    records = read(f"{PILOT}\nEquipment:\nRope\nLamp\nDEXTERITY 2D\nSTRENGTH 2D").records
    assert [sum('start at "Lamp"' in x for x in one.estimates) for one in records] == [1, 1]


def test_a_block_with_no_attributes_is_refused_and_arms_nobody():
    ghost = "Ghost\nDEXTERITY ?\nMove: 12\nEquipment: blaster (4D)"
    reading = read(f"{PILOT}\n\n{ghost}\n\n{SKIFF}")
    assert [(one.name, one.sheet["weapons"]) for one in reading.records] == [
        ("Ressa Vonn", []),
        ("Moth", []),
    ]
    [refused] = reading.refused
    assert refused.name == "cast.txt, block 2"
    assert refused.reason.startswith('It starts with "Ghost". No D6 stat block')


def test_the_limit_for_one_block_is_not_the_limit_for_a_file():
    long = f"{PILOT}\nCapsule: {'She talks. ' * (MAX_TEXT // 10)}"
    reading = read("\n\n".join([SKIFF, long, *[PILOT] * 3]))
    assert [one.name for one in reading.records] == ["Moth", *["Ressa Vonn"] * 3]
    assert "20,000 characters at most" in reading.refused[0].reason
    assert "2,000,000 characters at most" in read("x" * (MAX_BLOCKS_TEXT + 1)).refused[0].reason


def test_a_fault_in_one_block_costs_only_that_block():
    def halting(block):
        return {"good": ALONE["droid"]}[block.text]

    reader = BlockReader(lambda text: list(map(Block, text.split())), halting)
    bad, good = reader.each("cast.txt", "bad good")
    assert ("fault of its own" in bad.reason, good) == (True, ALONE["droid"])
