"""Reading the actors of Foundry's starwarsffg system."""

import copy

import pytest

from holotable_rules import query
from tests.foundry.actors.documents import actor, item
from tests.foundry.actors.starwarsffg import (
    EQUIPPED,
    GANG,
    JACKET,
    PISTOL,
    SKIFF,
    SLUGTHROWER,
    VEX,
    WARDEN,
    attachment,
    box,
    characteristics,
    effect,
    having,
    modifier,
    quality,
    talent,
    weapon,
)
from tests.rules.readers.reading import (
    game_of,
    read_exported,
    read_live,
    seated,
    survives_odd_fields,
)

SYSTEM = "starwarsffg"
STATS = {"soak": {"value": 3}, "wounds": {"max": 12}, "strain": {"max": 11}}


def person(*items, kind="character", stats=None, effects=(), **system):
    system = {"characteristics": characteristics(3, 2, 2, 2, 4, 2), **system}
    made = actor("Someone", kind, system | {"stats": STATS | (stats or {})}, items)
    return having(made, *effects)


def stored(made):
    return read_exported(SYSTEM, made)


def remarks(record):
    return [*record["unread"], *record["estimates"]]


def only_weapon(made, read=stored, **more):
    record = read(person(made, **more))
    [found] = record["sheet"]["weapons"]
    return found, remarks(record)


def live(made, **settings):
    return read_live(SYSTEM, made, **settings)


def rifle(damage=9, **system):
    return weapon("Rifle", "Ranged: Heavy", damage, 3, "Long", **system)


def prepared(made, damage):
    made["system"]["damage"]["adjusted"] = damage
    made["system"]["adjusteditemmodifier"] = []
    return made


def test_a_stored_character_is_the_sum_of_its_effects():
    record = stored(VEX)
    sheet = record["sheet"]
    assert record["kind"] == "pc"
    assert list(sheet["characteristics"].values()) == [2, 3, 2, 2, 2, 2]
    assert (sheet["soak"], sheet["wound_threshold"], sheet["strain_threshold"]) == (3, 12, 11)
    assert sheet["skills"] == {"ranged (light)": 2, "cool": 1}
    assert [one["name"] for one in sheet["weapons"]] == [
        "Blaster Pistol",
        "Boot Knife",
        "Slugthrower",
    ]


def test_talents_bought_in_a_tree_count_and_their_dice_are_handed_over_once():
    sheet = stored(VEX)["sheet"]
    assert (sheet["durable"], sheet["features"]) == (2, ["Durable 2", "Quick Draw"])
    assert sheet["skill_modifiers"] == {"cool": "- 1 setback"}
    assert sheet["counted_features"] == ["Commanding Presence 1"]


def test_a_talent_with_no_effect_behind_it_stays_a_feature():
    boxes = {"talent0": box("Stalker", attr1=modifier("Stealth", "Skill Boost"))}
    tree = having(item("Scout", "specialization", talents=boxes), effect("(inherent)", {}))
    sheet = stored(person(tree, talent("Stalker", 2)))["sheet"]
    assert (sheet["features"], sheet["skill_modifiers"]) == (["Stalker 3"], {})


def test_a_live_actor_already_holds_its_effects():
    sheet = live(person(JACKET, stats={"soak": {"value": 4}}))["sheet"]
    assert sheet["soak"] == 4


@pytest.mark.parametrize(("version", "soak"), [("2.0.3", 4), ("2.0.4", 3), ("2.1", 3)])
def test_later_versions_count_armor_only_while_it_is_worn(version, soak):
    carried = copy.deepcopy(JACKET)
    carried["system"]["equippable"]["equipped"] = False
    stamp = {"_stats": {"systemId": SYSTEM, "systemVersion": version}}
    assert stored(person(carried) | stamp)["sheet"]["soak"] == soak


@pytest.mark.parametrize(("mode", "soak"), [(1, 7), (2, 6), (3, 2), (4, 4), (5, 2)])
def test_effects_are_applied_in_foundrys_order(mode, soak):
    changes = [{"key": "system.stats.soak.value", "mode": mode, "value": "2"}]
    made = person(effects=[effect("Plating", {"stats.soak.value": 1}), {"changes": changes}])
    assert stored(made)["sheet"]["soak"] == soak


