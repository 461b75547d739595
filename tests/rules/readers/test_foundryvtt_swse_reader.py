"""Actors of the foundryvtt-swse system, stored and live."""

import copy

import pytest

from holotable_rules import query
from holotable_rules.saga.sheet import Sheet
from tests.foundry.actors.documents import actor, item
from tests.foundry.actors.foundryvtt_swse import (
    beast,
    character,
    droid,
    npc,
    printed_weapon,
    vehicle,
    weapon,
)
from tests.rules.readers.reading import (
    game_of,
    read_exported,
    read_live,
    seated,
    survives_odd_fields,
)

SYSTEM = "foundryvtt-swse"
DEFENSES = ("reflex", "fortitude", "will", "flatFooted")


def live(stored, defenses=None, penalty=0, **derived):
    """With the template's defaults, and derived defenses that are placeholders unless given."""
    made = copy.deepcopy(stored) | {"hasPlayerOwner": "ownership" in stored}
    system = made["system"]
    if made["type"] != "vehicle":
        shields = {"value": 0, "max": 0, "rating": 0}
        defaults = {"hp": {"value": 10, "max": 10}, "level": 1, "shields": shields}
        system |= defaults | system
        system["defenses"] = {key: {"total": 10} for key in DEFENSES} | system.get("defenses", {})
    totals = {key: {"total": 10} for key in DEFENSES}
    if defenses:
        totals = {
            key: {"total": total + penalty, "conditionPenalty": penalty}
            for key, total in zip(DEFENSES, defenses, strict=True)
        }
    system["derived"] = {"defenses": totals, "skills": {"list": []}, **derived}
    for one in made["items"]:
        if one["type"] == "weapon":
            one["system"] = {"meleeOrRanged": "melee", "damageBonus": ""} | one["system"]
    return made


def played(*items, **scores):
    """Strength +2, Dexterity +3, base attack +4 and half a level of 2."""
    return read_live(
        SYSTEM, live(character("Rook", items=items, **scores), (18, 17, 14, 15), bab=4)
    )


def weapons(record):
    return {one["name"]: one for one in record["sheet"]["weapons"]}


def totals(record):
    return {name: (one["attack"], one["damage"]) for name, one in weapons(record).items()}


def remarks(record):
    return [*record["unread"], *record["estimates"]]


def both_ways(stored, **derived):
    """The record of a live actor, whose export must give the same figures."""
    record, exported = read_live(SYSTEM, live(stored, **derived)), read_exported(SYSTEM, stored)
    assert (record["sheet"], record["kind"]) == (exported["sheet"], exported["kind"])
    assert remarks(record) == remarks(exported)
    return record


def test_a_stat_block_npc_has_its_printed_figures_and_not_the_placeholders():
    record = both_ways(npc("Guard"))
    defenses = {"reflex": 17, "fortitude": 15, "will": 13, "flat_footed": 14}
    assert record["sheet"]["defenses"].items() >= defenses.items()
    assert (record["kind"], record["sheet"]["damage_threshold"]) == ("npc", 15)
    assert totals(record) == {
        "Unarmed": (5, "1d4+2"),
        "Blaster Pistol": (6, "3d6+2"),
        "Blaster Pistol (with Rapid Shot)": (4, "4d6+2"),
    }
    assert remarks(record) == []


def test_a_feat_that_a_printed_line_holds_is_not_listed_too():
    assert list(both_ways(npc("Guard"))["sheet"]["features"]) == ["Weapon Proficiency (Pistols)"]


def test_a_stat_blocks_lists_are_tidied():
    stored = npc(
        "Adept",
        items=[item("Evasion", "talent"), item("Sneak Attack", "talent")],
        Talents=["Talents : Deflect", "Sneak Attack", "(+2d6)"],
        Force_Powers=["Rebuke", "Rebuke", "Force Grip ( Attuned )"],
        Feats=[],
    )
    sheet = both_ways(stored)["sheet"]
    features = ["Deflect", "Sneak Attack (+2d6)", "Rebuke (2)", "Force Grip (Attuned)", "Evasion"]
    assert (list(sheet["features"]), list(sheet["talents"])) == (features, ["Deflect", "Evasion"])


