"""Each sheet, tab by tab, with the figures that the sheet itself would show."""

import pytest

from tests.roll20 import casts, sheets
from tests.roll20.stand_in import rows

CASTS = {
    "d6": (casts.KIRA, casts.THUG, casts.FREIGHTER, casts.LANDSPEEDER, casts.JEDI),
    "saga": (casts.ROOK, casts.GUARD, casts.SPEEDER),
    "ffg": (casts.VEX, casts.GANG, casts.COMPANION, casts.STARSHIP, casts.SKIFF),
}
LEFT_OUT = "Left out of"


@pytest.mark.parametrize("game_id", CASTS)
def test_the_casts_hold_only_what_roll20_would_store(game_id):
    for cast in CASTS[game_id]:
        for box, value in sheets.boxes(cast):
            assert box not in sheets.WORKED_OUT
            assert str(value) != str(sheets.STARTING[game_id].get(box)), box


async def seat(game, table, **cast):
    """A token of each character, and what the table makes of it."""
    tokens = [await game.token(name, await game.character(name, one)) for name, one in cast.items()]
    await game.say(game.gm, "!ht sync", *tokens, expect="In step")
    seated = table.call("table.get")["combatants"]
    return [seated[token] | {"token": token} for token in tokens]


def arms(combatant, *fields):
    return [tuple(one.get(field) for field in fields) for one in combatant["sheet"]["weapons"]]


def remarks(game, name):
    return [card.text for card in game.cards() if f"{LEFT_OUT} {name}" in card.text]


async def test_d6(game, begin):
    table = (await begin("d6")).table
    trooper = {
        **rows("dexskills", {"dexskillname": "Dodge", "dexskillpip": 2}),
        **rows("perckills", {"perckillname": "Search"}),
        **rows("strskills", {"strskillname": "Stamina", "strskillpip": 1}),
        **rows(
            "mechskills",
            {"mechskillname": "Astrogation Calculating", "mechskilldice": 6},
            {"mechskillname": "Sensors Operation", "mechskilldice": 4},
        ),
        **rows("techskills", {"techskillname": "(A)Droid Engineering", "techskilldice": 1}),
        **rows("weapons", {"weapon": "Dart"}, {"damagedice": 5, "weaponskill": 0}),
        **rows("armors", {"armorname": "Plate", "armorPhDice": 2}),
        **{"curr_armor_dex_pen": 1, "curr_armor_dex_pen_switch": "Yes"},
        "specialAbilities": "Keen Nose: +2D to search (by scent)\n\n- Night vision",
        "forcePowers": "Control: Concentration, Emptiness",
        **rows("controlpowers", {"controlpowername": "Lightsaber Combat"}),
        **rows("sensepowers", {"sensepowername": "Lightsaber Combat"}),
    }
    odd = {
        **{"knowledge": "lots", "knowledgepip": 2, "technical": 4000, "strength": 4},
        **rows(
            "weapons",
            {"weapon": "Net", "damagedice": 0},
            {"weapon": "Bow", "shortrange": 50, "medrange": 20, "longrange": 10},
            {"weapon": "Sling", "shortrange": 10},
        ),
    }
    ship = casts.FREIGHTER | {"ship_scale": "Large", "shield_skill": 3, "sensor_skill": 4}
    trooper, odd, ship = await seat(game, table, Trooper=trooper, Odd=odd, Ship=ship)

    sheet = trooper["sheet"]
    assert sheet["attributes"] == dict.fromkeys(sheets.D6_ATTRIBUTES, "3D")
    assert sheet["skills"] == {
        **{"dodge": "3D+2", "search": "3D", "stamina": "3D+1"},
        **{"astrogation": "6D", "sensors": "4D", "(a)droid engineering": "1D"},
    }
    assert arms(trooper, "name", "skill_code", "damage") == [
        *(("Dart", "1D", "1D"), ("Weapon", None, "5D"))
    ]
    armor = sheet["armor"]
    assert (armor["physical"], armor["energy"], armor["dexterity_penalty"]) == ("2D", "1D", "1D")
    assert sheet["features"] == [
        *("Keen Nose: +2D to search (by scent)", "Night vision", "Concentration", "Emptiness")
    ]
    assert (sheet["powers"], sheet["move"]) == (["Lightsaber Combat"], 10)
    assert (trooper["status"]["force_points"], trooper["status"]["character_points"]) == (1, 0)
    assert not remarks(game, "Trooper")

    crew = {"space transports": "4D", "starship shields": "3D", "sensors": "4D"}
    assert (ship["sheet"]["crew_skills"], ship["sheet"]["scale"]) == (crew, "starfighter")
    assert "ship_scale: Large" in remarks(game, "Ship")[0]

    # What the Mod cannot read and what the rules refuse each cost only themselves.
    attributes = odd["sheet"]["attributes"]
    assert (attributes["strength"], {"knowledge", "technical"} & set(attributes)) == ("4D", set())
    assert arms(odd, "name", "range") == [("Bow", None), ("Sling", None)]
    [told] = remarks(game, "Odd")
    for words in ("knowledge: lots", "technical 4000D", "Net", "Bow: range", "Sling"):
        assert words in told

    # The GM hears of each once: not for a second mook, another edit or a new start.
    character = (await game.get(odd["token"]))["represents"]
    await game.start()
    await game.type_in(character, "move", "quick")
    await game.say(game.gm, "!ht skill dodge", await game.token("Odd", character), expect="3D")
    assert [("quick" in one, "lots" in one) for one in remarks(game, "Odd")[1:]] == [(True, False)]


