"""The parts of a result."""

from typing import Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from .dice.rolls import Roll
from .model import Json, Model

Tone = Literal["success", "failure", "neutral"]


def tone_of(success: bool | None) -> Tone:
    """None is for a roll that had nothing to beat."""
    return "neutral" if success is None else "success" if success else "failure"


class Outcome(Model):
    """What a method returns. Its own fields become the result's `outcome`."""

    summary: str = Field(exclude=True)
    """One line for a chat card: "Kira hits Thug: wounded"."""
    headline: str = Field(default="", exclude=True)
    """A few words to show large on a stream: "Hit: wounded"."""
    tone: Tone = Field(default="neutral", exclude=True)
    """How it went for the actor."""


class Step(TypedDict):
    """One reason. Those that change a roll name it and give their share of it."""

    rule: str
    text: str
    roll: NotRequired[str]
    dice: NotRequired[int]
    """Dice added to the pool, or taken from it."""
    amount: NotRequired[int]
    """Points added to the total, or taken from it."""


class Offer(TypedDict):
    """A follow-up request to show as a button."""

    label: str
    method: str
    params: Json
    owner: NotRequired[str]
    """The combatant whose player may press it; without one it is the GM's."""
    cost: NotRequired[dict[str, int]]
    """The symbols that it takes. Such an offer lapses when its actor rolls or buys again."""
    title: NotRequired[str]
    """Its label without the cost, and without the `variant`."""
    variant: NotRequired[str]
    """What sets it apart from others with the same title, such as who gets the die."""


class Move(TypedDict):
    """A token moves. With no direction it goes the way it faces."""

    type: Literal["move"]
    combatant: str
    meters: float
    heading: NotRequired[float]
    """Degrees clockwise from the top of the map."""
    toward: NotRequired[str]
    away_from: NotRequired[str]


class Report(TypedDict):
    """What happened and why. An audience gets all of it or none."""

    method: str
    summary: str
    headline: str
    tone: Tone
    actor: NotRequired[str]
    rolls: dict[str, Roll]
    outcome: Json
    steps: list[Step]
    offers: NotRequired[list[Offer]]
    override: NotRequired[list[str]]
    """The rules that the GM set aside."""
