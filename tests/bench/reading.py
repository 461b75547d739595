"""Reading packs of Foundry actors."""

import io
import json
import time

import aiohttp

from holotable_rules import GAMES
from holotable_rules.files import read_files
from tests.bench.harness import FIGHTERS, Link, Row, alternate, holotable, ms
from tests.bench.serving import slowest_attack_beside
from tests.foundry.actors import foundryvtt_swse, od6s, starwarsffg

ACTORS = {
    "od6s": ("d6", [od6s.SENTRY, od6s.KIRA, od6s.COURIER]),
    "foundryvtt-swse": ("saga", [foundryvtt_swse.FIGHT.hero, foundryvtt_swse.FIGHT.mook]),
    "starwarsffg": ("ffg", [starwarsffg.FIGHT.hero, starwarsffg.FIGHT.mook]),
}


def pack_of(actors, count):
    copies = (actors[n % len(actors)] | {"_id": f"{n:016}", "name": f"A{n}"} for n in range(count))
    return "\n".join(map(json.dumps, copies)).encode()


async def packs():
    for system, (game, actors) in ACTORS.items():

        def reading(count, game=game, actors=actors):
            pack = pack_of(actors, count)

            async def measure():
                start = time.perf_counter()
                records = read_files(GAMES[game], [("pack.db", pack)]).records
                assert len(records) == count
                return time.perf_counter() - start

            return measure

        few, many = await alternate(reading(1_000), reading(10_000))
        yield Row(
            f"Reading 10,000 `{system}` actors",
            f"{many:.2f} s",
            f"{few:.2f} s: 1,000 of them",
            f"{many / few:.1f} times",
            "about 1 s, and about 10 times",
            few <= 1.5 and many <= 12 * few,
        )


async def upload():
    pack = pack_of(ACTORS["od6s"][1], 10_000)
    with holotable() as server:
        link = await Link.open(server, server.new_table("d6", FIGHTERS).gm)
        headers = {"Authorization": f"Bearer {server.new_table('d6').gm}"}
        async with aiohttp.ClientSession(headers=headers, raise_for_status=True) as session:

            async def send():
                async with session.post(f"{server.url}/read", data=io.BytesIO(pack)) as reply:
                    await reply.read()

            busy, idle = await slowest_attack_beside(link, send)
    yield Row(
        f"The slowest attack beside an upload of 10,000 actors ({len(pack) / 1e6:.0f} MB)",
        ms(busy),
        f"{ms(idle)}: with no upload",
        f"{ms(busy - idle)} more",
        "no stall: under 100 ms",
        busy < 0.1,
    )
