"""What a game registers. The server learns everything about a game from this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, cast

from typing_extensions import TypeVar

from .dice.rolls import Roll
from .engine.choices import Choice
from .features.book import Book, shipped
from .features.checking import Checker
from .features.model import NO_HOMEBREW, Homebrew
from .features.vocabulary import Vocabulary
from .methods import Method, Methods, common_method
from .model import Json
from .panel import Action, Command, Panel
from .reading.formats import Format
from .reading.foundry import System
from .reading.records import Record
from .simulation.tactics import AnyTactics
from .state.conditions import Condition
from .state.crews import Crews
from .state.participant import Anyone
from .state.roster import AnyRoster
from .state.selectors import Selectors
from .state.sides import side_named, usual_side
from .state.switches import R
from .state.table import S, StateModels, Table

WhoT = TypeVar("WhoT", bound=Anyone, default=Any)
PlayT = TypeVar("PlayT", bound=AnyRoster, default=Any)


class Game(StateModels[R, S], ABC, Generic[R, S, WhoT, PlayT]):
    """Subclass this, fill in the attributes, and override the moments that the game cares about."""

    round_seconds: int
    own_methods: Methods
    """Includes `encounter.start` and `encounter.join`, since each game rolls its own initiative."""
    conditions: Mapping[str, str] = {}
    """The conditions that the rules know, each with a line on what it does."""
    selectors: Selectors = Selectors()
    vocabulary: Vocabulary = Vocabulary()
    """The words of its features."""
    crews: Crews[Any, Any] = Crews()
    commands: Mapping[str, Command] = {}
    """Beside those of `common/`."""
    search_words: Mapping[str, str] = {}
    """By method or by skill, what else people call it."""
    skills: Sequence[str] = ()
    """Skill names, for forms to suggest."""
    own_notation: str = ""
    """A pattern for dice that are this game's, although another game could read them too."""
    faces_order: str = ""
    """A sentence on the order in which real dice are typed in."""
    symbol_dice: Mapping[str, Sequence[Sequence[str]]] = {}
    """For dice without numbers: by kind, in typing order, the symbols on each face."""
    group_size: str | None = None
    """The dotted path in a sheet to its number of members, where one combatant can be several."""
    tactics: AnyTactics | None = None
    """How it is fought in a forecast."""
    samples: Sequence[Json] = ()
    """Params of `combatant.put` for a table to try things on."""
    timed_rolls: Sequence[str] = ()
    """The names of rolls that can come up as time passes."""
    timed_choices: Sequence[Choice[Any]] = ()
    foundry_systems: Sequence[System] = ()
    """The Foundry game systems whose actors it reads."""
    formats: Sequence[Format[Any, Any]] = ()
    """The other kinds of JSON and XML file that it reads."""
    read_stat_block: Callable[[str], Record] | None = None
    """Reads one stat block, in a game that can."""

    @cached_property
    def methods(self) -> Mapping[str, Method[Any, Any]]:
        return {**self.own_methods, **common_method}

    @cached_property
    def choices(self) -> Mapping[str, Choice[Any]]:
        raised = [choice for method in self.methods.values() for choice in method.choices]
        return {choice.id: choice for choice in (*raised, *self.timed_choices)}

    @cached_property
    def shipped(self) -> Book:
        """The features that come with the game."""
        names, taken = {"condition": self.conditions}, {*self.choices, *self.conditions}
        checker = Checker(self.vocabulary, names, taken, self._modifier_faults)
        return Book(checker, Homebrew.model_construct(features=shipped(self.vocabulary, self.id)))

    def _modifier_faults(self, text: str, applies_to: tuple[str, ...]) -> Iterable[str]:
        condition = Condition(modifier=self.read_modifier(text), applies_to=applies_to)
        return self.selectors.warnings(condition, None)

    def book(self, homebrew: Homebrew, lines: Mapping[tuple[str, str], int] = {}) -> Book:
        """Those, with a GM's own. A definition that makes no sense in this game is refused."""
        book: Book | None = self.shipped if homebrew is NO_HOMEBREW else homebrew.books.get(self.id)
        if book is None:
            book = Book(self.shipped.checker, homebrew, self.shipped, lines)
            homebrew.books[self.id] = book
        return book

    def read_homebrew(self, image: Json) -> Homebrew:
        homebrew = super().read_homebrew(image)
        if image:
            self.book(homebrew)
        return homebrew

    def rolls_of(self, method: Method[Any, Any]) -> list[str]:
        included = self.rolls_of(self.methods[method.includes]) if method.includes else ()
        own = [*method.rolls, *included, *(self.timed_rolls if method.moves_time else ())]
        # A feature can call for a roll table after any roll.
        return list(dict.fromkeys((*own, "table"))) if own and self.vocabulary.moments else own

    def choices_of(self, method: Method[Any, Any]) -> list[Choice[Any]]:
        included = self.choices_of(self.methods[method.includes]) if method.includes else ()
        return [*method.choices, *included, *(self.timed_choices if method.moves_time else ())]

    @abstractmethod
    def health(self, who: WhoT) -> str:
        """The combatant's state in a word or two, which everyone at the table may read."""

    @abstractmethod
    def defeated(self, who: WhoT) -> bool:
        """Whether the turn order skips this combatant."""

    @abstractmethod
    def read_modifier(self, text: str) -> str:
        """Tidy the modifier of a GM-defined condition, or refuse it."""

    @abstractmethod
    def plain_roll(self, notation: str, against: str | None) -> tuple[str, Json]:
        """The method and params that roll some dice with no combatant."""

    @abstractmethod
    def actions(self, play: PlayT, who: WhoT) -> list[Action]:
        """What this combatant's panel offers under the table's switches."""

    def on_a_button(self, roll: Roll) -> tuple[str, dict[str, int] | None]:
        """The roller's own part of a pool, in short. Dice with symbols are also given by kind."""
        return roll["pool"], None

    def limits(self, who: WhoT) -> dict[str, int]:
        """The present length of each track that is a number."""
        return {}

    def notes(self, play: PlayT, who: WhoT) -> Iterable[str]:
        """What else a roster should show, beside conditions, tracks and points."""
        return ()

    def actions_left(self, play: PlayT, who: WhoT) -> str | None:
        """What is left of this round to a member of the encounter."""
        return None

    def table_actions(self, play: PlayT) -> list[Action]:
        """What can be done for the table as a whole. Each caller gets those that they may use."""
        panel = Panel(self.methods)
        for command in self.commands.values():
            if command.for_table:
                panel.add(command.label, command.method, group="table")
        return panel.actions

    def is_off_map(self, play: PlayT, who: WhoT) -> bool:
        """Whether the table keeps this combatant's place, as in a chase, and no token does."""
        return False

    def side(self, play: PlayT, who: WhoT) -> str:
        """Allies have the same side."""
        operator = self.crews.operator(play, who)
        named = who.status.side or operator.status.side
        return side_named(named) if named else usual_side(operator)

    def rules_change(self, play: PlayT, before: R) -> None:
        """Runs as the GM changes switches, to refuse or remark on what cannot work."""

    def check_able(self, play: PlayT, who: WhoT) -> None:
        """Refuse an actor who is out of the fight, in the game's own words."""

    def settle(self, who: WhoT, rules: R) -> None:
        """Fill in the derived fields and starting values of a new or changed combatant."""

    def request_ends(self, play: PlayT) -> None:
        """Runs after each of the game's own methods."""

    def turn_starts(self, play: PlayT, who: WhoT) -> None:
        """Runs once a round for everyone: at the round's end for those who had no turn."""

    def turn_ends(self, play: PlayT, who: WhoT) -> None:
        """Follows each `turn_starts`."""

    def round_ends(self, play: PlayT) -> None:
        """Runs before what lasts to the end of the round expires."""

    def round_starts(self, play: PlayT) -> None:
        """Runs before the first turn of each round but an encounter's first. It may reorder."""

    def time_passes(self, play: PlayT, minutes: float) -> None:
        """Runs as the GM advances the clock, before it moves."""

    def encounter_ends(self, play: PlayT) -> None:
        """Runs while the encounter is still there."""

    def condition_expires(
        self, play: PlayT, who: WhoT, condition_id: str, condition: Condition
    ) -> None:
        """Runs after a condition has run out, with the clock at that moment."""

    def combatant_leaves(self, play: PlayT, who: WhoT) -> None:
        """Drop every reference to a combatant that is being removed."""


def game_of(table: Table) -> Game[Any, Any]:
    """The whole game, of which a table's own type knows only the models."""
    return cast("Game[Any, Any]", table.game)