async def test_saga(game, begin):
    table = (await begin("saga")).table
    captain = {
        **{"tab": 2, "level": 2, "nonlevel": 4, "STR": 14, "BAB": 5, "HP": ("", 44)},
        **{"RefTotal": ("17", "15"), "FortTotal": "14", "DamageThresholdMisc": 5},
        **{"ForcePowers": "Surge (2), Move Object", "Feats": "Dodge: one foe, once a round"},
        **{"athletics-Show": 1, "AthleticsFeat": 5, "NoConstitution": 1, "NPC-CT": "-5"},
        **rows(
            "NPC-attack",
            {"WeaponName": "Carbine", "Attack": "+7", "damage": ("3d8", "4")},
            {"WeaponName": "Baton"},
            {"WeaponName": "Whip", "damage": "special"},
            {"WeaponName": "Holdout", "damage": ("3d4", "1d6+1")},
        ),
        **rows("npc-skill", {"Skill": ("Sabacc", "9")}, {"Skill": "Lifting"}),
    }
    hero = {
        **{"level": 3, "nonlevel": 2, "DEX": 14, "RefMisc": 1, "HP": (0, 20), "CT": "0[Helpless]"},
        **rows("attack", {"WeaponName": "Knife"}),
    }
    fighter = {
        **{"tab": 4, "vehicle-HP": ("", 120), "vehicle-STR": 42, "vehicle-DEX": 18},
        **rows(
            "attack",
            {"vehicle-WeaponName": "Turret", "vehicle-AttackBAB": (3, 2)},
            {"vehicle-AttackBAB": (3, 2), "vehicle-WeaponPosition": ("Pilot", 1)},
        ),
        **rows(
            "CrewAssn",
            {"vehicle-CrewStation": "Gunner", "vehicle-PilotMod": 1},
            {"vehicle-PilotMod": 8, "vehicle-InitiativeMod": 6},
        ),
    }
    cast = {"Captain": captain, "Hero": hero, "Fighter": fighter, "Guard": casts.GUARD | {"tab": 4}}
    captain, hero, fighter, guard = await seat(game, table, **cast)

    # An untouched row is BAB and Strength, and 2d8 plus Strength and half the heroic level.
    assert arms(captain, "name", "attack", "damage") == [
        *(("Carbine", 7, "3d8+4"), ("Baton", 5 + 2, "2d8+3"), ("Holdout", 5 + 2, "3d4+1d6+1"))
    ]
    sheet = captain["sheet"]
    defenses = {"reflex": 17, "flat_footed": 15, "fortitude": 14, "will": 10 + 2 - 1}
    assert (sheet["defenses"], sheet["damage_threshold"], sheet["level"]) == (defenses, 19, 6)
    skills = [sheet["skills"][name] for name in ("Sabacc", "Lifting", "climb", "pilot")]
    assert skills == [9, 2 + 3, 3 + 2 + 5, 3 - 1]
    assert sheet["features"] == ["Dodge", "Surge (2)", "Move Object"]
    assert "constitution" not in sheet["abilities"]
    status = captain["status"]
    assert (status["hit_points"], status["condition_step"], status["force_points"]) == (44, 0, 5)
    assert "Whip" in remarks(game, "Captain")[0]

    # Scores start at 8, and damage takes half of the heroic level alone.
    assert arms(hero, "attack", "damage") == [(-1, "2d8+1")]
    defenses = {"reflex": 10 + 2 + 3 + 1, "flat_footed": 10 + 3, "fortitude": 12, "will": 12}
    assert (hero["sheet"]["defenses"], hero["sheet"]["skills"]["stealth"]) == (defenses, 2 + 2)
    assert (hero["status"]["hit_points"], hero["status"]["condition_step"]) == (0, 5)

    # Both were left on the Settings tab. Only a pilot's gun has the +2 for training.
    assert (fighter["kind"], arms(guard, "attack", "damage")) == ("vehicle", [(7, "3d8+4")])
    assert "read as vehicle" in remarks(game, "Fighter")[0]
    guns = [("Turret", 3 - 1, "4d10x2"), ("Weapon", 3 + 2 - 1, "4d10x2")]
    assert arms(fighter, "name", "attack", "damage") == guns
    sheet = fighter["sheet"]
    assert (sheet["size"], sheet["defenses"]["reflex"]) == ("gargantuan", 10 + 4 - 5)
    assert (sheet["skills"]["pilot"], sheet["skills"]["initiative"]) == (8 + 4 - 5, 6 + 4 - 5)

    # The last step of the track is the sheet's own box, whichever way it is set.
    last_steps = ((casts.ROOK, "CT", "0[Helpless]"), (casts.SPEEDER, "vehicle-CT", "0[Disabled]"))
    for attributes, box, last in last_steps:
        character = await game.character("Own", attributes, game.ana)
        token = await game.token("Own", character)
        await game.say(game.gm, "!ht sync", token, expect="In step")
        for typed, step in ((last, 5), ("-1", 1), ("-10[Helpless]", 5)):
            await game.type_in(character, box, typed)
            await game.shows(token, bar2_value=step)
        await game.shows((await game.attribute(character, box))["_id"], current=last)