def test_an_npcs_skills_are_printed_or_put_together():
    stored = npc("Scout", Initiative=11, Feats=["Feats : Skill Focus (Stealth)"])
    stored["system"]["skills"]["stealth"]["trained"] = True
    skills = {"initiative": 11, "perception": 2 + 5, "stealth": 2 + 3 + 5 + 5}
    assert both_ways(stored)["sheet"]["skills"] == skills

    # The feat's effect in the pack adds 5 to Perception, whatever it is for.
    made = live(stored) | {"_source": {"system": copy.deepcopy(stored["system"])}}
    made["system"]["skills"]["perception"]["miscMod"] = 5
    assert read_live(SYSTEM, made)["sheet"]["skills"] == skills

    stored["flags"]["swse"]["import"]["raw"]["Senses"] = "Darkvision , Perception +12"
    assert both_ways(stored)["sheet"]["skills"]["perception"] == 12


def test_an_untrained_skill_is_left_to_the_rules_even_if_its_parts_are_text():
    stored = npc("Scout")
    stored["system"]["skills"]["stealth"] = {"trained": "false", "miscMod": "0"}
    assert both_ways(stored)["sheet"]["skills"] == {"perception": 2 + 5}


def test_what_the_gm_types_on_an_npcs_sheet_wins():
    stored = npc("Guard")
    stored["system"]["npcStatblock"] = {
        "defenses": {"reflex": "21", "will": ""},
        "core": {"initiative": "+9", "dt": 25},
        "skills": {"useComputer": {"total": 13}},
    }
    sheet = both_ways(stored)["sheet"]
    assert (sheet["defenses"]["reflex"], sheet["defenses"]["will"]) == (21, 13)
    assert (sheet["damage_threshold"], sheet["skills"]["initiative"]) == (25, 9)
    assert sheet["skills"]["use computer"] == 13


def test_a_droid_in_the_npc_packs_is_known_by_its_degree():
    stored = npc("Tinker", Constitution="", Class_Levels={"Scout": 4})
    stored["system"]["race"] = "2nd-Degree"
    sheet = both_ways(stored)["sheet"]
    assert (sheet["nature"], sheet["heroic"]) == ("droid", True)


def test_each_item_and_each_row_leads_to_its_own_line():
    line = "Pike +9 (2d8+4), Pike +9 (3d8+4) with Mighty Swing, Pike +4 (2d8+4) and Pike +4 (2d8+4)"
    figures = [("Pike", 9, "2d8+4"), ("Pike (with Mighty Swing)", 9, "3d8+4"), ("Pike", 4, "2d8+4")]
    items = [printed_weapon(*one, "advanced-melee", n) for n, one in enumerate(figures)]
    record = read_live(SYSTEM, live(npc("Sentinel", items=items, Melee_Weapons=line)))
    names = ["Pike", "Pike (with Mighty Swing)", "Pike (full attack)"]
    rows = ["line pike92d84", "line pike93d84withmightyswing", "line pike42d84andpike42d84"]
    for keys in ([one["_id"] for one in items], rows):
        assert [record["clicks"][key]["weapon"] for key in keys] == names

    table = seated(game_of(SYSTEM)[0], record)
    actions = query(table, "combatant.actions", {"id": "it"})["actions"]
    costs = {one["label"]: one["params"].get("action") for one in actions}
    assert [costs[name] for name in names] == [None, None, "full_round"]


def test_an_item_with_no_printed_line_keeps_its_own_totals():
    launcher = printed_weapon("Spitter", 7, "3d6+2(Fire),6-SquareCone", "heavy-weapons")
    [*_, read] = both_ways(npc("Guard", items=[launcher]))["sheet"]["weapons"]
    wanted = {"attack": 7, "damage": "3d6+2", "damage_type": "fire", "area": True, "range": "heavy"}
    assert read.items() >= wanted.items()


