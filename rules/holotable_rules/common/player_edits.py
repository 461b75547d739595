"""What a player may change on their own combatant, and how the log tells of it."""

from collections.abc import Iterator

from ..errors import Refusal
from ..model import Json, Model
from ..names import fold, in_words
from ..play import AnyPlay
from ..results import Outcome
from ..state.participant import Anyone
from ..state.status import Combatant, Status

# The rest of a condition can name someone hidden, or one of the GM's own features.
_OWN_IN_CONDITIONS = {"label", "count", "modifier", "applies_to", "amount", "note"}
_IN_SUMMARY = 4
_IN_STEPS = 60
_LONGEST_VALUE = 60


def check_identity(
    play: AnyPlay,
    old: Combatant,
    *,
    hidden: bool | None,
    kind: str | None = None,
    name: str | None = None,
) -> None:
    if hidden not in (None, old.hidden):
        play.leave_to_gm("hide or reveal someone")
    if kind not in (None, old.kind):
        play.leave_to_gm(f"change what kind of character {old.name} is")
    others = (one.original for one in play.everyone() if play.sees(one) and one.id != old.id)
    taken = {fold(word) for one in others for word in (one.name, one.id)}
    if name and name != old.name and fold(name) in taken:
        raise Refusal("forbidden", f"Someone else here is called {name}. Choose another name.")


def check_patch(play: AnyPlay, status: Status, patch: Json) -> None:
    """Goes by what is sent and not by what would change, so that a guess learns nothing."""
    for field in sorted(patch.keys() & (status.gm_only | status.gm_sets)):
        play.leave_to_gm(f"change {in_words(field)}")
    conditions = patch.get("conditions")
    for one in conditions.values() if isinstance(conditions, dict) else ():
        if isinstance(one, dict) and one.keys() - _OWN_IN_CONDITIONS:
            play.leave_to_gm("change where a condition comes from or when it ends")


def told(play: AnyPlay, who: Anyone, old: Combatant) -> Outcome:
    """A headline keeps an edit from being folded away, so one that changes nothing has none."""
    play.game.settle(who, play.rules)
    renamed = [f"Name {old.name} → {who.name}"] if who.name != old.name else []
    before, after = _parts(old.sheet, old.status), _parts(who.sheet, who.status)
    if who.kind == "pc":
        changes = [*renamed, *_differences("", before, after)]
    else:
        # Everyone hears this, and only a PC's sheet is theirs to read.
        fields = (key for key in before | after if before.get(key) != after.get(key))
        changes = [*renamed, *(f"{in_words(key)} changed" for key in fields)]
    if not changes and (old.sheet, old.status) == (who.sheet, who.status):
        return Outcome(summary=f"Nothing about {who.name} has changed")
    for text in _first(changes, _IN_STEPS):
        play.step("players_edit", text)
    listed = "; ".join(_first(changes, _IN_SUMMARY)) or "small changes"
    return Outcome(summary=f"{who.name}: {listed}", headline="Edited")


def _first(changes: list[str], most: int) -> list[str]:
    return changes if len(changes) <= most else [*changes[:most], f"and {len(changes) - most} more"]


def _parts(sheet: Model, status: Status) -> Json:
    """What a player edits. The rest of a condition is left out, as it can name someone hidden."""
    fields = type(status).model_fields
    own = {
        field: value
        for field, value in status.image().items()
        if field not in status.gm_only | status.gm_sets
        and fields[field].json_schema_extra != {"readOnly": True}
    }
    own["conditions"] = {
        key: {field: one[field] for field in one if field in _OWN_IN_CONDITIONS}
        for key, one in own["conditions"].items()
    }
    listed = sheet.image()
    return listed | {f"present {key}" if key in listed else key: own[key] for key in own}


def _differences(place: str, before: object, after: object) -> Iterator[str]:
    if before == after:
        return
    old, new = _entries(before), _entries(after)
    if old is not None and new is not None:
        for key in old | new:
            within = f"{place}, {in_words(key)}" if place else in_words(key)
            yield from _differences(within, old.get(key), new.get(key))
    elif before is None:
        yield f"{place} added" if new is not None else f"{place} set to {_shown(after)}"
    elif after is None:
        yield f"{place} removed"
    else:
        yield f"{place} {_shown(before)} → {_shown(after)}"


def _entries(value: object) -> Json | None:
    """A list goes by its entries' names, so that one new weapon does not shift all the others."""
    if not isinstance(value, list):
        return value if isinstance(value, dict) else None
    entries: Json = {}
    for number, one in enumerate(value, 1):
        name = str(one.get("name", number) if isinstance(one, dict) else one)
        entries[f"{name} {number}" if name in entries else name] = (
            one if isinstance(one, dict) else {}
        )
    return entries


def _shown(value: object) -> str:
    text = ("yes" if value else "no") if isinstance(value, bool) else str(value) or "nothing"
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"
