"""Choices that are not worth stopping the game for."""

from ..choices import A, Pause, Question
from .cast import D6Play


def assumed(play: D6Play, question: Question[A]) -> A:
    """The answer given ahead or for good, or else the default. Nobody is prompted."""
    try:
        return play.choose(question)
    except Pause:
        return question.default