def test_a_weapon_given_to_an_npc_uses_its_bonus_by_weapon():
    rifle = weapon("Blaster Rifle", "3d8", "rifles")
    record = both_ways(npc("Clerk", items=[rifle], Ranged_Weapons="By Weapon +5"))
    assert (totals(record)["Blaster Rifle"], remarks(record)) == ((5, "3d8+2"), [])
    [remark] = remarks(both_ways(npc("Clerk", items=[rifle], Ranged_Weapons="")))
    assert "No base attack bonus" in remark


def test_a_beast():
    record = both_ways(beast("Maw"))
    sheet = record["sheet"]
    assert totals(record) == {"Bite": (7, "1d6+9"), "Claws (2)": (7, "1d4+9")}
    assert {one["type"] for one in sheet["weapons"]} == {"unarmed"}
    assert sheet["skills"] == {"climb": 11, "stealth": -1, "initiative": 4, "perception": 8}
    assert list(sheet["features"]) == ["Toughness", "Mud Hide", "Long Jaws"]
    [remark] = remarks(record)
    assert remark.startswith("Bite, Claws (2): ")
    assert "Power Attack" in remark


def test_a_beast_with_no_threshold_and_an_unknown_feat():
    stored = beast("Maw", "Bite +7 (1d6+9)", feats=["0123456789abcdef"])
    stored["system"]["damageThreshold"] = 0
    record = both_ways(stored)
    assert record["sheet"].get("damage_threshold") is None
    assert remarks(record) == [
        "A feat that is listed only by its id",
        "No damage threshold is given, so it follows from Fortitude and Large size",
    ]


@pytest.mark.parametrize(
    ("printed", "stored", "space", "size", "threshold"),
    [
        (None, "medium", "3x3 Squares", "huge", 16 + 10),
        (None, "medium", "6x6 Squares", "colossal", 16 + 50),
        (None, "medium", "1 Square", "medium", 16),
        (None, "large", "3x3 Squares", "large", 16 + 5),
        ("medium", "medium", "2x2 Squares", "medium", 16),
    ],
)
def test_a_beast_whose_size_is_lost_has_that_of_its_space(printed, stored, space, size, threshold):
    made = beast("Maw", "Bite +7 (1d6+9)", size=printed, fightingSpace=space)
    made["system"] |= {"size": stored, "damageThreshold": 0}
    record = both_ways(made)
    assert (record["sheet"]["size"], Sheet(**record["sheet"]).threshold) == (size, threshold)
    assert any("No size is given" in one for one in remarks(record)) == (size != stored)


def test_a_skill_that_is_printed_twice_and_differs_is_named():
    record = both_ways(beast("Maw", "Bite +7 (1d6+9)", skills=["Initiative +9, Perception +8"]))
    assert record["sheet"]["skills"] == {"initiative": 4, "perception": 8}
    assert remarks(record) == ["Initiative is printed as both +4 and +9, and the first is used"]


def test_a_line_that_differs_only_in_its_type_of_damage_is_a_weapon_too():
    line = "Lobber +6 (4d6, 2-Square Burst ), Lobber +6 (4d6 ( Stun ), 2-Square Burst )"
    read = weapons(both_ways(npc("Sapper", items=[], Melee_Weapons="", Ranged_Weapons=line)))
    kinds = {name: one.get("damage_type") for name, one in read.items()}
    assert kinds == {"Lobber": None, "Lobber (+6, 4d6, stun)": "stun"}


def test_a_feat_stays_listed_if_its_line_makes_no_weapon():
    line = "Weapon System +4 and Weapon System +4 with Double Attack"
    stored = npc("Ace", items=[], Ranged_Weapons=line, Feats=["Double Attack (Heavy Weapons)"])
    assert list(both_ways(stored)["sheet"]["features"]) == ["Double Attack (Heavy Weapons)"]


