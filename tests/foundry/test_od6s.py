"""Playing in the OpenD6 Space system."""

import json

from tests.foundry.actors.od6s import THUG
from tests.foundry.world import GM, IN_BROWSER, on, scene, token

pytestmark = IN_BROWSER


async def test_each_wound_table_and_body_points(new_world):
    world = await new_world("od6s", 13, "d6", [THUG], [scene("Dock", [token("Thug", THUG, 1, 1)])])
    gm = await world.open(GM)
    adapters = '(await import("/modules/holotable/scripts/systems/index.js")).ADAPTERS'

    async def written(path, **settings):
        """What each level from wounded to dead puts on the sheet."""
        levels = ["wounded", "wounded_twice", "incapacitated", "mortally_wounded", "dead"]
        return await gm.run(
            f"""const settings = Object.entries({json.dumps(settings)});
            for (const pair of settings) await game.settings.set("od6s", ...pair);
            const {{ actor }} = {on("Thug")};
            const [field] = {adapters}.od6s.fields(actor);
            const values = [];
            for (const wounds of {levels}) {{
              await field.write(field.want({{ status: {{ wounds }} }}));
              values.push(actor.system.wounds.{path});
            }}
            return values;"""
        )

    await gm.run("await game.settings.set('od6s', 'auto_status', false)")
    assert await written("value", **{"npc-deadliness": 1}) == [2, 5, 6, 7, 8]
    assert await written("value", **{"npc-deadliness": 2}) == [2, 4, 5, 6, 7]
    assert await written("value", **{"npc-deadliness": 5}) == [1, 2, 2, 3, 4]
    # Just under 60, 40, 20 and 10 percent of 30 points.
    assert await written("body_points.current", bodypoints=2) == [17, 11, 5, 2, 0]