def test_an_effect_that_is_a_formula_is_named():
    record = stored(person(effects=[effect("Rage", {"stats.soak.value": "@rank"})]))
    assert record["sheet"]["soak"] == 3
    assert record["unread"] == [
        "Rage: its change to system.stats.soak.value (only Foundry can work it out)"
    ]


def test_a_ranked_talents_effect_counts_for_each_rank_only_on_foundry_14():
    old = stored(person(having(talent("Stalker", 2), effect("attr1", {"skills.Stealth.boost": 1}))))
    assert old["sheet"]["skill_modifiers"] == {"stealth": "1 boost"}
    assert remarks(old) == ["Stalker 2 adds its bonus once, as on the sheet, not per rank"]
    changes = [{"key": "system.skills.Stealth.boost", "type": "add", "value": "1"}]
    new = stored(person(having(talent("Stalker", 2), {"system": {"changes": changes}})))
    assert (new["sheet"]["skill_modifiers"], remarks(new)) == ({"stealth": "2 boost"}, [])
    assert (new["sheet"]["features"], new["sheet"]["counted_features"]) == ([], ["Stalker 2"])


def test_force_dice_on_a_skill_are_those_not_committed():
    power = having(
        item("Enhance", "forcepower"),
        effect("attr1", {"stats.forcePool.max": 3}),
        effect("attr2", {"skills.Athletics.force": "true"}),
    )
    record = stored(person(power, stats={"forcePool": {"value": 1}}, morality={"value": 20}))
    sheet = record["sheet"]
    assert (sheet["force_rating"], record["status"]["committed"]) == (3, 1)
    assert (sheet["skill_modifiers"], sheet["dark_side"]) == ({"athletics": "2 force"}, True)


@pytest.mark.parametrize(
    ("status", "field", "condition"),
    [
        ("boost-once", "boost", "boost_next"),
        ("success-once", "success", "success_next"),
        ("upgrade-once", "upgrades", "upgrade_next"),
        ("disoriented", "setback", "disoriented"),
    ],
)
def test_a_status_that_the_rules_apply_stays_off_the_sheet(status, field, condition):
    on = effect("Status", {f"skills.Cool.{field}": 1}, statuses=[f"starwarsffg-{status}"])
    shown = person(effects=[on], skills={"Cool": {field: 1}})
    for record in (stored(person(effects=[on])), live(shown)):
        assert record["sheet"]["skill_modifiers"] == {}
        assert list(record["status"]["conditions"]) == [condition]


def test_a_gms_own_status_for_one_check_is_flagged():
    on = effect("Inspired", {"skills.Cool.boost": 1}, system={"duration": "once"})
    record = stored(person(effects=[on]))
    assert record["sheet"]["skill_modifiers"] == {"cool": "1 boost"}
    assert "Inspired counts on every check" in record["estimates"][0]


def test_a_minion_group_has_one_members_threshold_and_no_remarks():
    record = stored(GANG)
    sheet = record["sheet"]
    assert (record["kind"], sheet["wound_threshold"], sheet["soak"]) == ("npc", 5, 3)
    assert (sheet["minions"], remarks(record)) == ({"count": 3, "skills": ["ranged (light)"]}, [])


def test_a_minion_keeps_a_rank_of_its_own():
    group = copy.deepcopy(GANG)
    group["system"]["skills"]["Ranged: Light"]["rank"] = 2
    group["system"]["skills"]["Stealth"] = {"rank": 1}
    record = live(group)
    assert record["sheet"]["skills"] == {"stealth": 1}
    table = seated(game_of(SYSTEM)[0], record)
    panel = query(table, "combatant.actions", {"id": "it"})["actions"]
    assert [one["detail"] for one in panel if one["label"] == "Stealth"] == ["1y 2g"]


def test_an_imported_nemesis_reads_as_it_was_printed():
    record = stored(WARDEN)
    sheet = record["sheet"]
    assert (record["kind"], sheet["adversary"], sheet["force_rating"]) == ("key_npc", 2, 1)
    assert sheet["features"][2:] == ["Parry 3", "Parry (Improved)", "Move"]
    pike, charge = sheet["weapons"]
    assert (pike["damage"], pike["add_brawn"], pike["qualities"]) == (3, True, {"pierce": 2})
    assert charge["qualities"] == {"blast": 12, "limited_ammo": 1}
    assert sheet["defense"] == {"melee": 1, "ranged": 0}
    assert record["estimates"] == [
        "Shock pike does Brawn + 3 damage; the system's importer left another figure on the sheet",
        "Melee defense 1 is taken to include the Shock pike's Defensive",
    ]


