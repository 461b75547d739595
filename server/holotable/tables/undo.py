"""Taking a result back, and playing it again with corrected params."""

from collections.abc import Iterable
from typing import Any

from holotable_rules import Game, Refusal, Table
from holotable_rules.engine.resolver import Progress
from holotable_rules.methods import RollParams
from holotable_rules.model import Json, validate
from holotable_rules.state.changes import Delta, delta
from holotable_rules.state.images import restored

from ..log.entries import Entry, Request, TakenBack, changes_anything, is_reported
from ..protocol.wire import Visibility
from .transaction import Transaction

_FURTHEST_BACK = 200


def pick(
    game: Game[Any, Any],
    standing: Iterable[Entry],
    seq: int | None,
    *,
    to_amend: bool,
    skip_upkeep: bool,
) -> Entry:
    """Choose the entry to take back from those that still stand, which come newest first."""
    later: list[Entry] = []
    for entry in standing:
        named = seq in (entry["seq"], *entry.get("earlier", ()))
        is_move = not is_reported(game, entry) and "synced" not in entry
        if (to_amend and "request" not in entry) or (skip_upkeep and "bookkeeping" in entry):
            is_move = False
        if named or (seq is None and is_move):
            blocker = next((one for one in later if _builds_on(one, entry)), None)
            if blocker and seq is None and not (to_amend or skip_upkeep):
                return blocker
            if blocker:
                message = (
                    f'The table has changed since. First undo "{blocker["report"]["summary"]}".'
                )
                if skip_upkeep and "bookkeeping" in blocker:
                    message += f" That edit has no card. To take it back: undo seq={blocker['seq']}"
                raise Refusal("not_allowed", message, "undo")
            return entry
        if seq is not None and (entry["seq"] < seq or len(later) >= _FURTHEST_BACK):
            break
        later.append(entry)
    if seq is None:
        raise Refusal(
            "not_allowed", f"There is nothing left to {'amend' if to_amend else 'undo'}.", "undo"
        )
    raise Refusal("not_found", f"Result {seq} is undone already, or is too far back to undo.")


def undo(transaction: Transaction, target: Entry) -> Entry:
    present = transaction.table
    transaction.table = _before(present, target)
    summary = f"Undone: {target['report']['summary']}"
    entry = transaction.announce("undo", summary, "Undone", target["secrecy"])
    entry["report"]["outcome"] = {"undone": target["seq"]}
    return _taking_back(transaction, entry, target, present)


def amend(
    transaction: Transaction, target: Entry, corrections: Json, visibility: Visibility | None
) -> Entry:
    """One entry takes the first attempt back and plays the second, so that tokens change once."""
    if "request" not in target:
        message = f'"{target["report"]["summary"]}" is no roll to amend. Undo it instead.'
        raise Refusal("not_allowed", message, "amend")
    first = target["request"]
    # The first faces live on in the progress, so only new ones count as typed in.
    params = {
        **first["params"],
        "faces": None,
        "choices": _own_choices(transaction, first),
        **corrections,
    }
    request = Request(
        method=first["method"],
        params={name: value for name, value in params.items() if value is not None},
        combatants=None,
        progress=_with_corrections(first["progress"], validate(RollParams, _extras(corrections))),
    )
    present = transaction.table
    transaction.table = _before(present, target)
    secrecy = target["secrecy"].copy()
    secrecy["visibility"] = visibility or secrecy["visibility"]
    entry = transaction.keep(request, transaction.attempt(request, secrecy), secrecy)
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
    faces = corrected.faces
    chosen_anew = {name.partition(".")[0] for name in corrected.choices}
    return Progress(
        kept={name: kept for name, kept in progress["kept"].items() if name not in faces},
        manual=[name for name in progress["manual"] if name not in faces],
        typed=progress["typed"] | faces,
        answers={
            key: value
            for key, value in progress["answers"].items()
            if key.partition(".")[0].partition("#")[0] not in chosen_anew
        },
    )


def _effect(entry: Entry) -> Delta:
    return entry.get("own_delta", entry["delta"])


def _builds_on(later: Entry, earlier: Entry) -> bool:
    mine, theirs = _effect(earlier), _effect(later)
    if not changes_anything(mine) or not changes_anything(theirs):
        return False
    if "bookkeeping" not in later or theirs["table"]:
        return True
    # Upkeep of other combatants, or a new sheet under an old wound, does not stand in the way.
    for key, (before, after) in theirs["combatants"].items():
        if after is None:
            return True
        if key in mine["combatants"]:
            only_sheet = before is not None and {**before, "sheet": after.get("sheet")} == after
            if not only_sheet or any("sheet" in (one or {}) for one in mine["combatants"][key]):
                return True
    return False


def _before(table: Table, entry: Entry) -> Table:
    effect = _effect(entry)
    combatants = {key: images[0] for key, images in effect["combatants"].items()}
    return restored(table, effect["table"][0] if effect["table"] else None, combatants)


def _taking_back(transaction: Transaction, entry: Entry, target: Entry, present: Table) -> Entry:
    moved = dict.fromkeys(move["combatant"] for move in _effect(target)["moves"])
    unmoves: list[Any] = [
        {"type": "unmove", "combatant": key, "seq": target["seq"]} for key in moved
    ]
    entry["delta"] = delta(present, transaction.table, [*unmoves, *entry["delta"]["moves"]])
    seqs = [*target.get("earlier", []), target["seq"]]
    entry["undoes"] = TakenBack(seqs=seqs, secrecy=target["secrecy"])
    if target["seq"] in transaction.waiting:
        transaction.close_prompts(target, entry)
    return entry
