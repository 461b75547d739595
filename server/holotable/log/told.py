"""An event with only the dice that it was the first to show, for exports and statistics.

A request that waits shows its dice again when it goes on, and so does one that is amended.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from holotable_rules.dice.rolls import Die, Roll

from ..access.audience import Audience
from ..protocol.wire import Event
from .entries import Entry

LookUp = Callable[[int], Entry | None]


class NewDice(NamedTuple):
    roll: Roll
    dice: list[Die]
    """Those of the roll's dice that no earlier result has shown."""

    @property
    def is_whole(self) -> bool:
        return len(self.dice) == len(self.roll["dice"])


class Told(NamedTuple):
    event: Event
    rolls: dict[str, NewDice]
    names: dict[str, str]
    """Of its actor and its rollers, as they were then."""


def told(entry: Entry, event: Event, look_up: LookUp, audience: Audience) -> Told:
    """`event` is what `audience` sees of `entry`."""
    whole = event.get("rolls", {})
    rolls = {name: NewDice(roll, roll["dice"]) for name, roll in whole.items()}
    for earlier in _earlier_rolls(entry, look_up, audience) if whole else ():
        for name in rolls.keys() & earlier.keys():
            beyond = _beyond(whole[name], earlier[name])
            rolls[name] = NewDice(whole[name], [d for d in rolls[name].dice if id(d) in beyond])
        if not any(one.dice for one in rolls.values()):
            break
    new = {name: one for name, one in rolls.items() if one.dice or one.is_whole}
    return Told(event, new, entry.get("names", {}))


def _earlier_rolls(entry: Entry, look_up: LookUp, audience: Audience) -> Iterator[dict[str, Roll]]:
    """What this audience was shown of each earlier run of the same request, latest first."""
    anew: set[str] = set()
    while (seq := _earlier_run(entry)) and (earlier := look_up(seq)):
        if "own_delta" in entry:
            # Faces that an amendment types in are other dice than the first ones.
            anew.update(entry["request"]["params"].get("faces", ()))
        report = audience.report(entry := earlier)
        heard = report["rolls"] if report else {}
        yield {name: roll for name, roll in heard.items() if name not in anew}


def _earlier_run(entry: Entry) -> int | None:
    if "same_dice_as" in entry:
        return entry["same_dice_as"]
    if "own_delta" in entry:
        return entry["undoes"]["seqs"][-1]
    return entry["earlier"][-1] if "earlier" in entry else None


def _beyond(roll: Roll, earlier: Roll) -> set[int]:
    """A run takes each kind's kept faces from the first on, so a count tells which are new."""

    def kind(die: Die) -> tuple[object, ...]:
        return die["kind"], die["sides"], die.get("fixed")

    shown = Counter(map(kind, earlier["dice"]))
    beyond = set()
    for die in roll["dice"]:
        shown[kind(die)] -= 1
        if shown[kind(die)] < 0:
            beyond.add(id(die))
    return beyond
