"""What the Roll20 relay types into the GM's chat, beside the relay of release 0.1.0."""

import tempfile
from pathlib import Path

from tests.bench.harness import Row, holotable
from tests.roll20.conftest import open_evening
from tests.roll20.stand_in import Game, download
from tests.roll20.traffic import DUELS, Duel, first_release
from tests.roll20.worker import Worker

TITLES = {"d6": "D6", "saga": "Saga", "ffg": "FFG"}


async def two_shots(server, unpack, game_id):
    """The first also brings both combatants to a new table, with nothing kept from before."""
    with tempfile.TemporaryDirectory() as folder:
        files = unpack(Path(folder))
        game = await Game.open(files / "holotable.js")
        worker = await Worker.open(files / "extension")
        duel = await Duel.on_the_map(game, game_id)
        await open_evening(server, game, worker, game_id)
        shots = [await duel.shoot() for _ in range(2)]
        await worker.close()
        await game.close()
        return [(len(lines), len("".join(lines))) for lines in shots]


def traffic(lines, size):
    return f"{lines} lines, {size / 1000:.1f} kB"


async def relay():
    with holotable() as server:
        for game_id in DUELS:
            first, second = await two_shots(server, download, game_id)
            old, old_second = await two_shots(server, first_release, game_id)
            lines, size = (ours / theirs for ours, theirs in zip(first, old, strict=True))
            yield Row(
                f"Typed into Roll20's chat for a first {TITLES[game_id]} menu and attack",
                f"{traffic(*first)} (the next: {traffic(*second)})",
                f"{traffic(*old)} ({traffic(*old_second)}): release 0.1.0",
                f"{lines:.0%} of the lines, {size:.0%} of the bytes",
                "25% or less",
                max(lines, size) <= 0.25,
            )
