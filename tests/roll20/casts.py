"""Characters as Roll20 stores them: a box that was left as it starts has no attribute."""

from tests.roll20.stand_in import rows

AWKWARD = 'CT-01 "Ace" }} [[1d6]] <b> @{x} Zoë’s 大 🎲'


def npc_skill(skill, characteristic):
    """What the FFG sheet stores for the skill of an NPC's weapon."""
    boxes = (f"rank{skill}", characteristic, "minion-group-size", f"minionskill{skill}")
    return "skill(" + "|".join(f"@{{npc-{box}}}" for box in boxes) + ")"


KIRA = {
    **{"dexteritypip": "2", "knowledge": 2, "StrengthPip": 1, "technical": 2},
    "characterPoints": "15",
    **rows(
        "dexskills",
        {"dexskillname": "Blaster", "dexskilldice": 5},
        {"dexskillname": "Blaster: holdout", "dexskilldice": 6, "dexskillpip": 1},
        {"dexskillname": "Dodge", "dexskilldice": 4},
    ),
    **rows("perckills", {"perckillname": "Sneak", "perckilldice": "4", "perckillpip": "1"}),
    **rows("strskills", {"strskillname": "Climbing", "strskilldice": 4}),
    **rows(
        "weapons",
        {"weapon": "Pistol", "weaponskill": 5, "damagedice": 4}
        | {"pointblankrange": 3, "shortrange": "10", "medrange": "30", "longrange": "120"},
        {"weapon": "", "damagedice": 0},
    ),
    **rows("armors", {"armorname": "Vest", "armorEnDice": 0, "armorEnPip": 2}),
}
THUG = {
    **dict.fromkeys(("dexterity", "knowledge", "mechanical", "perception"), 2),
    **{"strength": 2, "technical": 2, "sheettype": 1},
    **rows(
        "weapons",
        {"weapon": "Pistol", "weaponskill": 3, "damagedice": 4}
        | {"pointblankrange": 3, "shortrange": 10, "medrange": 30, "longrange": 120},
    ),
}
FREIGHTER = {
    **{"sheettype": "2", "ship_scale": "Starfighter", "hull": 4, "shield": 1, "ship_space": 4},
    **{"maneuverability": 1, "ship_skill": "Space transports", "pilot_skill": 4},
    **rows(
        "shipweapon",
        {"weapon_name": "Laser", "weapon_damage": 5, "weapon_fire_control": 2}
        | {"weapon_range_space_pb": 1, "weapon_range_space_s": 3}
        | {"weapon_range_space": 12, "weapon_range_space_l": 25},
    ),
}
LANDSPEEDER = {
    **{"sheettype": 4, "hull": 2, "hullpip": 1, "maneuverability": 1, "ship_ground": 150},
    **{"ship_skill": "Repulsorlift operation", "pilot_skill": 4},
    **rows(
        "vehicleweapon",
        {"weapon_name": "Cannon", "weapon_gunnery_skill": 4, "weapon_range_atmosphere_pb": 3}
        | {"weapon_range_atmosphere_s": 50, "weapon_range_atmosphere": 100}
        | {"weapon_range_atmosphere_l": 300},
    ),
}
JEDI = {
    **{"control": 3, "sense": 2, "alter": 5, "forceSensitive": 1},
    **{"cptotalswitch": 1, "cp_spent": 12, "characterPoints": 99},
    **rows("cptable", {"cp_desc": "Start", "cp_amount": 5}, {"cp_desc": "Hoth", "cp_amount": "7"}),
    **rows("controlpowers", {"controlpowername": "Concentration"}),
    **rows("alterpowers", {"alterpowername": "Telekinesis"}),
    **rows("armors", {"armorname": "Vest"}, {"armorname": "Robe"}),
    "_reporder_repeating_armors": "-Mrow000000000000001,-Mrow000000000000000",
}