async def test_ffg(game, begin):
    table = (await begin("ffg")).table
    hero = {
        **{"diceCool": "1a 1s", "diceCharm": "upgrade(ability|1) -1blk", "diceLore": "1b lucky"},
        **{"diceMelee": "1 boost", "forcerating": 2, "diceLeadership": "@{forcerating}w"},
        **rows(
            "weapons",
            {"weaponmake": "Knuckles", "damage": "+1", "weapondice": "1b"}
            | {"weaponcondition": "1blk"},
            {"weaponmake": "Wreck", "weaponcondition": "unusableWeapon"},
        ),
        **rows("skills", {"talentname": "Parry", "talentrank": 2}),
        **rows(
            "powers", {"forcepowername": "Move", "forceupgradetype1": "Range", "forceupgrade1": 2}
        ),
        **rows("critcharacter", {"character-critName": "Maimed"}),
    }
    rival = hero | {
        **{"pcgm": 5, "npc-type": "rival", "npc-talents": "Adversary 2, Quick Strike"},
        **{"npc-customskillname2": "Hunting", "npc-rankcustomskillname2": 3},
        "npc-charcustomskillname2": "@{npc-cunning}",
        **rows(
            "npc-weapons",
            {"npc-weaponmake": "Snare", "npc-damage": "heavy"}
            | {"npc-weaponskill": casts.npc_skill("customskillname2", "charcustomskillname2")},
        ),
        **rows("npc-powers", {"npc-forcepowername": "Sense"}),
    }
    droid = casts.COMPANION | rows("companion-talents", {"companion-talentname": "Durable"})
    ship = {
        **casts.STARSHIP,
        **rows("spaceWeapons", {"spaceWeaponName": "Laser", "spaceWeaponDice": "1t"}),
        **rows("spaceWeapons", {}, {"spaceWeaponName": "Pintle"}),
        **rows("spaceWeapons", {}, {"spaceWeaponSkill": "skill:agility,rankHeavy"}),
        **rows("critstarship", {"starship-critName": "Rattled", "starship-critSeverity": 1}),
    }
    mount = {
        **{"pcgm": 2, "v-sheet": 3, "beast-brawn": 4, "transport-beast-wounds": (3, 14)},
        **{"beast-rankAthletics": 2, "transport-beast-silhouette": 2},
        **rows("beast-weapons", {"beast-weaponmake": "Horns", "beast-damage": 6}),
        **rows("beast-skills", {"beast-talentname": "Trained Mount"}),
    }
    cast = {"Hero": hero, "Rival": rival, "Droid": droid, "Ship": ship, "Mount": mount}
    hero, rival, droid, ship, mount = await seat(game, table, **cast)

    sheet = hero["sheet"]
    assert sheet["skill_modifiers"] == {
        **{"cool": "1 success + 1 advantage", "charm": "- 1 setback + 1 upgrade"},
        **{"knowledge (lore)": "1 boost", "melee": "1 boost", "leadership": "2 force"},
    }
    knuckles = ("Knuckles", "brawl", "engaged", "1 boost + 1 setback")
    assert arms(hero, "name", "skill", "range", "modifier") == [knuckles]
    assert (sheet["soak"], sheet["wound_threshold"]) == (1, 1)
    assert sheet["features"] == ["Parry 2", "Move (Range 2)"]
    assert [(one["name"], one["severity"]) for one in hero["status"]["criticals"]] == [
        ("Maimed", 4)
    ]
    [told] = remarks(game, "Hero")
    assert "lucky" in told
    assert "Wreck" in told

    # Nothing on the character's tab belongs to the NPC.
    sheet = rival["sheet"]
    assert sheet["features"] == ["Adversary 2", "Quick Strike", "Sense"]
    assert (sheet["adversary"], rival["status"]["criticals"]) == (2, [])
    assert (arms(rival, "skill"), sheet["skills"]) == ([("Hunting",)], {"Hunting": 3})
    assert sheet["skill_characteristics"]["Hunting"] == "cunning"
    assert "heavy" in remarks(game, "Rival")[0]
    assert (droid["sheet"]["features"], droid["sheet"]["durable"]) == (["Durable"], 1)

    assert arms(ship, "range", "modifier") == [("close", "1 threat"), ("close", None)]
    assert [one["name"] for one in ship["status"]["criticals"]] == ["Rattled"]
    assert "Ranged (Heavy)" in remarks(game, "Ship")[0]

    sheet = mount["sheet"]
    assert (sheet["characteristics"]["brawn"], sheet["skills"]) == (4, {"athletics": 2})
    assert (sheet["silhouette"], sheet["features"]) == (2, ["Trained Mount"])
    assert (arms(mount, "skill", "damage"), mount["status"]["wounds"]) == ([("brawl", 6)], 3)
