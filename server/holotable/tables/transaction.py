"""The entries that one request adds to a table. Nothing counts until they are committed."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from holotable_rules import GM, Caller, Dice, Refusal, Resolution, SeededDice, Table, resolve
from holotable_rules.engine.resolver import CutShort, OpenChoice, find_method
from holotable_rules.results import Report
from holotable_rules.state.changes import Delta, delta

from ..log.entries import Closed, Entry, Request, Secrecy, changes_anything
from ..protocol.wire import Prompt


@dataclass
class Transaction:
    table: Table
    seq: int
    waiting: Mapping[int, Entry]
    """The entries that have open prompts, by seq."""
    dice: Dice
    entries: list[Entry] = field(default_factory=list)

    def rehearsal(self) -> "Transaction":
        """A copy on which to try a request out. Its dice are not the table's, and tell nothing."""
        return replace(self, dice=SeededDice(0), entries=[])

    def saved(self) -> "Transaction":
        return replace(self, entries=[*self.entries])

    def go_back_to(self, saved: "Transaction") -> None:
        self.table, self.seq, self.waiting = saved.table, saved.seq, saved.waiting
        self.entries = saved.entries

    def attempt(self, request: Request, secrecy: Secrecy, *, ask: bool = True) -> Resolution:
        """Run a request on the table as it now stands, and keep nothing yet."""
        owned = request["combatants"]
        return resolve(
            self.table,
            request["method"],
            request["params"],
            dice=self.dice,
            caller=GM if owned is None else Caller(frozenset(owned)),
            progress=request.get("progress"),
            ask=ask,
            secret=secrecy["visibility"] == "blind"
            or (secrecy["visibility"] == "private" and owned is None),
            private=secrecy["visibility"] == "private",
        )

    def keep(
        self, request: Request, done: Resolution, secrecy: Secrecy, carries_on: Entry | None = None
    ) -> Entry:
        """Add an attempt's entry. Bookkeeping that changed nothing gets one that is not logged."""
        entry = self._entry_of(done, secrecy)
        if done.report["headline"] or not find_method(self.table, request["method"]).bookkeeping:
            entry["request"] = {**request, "progress": done.progress}
        else:
            entry["bookkeeping"] = True
            if not carries_on and not changes_anything(done.delta):
                return {**entry, "seq": self.seq}
        if done.open_choices:
            self._open_prompts(entry, done.open_choices, carries_on)
        self.table = done.table
        return self._add(entry, carries_on)

    def announce(
        self, method: str, summary: str, headline: str, secrecy: Secrecy, ends: Entry | None = None
    ) -> Entry:
        """Add an entry that no rule produced. `ends` is a waiting entry that it puts an end to."""
        report = Report(
            method=method,
            summary=summary,
            headline=headline,
            tone="neutral",
            rolls={},
            outcome={},
            steps=[],
        )
        return self._add(self._entry(report, delta(self.table, self.table), secrecy), ends)

    def record_refusal(self, refusal: Refusal, secrecy: Secrecy, of: Entry | None = None) -> None:
        """Log any dice that fell before a refusal. `of` is an earlier run of the same request."""
        if not isinstance(refusal, CutShort):
            return
        entry = self._entry_of(refusal.done, secrecy)
        entry["refused"], entry["reason"] = True, refusal.message
        if of:
            entry["same_dice_as"] = of.get("last_shown", of["seq"])
        self._add(entry, None)

    def call_off(self, waiting: Entry, refusal: Refusal) -> Entry:
        """End a waiting request that can no longer be played."""
        request, secrecy = waiting["request"], waiting["secrecy"]
        self.record_refusal(refusal, secrecy, waiting)
        entry = self.announce(request["method"], "Called off", "Called off", secrecy, waiting)
        entry["request"], entry["reason"] = request, refusal.message
        if "unnamed" in waiting:
            entry["unnamed"] = {"report": entry["report"], "prompts": {}}
        return entry

    def close_prompts(self, waiting: Entry, entry: Entry) -> None:
        """End a waiting entry, and name in `entry` the prompts that it does not take over."""
        self.waiting = {seq: one for seq, one in self.waiting.items() if seq != waiting["seq"]}
        still_open = entry.get("answer_keys", {})
        entry["closed"] = [
            Closed(id=prompt["id"], owner=prompt["owner"], secrecy=waiting["secrecy"])
            for prompt in waiting["prompts"]
            if prompt["id"] not in still_open
        ]

    def _entry_of(self, done: Resolution, earlier: Secrecy) -> Entry:
        visibility, caller = earlier["visibility"], earlier["caller"]
        secrecy = Secrecy(visibility=visibility, caller=caller, hidden=done.named_hidden)
        report, known = done.report, self.table.combatants
        entry = self._entry(report, done.delta, secrecy)
        if done.table.rules.hide_npc_figures:
            entry["figures_hidden"] = True
        if done.unnamed:
            entry["unnamed"], secrecy["witnesses"] = done.unnamed, list(done.witnesses)
        ids = (report.get("actor"), *(roll.get("roller") for roll in report["rolls"].values()))
        if names := {key: known[key].name for key in ids if key and key in known}:
            entry["names"] = names
        return entry

    def _entry(self, report: Report, changed: Delta, secrecy: Secrecy) -> Entry:
        now = round(time.time() * 1000) / 1000
        return Entry(seq=self.seq + 1, time=now, secrecy=secrecy, report=report, delta=changed)

    def _add(self, entry: Entry, carries_on: Entry | None) -> Entry:
        if carries_on:
            entry["earlier"] = [*carries_on.get("earlier", []), carries_on["seq"]]
            if "last_shown" in carries_on:
                entry["same_dice_as"] = carries_on["last_shown"]
            self.close_prompts(carries_on, entry)
        if "prompts" in entry:
            self.waiting = {**self.waiting, entry["seq"]: entry}
        self.seq = entry["seq"]
        self.entries.append(entry)
        return entry

    def _open_prompts(self, entry: Entry, choices: list[OpenChoice], before: Entry | None) -> None:
        # A prompt that stays open keeps its id and deadline, so one answer never breaks another.
        open_before = (
            {before["answer_keys"][one["id"]]: one for one in before["prompts"]} if before else {}
        )
        deadline = entry["time"] + self.table.rules.prompt_seconds
        entry["prompts"], entry["answer_keys"] = [], {}
        for number, choice in enumerate(choices, 1):
            known = open_before.get(choice["key"])
            prompt = Prompt(
                id=known["id"] if known else f"{entry['seq']}-{number}",
                seq=entry["seq"],
                choice=choice["choice"],
                owner=choice["owner"],
                text=choice["text"],
                options=choice["options"],
                labels=choice["labels"],
                default=choice["default"],
                expires=known["expires"] if known else deadline,
            )
            entry["prompts"].append(prompt)
            entry["answer_keys"][prompt["id"]] = choice["key"]