ROOK = {
    **{"level": 4, "STR": 12, "DEX": 16, "CON": 13, "CHA": 14, "BAB": 3},
    **{"HP": (31, 40), "CT": "-2", "FP": 3, "RefClass": 2, "FortClass": "1"},
    **{"StealthFeat": (5, 5), "UsetheForceFeat": 5},
    "RefLevel": ("", "@{level}+floor(@{ArmorRef}/2)"),
    "ArmorRef": 3,
    "CTIgnoreDT": "[[@{CT}*-1]][CT Ignore]",
    "Talents": "Deflect (Jedi)\n- Block: turns a blade aside",
    **rows(
        "attack",
        {"WeaponName": ("Pistol", "Energy"), "attackMod": "@{dex|max}", "damage": "3d6"}
        | {"AttackTotal": "@{BAB}[BAB] + @{attackMod}[Mod] + @{attackModMisc}[Misc] +@{CT}[CT]"},
        {"WeaponName": "Lightsaber", "damageMod": "[[@{str|max}*2]]", "WeaponCrit": (19, 3)},
        {"WeaponName": "Frag grenade", "damage": "4d6"},
    ),
}
GUARD = {
    **{"tab": 2, "level": 3, "HP": (30, 30), "DEX": 12, "CON": 12, "BAB": 2, "FP": 0},
    **rows("NPC-attack", {"WeaponName": "Carbine", "Attack": "7", "damage": ("3d8", "4")}),
    **rows("npc-skill", {"Skill": ("Endurance", "7")}),
}
SPEEDER = {
    **{"tab": 3, "vehicle-HP": (60, 60), "vehicle-str": 24, "vehicle-dex": 14, "vehicle-DR": 5},
    **{"vehicle-sizeMod": -2, "vehicle-RefLevel": 3, "vehicle-size": "Huge"},
    **{"vehicle-INT": 14, "vehicle-DTSizeMod": 10, "vehicle-GrpSize": 10},
    **rows("attack", {"vehicle-WeaponName": "Cannon", "vehicle-AttackBAB": (2, 2)}),
}

VEX = {
    **{"brawn": 2, "agility": 3, "intellect": 2, "cunning": 3, "willpower": 2, "presence": 2},
    **{"rankLight": 2, "rankStreetwise": "3", "rankCool": 2, "diceStealth": "1b", "soak": 3},
    **{"wounds": (2, 12), "strain": ("", 11), "charLightsaber": "@{willpower}"},
    **rows(
        "customSkills",
        {"customskillname1": "Sabacc", "rankcustomskillname1": 1}
        | {"charcustomskillname1": "@{cunning}"},
    ),
    **rows(
        "weapons",
        {"weaponmake": "Pistol", "weaponskill": "skill(@{rankLight}|@{agility})", "damage": "6"}
        | {"critical": "3", "weaponrange": "Medium", "weaponspecial": "Stun Setting"},
        {"weaponmake": "Knife", "weaponskill": "skill(@{rankMelee}|@{brawn})", "damage": "Brawn+1"},
    ),
    **rows("skills", {"talentname": "Durable", "talentrank": 2}, {"talentname": "Grit"}),
}
GANG = {
    **{"pcgm": 5, "npc-type": "minion", "npc-minion-group-size": 3, "npc-minionskillLight": 1},
    **{"npc-brawn": 2, "npc-agility": 3, "npc-soak": 2, "npc-wounds": (0, 5)},
    **rows(
        "npc-weapons",
        {"npc-weaponmake": "Carbine", "npc-damage": 7, "npc-weaponrange": "Medium"}
        | {"npc-weaponskill": npc_skill("Light", "agility")},
    ),
}
COMPANION = {
    **{"pcgm": 4, "companion-intellect": 4, "companion-rankMechanics": 2, "companion-soak": 2},
    **{"companion-wounds": (1, 9), "wounds": (7, 20)},
    **rows(
        "companion-weapons",
        {"companion-weaponmake": "Prod", "companion-damage": 3}
        | {"companion-weaponskill": "skill(@{companion-rankMelee}|@{companion-brawn})"},
    ),
}
STARSHIP = {
    **{"pcgm": 2, "space-silhouette": 4, "space-speed": 3, "space-speed_current": 1},
    **{"space-hull_trauma": (2, 22), "space-system_strain": (0, 15), "space-ship_armor": 3},
    "space-defaft": 1,
    **rows("spaceWeapons", {"spaceWeaponName": "Laser", "spaceWeaponDmg": 6}),
}
SKIFF = {
    **{"pcgm": 2, "v-sheet": 2},
    **{"planetary-silhouette": 2, "planetary-speed": 2, "planetary-handling": "-1"},
    **{"planetary-hull_trauma": (1, 8), "planetary-system_strain": (0, 6), "planetary-deffore": 1},
    **rows("planetaryWeapons", {"planetaryWeaponName": "Gun", "planetaryWeaponDmg": 3}),
}
