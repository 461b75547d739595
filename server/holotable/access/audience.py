"""The one filter between a table and its clients. Whatever it does not pass on is withheld."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, cast

from holotable_rules import GM, Caller, Game, Table
from holotable_rules.dice.rolls import label_of
from holotable_rules.model import Json
from holotable_rules.state.images import combatant_image, table_image
from holotable_rules.state.table import StateModels
from holotable_rules.state.views import View

from ..log.entries import Entry, Secrecy, is_reported
from ..protocol.wire import Event, Prompt

_USER = "user:"


@dataclass(frozen=True, slots=True)
class Audience:
    """Clients that see the same. `name` tells callers apart, for private rolls and request keys."""

    name: str
    caller: Caller

    @classmethod
    def of_key(cls, key_id: str, combatants: Iterable[str]) -> "Audience":
        return cls(f"key:{key_id}", Caller(frozenset(combatants)))

    @classmethod
    def of_user(cls, user: str, combatants: Iterable[str]) -> "Audience":
        return cls(_USER + user, Caller(frozenset(combatants)))

    def hears(self, secrecy: Secrecy) -> bool:
        if self.caller.is_gm:
            return True
        visibility = secrecy["visibility"]
        told = visibility == "public" or (visibility, secrecy["caller"]) == ("private", self.name)
        return told and all(map(self.caller.controls, secrecy["hidden"]))

    def is_asker_or_gm(self, secrecy: Secrecy) -> bool:
        return self.caller.is_gm or secrecy["caller"] == self.name

    def prompts(self, entry: Entry) -> list[Prompt]:
        """The options can give a sheet away, so only whoever may answer gets a prompt."""
        heard = entry.get("prompts", []) if self.hears(entry["secrecy"]) else []
        return [prompt for prompt in heard if self.caller.controls(prompt["owner"])]

    def view(self, game: StateModels[Any, Any]) -> View:
        return View(game) if self.caller.is_gm else _NarrowView(game, self)

    def table(self, table: Table) -> Json:
        view = self.view(table.game)
        seen = (
            view.combatant(combatant_image(one), table.hidden) for one in table.combatants.values()
        )
        combatants = {one["id"]: one for one in seen if one}
        return {**view.table(table_image(table), table.hidden), "combatants": combatants}

    def event(self, game: Game[Any, Any], entry: Entry) -> Event:
        event: Json = {"seq": entry["seq"]}
        if self.hears(entry["secrecy"]):
            event |= self._report(entry) | ({"reported": True} if is_reported(game, entry) else {})
        event["changes"] = self.view(game).changes(entry["delta"])
        if closed := [
            one["id"]
            for one in entry.get("closed", ())
            if self.hears(one["secrecy"]) and self.caller.controls(one["owner"])
        ]:
            event["closed_prompts"] = closed
        if "undoes" in entry and self.hears(entry["undoes"]["secrecy"]):
            event["undoes"] = entry["undoes"]["seqs"]
        return cast(Event, event)

    def _report(self, entry: Entry) -> Json:
        secrecy, report = entry["secrecy"], entry["report"]
        told: Json = {
            **report,
            "rolls": {name: {**roll, **label_of(name)} for name, roll in report["rolls"].items()},
            "time": entry["time"],
            "visibility": secrecy["visibility"],
            "secret": not VIEWERS.hears(secrecy),
        }
        if "offers" in told:
            told["offers"] = [
                one for one in told["offers"] if self.caller.controls(one.get("owner"))
            ]
        if secrecy["caller"].startswith(_USER):
            told["user"] = secrecy["caller"].removeprefix(_USER)
        if "request" in entry and self.caller.is_gm:
            told["params"] = entry["request"]["params"]
        if "reason" in entry:
            reason = (
                entry["reason"] if self.is_asker_or_gm(secrecy) else "It can no longer be done."
            )
            told |= {"summary": f"Called off: {reason}", "outcome": {"closed": reason}}
        if "bookkeeping" in entry:
            told["bookkeeping"] = True
        if "earlier" in entry:
            told["continues"] = entry["earlier"][-1]
        if "prompts" in entry:
            told["pending"] = True
            if prompts := self.prompts(entry):
                told |= {"prompts": prompts, "prompt": prompts[0]}
        return told


GAME_MASTERS = Audience("gm", GM)
VIEWERS = Audience("viewer", Caller(frozenset()))


def is_worth_sending(event: Event) -> bool:
    """An event with only its `seq` would still tell that something secret had happened."""
    return len(event) > 2 or bool(event["changes"])


class _NarrowView(View):
    def __init__(self, game: StateModels[Any, Any], audience: Audience) -> None:
        super().__init__(game)
        self._audience = audience

    def combatant(self, image: Json, hidden: Collection[str]) -> Json | None:
        unseen = self._unseen(hidden)
        if image["id"] in unseen:
            return None
        seen = {field: image[field] for field in ("id", "name", "kind", "hidden")}
        status = _public(image["status"], self.game.statuses[image["kind"]].gm_only, unseen)
        seen["status"] = self._with_figures(status, image["kind"])
        if "sheet" in image and self._audience.caller.reads_sheet(image["id"], image["kind"]):
            seen["sheet"] = image["sheet"]
        return seen

    def table(self, image: Json, hidden: Collection[str]) -> Json:
        unseen = self._unseen(hidden)
        gm_only = self.game.shared.gm_only
        view = self._flattened(
            {**image, "shared": _public(image["shared"], gm_only, unseen)}, unseen
        )
        return {field: value for field, value in view.items() if field not in gm_only}

    def move(self, move: Json, hidden: Collection[str]) -> Json | None:
        unseen = self._unseen(hidden)
        if move["combatant"] in unseen:
            return None
        whither = ("toward", "away_from")
        return {
            key: value for key, value in move.items() if not (key in whither and value in unseen)
        }

    def _unseen(self, hidden: Collection[str]) -> set[str]:
        return {one for one in hidden if not self._audience.caller.controls(one)}


def _public(fields: Json, gm_only: Collection[str], unseen: Collection[str]) -> Json:
    return {
        field: _without(value, unseen) if unseen else value
        for field, value in fields.items()
        if field not in gm_only and not _is(value, unseen)
    }


def _without(value: Any, unseen: Collection[str]) -> Any:
    """Drop every reference to an unseen combatant: a crew's member, a condition's source."""
    if isinstance(value, dict):
        return {
            key: _without(item, unseen)
            for key, item in value.items()
            if key not in unseen and not _is(item, unseen)
        }
    if isinstance(value, list):
        return [_without(item, unseen) for item in value if not _is(item, unseen)]
    return value


def _is(value: object, unseen: Collection[str]) -> bool:
    return isinstance(value, str) and value in unseen
