"""Text that looks like one thing and means another."""

import pytest

from tests.rules.statblock.pasting import filled, parse

GUARD = "Guard: All stats are 2D. Move: 10.\n"
BEAST = "Mud Snail\nDexterity: 1D\nPerception: 1D\nStrength: 2D\nMove: 2\nSpecial Abilities:\n"
SHIP = "Lancet\nScale: Capital\nSpace: 5\nHull: 4D\n"
GUN = "Turbolaser\nFire Control: 2D\nSpace Range: 2-10/30/60\nDamage: 6D"


def said(block, field):
    return " | ".join(block[field])


def weapons(block, field="name"):
    return [one.get(field) for one in block["sheet"]["weapons"]]


@pytest.mark.parametrize(
    "crew",
    [
        "Crew Skill: SS gunnery 4D+2, SS shields 5D",
        "Crew Skill: Gunnery 4D; S.Shields 5D",
        "Crew Skill: gunnery 4D, shields 5D",
        "Crew Skill: Gunnery: 4D; Cap. Shields: 5D",
        "Crew Skill: gunnery 4D, SS\nshields 5D",
    ],
)
def test_a_crew_skill_is_not_the_shields(crew):
    text = f"Pike Cutter\nScale: Starfighter\n{crew}\nSpace: 6\nHull: 3D"
    assert parse(f"{text}\nShields: 1D+1")["sheet"]["shields"] == "1D+1"
    assert parse(text)["sheet"].get("shields") != "5D"


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        (SHIP + "Backup Shields: 3D\nShields: 1D", "shields", "1D"),
        (
            "Tug\nHull: 2D\nAtmospheric maneuverability: 3D\nManeuverability: 1D",
            "maneuverability",
            "1D",
        ),
        ("Eel\nDexterity 2D\nSwim Move: 14\nMove: 3", "move", 3),
        ("Eel\nJaw strength 6D\nStrength 2D", "attributes", {"strength": "2D"}),
    ],
)
def test_the_tail_of_a_longer_phrase_gives_way_to_the_label_itself(text, field, value):
    block = parse(text)
    assert block["sheet"][field] == value
    assert text.split("\n")[-2].lower() in said(block, "unread").lower()


def test_the_tail_of_a_longer_phrase_is_an_estimate_where_it_is_all_there_is():
    block = parse("Gull\nDexterity 2D\nFlying Move: 30")
    assert block["sheet"]["move"] == 30
    assert '"Flying Move" is read as Move' in said(block, "estimates")


BOXES = ["3", "Character Points", "0", "Force Points", "7", "Move", "N", "Force Sensitive"]


@pytest.mark.parametrize(
    "rows",
    [
        [*BOXES, "", "Dexterity", "1D", "Strength", "3D"],
        [*BOXES, "1D", "Dexterity", "3D", "Strength"],
        ["Dexterity", "1D", "Strength", "3D", *BOXES],
        [*BOXES, "1D 3D", "DEX STR"],
        [*BOXES, "1D Dexterity 3D Strength"],
    ],
)
@pytest.mark.parametrize("end", ["\n", "\n\n"])
def test_figures_before_their_labels(rows, end):
    block = parse(end.join(["Sweeper Unit", *rows[:-2], "\n".join(rows[-2:])]))
    sheet = block["sheet"]
    assert (block["name"], sheet["move"], sheet["force_sensitive"]) == ("Sweeper Unit", 7, False)
    assert sheet["attributes"] == {"dexterity": "1D", "strength": "3D"}
    assert (block["status"], block["unread"]) == ({"character_points": 3, "force_points": 0}, [])


def test_a_vehicles_figures_above_their_labels():
    sheet = parse("Tug\n4D\nHull\n1D\nShields\n6\nSpace\n2D\nManeuverability")["sheet"]
    figures = [sheet[field] for field in ("hull", "shields", "space", "maneuverability")]
    assert figures == ["4D", "1D", 6, "2D"]


@pytest.mark.parametrize("name", ["Ion Turrets (Barges)", "Ion Turrets: Barges", "Ion Turrets"])
def test_an_indented_line_is_a_specialization_whatever_it_holds(name):
    sheet = parse(f"Orla\nMECHANICAL 3D\nStarship Gunnery +2D\n     {name} +1D")["sheet"]
    assert sheet["specializations"] == [{"skill": "starship gunnery", "name": name, "code": "6D"}]


@pytest.mark.parametrize(
    ("written", "skill"),
    [
        ("Space transport repair", "space transports repair"),
        ("Blaster repiar", "blaster repair"),
        ("Brawling pary", "brawling parry"),
        ("Blaster artilery", "blaster artillery"),
    ],
)
def test_a_misspelt_skill_is_no_specialization_of_its_first_words(written, skill):
    block = parse(f"{GUARD}Skills: {written} 5D")
    assert (block["sheet"]["skills"], block["sheet"]["specializations"]) == ({skill: "5D"}, [])
    assert f"read as {skill}" in said(block, "estimates")


@pytest.mark.parametrize(
    ("details", "skill"),
    [
        ("starship gunnery skill, 7D, 20-80/200/500", "starship gunnery"),
        ("7D; skill: missile weapons; 20-80/200/500", "missile weapons"),
        ("7D, 20-80/200/500, uses blaster artillery", "blaster artillery"),
        ("firearms, 7D, 20-80/200/500", "firearms"),
    ],
)
def test_a_weapons_own_skill_is_used(details, skill):
    block = parse(f"{GUARD}Shoulder tube ({details}).")
    tube = {"name": "Shoulder tube", "damage": "7D", "range": "20-80/200/500", "skill": skill}
    assert (filled(block["sheet"]["weapons"]), block["estimates"]) == ([tube], [])


