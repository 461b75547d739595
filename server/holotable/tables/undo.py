"""Taking a result back, and playing it again with corrected params."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

from holotable_rules import GM, Refusal, Table
from holotable_rules.dice.typed import Whose, stands_for
from holotable_rules.engine.resolver import Progress, with_faces
from holotable_rules.limits import MAX_COMBATANTS
from holotable_rules.methods import RollParams
from holotable_rules.model import Json, validate
from holotable_rules.state.changes import delta
from holotable_rules.state.images import restored

from ..log.entries import Entry, Request, TakenBack, own_effect
from ..protocol.wire import Visibility
from .transaction import Transaction


def undo(transaction: Transaction, target: Entry) -> Entry:
    present = transaction.table
    transaction.table = _before(present, target)
    summary = f"Undone: {target['report']['summary']}"
    entry = transaction.announce("undo", summary, "Undone", target["secrecy"])
    entry["report"]["outcome"] = {"undone": target["seq"]}
    if "figures_hidden" in target:
        entry["figures_hidden"] = True
    if "unnamed" in target:
        summary = f"Undone: {target['unnamed']['report']['summary']}"
        entry["unnamed"] = {"report": {**entry["report"], "summary": summary}, "prompts": {}}
    return _taking_back(transaction, entry, target, present)


def amend(
    transaction: Transaction,
    taken_back: Sequence[Entry],
    corrections: Json,
    visibility: Visibility | None,
) -> Entry:
    """Amend the last of these entries. The others are later changes of turn, newest first."""
    *turns, target = taken_back
    if not turns:
        return _amend_one(transaction, target, corrections, visibility)
    saved = transaction.saved()
    try:
        for turn in turns:
            undo(transaction, turn)
        entry = _amend_one(transaction, target, corrections, visibility)
    except Refusal as refusal:
        transaction.go_back_to(saved)
        transaction.record_refusal(refusal, target["secrecy"], target)
        raise
    for turn in reversed(turns):
        # A turn that ended now would answer the prompts for their owners.
        if transaction.waiting or not _again(transaction, turn):
            break
    return entry


def _again(transaction: Transaction, turn: Entry) -> bool:
    """Play a change of turn with the dice that it had, if it can still be played."""
    try:
        done = transaction.attempt(turn["request"], turn["secrecy"])
    except Refusal as refusal:
        transaction.record_refusal(refusal, turn["secrecy"], turn)
        return False
    transaction.keep(turn["request"], done, turn["secrecy"])["same_dice_as"] = turn["seq"]
    return True


def before_all(table: Table, entries: Iterable[Entry]) -> Table:
    """The table as it stood before these entries, which come newest first."""
    return reduce(_before, entries, table)


def _amend_one(
    transaction: Transaction, target: Entry, corrections: Json, visibility: Visibility | None
) -> Entry:
    """One entry takes the first attempt back and plays the second, so that tokens change once."""
    if "request" not in target:
        message = f'"{target["report"]["summary"]}" is no roll to amend. Undo it instead.'
        raise Refusal("not_allowed", message, "amend")
    first, corrected = target["request"], validate(RollParams, _extras(corrections))
    faces = {_roll_meant(typed, target): one for typed, one in corrected.faces.items()}
    # The first faces live on in the progress, so only new ones count as typed in.
    params = {
        **first["params"],
        "choices": _own_choices(transaction, first),
        **corrections,
        "faces": faces or None,
    }
    request = Request(
        method=first["method"],
        params={name: value for name, value in params.items() if value is not None},
        combatants=None,
        progress=_with_corrections(first["progress"], corrected.but(faces=faces)),
    )
    present = transaction.table
    transaction.table = _before(present, target)
    secrecy = target["secrecy"].copy()
    secrecy["visibility"] = visibility or secrecy["visibility"]
    try:
        done = transaction.attempt(request, secrecy)
    except Refusal as refusal:
        transaction.table = present
        transaction.record_refusal(refusal, secrecy, target)
        raise
    entry = transaction.keep(request, done, secrecy)
    entry["own_delta"] = entry["delta"]
    return _taking_back(transaction, entry, target, present)


def _own_choices(transaction: Transaction, request: Request) -> Json | None:
    """The GM plays it again, but a player's answers hold only for their own combatants."""
    choices: Json | None = request["params"].get("choices")
    if not choices or request["combatants"] is None:
        return choices
    own = [key for key in request["combatants"] if key in transaction.table.combatants]
    general = {f"{name}.{key}": choices[name] for name in choices if "." not in name for key in own}
    return general | {name: answer for name, answer in choices.items() if "." in name}


def _extras(corrections: Json) -> Json:
    return {name: corrections[name] for name in ("faces", "choices") if corrections.get(name)}


def _with_corrections(progress: Progress, corrected: RollParams) -> Progress:
    """New faces and new choices replace the first ones."""
    retyped = corrected.faces
    chosen_anew = {name.partition(".")[0] for name in corrected.choices}
    return {
        **with_faces(progress, retyped, GM),
        "kept": {name: kept for name, kept in progress["kept"].items() if name not in retyped},
        "manual": [name for name in progress["manual"] if name not in retyped],
        "answers": {
            key: value
            for key, value in progress["answers"].items()
            if key.partition(".")[0].partition("#")[0] not in chosen_anew
        },
    }


def _roll_meant(typed: str, target: Entry) -> str:
    """The one roll that a name plainly stands for, or else the name itself."""
    rolls, params = target["report"]["rolls"], target["request"]["params"]
    involved = [*target.get("names", ()), *map(str, params.values())]
    alike = [
        name
        for name, roll in rolls.items()
        if stands_for(typed, name, Whose([roll["roller"]] if "roller" in roll else [], involved))
        or (name.startswith(f"{typed}.") and "#" not in name)
    ]
    return alike[0] if len(alike) == 1 and typed not in rolls else typed


def _before(table: Table, entry: Entry) -> Table:
    effect = own_effect(entry)
    combatants = {key: images[0] for key, images in effect["combatants"].items()}
    before = restored(table, effect["table"][0] if effect["table"] else None, combatants)
    if len(before.combatants) > max(MAX_COMBATANTS, len(table.combatants)):
        message = f"That would bring the table past {MAX_COMBATANTS} combatants. Remove one first."
        raise Refusal("limit", message)
    return before


def _taking_back(transaction: Transaction, entry: Entry, target: Entry, present: Table) -> Entry:
    moved = dict.fromkeys(move["combatant"] for move in own_effect(target)["moves"])
    unmoves: list[Any] = [
        {"type": "unmove", "combatant": key, "seq": target["seq"]} for key in moved
    ]
    entry["delta"] = delta(present, transaction.table, [*unmoves, *entry["delta"]["moves"]])
    seqs = [*target.get("earlier", []), target["seq"]]
    entry["undoes"] = TakenBack(seqs=seqs, secrecy=target["secrecy"])
    if target["seq"] in transaction.waiting:
        transaction.close_prompts(target, entry)
    return entry
