"""Playing requests around open prompts: answers, defaults and timeouts."""

import time
from collections.abc import Callable, Iterable, Mapping

from holotable_rules import Refusal, Table
from holotable_rules.engine.authority import check_faces
from holotable_rules.engine.choices import listed, option_meant
from holotable_rules.engine.resolver import (
    CutShort,
    actor_of,
    find_method,
    past_correcting,
    refusal_ahead,
    with_faces,
)
from holotable_rules.model import Json

from ..access.audience import Audience
from ..log.entries import Entry, Request, Secrecy
from ..protocol.wire import Prompt, Visibility
from .transaction import Transaction


def play(
    transaction: Transaction, audience: Audience, method: str, params: Json, visibility: Visibility
) -> Entry:
    """Play a request, after the defaults of any prompts that it would overtake."""
    owned = audience.caller.combatants
    request = Request(
        method=method, params=params, combatants=None if owned is None else sorted(owned)
    )
    secrecy = Secrecy(visibility=visibility, caller=audience.name, hidden=[])
    if transaction.waiting:
        is_due = _overtaken(transaction, audience, request, secrecy)
        if finished := _apply_overtaken_defaults(transaction, request, is_due):
            return finished
    try:
        done = transaction.attempt(request, secrecy)
    except Refusal as refusal:
        transaction.record_refusal(refusal, secrecy)
        raise
    return transaction.keep(request, done, secrecy)


def answer(
    transaction: Transaction,
    audience: Audience,
    prompt_id: str,
    typed: object,
    faces: Json,
    *,
    remember: bool,
) -> Entry:
    waiting, prompt = find(transaction.waiting, audience, prompt_id)
    value = option_meant(typed, prompt["options"])
    if value is None:
        message = f'"{typed}" is not an option here. Choose {listed(prompt["options"])}.'
        raise Refusal("invalid_params", message)
    request = waiting["request"]
    check_faces(
        transaction.table, audience.caller, find_method(transaction.table, request["method"]), faces
    )
    saved, secrecy = transaction.saved(), waiting["secrecy"]
    if remember:
        if prompt["owner"] is None:
            raise Refusal("invalid_params", "Only a combatant can have a standing answer.")
        standing = {"actor": prompt["owner"], "choice": prompt["choice"], "value": value}
        play(transaction, audience, "prompt.standing", standing, secrecy["visibility"])
    progress = with_faces(request["progress"], faces, audience.caller).copy()
    progress["answers"] = {**progress["answers"], waiting["answer_keys"][prompt_id]: value}
    answered: Request = {**request, "progress": progress}
    try:
        if faces and not audience.caller.is_gm:
            answered = _tried_out(transaction, answered, secrecy)
        done = transaction.attempt(answered, secrecy)
    except Refusal as refusal:
        transaction.go_back_to(saved)
        if not _is_legal(transaction, waiting):
            return transaction.call_off(waiting, refusal)
        _keep_waiting(transaction, waiting, refusal)
        raise
    return transaction.keep(answered, done, secrecy, waiting)


def _tried_out(transaction: Transaction, answered: Request, secrecy: Secrecy) -> Request:
    """Refuse a player's faces before a die falls or not at all, lest they look and choose again."""
    try:
        transaction.rehearsal().attempt(answered, secrecy)
    except CutShort as refusal:
        raise Refusal(refusal.kind, refusal.message, refusal.rule) from None
    return {**answered, "progress": past_correcting(answered["progress"])}


def _is_legal(transaction: Transaction, waiting: Entry) -> bool:
    """Whether it still gets as far as its prompts, so that only the answer can be at fault."""
    try:
        transaction.rehearsal().attempt(waiting["request"], waiting["secrecy"])
    except Refusal:
        return False
    return True