@pytest.mark.parametrize(
    ("written", "traits"),
    [
        ("Stun grenade (6D)", ["stun_only"]),
        ("Stun pistol (4D)", ["stun_only"]),
        ("Grenade (5D)", []),
    ],
)
def test_a_weapon_named_for_stun_only_stuns(written, traits):
    block = parse(GUARD + written)
    assert weapons(block, "traits") == [traits]
    assert ("only stun" in said(block, "estimates")) == bool(traits)


@pytest.mark.parametrize(
    ("text", "physical", "energy"),
    [
        (BEAST + "Leathery Hide: STR+2D+1 against physical and energy attacks", "2D+1", "2D+1"),
        (BEAST + "Blubber: STR+1D vs. physical", "1D", "0D"),
        (BEAST + "Bony Frill: Strength +2D to resist damage", "2D", "2D"),
        (GUARD + "Equipment: hauberk (STR+1D against physical attacks)", "1D", "0D"),
    ],
)
def test_strength_and_dice_to_resist_with_are_armor(text, physical, energy):
    block = parse(text)
    armor = block["sheet"]["armor"]
    assert (weapons(block), armor["physical"], armor["energy"]) == ([], physical, energy)


@pytest.mark.parametrize(
    ("abilities", "names"),
    [
        ("Armor: +1D against physical and energy attacks Talons: STR+2D damage", ["Talons"]),
        ("Bite: STR+1D damage each Barbed tail: STR+2 damage", ["Bite", "Barbed tail"]),
        ("Claws: Damage: STR+1D", ["Claws"]),
        ("Ambush: It strikes from hiding for 1D of extra damage.", []),
    ],
)
def test_a_creatures_weapons_have_their_own_names(abilities, names):
    assert weapons(parse(BEAST + abilities)) == names


@pytest.mark.parametrize(
    ("mark", "opening"),
    [("*", "*"), ("*", "* "), ("**", "**"), ("†", "† "), ("‡", "‡"), ("¹", "¹"), ("[1]", "[1] ")],
)
@pytest.mark.parametrize("note", ["The Lancet has reserve shields (3D).", "Shields: 3D in dock"])
def test_a_footnote_is_reported_and_changes_no_figure(mark, opening, note):
    for text in (
        f"{SHIP}Shields: 2D{mark}\n{opening}{note}\nWeapons:\n{GUN}",
        f"{SHIP}Shields: 2D{mark}\nWeapons:\n{GUN}\n{opening}{note}",
    ):
        block = parse(text)
        assert (weapons(block), block["sheet"]["shields"]) == (["Turbolaser"], "2D")
        assert block["unread"] == [f"{note.rstrip('.')} (a footnote, kept as text)"]


@pytest.mark.parametrize(
    "text",
    [
        SHIP + "Reserve generator (3D)",
        GUARD + "Equipment: rope\nHis last employer was fond of him and left him a sword (5D).",
        GUARD + "The dice are counted in the order that they grow, first 2D, then 3D, then 4D.",
    ],
)
def test_a_remark_with_a_die_code_is_no_weapon(text):
    block = parse(text)
    assert (weapons(block), len(block["unread"])) == ([], 1)


@pytest.mark.parametrize(
    "written",
    [
        "Force Skills: Control +1D; Sense +1D (powers: Concentration; Life Detection)",
        "Force Skills: Control 1D (concentration), sense 1D (life detection)",
        "Force Sensitive: Yes [Force powers: concentration, life detection]",
        "Force Powers: Control (concentration), Sense (life detection)",
        "Force Powers (concentration, life detection)",
        "Skills: Control 1D\nControl Powers\n- Concentration\nSense 2D\n"
        "Sense Powers\n- Life Detection",
    ],
)
def test_powers_in_brackets_or_under_their_skill(written):
    block = parse(f"Ansa\n{written}\nDEXTERITY 3D\nMove: 10")
    assert (block["sheet"]["powers"], block["unread"]) == (["concentration", "life detection"], [])


def test_other_lists_in_brackets():
    skills = "archaic guns 4D, blaster artillery 4D, brawling parry 4D, missile weapons 4D, "
    skills += "thrown weapons 4D, vehicle blasters 4D"
    sheet = parse(f"Ansa\nDexterity 3D ({skills})\nEquipment (blaster (4D), rope)")["sheet"]
    assert list(sheet["skills"].values()) == ["4D"] * 6
    assert ([one["name"] for one in sheet["weapons"]], sheet["equipment"]) == (
        ["Blaster"],
        ["rope"],
    )


def test_a_starred_list_is_no_footnote():
    block = parse(f"{SHIP}Shields: 2D*\nSensors\n*Passive: 40/1D\n*Scan: 60/2D")
    assert "footnote" not in said(block, "unread")


def test_words_that_only_end_in_a_skill_are_not_a_weapons_skill():
    assert weapons(parse(BEAST + "Spurs: When brawling, STR+1D damage"), "skill") == ["brawling"]


def test_a_remark_on_the_weapons_label_hides_no_weapon():
    block = parse(f"{SHIP}Weapons (all retractable):\nPopgun\nScale: Speeder\nDamage: 2D")
    assert (weapons(block), weapons(block, "scale")) == (["Popgun"], ["speeder"])


def test_a_name_may_end_in_a_scale():
    assert parse("A.R.K. Starfighter\nScale: Starfighter\nHull: 2D")["name"] == "A.R.K. Starfighter"


def test_prose_above_a_block_is_reported():
    block = parse(f"They wait by the gate until the second bell has rung.\n\n{GUARD}")
    assert "They wait by the gate" in said(block, "unread")