@pytest.mark.parametrize("part", ["Shield Generator", "Shield Generator (SR 10 (vs Fire ))"])
def test_a_droids_shield_with_no_plain_rating_is_named(part):
    record = both_ways(droid("Sentry", droidSystemText=f"Vocabulator, {part}, Darkvision"))
    assert record["sheet"]["shield_rating"] == 0
    assert remarks(record) == [f"{part} (it gives no plain shield rating)"]


def test_a_gun_that_is_added_to_a_vehicle_uses_base_attack_and_intelligence():
    stored = vehicle("Skiff", weapons=[], baseAttackBonus="+2")
    stored["system"]["attributes"]["int"]["base"] = 16
    stored["items"] = [item("Chin Gun", "vehicleWeapon", damage="3d10x2 (Ion)")]
    record = both_ways(stored)
    assert totals(record) == {"Chin Gun": (2 + 3, "3d10x2")}
    assert weapons(record)["Chin Gun"]["damage_type"] == "ion"
    assert remarks(record)[0].startswith("Chin Gun has no attack bonus: +5 is used")


def test_the_range_profile_of_a_weapon_counts_before_its_name():
    darts = weapon("Dart Launcher", "1d4", "simple", rangeProfile="simple-weapons")
    spitter = weapon("Spitter", "2d6", "exotic", rangeProfile="heavy-weapons")
    record = played(darts, spitter)
    ranges = [weapons(record)[name]["range"] for name in ("Dart Launcher", "Spitter")]
    [remark] = remarks(record)
    assert ranges == ["simple", "heavy"]
    assert remark.startswith("Spitter has a heavy weapon's range")


def test_a_pack_droid_ignores_the_character_formulas():
    record = both_ways(droid("Sentry"), defenses=(10, 10, 10, 10), damageThreshold=10)
    wanted = {"level": 4, "max_hit_points": 36, "damage_threshold": 19, "shield_rating": 5}
    assert record["sheet"].items() >= (wanted | {"nature": "droid"}).items()
    assert record["sheet"]["defenses"]["reflex"] == 16
    assert record["sheet"]["skills"] == {"perception": 9, "use computer": 6, "initiative": 7}
    assert (record["kind"], record["status"]["hit_points"], remarks(record)) == ("npc", 36, [])


@pytest.mark.parametrize(("hp", "left"), [((4, 10), 30), ((4, 36), 4)])
def test_a_droid_keeps_the_damage_that_its_token_shows(hp, left):
    hurt = droid("Sentry", hp={"value": hp[0], "max": hp[1]})
    assert both_ways(hurt)["status"]["hit_points"] == left


@pytest.mark.parametrize(("points", "kept"), [(1, 0), (2, 2)])
def test_a_pack_droid_does_not_keep_the_systems_default_destiny_point(points, kept):
    given = droid("Sentry", destinyPoints={"value": points, "max": points})
    assert both_ways(given)["status"].get("destiny_points", 0) == kept


def test_a_droids_list_of_attacks():
    listed = [
        ("Blaster Rifle", 8, "3d8"),
        ("Blaster Rifle", 6, "4d8"),
        ("Blaster Rifle", 3, "3d8"),
        ("and Blaster Rifle", 3, "3d8"),
        ("Blaster Rifle", 8, "3d8"),
        ("Blaster Rifle", 3, "3d8"),
        ("Pulse Pistol", 8, "3d6+1 ( Stun"),
        ("Twin Cannon", 5, "(4d10+2"),
        ("", 5, "2-Square Reach"),
    ]
    record = both_ways(droid("Sentry", listed))
    assert totals(record) == {
        "Unarmed": (5, "1d3+2"),
        "Blaster Rifle": (8, "3d8"),
        "Blaster Rifle (+6, 4d8)": (6, "4d8"),
        "Blaster Rifle (full attack)": (3, "3d8"),
        "Pulse Pistol": (8, "3d6+1"),
        "Twin Cannon": (5, "4d10x2+4"),
    }
    assert weapons(record)["Pulse Pistol"]["damage_type"] == "stun"
    assert remarks(record) == [
        "Ranged attack: 2-Square Reach (no damage dice)",
        "Twin Cannon: the pack has lost the multiplier of its damage. x2 is used",
    ]


