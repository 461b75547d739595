"""The one filter between a table and its clients. Whatever it does not pass on is withheld."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, cast

from holotable_rules import GM, Caller, Game, Table
from holotable_rules.dice.rolls import label_of
from holotable_rules.engine.resolver import Forecast
from holotable_rules.game import game_of
from holotable_rules.model import Json
from holotable_rules.results import Report
from holotable_rules.state.changes import Delta
from holotable_rules.state.images import combatant_image, table_image
from holotable_rules.state.status import Status
from holotable_rules.state.table import Shared
from holotable_rules.state.views import View

from ..log.entries import Entry, Secrecy, is_reported
from ..protocol.wire import Event, Prompt
from . import figures
from .references import without

_USER = "user:"


@dataclass(frozen=True, slots=True)
class Audience:
    """Clients that see the same. `name` tells callers apart, for private rolls and request keys."""

    name: str
    caller: Caller
    label: str = ""
    """What the log calls a player."""

    @classmethod
    def of_key(cls, key_id: str, combatants: Iterable[str], label: str) -> "Audience":
        return cls(f"key:{key_id}", Caller(frozenset(combatants)), label)

    @classmethod
    def of_user(cls, user: str, combatants: Iterable[str], label: str | None = None) -> "Audience":
        return cls(_USER + user, Caller(frozenset(combatants)), label or user)

    def hears(self, secrecy: Secrecy) -> bool:
        if self.caller.is_gm:
            return True
        visibility = secrecy["visibility"]
        told = visibility == "public" or (visibility, secrecy["caller"]) == ("private", self.name)
        return told and all(map(self.caller.controls, secrecy["hidden"]))

    def hears_of(self, secrecy: Secrecy) -> bool:
        """Whether it gets the report at all, if only with the hidden left unnamed."""
        if self.hears(secrecy):
            return True
        is_witness = any(map(self.caller.controls, secrecy.get("witnesses", ())))
        return is_witness or ("witnesses" in secrecy and secrecy["caller"] == self.name)

    def is_asker_or_gm(self, secrecy: Secrecy) -> bool:
        return self.caller.is_gm or secrecy["caller"] == self.name

    def report(self, entry: Entry) -> Report | None:
        if self.hears(entry["secrecy"]):
            return entry["report"]
        is_told = "unnamed" in entry and self.hears_of(entry["secrecy"])
        return entry["unnamed"]["report"] if is_told else None

    def prompts(self, entry: Entry) -> list[Prompt]:
        """The options can give a sheet away, so only whoever may answer gets a prompt."""
        heard = entry.get("prompts", []) if self.report(entry) else []
        own = [prompt for prompt in heard if self.caller.controls(prompt["owner"])]
        if not own or self.hears(entry["secrecy"]):
            return own
        texts, keys = entry["unnamed"]["prompts"], entry["answer_keys"]
        return [{**prompt, "text": texts[keys[prompt["id"]]]} for prompt in own]

    def view(self, table: Table) -> View:
        return View(table.game) if self.caller.is_gm else _NarrowView(table, self)

    def odds(self, table: Table, found: Forecast) -> Json:
        is_open = not table.rules.hide_npc_figures
        return found.odds if is_open else figures.odds_without_figures(table, self.caller, found)

    def table(self, table: Table) -> Json:
        view = self.view(table)
        seen = (
            view.combatant(combatant_image(one), table.hidden) for one in table.combatants.values()
        )
        combatants = {one["id"]: one for one in seen if one}
        return {
            **view.table(table_image(table, with_homebrew=False), table.hidden),
            "combatants": combatants,
        }

    def event(self, table: Table, entry: Entry) -> Event:
        """`table` is the present one, whose switches also govern what is seen of the past."""
        event: Json = {"seq": entry["seq"]}
        if report := self.report(entry):
            if table.rules.hide_npc_figures and self.caller.is_gm:
                event |= _for_public_cards(table, entry)
            elif table.rules.hide_npc_figures:
                report = figures.report_without_figures(table, self.caller, entry, report)
            event |= self._told(entry, report)
            if not self.caller.is_gm and self.hears(entry["secrecy"]):
                event |= _aim(table, entry)
            if is_reported(game_of(table), entry):
                event["reported"] = True
        event["changes"] = self.view(table).changes(entry["delta"])
        if closed := [
            one["id"]
            for one in entry.get("closed", ())
            if self.hears_of(one["secrecy"]) and self.caller.controls(one["owner"])
        ]:
            event["closed_prompts"] = closed
        if "undoes" in entry and self.hears_of(entry["undoes"]["secrecy"]):
            event["undoes"] = entry["undoes"]["seqs"]
        return cast(Event, event)

    def _told(self, entry: Entry, report: Report) -> Json:
        secrecy = entry["secrecy"]
        told: Json = {
            **report,
            "rolls": {name: {**roll, **label_of(name)} for name, roll in report["rolls"].items()},
            "time": entry["time"],
            "visibility": secrecy["visibility"],
            "secret": not VIEWERS.hears(secrecy),
        }
        if "offers" in report:
            own = [one for one in report["offers"] if self.caller.controls(one.get("owner"))]
            # What follows a secret roll would give it away.
            kept = {} if told["visibility"] == "public" else {"visibility": told["visibility"]}
            told["offers"] = [{**one, "params": one["params"] | kept} for one in own]
        if "witnesses" in secrecy and self.caller.is_gm:
            told["witnesses"] = secrecy["witnesses"]
        if secrecy["caller"].startswith(_USER):
            told["user"] = secrecy["caller"].removeprefix(_USER)
        if "by" in entry:
            told |= {"by": entry["by"], "summary": f"{report['summary']} (by {entry['by']})"}
        if "request" in entry and self.caller.is_gm:
            told["params"] = entry["request"]["params"]
        if "reason" in entry:
            is_theirs = self.is_asker_or_gm(secrecy) and self.hears(secrecy)
            vague = "It could not be done." if "refused" in entry else "It can no longer be done."
            reason = entry["reason"] if is_theirs else vague
            told |= {"summary": f"{report['summary']}: {reason}", "outcome": {"closed": reason}}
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


def _aim(table: Table, entry: Entry) -> Json:
    """The params that say how things stood on the field, which everyone there can see."""
    request = entry.get("request")
    method = game_of(table).methods.get(request["method"]) if request else None
    if not (request and method and method.overt):
        return {}
    placing = (*method.with_role("distance"), *method.with_role("target"), *method.kept)
    given = request["params"]
    aim = {name: given[name] for name in (*placing, "weapon") if name in given}
    return {"aim": aim} if aim else {}


def _for_public_cards(table: Table, entry: Entry) -> Json:
    """A bridge hears as the GM and posts to everyone, so it needs the words that they may read."""
    if "figures_hidden" in entry or not (report := VIEWERS.report(entry)):
        return {}
    seen = figures.report_without_figures(table, VIEWERS.caller, entry, report)
    return {"public": {part: seen[part] for part in ("summary", "headline", "steps")}}


class _NarrowView(View):
    def __init__(self, table: Table, audience: Audience) -> None:
        super().__init__(table.game)
        self._audience = audience
        self._hides_figures = table.rules.hide_npc_figures

    def changes(self, delta: Delta) -> list[Json]:
        changes = super().changes(delta)
        if figures.turns_the_switch(delta):
            # Both images are seen as the switch stands now, so their diff shows nothing of it.
            sent = {one.get("combatant") for one in changes if "status" in one}
            for key, (_, image) in delta["combatants"].items():
                seen = image and self.combatant(image, delta["hidden"][1])
                if seen and key not in sent:
                    changes.append({"type": "status", "combatant": key, "status": seen["status"]})
        return changes

    def _seen(self, image: Json, hidden: Collection[str]) -> Json | None:
        unseen = self._unseen(hidden)
        if image["id"] in unseen:
            return None
        seen = {field: image[field] for field in ("id", "name", "kind", "hidden")}
        model = self.game.statuses[image["kind"]]
        status = _public(image["status"], model, unseen)
        reads_sheet = self._audience.caller.reads_sheet(image["id"], image["kind"])
        if self._hides_figures and not reads_sheet:
            status = figures.status_without_figures(status, model)
        if status["standing"] and not reads_sheet:
            # Any other answer would name a feature that is on the sheet.
            known = cast(Game[Any, Any], self.game).choices
            status["standing"] = {
                key: one for key, one in status["standing"].items() if key in known
            }
        seen["status"] = status
        if "sheet" in image and reads_sheet:
            seen["sheet"] = image["sheet"]
        return seen

    def table(self, image: Json, hidden: Collection[str]) -> Json:
        unseen = self._unseen(hidden)
        shared = self.game.shared
        view = self._flattened(
            {**image, "shared": _public(image["shared"], shared, unseen)}, unseen
        )
        return {field: value for field, value in view.items() if field not in shared.gm_only}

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


def _public(image: Json, model: type[Status | Shared], unseen: Collection[str]) -> Json:
    public = {field: value for field, value in image.items() if field not in model.gm_only}
    return without(public, model, unseen) if unseen else public
