"""Trying a feature out before it is saved, on two of the game's sample characters."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from ..dice.sources import SeededDice
from ..engine.resolver import forecast, query, resolve
from ..errors import Refusal
from ..features.sentences import in_plain_words
from ..features.situation import Definition
from ..game import game_of
from ..methods import Params, common_method
from ..model import Json, Model, Name
from ..names import fold
from ..play import AnyPlay
from ..simulation.tactics import mean
from ..state.table import Table
from .homebrew import feature_in, revised

_PLAYS = 120
_SCENES_PLAYED = 4
_TRIES = 20
_RANK = 2
_NOTICEABLE = 1e-6


class TryParams(Params):
    feature: Json
    was: Name | None = None
    """Its name so far, if it is being renamed."""
    sample: bool = True
    """Look for a roll that it changes. Without this it is only checked and read back."""


class Trial(Model):
    text: str
    """The feature in plain words."""
    roll: str | None = None
    """The first sample roll that it changes, if there is one."""
    before: dict[str, float] = {}
    """That roll's chances without it, by label."""
    after: dict[str, float] = {}
    averages: dict[str, tuple[float, float]] = {}
    """Those of its totals that change, without it and with it."""
    played: str | None = None
    """For one that follows the roll or is an action: a sample of what happens."""


class _Scene(NamedTuple):
    label: str
    method: str
    params: Json
    chosen: Json
    """What the request gains when the feature is there to choose."""


def _cast(play: AnyPlay, table: Table, kind: str, printed: str | None) -> tuple[Table, str, str]:
    """One sample character of this kind as the feature's owner, and one of another."""
    staging = play.book.vocabulary.staging
    people = [one for one in play.game.samples if one["kind"] != "vehicle"]
    first = next(one for one in people if (one["kind"] == "pc") == (kind == "pc"))
    second = next(one for one in people if (one["kind"] == "pc") != (kind == "pc"))
    sheet = first["sheet"] | {"features": [printed] if printed else []}
    for field, more in staging.sheet.items():
        own = sheet.get(field)
        sheet[field] = own + more if type(own) is list else own | more if own else more
    puts = (("combatant.put", one) for one in (first | {"sheet": sheet}, second))
    for method, params in (*puts, *staging.requests):
        table = resolve(table, method, params).table
    return table, first["id"], second["id"]


def _actions(table: Table, actor: str, target: str) -> Iterator[tuple[Json, Json]]:
    """Each with its params, aimed at the target."""
    for action in query(table, "combatant.actions", {"id": actor})["actions"]:
        aims = {"target": target, "targets": [target]}
        aimed = {action[role]: value for role, value in aims.items() if role in action}
        needs = {one["name"]: one.get("default", target) for one in action["needs"]}
        yield action, action["params"] | aimed | needs


def _scenes(
    table: Table, definition: Definition, actor: str, target: str, owner: str
) -> Iterator[_Scene]:
    staging, names = game_of(table).vocabulary.staging, table.combatants
    for action, params in _actions(table, actor, target):
        ways = {"attack": staging.attacks, "check": staging.checks}.get(action["group"], {})
        ticks = {one["name"]: 1 for one in action["features"] if one["name"] == definition.id}
        answers = {f"{definition.id}.{owner}": "yes"} if definition.choice and not ticks else {}
        whom = f"against {names[target].name}" * (action["group"] == "attack")
        for words, way in ways.items():
            label = " ".join(filter(None, (f"{names[actor].name}: {action['label']}", whom, words)))
            more = {name: target if value is None else value for name, value in way.items()}
            yield _Scene(label, action["method"], params | more, {"use": ticks, "choices": answers})


def _chances(odds: Json) -> dict[str, float]:
    return {odds["labels"][name]["label"]: chance for name, chance in odds["chances"].items()}


def _averages(odds: Json) -> dict[str, float]:
    return {
        odds["labels"][name]["label"]: mean(one) for name, one in odds.get("totals", {}).items()
    }