def test_what_the_importer_of_adversaries_lost_is_named():
    trace = {"Lightsaber": {"key": "Lightsaber", "mod": "Lightsaber", "modType": "Skill Rank"}}
    blade = weapon("Blade", "Lightsaber (Agility)", 6, 2, "Engaged")
    skills = {"Lightsaber": {"characteristic": "Agility"}}
    abilities = item("Silhouette", "ability"), item("Droid", "ability")
    record = live(person(blade, *abilities, kind="rival", attributes=trace, skills=skills))
    sheet = record["sheet"]
    assert (sheet["weapons"][0]["skill"], sheet["droid"]) == ("lightsaber", True)
    assert sheet["skill_characteristics"] == {"lightsaber": "agility"}
    assert [one.split(" (")[0].split(",")[0] for one in remarks(record)] == [
        "The ranks in Lightsaber",
        "Silhouette has no number",
    ]


def test_ranks_may_be_in_a_name_and_adversary_may_be_renamed():
    made = person(talent("Rivale", 3), item("Silhouette 2", "ability"), talent("Durable 2"))
    sheet = live(made, adversaryItemName="Rivale")["sheet"]
    assert (sheet["adversary"], sheet["silhouette"], sheet["durable"]) == (3, 2, 2)


def test_a_quality_of_the_rules_is_not_also_a_modifier():
    found, said = only_weapon(SLUGTHROWER)
    assert found["qualities"] == {"accurate": 1, "limited_ammo": 6}
    assert (found["modifier"], said) == ("1 boost", [])
    state = stored(person(SLUGTHROWER))["status"]["weapons"]
    assert state == {"Slugthrower": {"shots": 4, "damage": 1}}


@pytest.mark.parametrize(("shown", "damage"), [(10, 9), (12, 11)])
def test_superior_is_taken_out_of_the_damage_that_the_sheet_shows(shown, damage):
    superior = quality("Superior", attr1=modifier("damage", "Weapon Stat"))
    found, _ = only_weapon(prepared(rifle(itemmodifier=[superior]), shown), live)
    assert (found["damage"], found["qualities"]) == (damage, {"superior": 1})


def test_a_weapon_that_is_not_prepared_yet_is_worked_out():
    waiting = rifle(attributes={"attr1": modifier("damage", "Weapon Stat", 2)})
    waiting["system"]["damage"]["adjusted"] = 0
    assert only_weapon(waiting, live)[0]["damage"] == 11


def test_attachments_count_with_the_modifications_that_are_installed():
    barrel = attachment(
        "Long Barrel",
        quality("Pierce Quality", 2, active=True),
        quality("Hot Load", active=True, attr1=modifier("damage", "Weapon Stat")),
        quality("Vicious Quality", active=False),
        attr2=modifier("range", "Weapon Stat"),
        attr3=modifier("critical", "Weapon Stat", -4),
        attr4=modifier("Remove Setback", "Roll Modifiers"),
    )
    made = rifle(itemattachment=[barrel], itemmodifier=[quality("Pierce Quality", 2)])
    found, said = only_weapon(made)
    assert (found["damage"], found["critical"], found["range"]) == (10, 1, "extreme")
    assert (found["qualities"], found["modifier"], said) == ({"pierce": 3}, "- 1 setback", [])
    found, said = only_weapon(prepared(made, 9), live)
    assert found["damage"] == 10
    assert said == ["Rifle: damage counts a modification that the sheet overlooks"]


@pytest.mark.parametrize(
    ("based_on", "shown", "read"), [("Brawn", 5, (2, True)), ("Willpower", 6, (6, False))]
)
def test_a_characteristic_is_in_the_damage_once(based_on, shown, read):
    def staff():
        return weapon("Staff", "Melee", 2, 4, "Engaged", characteristic={"value": based_on})

    for found, said in (only_weapon(staff()), only_weapon(prepared(staff(), shown), live)):
        assert ((found["damage"], found["add_brawn"]), said) == (read, [])


