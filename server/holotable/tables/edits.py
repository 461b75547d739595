"""Keeps a player's edit from being lost under the sheet that a bridge sends."""

from holotable_rules import Refusal
from holotable_rules.engine.resolver import actor_of
from holotable_rules.model import Json

from ..access.audience import Audience
from ..log.entries import Entry
from ..store import log_rows
from .live import LiveTable
from .transaction import Transaction

_PUT, _UPDATE = "combatant.put", "combatant.update"


def check_not_synced(
    live: LiveTable, transaction: Transaction, audience: Audience, method: str, params: Json
) -> None:
    """Refuse a new sheet for someone whose last one came from a VTT, which would send it again."""
    key = actor_of(transaction.table, method, params, audience.caller)
    if key and "synced" in (_last_sheet(live, key, _PUT) or ()):
        name = transaction.table.combatants[key].name
        message = (
            f"{name}'s sheet comes from your virtual tabletop, which would overwrite this. "
            "Change it there."
        )
        raise Refusal("not_allowed", message, "synced_sheet")


def tell_of_overwriting(live: LiveTable, transaction: Transaction, entry: Entry) -> None:
    """A bridge can still come to a sheet after a player has edited it. That is no mere upkeep."""
    if not transaction.table.rules.players_edit:
        return
    report = entry["report"]
    for key, (before, after) in entry["delta"]["combatants"].items():
        is_new_sheet = before and after and before.get("sheet") != after.get("sheet")
        last = _last_sheet(live, key, _PUT, _UPDATE) if is_new_sheet else None
        if last and "by" in last:
            report["summary"] += f". The virtual tabletop's sheet replaces {last['by']}'s edits"
            report["headline"] = "Edits replaced"
            entry.pop("bookkeeping", None)


def _last_sheet(live: LiveTable, key: str, *methods: str) -> Entry | None:
    with live.database.connect() as database:
        found = [log_rows.latest_sheet(database, live.id, method, key) for method in methods]
    return max(filter(None, found), key=lambda entry: entry["seq"], default=None)
