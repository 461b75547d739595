"""Describing the games, so that no client has to know one."""

import functools
from typing import Any

from typing_extensions import TypedDict

from holotable_rules import Game
from holotable_rules.common.actions import COMMANDS, SEARCH_WORDS
from holotable_rules.engine.params import Kept, names_combatants
from holotable_rules.methods import FeatureParams, Method, RollParams
from holotable_rules.model import Json
from holotable_rules.state.status import Status
from holotable_rules.state.switches import describe
from holotable_rules.state.templates import kept_fields

from .registry import SERVER_METHODS, Call, NoParams, Who, method


class GameCard(TypedDict):
    id: str
    title: str
    packs: list[Json]
    switches: list[Json]


class GameList(TypedDict):
    games: list[GameCard]


@method("game.list", "viewer")
async def list_games(call: Call, params: NoParams) -> GameList:
    """List the games, each with the packs and switches of a new table."""
    games = await call.hub.every_game()
    return GameList(games=await call.hub.describing.run(lambda: list(map(_card, games))))


@functools.cache
def _card(game: Game[Any, Any]) -> GameCard:
    packs = [
        {"id": key, **pack.image(), "on": key in game.default_packs}
        for key, pack in game.packs.items()
    ]
    switches = describe(game.new_table().rules, game.packs)
    return GameCard(id=game.id, title=game.title, packs=packs, switches=switches)


class MethodCard(TypedDict):
    description: str
    params: Json
    actor: str | None
    rolls: list[str]
    choices: list[str]
    odds: bool
    gm_only: bool
    edits: str | None
    """The param that names whom it edits. Under `players_edit`, their player may call it too."""
    query: bool
    bookkeeping: bool
    roles: dict[str, Json]
    """By param, how a map fills it in: `{role, several, required, measures}`."""
    kept: dict[str, Kept]
    """The params that stay the same for one shooter and target, or one shooter and weapon."""
    positional: list[str]
    """A typed command's bare words stand for the first of these that it does not name."""


class ChoiceCard(TypedDict):
    description: str
    values: list[str | int]
    by: str


class FoundryCard(TypedDict):
    """What `actor.read` needs from one Foundry game system."""

    types: list[str]
    paths: list[str]
    settings: list[str]


class GameDescription(TypedDict):
    id: str
    title: str
    methods: dict[str, MethodCard]
    sheets: dict[str, Json]
    statuses: dict[str, Json]
    conditions: dict[str, str]
    skills: list[str]
    faces_order: str
    dice: dict[str, list[list[str]]]
    choices: dict[str, ChoiceCard]
    foundry: dict[str, FoundryCard]
    tracks: list[Json]
    resources: list[Json]
    """The points that a combatant can hold, each `{field, label}`."""
    copied: list[str]
    """The fields of a status that a fresh copy of a combatant keeps."""
    search_words: dict[str, str]
    """By method or by skill, what else people call it."""
    group_size: str | None
    """The dotted path in a sheet to its number of members, where one combatant can be several."""
    commands: dict[str, Json]
    """Words to type in place of methods, each with its `actor` and `subject` params."""
    relayed: dict[str, Who]
    """The server's own methods that a bridge may pass on, with the least role for each."""


@method("game.describe", "viewer", relayed=True)
async def describe_game(call: Call, params: NoParams) -> GameDescription:
    """The schemas of this table's methods, sheets and statuses, for building forms."""
    return await call.hub.describing.run(lambda: _description(call.table.game))


@functools.cache
def _description(game: Game[Any, Any]) -> GameDescription:
    methods = {
        name: MethodCard(
            description=one.description,
            params=one.params.model_json_schema(),
            actor=one.actor,
            rolls=game.rolls_of(one),
            choices=[choice.id for choice in game.choices_of(one)],
            odds=one.chances is not None,
            gm_only=not (one.actor or one.anyone),
            edits=one.edits,
            query=one.is_query,
            bookkeeping=one.bookkeeping,
            roles={param: role.image() for param, role in one.roles.items()},
            kept=one.kept,
            positional=_positional(one),
        )
        for name, one in game.methods.items()
    }
    return GameDescription(
        id=game.id,
        title=game.title,
        methods=methods,
        sheets={kind: model.model_json_schema() for kind, model in game.sheets.items()},
        statuses={kind: _status_schema(model) for kind, model in game.statuses.items()},
        conditions=dict(game.conditions),
        skills=list(game.skills),
        faces_order=game.faces_order,
        dice={kind: list(map(list, faces)) for kind, faces in game.symbol_dice.items()},
        choices={
            key: ChoiceCard(description=one.description, values=list(one.values), by=one.by)
            for key, one in game.choices.items()
        },
        group_size=game.group_size,
        tracks=[track.image() for track in game.tracks],
        resources=[{"field": one.field, "label": one.label} for one in game.resources],
        copied=sorted({field for kind in game.statuses for field in kept_fields(game, kind)}),
        search_words={**SEARCH_WORDS, **game.search_words},
        commands={
            word: one.image() | _bindings(methods.get(one.method))
            for word, one in {**COMMANDS, **game.commands}.items()
        },
        relayed={name: one.who for name, one in SERVER_METHODS.items() if one.relayed},
        foundry={
            key: FoundryCard(types=[*one.types], paths=one.all_paths, settings=[*one.settings])
            for one in game.foundry_systems
            for key in one.ids
        },
    )


def _status_schema(model: type[Status]) -> Json:
    schema = model.model_json_schema()
    for field in schema["properties"].keys() & (model.gm_only | model.gm_sets):
        schema["properties"][field]["x-gm-only"] = True
    return schema


def _bindings(card: MethodCard | None) -> Json:
    """Whether it has an actor, and the other param that needs tokens."""
    if card is None:
        return {}
    needed = (
        {"name": name, "role": one["role"], "several": one["several"]}
        for name, one in card["roles"].items()
        if one["required"] and name != card["actor"]
    )
    return {"actor": card["actor"], "subject": next(needed, None)}


def _positional(method: Method[Any, Any]) -> list[str]:
    fields = method.params.model_fields
    common = FeatureParams if issubclass(method.params, FeatureParams) else RollParams
    own = (name for name in fields if name not in common.model_fields)
    plain = [name for name in own if not names_combatants(method.params, name)]
    required = [name for name in plain if fields[name].is_required()]
    return list(dict.fromkeys((*required, *method.positional, *plain)))
