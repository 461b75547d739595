"""Who has the say: answers that nobody is prompted for, and params that are the GM's."""

from ..engine.choices import A, Choice, Pause, Question
from ..errors import Refusal
from .stats import D6Play, Someone


def assumed(play: D6Play, question: Question[A]) -> A:
    """The answer given ahead or for good, or else the default. Nobody is prompted."""
    try:
        return play.choose(question)
    except Pause:
        return question.default


def allowance(play: D6Play, choice: Choice[int], who: Someone) -> int | None:
    """The most points that an answer given ahead or for good would spend, if there is one."""
    options = {count: str(count) for count in choice.values}
    answer = assumed(play, Question(choice, who, choice.description, options, -1))
    return None if answer < 0 else answer


def leave_to_gm(play: D6Play, what: str) -> None:
    if not play.caller.is_gm:
        raise Refusal("forbidden", f"Only the GM may {what}. Leave that out, or ask the GM.")
