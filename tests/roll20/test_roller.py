"""The FFG sheet's own buttons, each sent as Roll20 sends it once the figures are filled in."""

from collections import Counter

from tests.roll20 import casts
from tests.roll20.stand_in import rows, until


def pool(harder=0, **dice):
    """The dice pool at the top of the sheet, which every button ends in."""
    counts = " ".join(f"{dice.get(die, 0)}{die}" for die in ("g", "y", "p", "r", "b", "blk", "w"))
    steps = f"upgrade(difficulty|{harder}) downgrade(challenge|0)"
    return f"{counts} upgrade(ability|0) downgrade(proficiency|0) {steps}"


async def test_the_sheet_s_buttons(game, begin):
    sheet = {
        **casts.VEX,
        **{"name": "Vex Tal", "forcerating": 2, "p": 2, "character-critAddOffset": 5},
        **rows("weapons", {"weaponmake": "Pistol (old)", "weapondice": "1a"}),
        **rows("critcharacter", {"character-critName": "Old scar", "character-critId": "c1"}),
    }
    vex = await game.character("Vex", sheet, game.ana)
    gang = await game.character("Gang", casts.GANG)
    await game.token("Vex", vex)
    mooks = [await game.token("Gang", gang, (14, row)) for row in (10, 11)]
    table = (await begin("ffg")).table
    me = f"characterID({vex})"

    def latest():
        return table.call("log.get", limit=1)["events"][-1]

    def rolled():
        [roll, *_] = latest()["rolls"].values()
        return latest()["method"], Counter(die["kind"] for die in roll["dice"])

    async def press(text, *selected, player=game.ana, expect=" ", to=None):
        return await game.say(player, f"!eed {text}", *selected, expect=expect, to=to)

    async def settled(method):
        """Some faces raise a choice, such as whether to use dark pips."""
        await until(lambda: table.call("table.get")["prompts"] or latest()["method"] == method)
        for prompt in table.call("table.get")["prompts"]:
            table.call("prompt.answer", prompt=prompt["id"], value=prompt["default"])

    # Agility 3 and no rank. The box's Boost die counts once, and 2 over the load is 2 Setback.
    stealth = f"{me} label(skill:Stealth) 1b encum(5|7) skill(0|3|Stealth) {pool(p=2)} (gmdice)"
    await press(stealth)
    assert rolled() == ("ffg.check", Counter(ability=3, boost=1, setback=2, difficulty=2))
    await press(stealth, player=game.ben, expect="do not control", to=game.ben)

    keeper = await game.character("-DicePool", {"pgm": 1, "upgradeDifficultygm": 1})
    await press(f"{me} label(skill:Ranged [Light]) skill(2|3|RangedLight) {pool(p=1)} (gmdice)")
    assert rolled() == ("ffg.check", Counter(proficiency=2, ability=1, challenge=1, difficulty=1))
    assert "Ranged (Light)" in latest()["summary"]
    await game.say(game.gm, f"!eed resetgmdice characterID({keeper})")
    await game.shows((await game.attribute(keeper, "pgm"))["_id"], current=0)

    # A gunner is named on the vehicle's sheet, and rolls from their own.
    gunner = "rollPlayer(character:Vex Tal|encum|skill:agility,rankGunnery)"
    await press(
        f"{gunner} label(Weapon:Laser|Vehicle:Kite) combat(vehicle) 1b {pool(p=2)} (gmdice)"
    )
    assert rolled() == ("ffg.check", Counter(ability=3, boost=1, difficulty=2))

    await press(f"{me} label(skill:Force Power |Power Name:Sense) 2-0w {pool()}", to=...)
    await settled("ffg.force")
    assert rolled() == ("ffg.force", Counter(force=2))

    # One mook of several has to be selected. Without one, the dice are rolled as written.
    volley = f"characterID({gang}) label(skill:Ranged - Light) skill(0|3|3|1|Light) {pool()}"
    for selected, method in (([], "ffg.roll"), (mooks[:1], "ffg.check")):
        await press(volley, *selected, player=game.gm)
        assert rolled() == (method, Counter(proficiency=2, ability=1))
    await press("2g 1y 1blk opposed(3|1) upgrade(ability|1)", player=game.ben)
    dice = Counter(ability=1, proficiency=2, setback=1, difficulty=2, challenge=1)
    assert rolled() == ("ffg.roll", dice)
    await press("2g lucky", expect='"lucky" is not dice', to=game.ana)

    # At short range the attack is Easy, whatever was left in the pool.
    label = "label(Weapon:Pistol (old)|Damage:6|Critical:3|Range:Medium|Qualities:Stun Setting)"
    shot = f"{me} {label} 1a combat(personal) encum(5|0) skill(2|3) {{}} {pool(p=3, b=1)} (gmdice)"
    card = await press(shot.format(""), expect="in place of 3 difficulty", to=game.ana)
    await game.press(game.ana, card, "Pistol (old)", mooks[0], typed="ask=no", expect=" ", to=None)
    assert rolled() == ("ffg.attack", Counter(proficiency=2, ability=1, boost=1, difficulty=1))
    await game.say(game.gm, "!ht undo", expect="Undone")
    await game.press(game.ana, card, "Just roll", expect="Pistol (old)", to=None)
    assert rolled() == ("ffg.roll", Counter(proficiency=2, ability=1, boost=1, difficulty=3))
    await press(shot.format("unusableWeapon"), expect="too damaged", to=game.ana)

    await press(f"pcinit {me} label(skill:Initiative Cool) skill(2|2) 1b {pool()}")
    assert rolled() == ("encounter.start", Counter(proficiency=2, boost=1))
    ready = f"npcinit characterID({gang}) label(skill:Initiative Vigilance) skill(0|1|3|0) {pool()}"
    await press(ready, mooks[1], player=game.gm)
    assert rolled() == ("encounter.join", Counter(ability=1))
    assert sorted(slot["side"] for slot in table.call("table.get")["slots"]) == ["npc", "pc"]

    # Two who roll for Destiny at once both add to it.
    table.call("ffg.set_destiny", light=1, dark=0)
    seq = latest()["seq"]
    for player, character in ((game.ana, vex), (game.gm, gang)):
        await game.say(player, f"!eed characterID({character}) 1w destiny doRoll")
    await press(f"{me} destiny registerPlayer", expect="light", to=game.ana)
    rolls = [one["outcome"] for one in table.call("log.get", after=seq)["events"][::2]]
    light, dark = (sum(one[side] for one in rolls) for side in ("light", "dark"))
    assert (len(rolls), table.call("table.get")["destiny"]) == (
        2,
        {"light": 1 + light, "dark": dark},
    )
    await press(f"{me} destiny useLight", expect="Destiny")
    assert table.call("table.get")["destiny"] == {"light": light, "dark": dark + 1}
    await press(f"{me} destiny clearPool", expect="Only the GM", to=game.ana)

    await press(f"{me} crit(heal|character|c1)", player=game.gm, expect="Old scar")
    assert table.status(vex)["criticals"] == []
    await press(f"{me} crit(roll|character)", player=game.gm, to=...)
    await settled("ffg.critical")
    assert (len(table.status(vex)["criticals"]), latest()["params"]["modifier"]) == (1, 5)

    # The sheet's own roller makes this global when the GM runs it too.
    await game.do("run", "var eote = {}; null")
    seq = latest()["seq"]
    await game.say(game.ana, f"!eed {stealth}")
    await game.say(game.ana, "!ht prompts", expect="No choice")
    assert latest()["seq"] == seq
