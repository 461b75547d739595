"""Reading an actor by each of the ways in."""

import copy
import json
import random

from holotable_rules import GAMES, Refusal, query, resolve
from holotable_rules.files import read_files

ODD = [None, "", "odd", "-", "3d", -7, 10**30, 2.5, True, [], {}, ["odd"], {"odd": 1}, "x" * 3_000]


def game_of(system):
    games = GAMES.values()
    return next((game, one) for game in games for one in game.foundry_systems if system in one.ids)


def plucked(value, paths):
    """Only these paths of an actor, as the module sends it."""
    if not isinstance(value, dict | list) or [] in paths:
        return value

    def under(key):
        return [rest for first, *rest in paths if first in (key, "*")]

    if isinstance(value, list):
        return [plucked(one, under("*")) for one in value]
    return {key: plucked(one, under(key)) for key, one in value.items() if under(key)}


def seated(game, record):
    """The table with this record on it, as `it`."""
    put = {field: record[field] for field in ("name", "kind", "sheet", "status")}
    return resolve(game.new_table(), "combatant.put", {"id": "it", **put}).table


def read_live(system, actor, **settings):
    """The record of a live actor. The paths that the reader lists must be all that it uses."""
    game, reader = game_of(system)
    assert set(settings) <= set(reader.settings)
    whole = {"system": system, "actor": actor, "settings": settings}
    sent = plucked(actor, [path.split(".") for path in reader.all_paths])
    record = query(game.new_table(), "actor.read", whole | {"actor": sent})
    assert record == query(game.new_table(), "actor.read", whole)
    seated(game, record)
    return record


def read_exported(system, actor):
    """The record of an actor in a file, whose system is told from its content."""
    game, _ = game_of(system)
    reading = read_files(game, [("actor.json", json.dumps(actor, indent=2).encode())]).image()
    assert reading["refused"] == []
    [record] = reading["records"]
    seated(game, record)
    return record


def places(value, path=()):
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in keys:
        yield (*path, key)
        yield from places(value[key], (*path, key))


def survives_odd_fields(system, actor, runs=300):
    """Spoil one field at a time. The actor must still be read and seated."""
    game, reader = game_of(system)
    sent = plucked(actor, [path.split(".") for path in reader.all_paths])
    chance = random.Random(1)
    spots = [one for one in places(sent) if one != ("type",)]
    for _ in range(runs):
        (*way, last), odd, spoilt = chance.choice(spots), chance.choice(ODD), copy.deepcopy(sent)
        holder = spoilt
        for key in way:
            holder = holder[key]
        holder[last] = odd
        try:
            params = {"system": system, "actor": spoilt}
            seated(game, query(game.new_table(), "actor.read", params))
        except Refusal as refusal:
            raise AssertionError(f"{[*way, last]} = {odd!r:.40} refused it: {refusal}") from None
