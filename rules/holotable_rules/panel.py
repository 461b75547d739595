"""Ready requests, for a combatant's panel and for the table, so that no client knows the game."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from .engine.params import Control, control
from .methods import Method, Params
from .model import FieldOf, Json, Model
from .names import in_words
from .state.participant import Anyone


class Squad(Model):
    able: list[str]
    """Who could join a volley."""
    usual: list[str]
    """Those of them who do, unless the GM says otherwise."""


class RangeBand(Model):
    label: str
    reach: float | None = None
    """Where it ends, in the unit of the action's `distance`."""
    params: Json
    """What a request at this range says."""
    usual: bool = False
    """It is taken when no distance is given."""


def range_bands(reaches: Mapping[str, float | None], usual: str) -> tuple[RangeBand, ...]:
    return tuple(
        RangeBand(label=in_words(band), reach=reach, params={"range": band}, usual=band == usual)
        for band, reach in reaches.items()
    )


class Action(Model):
    """A ready request."""

    group: Literal[
        "attack", "check", "move", "feature", "other", "upkeep", "table", "chase", "crew"
    ]
    """`upkeep` is healing, awards and advances. The last three are the table's."""
    label: str
    detail: str = ""
    pool: str | None = None
    """What it would roll now, with every bonus and penalty. `detail` opens with it."""
    dice: dict[str, int] | None = None
    """That pool by kind of die, where faces differ by kind."""
    description: str | None = None
    """What a feature does."""
    method: str
    params: Json
    about: str | None = None
    """The combatant beside whom a table's action is shown."""
    target: str | None = None
    """The param that takes the id of the target."""
    helps: bool | None = None
    """Its target is likely to be a friend."""
    targets: str | None = None
    """The param that takes a list of target ids."""
    measured_targets: str | None = None
    """The param that takes a list of `{id, meters}`."""
    bystanders: str | None = None
    """The param that takes those near the target, if they can be caught too."""
    distance: str | None = None
    """The param that takes the meters to the target."""
    ranges: tuple[str, ...] = ()
    """The params of which any one, if given, stands in for that distance."""
    bands: tuple[RangeBand, ...] = ()
    """The ranges to pick from where there is no map, nearest first."""
    origin: str | None = None
    """The vehicle that carries the weapon. The distance is measured from it, not from the actor."""
    heading: str | None = None
    """The param that takes a direction; a bridge may send `toward` in its place."""
    away_from: str | None = None
    """The param that takes someone to flee from."""
    volley: str | None = None
    """A method that takes `attackers: [{id, meters}]`, `target` and `weapon`, for a whole squad."""
    squad: Squad | None = None
    options: tuple[str, ...] = ()
    """Params worth a control of their own beside the button."""
    controls: tuple[Control, ...] = ()
    """The controls of the heading and the options."""
    features: tuple[Control, ...] = ()
    """The features that can be chosen for it. Each one's name is a key of the param `use`."""
    needs: tuple[Control, ...] = ()
    """Those of the params that it cannot do without, and that neither it nor a map supplies."""
    unavailable: str | None = None
    """Why the rules would refuse it as it stands. An option or the GM may still get it through."""


class Command(Model):
    """A word that a bridge's users can type in place of a method."""

    method: str
    label: str
    words: tuple[str, ...] = ()
    """The params that its further words stand for. "vs" parts one from the next."""
    like: str = ""
    """An example of those words."""
    button: bool = False
    """It is on the GM's menu."""
    for_table: bool = False
    """It needs no token, and so is among the table's actions too."""
    picks: str | None = None
    """What to call the token that has to be picked on the map."""
    shows: str | None = None
    """A field of the table to show when no params are given."""


def usual_commands(game: str) -> dict[str, Command]:
    """Those that each of the three games has, under its own id."""
    return {
        "damage": Command(
            method=f"{game}.damage", label="Deal damage", words=("amount",), like="12"
        ),
        "rest": Command(method=f"{game}.rest", label="Rest", button=True, for_table=True),
        "session": Command(method="feature.renew", label="New session", for_table=True),
        "newday": Command(method=f"{game}.new_day", label="New day", button=True, for_table=True),
    }


class Panel:
    """Collects actions. `who` is put in as the actor of each."""

    def __init__(self, methods: Mapping[str, Method[Any, Any]], who: Anyone | None = None) -> None:
        self.actions: list[Action] = []
        self._methods = methods
        self._who = who

    def add(
        self,
        label: str,
        method: str,
        *options: str,
        params: Json | None = None,
        **fields: FieldOf[Action],
    ) -> None:
        """Its group is `other` unless `fields` give one."""
        actor = {self._methods[method].with_role("actor")[0]: self._who.id} if self._who else {}
        action = Action(group="other", label=label, method=method, params=actor | (params or {}))
        self.actions.append(action.but(options=options, **fields))

    def tend(self, label: str, method: str, *options: str, params: Json) -> None:
        """Add upkeep, which is done to a combatant and not by it."""
        action = Action(group="upkeep", label=label, method=method, params=params)
        self.actions.append(action.but(options=options))

    def suggest(self, name: str, values: Iterable[str]) -> None:
        """Give one of the last action's options the values that are worth a button."""
        action = self.actions[-1]
        self.actions[-1] = action.but(controls=(*action.controls, self._control(name, values)))

    def need(self, name: str, values: Iterable[str]) -> None:
        """Have the last action ask for a param that its method could do without."""
        action = self.actions[-1]
        self.actions[-1] = action.but(needs=(*action.needs, self._control(name, values)))

    def _control(self, name: str, values: Iterable[str]) -> Control:
        method: Method[Params, Any] = self._methods[self.actions[-1].method]
        return control(method.params, name).but(values=[*values])


def with_controls(action: Action, method: Method[Params, Any]) -> Action:
    """Add what follows from the method's params, where the action has not said better."""
    own = {one.name: one for one in action.controls}
    aims = (action.target, action.targets, action.measured_targets, action.distance)
    required = (name for name, field in method.params.model_fields.items() if field.is_required())
    needs = [name for name in required if name not in (*action.params, *aims)]
    optional = [
        name for name in (action.heading, *action.options) if name and name not in (*needs, *aims)
    ]
    near = (name for name in method.with_role("target") if method.roles[name].measures)
    return action.but(
        needs=(*action.needs, *(control(method.params, name) for name in needs)),
        controls=tuple(own.get(name) or control(method.params, name) for name in optional),
        bystanders=next(near, None) if action.target else None,
        ranges=tuple(method.with_role("distance")) if action.distance else (),
        away_from=next(iter(method.with_role("away_from")), None),
    )