def test_a_droid_from_the_systems_importer():
    printed = {"publishedAttackTotal": 6, "publishedDamage": "3d8+1", "sourceStatblock": True}
    flags = {"swse": {"stockDroidAttack": printed}}
    gun = item("Blaster Carbine", "weapon", flags, attackBonus=6, damage="3d8+1", range="ranged")
    system = {
        "droidCalculationMode": "stock-statblock",
        "droidDegreeKey": "4th-degree",
        "hp": {"value": 30, "max": 36},
        "defenses": {key: {"total": 15} for key in DEFENSES},
        "damageThreshold": 20,
    }
    record = both_ways(actor("Sentry", "droid", system, [gun]))
    assert totals(record) == {"Blaster Carbine": (6, "3d8+1")}
    assert weapons(record)["Blaster Carbine"]["type"] == "blaster"
    assert (record["sheet"]["defenses"]["fortitude"], record["status"]["hit_points"]) == (15, 30)


def test_a_vehicle():
    record = both_ways(vehicle("Skiff"), defenses=(1, 10, 10, 1), damageThreshold=30)
    wanted = {"max_hit_points": 110, "damage_threshold": 74, "size": "colossal"}
    assert (
        record["sheet"].items() >= (wanted | {"shield_rating": 10, "damage_reduction": 5}).items()
    )
    assert (record["kind"], record["sheet"]["defenses"]["reflex"]) == ("vehicle", 13)
    assert record["sheet"]["skills"] == {"perception": 5, "initiative": 3}
    assert totals(record) == {"Twin Laser Cannon": (6, "4d10x2")}
    assert list(weapons(record)["Twin Laser Cannon"]["range_squares"]) == [150, 300, 750, 1500]
    assert record["clicks"]["system-weapons-0"] == {"weapon": "Twin Laser Cannon"}
    assert remarks(record) == []


GUN = {"name": "Gun", "bonus": 2, "damage": "1d10"}


def pool(points):
    return {"value": points, "max": points}


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ({"hull": {"value": 1, "max": 110}}, "110 hit points but 1 hull"),
        ({"hull": pool(2), "hp": pool(2), "damageThreshold": 250}, "cut off at the thousands"),
        ({"weapons": [], "vehicleWeaponDataStatus": "needs-source-statblock"}, "does not list"),
        ({"weapons": [{"name": "Grappler", "bonus": "+2", "damage": "Special"}]}, "no damage dice"),
        ({"weapons": [GUN | {"rangeProfileSlug": "ion-cannons", "rawSource": "+2*"}]}, "-20"),
        ({"weapons": [GUN]}, "Gun: no range is given"),
        ({"crewPositions": {"gunner": {"uuid": "Actor.a"}}}, "not with their base attack"),
        (
            {"reflexDefense": 10, "fortitudeDefense": 10, "damageThreshold": 30}
            | {"hull": pool(50), "hp": pool(50)},
            "blanks or defaults",
        ),
    ],
)
def test_a_vehicles_doubtful_figures_are_named(fault, said):
    [remark] = remarks(both_ways(vehicle("Skiff", **fault)))
    assert said in remark


def test_a_vehicle_with_only_a_hull_ignores_the_default_hit_points():
    record = both_ways(vehicle("Skiff", hp=pool(100), hull={"value": 70, "max": 110}))
    assert (record["sheet"]["max_hit_points"], record["status"]["hit_points"]) == (110, 70)


def test_a_characters_totals_leave_out_the_condition_track():
    stored = character("Rook")
    stored["system"]["conditionTrack"]["current"] = 3
    stored["system"]["customSkills"] = [{"label": "Sabacc", "ability": "dex", "trained": True}]
    skills = {"useTheForce": {"total": 4, "conditionPenalty": -5}, "list": []}
    record = read_live(
        SYSTEM, live(stored, (18, 17, 14, 15), -5, damageThreshold=12, skills=skills)
    )
    defenses = {"reflex": 18, "fortitude": 17, "will": 14, "flat_footed": 15}
    assert record["sheet"]["defenses"].items() >= defenses.items()
    assert record["sheet"]["damage_threshold"] == 17
    assert record["sheet"]["skills"] == {"use the force": 9, "Sabacc": 10}
    assert (record["kind"], record["status"]["condition_step"], remarks(record)) == ("pc", 3, [])


