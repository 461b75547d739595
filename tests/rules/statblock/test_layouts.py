"""One block for each layout, as written and as other people would save it."""

import json
import re
import unicodedata
from pathlib import Path

import pytest
import yaml

from tests.rules.statblock.pasting import ATTRIBUTES, BLOCKS, filled, parse, seated
from tests.support.referee import Referee

EXPECTED = yaml.safe_load((Path(__file__).parent / "sheets.yaml").read_text(encoding="utf-8"))
RESAVED = {
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "byte order mark": lambda text: "\ufeff" + text,
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "double spacing": lambda text: text.replace(": ", ":  ").replace(", ", ",  "),
    "curly quotes": lambda text: text.replace("'", "’"),
    "straight quotes": lambda text: re.sub("[“”]", '"', text),
    "long dashes": lambda text: re.sub(r"(?<=\d)-(?=\d)", "–", text),
    "upper case": str.upper,
    "lower case": str.lower,
    "indented": lambda text: re.sub(r"(?m)^", "    ", text),
    "terminal colors": lambda text: f"\x1b[32m{text}\x1b[0m",
    "code fence": lambda text: f"```\n{text}\n```",
}


@pytest.mark.parametrize("layout", BLOCKS)
def test_a_block_gives_the_sheet_that_its_text_describes(layout):
    block, expected = parse(BLOCKS[layout]), EXPECTED[layout]
    sheet = {"scale": "character", **expected["sheet"]}
    for field in {"attributes", "attribute_maximums"} & sheet.keys():
        codes = zip(ATTRIBUTES, sheet[field].split(), strict=True)
        sheet[field] = {name: code for name, code in codes if code != "-"}
    assert filled(block["sheet"]) == sheet
    assert (block["name"], block["kind"]) == (expected["name"], expected.get("kind", "npc"))
    assert block["status"] == expected.get("status", {})
    for field in ("unread", "estimates"):
        for phrase, remark in zip(expected.get(field, []), block[field], strict=True):
            assert phrase in remark
    assert seated(block).view()["combatants"]["pasted"]["sheet"] == block["sheet"]


@pytest.mark.parametrize("change", RESAVED)
def test_how_a_block_was_saved_makes_no_difference(change):
    for text in BLOCKS.values():
        resaved, clean = parse(RESAVED[change](text)), parse(text)
        assert json.dumps(resaved).lower() == json.dumps(clean).lower()


@pytest.mark.parametrize("title", ["Chapter 3: The Docks\n", "ALLIES AND FOES\n\n"])
def test_a_title_above_a_block_makes_no_difference(title):
    for text in BLOCKS.values():
        assert parse(title + text) == parse(text)


@pytest.mark.parametrize("title", ["ALLIES AND FOES\n", "# Foes\n\n"])
@pytest.mark.parametrize("layout", ["classic", "handout", "short_form", "markdown", "speeder"])
def test_the_name_is_the_line_nearest_the_block(title, layout):
    assert parse(title + BLOCKS[layout]) == parse(BLOCKS[layout])


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_accents_stay_in_a_name_and_do_not_hide_a_label(form):
    block = parse(unicodedata.normalize(form, "Zoë’s 大 🎲\nDextérity 3D\nDödge 4D"))
    assert block["name"] == "Zoë’s 大 🎲"
    assert block["sheet"]["attributes"] == {"dexterity": "3D"}
    assert block["sheet"]["skills"] == {"dodge": "4D"}


def test_a_pasted_weapon_is_fired_with_its_specialization():
    table = seated(parse(BLOCKS["classic"]), Referee("d6", packs=[]), "orla")
    seated(parse(BLOCKS["creature"]), table, "strider")
    faces = {"attack": [4] * 6, "damage": [3] * 3, "resist": [2] * 5}
    shot = table.do("d6.attack", attacker="orla", target="strider", meters=8, faces=faces)
    # 6D+1 to hit at medium range, 3D+1 damage, and Strength 5D with +1 of hide against energy.
    totals = {name: roll["total"] for name, roll in shot["rolls"].items()}
    assert totals == {"attack": 25, "damage": 10, "resist": 11}
    assert shot["outcome"]["difficulty"] == 15