def _moved(before: dict[str, float], after: dict[str, float]) -> dict[str, tuple[float, float]]:
    pairs = {label: (before.get(label, 0), figure) for label, figure in after.items()}
    return {label: pair for label, pair in pairs.items() if abs(pair[0] - pair[1]) > _NOTICEABLE}


def _in_effect(
    table: Table, definition: Definition, owner: str, other: str
) -> tuple[Table, str | None]:
    """Mark its owner, or have them use it until it works."""
    feature, said = definition.feature, None
    if feature.for_ == "marked":
        return resolve(table, "condition.add", {"target": owner, "name": feature.name}).table, None
    actions = _actions(table, owner, other) if feature.use == "action" else ()
    own = [pair for pair in actions if "description" in pair[0]]
    own = [pair for pair in own if fold(pair[0]["label"]) == fold(feature.name)]
    for (action, params), seed in product(own, range(_TRIES)):
        # The owner has no ally here, so the other stands in for one.
        allies = {"targets": [other]} if feature.targets == "allies" else {}
        with suppress(Refusal):
            request = params | allies | {"override": True}
            done = resolve(table, action["method"], request, dice=SeededDice(seed))
            said = done.report["summary"]
            if done.report["outcome"]["success"]:
                return done.table, said
    return table, said


def _played(table: Table, scene: _Scene, name: str) -> str | None:
    plays = (
        resolve(table, scene.method, scene.params | scene.chosen, dice=SeededDice(n))
        for n in range(_PLAYS)
    )
    told = [said for one in plays if f"{name}: " in (said := one.report["summary"])]
    return (
        f"It came up in {len(told)} of {_PLAYS} sample rolls, such as this: {told[0]}"
        if told
        else None
    )


def _sampled(play: AnyPlay, empty: Table, definition: Definition) -> Json:
    name, kind = definition.feature.name, "npc" if definition.feature.for_ == "npcs" else "pc"
    printed = f"{name} {_RANK} ({play.book.vocabulary.staging.taken_for})"
    table, who, other = _cast(play, replace(empty, homebrew=play.homebrew), kind, printed)
    plain, _, _ = _cast(play, empty, kind, None)
    table, said = _in_effect(table, definition, who, other)
    scenes = [
        *_scenes(table, definition, who, other, who),
        *_scenes(table, definition, other, who, who),
    ]
    scenes.sort(key=lambda scene: " against " not in scene.label)
    plays = iter(range(_SCENES_PLAYED))
    for scene in scenes:
        with suppress(Refusal):
            odds = forecast(table, scene.method, scene.params | scene.chosen).odds
            if all(
                step["rule"] != definition.id and name not in step["text"] for step in odds["steps"]
            ):
                continue
            usual = forecast(plain, scene.method, scene.params).odds
            before, after = _chances(usual), _chances(odds)
            if (averages := _moved(_averages(usual), _averages(odds))) or _moved(before, after):
                figures = {"before": before, "after": after, "averages": averages}
                return {"roll": scene.label, "played": said, **figures}
            may_play = not said and next(plays, None) is not None
            if may_play and (said := _played(table, scene, name)):
                return {"roll": scene.label, "played": said}
    return {"played": said} if said else {}


@common_method("feature.try")
def try_out(play: AnyPlay, params: TryParams) -> Trial:
    """Check a feature, read it back, and show what it does to a sample roll. Nothing is saved."""
    feature = feature_in(params.feature)
    with_it = revised(play, [feature], without=(params.was, None))
    definition = play.game.book(with_it).named(feature.name)
    assert definition
    trial = Trial(text=in_plain_words(play.book.vocabulary, definition))
    if not params.sample:
        return trial
    idle = feature_in({"name": feature.name, "use": "reminder"})
    without_it = revised(play, [idle], without=(params.was, None))
    rules = play.rules.but(apply_features=True)
    empty = replace(play.game.new_table(), rules=rules, homebrew=without_it)
    play.homebrew = with_it
    return trial.but(**_sampled(play, empty, definition))
