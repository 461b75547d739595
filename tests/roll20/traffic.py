"""One menu and one attack, and what the relay types for them."""

import zipfile

from tests.project.contract import RELEASES
from tests.roll20 import casts
from tests.roll20.frames import typed_lines

# The hero, the foe, the faces of a hit that the foe survives twice, and any roll of that game.
DUELS = {
    "d6": (
        casts.KIRA,
        casts.THUG,
        "faces.attack=3,2,4,2,5 faces.damage=1,4,2,4 faces.resist=5,3",
        "1D",
    ),
    "saga": (casts.ROOK, casts.GUARD, "faces.attack=17 faces.damage=2,3,4", "1d6"),
    "ffg": (casts.VEX, casts.GANG, "faces.check=4,6,3,1", "g"),
}


def first_release(folder):
    zipfile.ZipFile(RELEASES / "roll20-0.1.0.zip").extractall(folder)
    return folder


class Duel:
    @classmethod
    async def on_the_map(cls, game, game_id):
        duel = cls()
        duel.game = game
        hero, foe, duel.faces, duel.dice = DUELS[game_id]
        duel.hero = await game.token("Hero", await game.character("Hero", hero, game.ana))
        duel.foe = await game.token("Foe", await game.character("Foe", foe), (14, 10))
        return duel

    async def shoot(self):
        """Open the hero's menu and press its pistol. Returns the lines that were typed."""
        game, since = self.game, len(self.game.chat)
        menu = await game.say(game.gm, "!ht", self.hero, expect="Pistol")
        typed = f"{self.faces} ask=no"
        await game.press(game.gm, menu, "Pistol", self.foe, typed=typed, expect="hits", to=None)
        # A round trip, so that any line that follows the card is counted. Its own line is not.
        await game.say(game.gm, "!ht odds roll " + self.dice, expect="Odds")
        return typed_lines(game, since)[:-1]