def test_defensive_is_kept_unless_the_totals_hold_it():
    def guard(**attributes):
        shield = rifle(itemmodifier=[quality("Defensive Quality", **attributes)])
        return only_weapon(shield, stats={"defence": {"melee": 1}})[0]["qualities"]

    assert guard() == {"defensive": 1}
    assert guard(attr1=modifier("Defence-Melee", "Stat")) == {}


def test_typed_and_translated_qualities_are_read():
    translated = quality("Perforant", 2) | {"flags": {"starwarsffg": {"ffgimportid": "PIERCE"}}}
    text = "<p>Auto-Fire,&nbsp;Guided 3</p><p>It jams when it gets wet</p>"
    found, said = only_weapon(rifle(special={"value": text}, itemmodifier=[translated]))
    assert found["qualities"] == {"auto_fire": 1, "guided": 3, "pierce": 2}
    assert said == ["Rifle: It jams when it gets wet"]


def test_an_odd_weapon_is_kept_with_what_was_guessed():
    found, said = only_weapon(weapon("Net", "Bralw", None, None, "Engaged"))
    assert (found["skill"], found["damage"], found["critical"]) == ("melee", 0, 0)
    assert said == [
        "Net lists no damage: 0 is used",
        'Net: there is no skill "Bralw", so melee is used',
    ]


def test_a_vehicle_has_its_guns_and_names_what_it_cannot_use():
    plating = having(item("Plating", "shipattachment"), effect("attr1", {"stats.armour.value": 1}))
    hit = item("Rattled", "criticaldamage", severity=1)
    crew = {"starwarsffg": {"crew": [{"actor_id": "x", "actor_name": "Vex", "role": "Pilot"}]}}
    record = stored(SKIFF | {"items": [*SKIFF["items"], plating, hit, PISTOL], "flags": crew})
    sheet = record["sheet"]
    assert [sheet[key] for key in ("silhouette", "speed", "handling", "armor")] == [3, 4, -1, 3]
    assert (sheet["hull_trauma_threshold"], sheet["defense"]["fore"]) == (14, 1)
    assert [(one["name"], one["damage"], one["range"]) for one in sheet["weapons"]] == [
        ("Light Cannon", 5, "close"),
        ("Light Cannon 2", 5, "close"),
    ]
    assert record["status"]["criticals"] == [{"name": "Rattled", "severity": 1}]
    assert [one.split(" (")[0] for one in record["unread"]] == ["Blaster Pistol", "Crew member Vex"]


def test_obligations_cortosis_and_harm_carry_over():
    debt = item("Debt", "obligation", type="obligation", magnitude=10)
    duty = item("Sabotage", "obligation", type="duty", magnitude=5)
    mail = item("Mail", "armour", itemmodifier=[quality("Cortosis Quality")], **EQUIPPED)
    record = live(person(debt, duty, mail, stats={"wounds": {"value": 4, "max": 12}}))
    assert record["sheet"]["obligations"] == [{"name": "Debt", "value": 10}]
    assert (record["sheet"]["cortosis"], record["status"]) == (True, {"wounds": 4})


def test_an_old_export_is_read_and_its_totals_are_doubted():
    grit = {
        "name": "Grit",
        "type": "talent",
        "data": {"attributes": {"a": modifier("Strain", "Stat")}},
    }
    old = person(grit, stats={"soak": {"value": "5"}}, skills={"Cool": {"rank": "2"}})
    old["data"] = old.pop("system")
    record = stored(old)
    assert (record["sheet"]["soak"], record["sheet"]["skills"]) == (5, {"cool": 2})
    assert "early version" in record["estimates"][0]


def test_a_blank_sheet_says_so():
    blank = actor("Blank", "rival", {"characteristics": characteristics(*[0] * 6)})
    assert [one[:20] for one in live(blank)["estimates"]] == [
        "Every characteristic",
        "No wound threshold i",
    ]


@pytest.mark.parametrize("made", [VEX, GANG, WARDEN, SKIFF], ids=lambda one: one["name"])
def test_no_odd_field_refuses_an_actor(made):
    survives_odd_fields(SYSTEM, made)
