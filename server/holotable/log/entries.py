"""What the log keeps of a request. Clients see only what the audience filter makes of it."""

from typing import Any, NotRequired

from typing_extensions import TypedDict

from holotable_rules import Game
from holotable_rules.engine.resolver import Progress
from holotable_rules.engine.unnamed import Unnamed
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
    witnesses: NotRequired[list[str]]
    """If this is there, the caller and these combatants' players hear it with those unnamed."""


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
    unnamed: NotRequired[Unnamed]
    names: NotRequired[dict[str, str]]
    """Of the actor and the rollers, who may have left by the time that the log is read."""
    request: NotRequired[Request]
    bookkeeping: NotRequired[bool]
    synced: NotRequired[bool]
    """A bridge sent this sheet by itself, so the GM does not think of it as a move."""
    figures_hidden: NotRequired[bool]
    """It was worded under `hide_npc_figures`, so its text holds none."""
    by: NotRequired[str]
    """The player whose edit this is."""
    prompts: NotRequired[list[Prompt]]
    """Present while the request waits."""
    answer_keys: NotRequired[dict[str, str]]
    """By prompt id, where its answer goes in the request's progress."""
    earlier: NotRequired[list[int]]
    """The waiting entries that this one carries on."""
    reason: NotRequired[str]
    """Why a request was called off or refused. It was worded for whoever asked."""
    refused: NotRequired[bool]
    """It only records the dice of a request that was refused."""
    same_dice_as: NotRequired[int]
    """The entry that last showed some of its dice, if that is not the one that it follows."""
    last_shown: NotRequired[int]
    """In memory only: a refused answer has added to this waiting request's dice."""
    closed: NotRequired[list[Closed]]
    undoes: NotRequired[TakenBack]
    own_delta: NotRequired[Delta]
    """For an amended request: its own effect, without the taking back of the first attempt."""


def can_be_undone(entry: Entry) -> bool:
    """All but an undo or a refusal. An amended request undoes another, but has its own effect."""
    return ("undoes" not in entry or "own_delta" in entry) and "refused" not in entry


def own_effect(entry: Entry) -> Delta:
    return entry.get("own_delta", entry["delta"])


def changes_anything(delta: Delta) -> bool:
    return bool(delta["combatants"] or delta["table"] or delta["moves"])


def is_reported(game: Game[Any, Any], entry: Entry) -> bool:
    method = game.methods.get(entry["report"]["method"])
    return method is not None and method.reported