def test_an_exported_character_is_worked_out_and_says_so():
    vest = item("Vest", "armor", reflexBonus=5, fortitudeBonus=2, maxDex=2, equipped=True)
    record = read_exported(SYSTEM, character("Rook", items=[vest]))
    defenses = {"reflex": 10 + 5 + 1 + 2, "fortitude": 10 + 4 + 2 + 1 + 2, "will": 14}
    assert record["sheet"]["defenses"].items() >= defenses.items()
    assert (totals(record)["Blaster Pistol"], record["sheet"]["skills"]) == (
        (7, "3d6+2"),
        {"stealth": 10},
    )
    [remark] = remarks(record)
    assert "totals are missing" in remark


def feat(name, kind="feat", **system):
    return item(name, kind, **system)


BLADE = weapon("Vibroblade", "2d6", "advanced-melee")
SABER = weapon("Heirloom", "2d8", "exotic", melee=True, properties=["Lightsaber"])
FOCUS = feat(
    "Weapon Focus",
    selectedChoice={"value": "pistols"},
    abilityMeta={"modifiers": [{"enabled": True}]},
)
SPECIALIST = feat("Weapon Specialization", "talent", selectedChoice="Advanced Melee Weapons")
UNSKILLED = weapon("Long Rifle", "3d8", "rifles", proficient=False)


@pytest.mark.parametrize(
    ("items", "name", "figures", "said"),
    [
        ([], "Blaster Pistol", (7, "3d6+2"), ""),
        ([], "Unarmed Strike", (6, "1d4+4"), ""),
        ([feat("Martial Arts I"), feat("Martial Arts II")], "Unarmed Strike", (6, "1d8+4"), ""),
        ([BLADE], "Vibroblade", (6, "2d6+4"), ""),
        ([BLADE, feat("Melee Smash", "talent")], "Vibroblade", (6, "2d6+5"), ""),
        ([BLADE, feat("Weapon Finesse")], "Vibroblade", (6, "2d6+4"), ""),
        ([SABER, feat("Weapon Finesse")], "Heirloom", (7, "2d8+4"), ""),
        ([SABER, feat("Ataru", "talent")], "Heirloom", (6, "2d8+5"), ""),
        ([SABER, feat("Weapon Focus (Lightsabers)")], "Heirloom", (7, "2d8+4"), ""),
        ([FOCUS], "Blaster Pistol", (8, "3d6+2"), "counts it twice"),
        ([FOCUS, BLADE], "Vibroblade", (6, "2d6+4"), "counts it twice"),
        ([feat("Weapon Focus")], "Blaster Pistol", (7, "3d6+2"), "no weapon is chosen"),
        ([BLADE, SPECIALIST], "Vibroblade", (6, "2d6+6"), "leaves it out"),
        ([UNSKILLED], "Long Rifle", (2, "3d8+2"), ""),
        ([UNSKILLED, feat("Weapon Proficiency (Rifles)")], "Long Rifle", (7, "3d8+2"), ""),
        (
            [weapon("Arm Rifle", "3d8", "rifles", attackAttribute="str")],
            "Arm Rifle",
            (7, "3d8+2"),
            "",
        ),
        ([weapon("Tuned", "3d6+1", "pistols", attackBonus=1)], "Tuned", (8, "3d6+3"), ""),
        ([weapon("Scatter", "3d8 or 2d8", "rifles")], "Scatter", (7, "3d8+2"), "or 2d8"),
        ([weapon("Frag Grenade", "4d6", "simple")], "Frag Grenade", (7, "4d6+2"), "no Strength"),
        (
            [weapon("Axe", "2d10", "advanced-melee", wieldedTwoHanded=True)],
            "Axe",
            (6, "2d10+6"),
            "two hands",
        ),
        ([weapon("Axe", "2d10", "advanced-melee", damageBonus="str2")], "Axe", (6, "2d10+6"), ""),
        (
            [feat("Steady Arm", abilityMeta={"rules": [{"type": "WEAPON_DAMAGE_BONUS"}]})],
            *("Blaster Pistol", (7, "3d6+2"), "Steady Arm (not in the weapons' totals)"),
        ),
    ],
)
def test_a_characters_weapon_totals(items, name, figures, said):
    record = played(*items)
    assert totals(record)[name] == figures
    assert [said in remark for remark in remarks(record)] == [True] * bool(said)


