"""Choices that the rules give someone, and how each gets its answer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from ..errors import Refusal
from ..names import fold
from ..state.participant import Anyone
from ..state.status import Answer

A = TypeVar("A", bound=str | int)


@dataclass(frozen=True)
class Choice(Generic[A]):
    """A kind of decision, declared once and listed by each method that can raise it."""

    id: str
    description: str
    values: Sequence[A]
    """Every value that it can ever take: words, or a `range`."""
    by: Literal["actor", "other", "either", "gm"]
    """Who decides: the acting combatant, someone acted on, either of them, or the GM."""
    telling: bool = False
    """It comes up only on some rolls, and spends what everyone can count."""

    def read(self, typed: object) -> A:
        value = option_meant(typed, self.values)
        if value is None:
            raise Refusal(
                "invalid_params",
                f'"{typed}" is no answer to "{self.id}". Choose {listed(self.values)}.',
            )
        return value


@dataclass(frozen=True)
class Question(Generic[A]):
    """A choice as it comes up."""

    choice: Choice[A]
    owner: Anyone | None
    """Who decides; None for the GM."""
    text: str
    options: Mapping[A, str]
    """The values that are open now, with their button labels."""
    default: A
    """Full effect, nothing spent."""
    auto: A | None = None
    """The answer of someone who reacts by themselves, if it is not the default."""
    prospects: "Callable[[], Prospects] | None" = None
    """What each answer can come to, for a choice that follows a roll."""


class Prospects(NamedTuple):
    goal: str
    """Completes "40%": "to reach 15"."""
    chances: Mapping[Any, float]
    """By answer."""


class Pause(Exception):
    """Stops a request at questions that someone has to answer, keyed as `Answers` keys them."""

    def __init__(self, questions: Mapping[str, Question[Any]]) -> None:
        self.questions = questions


def option_meant(typed: object, options: Iterable[A]) -> A | None:
    if isinstance(typed, bool):
        typed = "yes" if typed else "no"
    wanted = _spelling(typed)
    return next((option for option in options if _spelling(option) == wanted), None)


def _spelling(value: object) -> tuple[bool, str]:
    text = str(value).strip()
    return text.startswith("-"), fold(text)


def listed(values: Iterable[str | int]) -> str:
    if isinstance(values, range):
        return f"a number from {values[0]} to {values[-1]}"
    if (last := [*values][-1]) and isinstance(last, int) and "yes" in values:
        return f"yes, no or a number up to {last}"
    return "from: " + ", ".join(map(str, values))


class Answers:
    """What has been answered in one request: at a prompt, ahead of time, or for good."""

    def __init__(self, ahead: Mapping[str, Answer], given: Mapping[str, Answer]) -> None:
        self._ahead = ahead
        self.given = dict(given)
        self._asked: dict[str, int] = {}
        self._used: set[str] = set()

    def key(self, question: Question[A]) -> str:
        """Name a question, so that its answer finds it again when the request is rerun."""
        name = question.choice.id + (f".{question.owner.id}" if question.owner else "")
        self._asked[name] = times = self._asked.get(name, 0) + 1
        return name if times == 1 else f"{name}#{times}"

    def to(self, question: Question[A], key: str, *, callers_own: bool) -> Answer | None:
        choice, owner = question.choice.id, question.owner
        names = (f"{choice}.{owner.id}" if owner else choice, choice) if callers_own else ()
        ahead = next((name for name in names if name in self._ahead), None)
        if ahead:
            self._used.add(ahead)
        if key in self.given:
            return self.given[key]
        standing: Answer | None = owner.status.standing.get(choice) if owner else None
        return self._ahead[ahead] if ahead else standing

    def unused(self) -> list[str]:
        """The answers given ahead to choices that never came up."""
        return [name for name in self._ahead if name not in self._used]
