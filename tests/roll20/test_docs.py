"""The commands and script on the Roll20 pages, run as printed. Chases have a test of their own."""

import re

from tests.project.examples import PAGES, blocks
from tests.roll20 import casts
from tests.roll20.stand_in import until

PAGE = PAGES["roll20.md"].read_text("utf-8")
OF_ANOTHER_GAME = {"!ht destiny", "!ht claim"}
WARNING = "solid #ffcf6b"


def block(page, language):
    return blocks(page, language)[0][2]


async def test_the_page(game, begin):
    hero = await game.token("Kira", await game.character("Kira", casts.KIRA, game.ana))
    thug = await game.token("Thug", await game.character("Thug", casts.THUG), (14, 10))
    other = await game.token("Lookout", (await game.get(thug))["represents"])
    unlucky = await game.token("Scout", (await game.get(thug))["represents"])
    await begin("d6", cast={"oren": {"sheet": {}}})

    for command in block("roll20.md", "text").splitlines():
        card = await game.say(game.gm, command, hero, expect=" ")
    await game.press(game.gm, card, "Pistol", thug, typed="ask=no", expect="Short range", to=None)

    await game.do("run", block("roll20-api.md", "js") + "; null")
    for player, said in ((game.ana, "It fails to go off."), (game.gm, "It deals 12.")):
        await game.say(player, "!trap", unlucky)
        await until(lambda said=said: any(one["content"] == said for one in game.chat), said)

    listed = PAGE[PAGE.index("## Commands") : PAGE.index("## Tokens")]
    commands = [one for one in re.findall(r"`(!ht[^`]*)`", listed) if one not in OF_ANOTHER_GAME]
    assert len(commands) > 25
    for command in commands:
        token = other if command.split()[-1] in ("join", "leave", "mook") else hero
        # These have no choices to raise, and so no `ask`.
        plain = re.search("undo|condition|clear|session", command)
        await game.say(game.gm, command + " ask=no" * (not plain), token, expect=" ")
    await game.say(game.gm, "!ht check", expect="✓ Link")
    warnings = [card.text for card in game.cards() if WARNING in card.markup]
    assert warnings == ["Holotable No choice is waiting for you."]