@pytest.mark.parametrize(
    ("made", "wanted"),
    [
        (
            weapon("Riot Gun", "3d8", "rifles", properties=["Autofire"]),
            {"range": "rifle", "autofire": True},
        ),
        (weapon("Frag Grenade", "4d6", "simple"), {"type": "thrown", "area": True}),
        (
            weapon("Hunting Bow", "1d6", "simple", damageType="kinetic"),
            {"type": "ranged", "range": "simple"},
        ),
        (
            weapon("Zapper", "3d6", "pistols", damageType="ion"),
            {"type": "blaster", "damage_type": "ion"},
        ),
        (weapon("Lash", "1d6", "exotic", melee=True, range="2 squares"), {"type": "melee"}),
        (
            weapon("Fang", "1d6", "advanced-melee", criticalRange="19-20", criticalMultiplier="x3"),
            {"threat": 19, "multiplier": 3},
        ),
        (item("Home-made Blaster", "weapon", damage="3d4", range="melee"), {"type": "blaster"}),
        (SABER, {"type": "lightsaber"}),
        (weapon("Dart Launcher", "1d4", "simple", subcategory="simple"), {"range": "simple"}),
    ],
)
def test_kinds_of_weapon(made, wanted):
    assert weapons(played(made))[made["name"]].items() >= wanted.items()


def test_a_weapon_with_no_dice_is_named_and_cannot_be_clicked():
    net = weapon("Snare Net", "Special", "simple")
    record = played(net)
    assert remarks(record) == ["Snare Net: Special (no damage dice)"]
    assert net["_id"] not in record["clicks"]


def test_a_characters_features_and_effects():
    power = item("Surge", "force-power", uses={"max": 2})
    stored = character(
        "Rook", items=[feat("Block", "talent"), power, feat("Skill Focus", selectedChoice="pilot")]
    )
    intent = {SYSTEM: {"effectIntent": {"category": "attack"}}}
    stored["effects"] = [
        {"name": "Rally", "flags": intent},
        {"name": "Off", "disabled": True, "flags": intent},
    ]
    record = read_live(SYSTEM, live(stored, (18, 17, 14, 15)))
    assert list(record["sheet"]["features"]) == ["Block", "Surge (2)", "Skill Focus (Pilot)"]
    assert list(record["sheet"]["talents"]) == ["Block"]
    assert remarks(record) == ["The effect Rally (not in the weapons' totals)"]


def test_an_old_export_says_data_for_system():
    stored = droid("Sentry", HP="36", reflexDefense="16")
    stored["data"] = stored.pop("system")
    sheet = read_exported(SYSTEM, stored)["sheet"]
    assert (sheet["max_hit_points"], sheet["defenses"]["reflex"]) == (36, 16)


@pytest.mark.parametrize(
    "made",
    [
        live(npc("Guard")),
        live(beast("Maw")),
        live(droid("Sentry")),
        live(vehicle("Skiff")),
        live(character("Rook", items=[FOCUS, SABER, UNSKILLED]), (18, 17, 14, 15)),
        character("Exported", items=[SPECIALIST, BLADE]),
    ],
    ids=lambda made: made["name"],
)
def test_one_odd_field_never_refuses_an_actor(made):
    survives_odd_fields(SYSTEM, made)
