"""What the log keeps of a request. Clients see only what the audience filter makes of it."""

from typing import Any, NotRequired

from typing_extensions import TypedDict

from holotable_rules import Game
from holotable_rules.engine.resolver import Progress
from holotable_rules.model import Json
from holotable_rules.results import Report
from holotable_rules.state.changes import Delta

from ..protocol.wire import Prompt, Visibility


class Secrecy(TypedDict):
    """All that decides who hears a report."""

    visibility: Visibility
    caller: str
    hidden: list[str]
    """The hidden combatants that the report speaks of."""


class Request(TypedDict):
    """All that it takes to play a request again."""

    method: str
    params: Json
    combatants: list[str] | None
    """Those of the player who asked; None for the GM."""
    progress: NotRequired[Progress]


class Closed(TypedDict):
    id: str
    owner: str | None
    secrecy: Secrecy


class TakenBack(TypedDict):
    seqs: list[int]
    secrecy: Secrecy


class Entry(TypedDict):
    seq: int
    time: float
    secrecy: Secrecy
    report: Report
    delta: Delta
    request: NotRequired[Request]
    bookkeeping: NotRequired[bool]
    synced: NotRequired[bool]
    """A bridge sent this sheet by itself, so the GM does not think of it as a move."""
    prompts: NotRequired[list[Prompt]]
    """Present while the request waits."""
    answer_keys: NotRequired[dict[str, str]]
    """By prompt id, where its answer goes in the request's progress."""
    earlier: NotRequired[list[int]]
    """The waiting entries that this one carries on."""
    reason: NotRequired[str]
    """Why a waiting request was called off. It was worded for whoever asked."""
    closed: NotRequired[list[Closed]]
    undoes: NotRequired[TakenBack]
    own_delta: NotRequired[Delta]
    """For an amended request: its own effect, without the taking back of the first attempt."""


def can_be_undone(entry: Entry) -> bool:
    """All but an undo itself. An amended request takes another back, but has its own effect."""
    return "undoes" not in entry or "own_delta" in entry


def own_effect(entry: Entry) -> Delta:
    return entry.get("own_delta", entry["delta"])


def changes_anything(delta: Delta) -> bool:
    return bool(delta["combatants"] or delta["table"] or delta["moves"])


def is_reported(game: Game[Any, Any], entry: Entry) -> bool:
    method = game.methods.get(entry["report"]["method"])
    return method is not None and method.reported
