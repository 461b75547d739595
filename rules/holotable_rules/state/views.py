"""A table as clients see it, and the `changes` that follow from a diff."""

from collections import Counter
from collections.abc import Collection
from operator import itemgetter
from typing import Any

from ..model import Json
from .changes import Delta
from .figures import resources_in, tracks_in
from .switches import packs_in_force
from .table import StateModels

_HEADING = itemgetter("name", "kind", "hidden")


class View:
    """The table with nothing held back. The server narrows this for each audience."""

    def __init__(self, game: StateModels[Any, Any]) -> None:
        self.game = game

    def combatant(self, image: Json, hidden: Collection[str]) -> Json | None:
        seen = self._seen(image, hidden)
        return seen and self._with_figures(seen)

    def move(self, move: Json, hidden: Collection[str]) -> Json | None:
        return move

    def table(self, image: Json, hidden: Collection[str]) -> Json:
        details = _slot_details(image["encounter"])
        return self._flattened(image, unseen=()) | {"slot_details": details}

    def changes(self, delta: Delta) -> list[Json]:
        """The diff of this view."""
        changes: list[Json] = []
        hidden = delta["hidden"]
        for key, images in delta["combatants"].items():
            old, new = (
                image and self._seen(image, ids) for image, ids in zip(images, hidden, strict=True)
            )
            changes += self._combatant_changes(key, old, new)
        if delta["table"]:
            old, new = map(self.table, delta["table"], hidden)
            if old != new:
                changes.append({"type": "table", "table": new})
        changes += filter(None, (self.move(move, hidden[1]) for move in delta["moves"]))
        return changes

    def _seen(self, image: Json, hidden: Collection[str]) -> Json | None:
        """A combatant before the figures are added, which follow from its status."""
        return image

    def _with_figures(self, seen: Json) -> Json:
        status = seen["status"]
        figures = {
            "tags": self.game.statuses[seen["kind"]].tags_in(status),
            "tracks": tracks_in(status, self.game.tracks),
            "resources": resources_in(status, self.game.resources),
        }
        return {**seen, "status": status | figures}

    def _combatant_changes(self, key: str, old: Json | None, new: Json | None) -> list[Json]:
        if new is None:
            return [{"type": "removed", "combatant": key}] if old else []
        shown = self._with_figures(new)
        if old is None or _HEADING(old) != _HEADING(new):
            fields = {field: value for field, value in shown.items() if field != "id"}
            return [{"type": "combatant", "combatant": key, **fields}]
        return [
            {"type": part, "combatant": key, part: shown[part]}
            for part in ("sheet", "status")
            if old.get(part) != new.get(part)
        ]

    def _flattened(self, image: Json, unseen: Collection[str]) -> Json:
        view = {
            # A field that has gone is sent as null, so that clients can merge a table change.
            **dict.fromkeys(self.game.shared.model_fields),
            **image["shared"],
            **self.game.shared.shown_with(image["shared"]),
            "name": image["name"],
            "round": image["round"],
            "clock": image["clock"],
            **_turn_order(image["encounter"], unseen),
        }
        if "rules" in image:
            view["rules"] = image["rules"]
            view["packs"] = packs_in_force(image["rules"], self.game.packs)
        return view


def _shared_slots(seen: list[Json]) -> list[Json]:
    places = Counter(slot.get("side") for slot in seen if "combatant" in slot)
    slots = []
    for slot in seen:
        # A side that has lost members shows only as many slots as it can still fill.
        places[side := slot.get("side")] -= 1
        if side and (places[side] >= 0 or slot["state"] == "current"):
            slots.append(slot)
    return slots


def _slot_details(encounter: Json | None) -> Json | None:
    """Kept from the players, since initiative may have been rolled in secret."""
    every = encounter["slots"] if encounter else []
    ranks = [slot["rank"] for slot in _shared_slots(every)]
    sides = {slot["combatant"]: slot.get("side") for slot in every if "combatant" in slot}
    return {"ranks": ranks, "sides": sides} if ranks else None


def _turn_order(encounter: Json | None, unseen: Collection[str]) -> Json:
    running = encounter or {"slots": [], "acted": []}
    seen = [slot for slot in running["slots"] if slot.get("combatant") not in unseen]
    acting = running.get("acting")
    return {
        "encounter": encounter is not None,
        "order": [slot["combatant"] for slot in seen if "combatant" in slot],
        "turn": None if acting in unseen else acting,
        "acted": [one for one in running["acted"] if one not in unseen],
        "slots": [{"side": one["side"], "state": one["state"]} for one in _shared_slots(seen)],
    }
