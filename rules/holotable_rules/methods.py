"""How a game registers a method. Dispatch, validation, schemas and forms all follow from this."""

import importlib
import inspect
import pkgutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Generic, TypeVar, get_type_hints

from pydantic import BeforeValidator, Field

from .dice.distributions import Odds
from .engine.choices import Choice
from .engine.params import KEPT, Kept, ParamRole, param_roles
from .limits import MAX_AMOUNT, MAX_COMBATANTS, MAX_TARGETS
from .model import Model, Name
from .results import Outcome
from .state.status import Answer


class Params(Model):
    """The params of a method that rolls nothing."""


def _yes_or_no(value: object) -> object:
    return ("yes" if value else "no") if isinstance(value, bool) else value


TypedAnswer = Annotated[Answer, BeforeValidator(_yes_or_no)]
_Face = (
    Annotated[int, Field(ge=0, le=10_000)] | Annotated[str, Field(pattern=r"^\w{1,30}:\d{1,4}$")]
)
Faces = Annotated[
    dict[str, Annotated[list[_Face], Field(max_length=1_000)]],
    Field(max_length=4 * MAX_COMBATANTS),
]
_Ticked = bool | Annotated[int, Field(ge=0, le=MAX_AMOUNT)]


def _none() -> Any:
    """A plain `{}` would be deep-copied for every request."""
    return Field(default_factory=dict, json_schema_extra={"default": {}})


class RollParams(Params):
    """What every roll or resolution also takes."""

    faces: Faces = _none()
    """Real dice, typed in, by roll name. A face may name its die, as in "difficulty:3"."""
    choices: Annotated[dict[str, TypedAnswer], Field(max_length=MAX_COMBATANTS)] = _none()
    """Answers given ahead, by choice."""
    ask: bool = False
    """Stop with a prompt at each open choice, in place of taking its default."""
    override: bool = False
    """GM only: go ahead although a rule forbids it."""


class FeatureParams(RollParams):
    """What a combatant's own roll also takes."""

    use: Annotated[dict[Name, _Ticked], Field(max_length=MAX_TARGETS)] = _none()
    """The roller's features that are chosen for this roll, each with true or an amount."""


P = TypeVar("P", bound=Params)
ResultT = TypeVar("ResultT", bound=Model)


@dataclass
class Method(Generic[P, ResultT]):
    name: str
    run: Callable[[Any, P], ResultT]
    params: type[P]
    result: type[ResultT]
    description: str
    actor: str | None
    anyone: bool
    edits: str | None
    rolls: Sequence[str]
    choices: Sequence[Choice[Any]]
    moves_time: bool
    bookkeeping: bool
    synced: bool
    reported: bool
    overt: bool
    while_down: bool
    positional: Sequence[str]
    includes: str | None
    chances: Callable[[Any, P], Odds] | None = None

    @cached_property
    def is_query(self) -> bool:
        """A method whose result is no `Outcome` only answers: it changes and logs nothing."""
        return not issubclass(self.result, Outcome)

    @property
    def roles(self) -> Mapping[str, ParamRole]:
        return param_roles(self.params, self.actor)

    @property
    def kept(self) -> dict[str, Kept]:
        """The params that stay the same for one shooter and target, or shooter and weapon."""
        return {name: kept for name, kept in KEPT.items() if name in self.params.model_fields}

    def with_role(self, role: str) -> list[str]:
        return [name for name, one in self.roles.items() if one.role == role]

    def odds(self, chances: Callable[[Any, P], Odds]) -> Callable[[Any, P], Odds]:
        """Register the function that gives this method's odds. It must roll nothing."""
        self.chances = chances
        return chances


class Methods(Mapping[str, Method[Any, Any]]):
    """A game's methods. An instance is the decorator that registers them."""

    def __init__(self, package: str | None = None) -> None:
        """Importing a module registers its methods, so `package` is imported whole on first use."""
        self._package = package
        self._by_name: dict[str, Method[Any, Any]] = {}

    @cached_property
    def _all(self) -> Mapping[str, Method[Any, Any]]:
        if self._package:
            path = importlib.import_module(self._package).__path__
            for module in pkgutil.walk_packages(path, f"{self._package}."):
                importlib.import_module(module.name)
        return self._by_name

    def __call__(
        self,
        name: str,
        *,
        actor: str | None = None,
        anyone: bool = False,
        edits: str | None = None,
        rolls: Sequence[str] = (),
        choices: Sequence[Choice[Any]] = (),
        moves_time: bool = False,
        bookkeeping: bool = False,
        synced: bool = False,
        reported: bool = False,
        overt: bool = False,
        while_down: bool = False,
        positional: Sequence[str] = (),
        includes: str | None = None,
    ) -> Callable[[Callable[[Any, P], ResultT]], Method[P, ResultT]]:
        """Register `def run(play, params) -> outcome`. Its docstring describes it to the GM.

        Args:
            actor: The param that names the acting combatant. A player may act only for their own.
            anyone: Players may also call it with no actor, as it then changes no combatant.
            edits: The param that names whom it edits. Under `players_edit`, their player may.
            rolls: The names of its rolls. Each may also come as `name.<combatant id>`.
            choices: The choices that it can raise.
            moves_time: Open prompts take their defaults first, and timed rolls can come up.
            bookkeeping: With no headline it gets no chat card, and with no change no log entry.
            synced: A bridge sends it by itself, and then the GM does not think of it as a move.
            reported: It only logs what happened elsewhere, so it is no move and overtakes nothing.
            overt: Those in it cannot miss it, so they are told even if someone hidden takes part.
            while_down: A rule lets an actor who is out of the fight do this, or some of it.
            positional: The params that a typed command's bare words stand for, ahead of the rest.
            includes: Another method that it plays too, with that one's rolls and choices.
        """

        def register(run: Callable[[Any, P], ResultT]) -> Method[P, ResultT]:
            hints = get_type_hints(run)
            method = Method(
                name=name,
                run=run,
                params=hints["params"],
                result=hints["return"],
                description=" ".join((inspect.getdoc(run) or "").split()),
                actor=actor,
                anyone=anyone,
                edits=edits,
                rolls=rolls,
                choices=choices,
                moves_time=moves_time,
                bookkeeping=bookkeeping,
                synced=synced,
                reported=reported,
                overt=overt,
                while_down=while_down,
                positional=positional,
                includes=includes,
            )
            self._by_name[name] = method
            return method

        return register

    def __getitem__(self, name: str) -> Method[Any, Any]:
        return self._all[name]

    def __iter__(self) -> Iterator[str]:
        # By name, so that the order does not depend on which file is imported first.
        return iter(sorted(self._all))

    def __len__(self) -> int:
        return len(self._all)


common_method = Methods(f"{__package__}.common")
"""Registers the methods that every game has. They are in `common/`."""
