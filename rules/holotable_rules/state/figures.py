"""The figures of a status that a table follows."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..model import Json, Model


class Track(Model):
    """A measure of how a combatant is holding up."""

    field: str
    label: str
    limit: str | None = None
    """The field of the sheet that gives its length."""
    levels: tuple[str, ...] = ()
    """For a ladder in place of a number: its levels, best first."""
    harm: bool = True
    """It counts up what has been lost, and not down what is left."""
    icons: bool = False
    """Each level past the first is worth an icon on a token."""


@dataclass(frozen=True)
class Resource:
    """Points that a combatant holds."""

    field: str
    noun: str
    rule: str = ""
    """The rule that a refusal to spend names, if that is not the field."""

    @property
    def label(self) -> str:
        return f"{self.noun}s"


def tracks_in(status: Json, tracks: Iterable[Track]) -> list[Json]:
    """A status can be seen without its sheet, so a track only names its `limit` there."""
    shown = []
    for track in tracks:
        if (value := status.get(track.field)) is None:
            continue
        reading: Json
        if track.levels:
            reading = {"value": track.levels.index(value), "most": len(track.levels) - 1}
        else:
            reading = {"value": value, "limit": track.limit}
        shown.append({"field": track.field, "label": track.label, "harm": track.harm, **reading})
    return shown


def resources_in(status: Json, resources: Iterable[Resource]) -> list[Json]:
    held = (one for one in resources if one.field in status)
    return [{"field": r.field, "label": r.label, "count": status[r.field]} for r in held]