def _keep_waiting(transaction: Transaction, waiting: Entry, refusal: Refusal) -> None:
    """Dice that fell before a bad answer showed stand, so that a slip is no way to roll again."""
    if isinstance(refusal, CutShort):
        transaction.record_refusal(refusal, waiting["secrecy"], waiting)
        request = waiting["request"].copy()
        request["progress"] = {**request["progress"], "kept": refusal.done.progress["kept"]}
        held: Entry = {**waiting, "request": request, "last_shown": transaction.seq}
        transaction.waiting = {**transaction.waiting, waiting["seq"]: held}


def time_out(transaction: Transaction) -> None:
    now = time.time()
    _apply_defaults(transaction, lambda entry: deadline([entry]) <= now)


def reopened(waiting: Iterable[Entry], table: Table) -> dict[int, Entry]:
    """Nobody could answer while the table was not loaded, so each prompt gets its time afresh."""
    expires = round(time.time(), 3) + table.rules.prompt_seconds
    return {
        entry["seq"]: {
            **entry,
            "prompts": [{**one, "expires": expires} for one in entry["prompts"]],
        }
        for entry in waiting
    }


def deadline(waiting: Iterable[Entry]) -> float:
    """When the first of these requests runs out of time."""
    return min(max(prompt["expires"] for prompt in entry["prompts"]) for entry in waiting)


def find(waiting: Mapping[int, Entry], audience: Audience, prompt_id: str) -> tuple[Entry, Prompt]:
    for entry in waiting.values():
        if prompt_id in entry["answer_keys"] and audience.report(entry):
            for prompt in audience.prompts(entry):
                if prompt["id"] == prompt_id:
                    return entry, prompt
            raise Refusal("forbidden", "That choice is someone else's to make.")
    raise Refusal("not_found", "That prompt is not open. It was answered, undone or timed out.")


def _overtaken(
    transaction: Transaction, audience: Audience, request: Request, secrecy: Secrecy
) -> Callable[[Entry], bool]:
    """Which waiting requests must end first. A request that is refused either way ends none."""
    table, name, params = transaction.table, request["method"], request["params"]
    method = find_method(table, name)
    actor = actor_of(table, name, params, audience.caller)
    # A player's edit counts, or it could call off a request of theirs whose dice they have seen.
    is_upkeep = (method.bookkeeping and not method.edits) or method.reported
    acts = actor is not None and not is_upkeep

    def is_due(entry: Entry) -> bool:
        return method.moves_time or (acts and entry["report"].get("actor") == actor)

    rehearsal = transaction.rehearsal()
    try:
        if _apply_overtaken_defaults(rehearsal, request, is_due):
            return is_due
        after = rehearsal.attempt(request, secrecy).table
    except Refusal:
        if refusal := refusal_ahead(table, name, params, audience.caller):
            raise refusal from None
        return is_due
    return is_due if _turn(after) == _turn(rehearsal.table) else lambda _: True


def _apply_overtaken_defaults(
    transaction: Transaction, request: Request, is_due: Callable[[Entry], bool]
) -> Entry | None:
    """Clicking Next again while it waits only finishes the first click. That entry is returned."""
    name, waiting = request["method"], transaction.waiting.values()
    moves_time = find_method(transaction.table, name).moves_time
    same = [one for one in waiting if moves_time and one["request"]["method"] == name]
    _apply_defaults(transaction, lambda entry: is_due(entry) and entry not in same)
    for entry in same:
        finished = _take_defaults(transaction, entry)
        if entry["request"]["params"] == request["params"]:
            return finished
    return None


def _apply_defaults(transaction: Transaction, is_due: Callable[[Entry], bool]) -> None:
    for entry in list(filter(is_due, transaction.waiting.values())):
        _take_defaults(transaction, entry)


def _take_defaults(transaction: Transaction, waiting: Entry) -> Entry:
    request, secrecy = waiting["request"], waiting["secrecy"]
    try:
        done = transaction.attempt(request, secrecy, ask=False)
    except Refusal as refusal:
        return transaction.call_off(waiting, refusal)
    return transaction.keep(request, done, secrecy, waiting)


def _turn(table: Table) -> tuple[int, str | None]:
    return table.round, table.encounter.acting if table.encounter else None
