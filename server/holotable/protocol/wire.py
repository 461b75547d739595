"""The shapes that clients receive."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from holotable_rules.dice.rolls import Roll
from holotable_rules.model import Json
from holotable_rules.results import Offer, Step, Tone

Role = Literal["admin", "gm", "player", "viewer"]
Visibility = Literal["public", "private", "blind"]


class Prompt(TypedDict):
    """An open choice."""

    id: str
    seq: int
    choice: str
    owner: str | None
    text: str
    options: list[str | int]
    labels: list[str]
    default: str | int
    expires: float


class Change(TypedDict):
    """One thing for a bridge to apply. Clients ignore types that they do not know."""

    type: Literal["status", "sheet", "combatant", "removed", "table", "move", "unmove"]
    combatant: NotRequired[str]
    status: NotRequired[Json]
    sheet: NotRequired[Json]
    name: NotRequired[str]
    kind: NotRequired[str]
    hidden: NotRequired[bool]
    table: NotRequired[Json]
    meters: NotRequired[float]
    heading: NotRequired[float]
    toward: NotRequired[str]
    away_from: NotRequired[str]
    seq: NotRequired[int]


class Event(TypedDict):
    """A result, as one audience may see it."""

    seq: int
    changes: list[Change]
    method: NotRequired[str]
    summary: NotRequired[str]
    headline: NotRequired[str]
    tone: NotRequired[Tone]
    actor: NotRequired[str]
    rolls: NotRequired[dict[str, Roll]]
    outcome: NotRequired[Json]
    steps: NotRequired[list[Step]]
    offers: NotRequired[list[Offer]]
    override: NotRequired[list[str]]
    params: NotRequired[Json]
    time: NotRequired[float]
    visibility: NotRequired[Visibility]
    secret: NotRequired[bool]
    witnesses: NotRequired[list[str]]
    user: NotRequired[str]
    by: NotRequired[str]
    aim: NotRequired[Json]
    public: NotRequired[Json]
    bookkeeping: NotRequired[bool]
    reported: NotRequired[bool]
    pending: NotRequired[bool]
    prompt: NotRequired[Prompt]
    prompts: NotRequired[list[Prompt]]
    continues: NotRequired[int]
    closed_prompts: NotRequired[list[str]]
    undoes: NotRequired[list[int]]
    undone: NotRequired[bool]


class SeenCombatant(TypedDict):
    id: str
    name: str
    kind: str
    hidden: bool
    status: Json
    sheet: NotRequired[Json]


class TableView(TypedDict):
    """A table as one audience may see it. A game adds fields of its own."""

    id: str
    game: str
    name: str
    seq: int
    round: int
    clock: float
    encounter: bool
    order: list[str]
    turn: str | None
    acted: list[str]
    slots: list[dict[str, str]]
    slot_details: NotRequired[Json | None]
    """For the GM, while there are `slots`: the `ranks` of each, and the members' `sides`."""
    rules: Json
    packs: list[str]
    prompts: list[Prompt]
    combatants: dict[str, SeenCombatant]


class TableCard(TypedDict):
    id: str
    name: str
    game: str


class Nothing(TypedDict):
    """An empty result."""
