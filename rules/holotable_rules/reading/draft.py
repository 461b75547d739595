"""A record as it is filled in, with an account of what was left out or estimated."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Generic, Protocol, TypeVar, cast

from ..errors import Refusal
from ..limits import MAX_FEATURES, MAX_NAME, MAX_TAGS, MAX_WEAPONS
from ..model import Json, M, Model, validate
from ..names import fold
from ..state.status import Kind
from .nodes import Node, one_line
from .records import Record

_MAX_REMARK = 200
_MAX_REMARKS = 50
_MAX_ENTRIES = 200
"""No list on any sheet is limited to fewer, apart from those that hold a handful."""
W = TypeVar("W", bound=Model)


class _Named(Protocol):
    name: str


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


class Draft(Generic[W]):
    """One bad figure costs only itself: `record` leaves out and names whatever is not valid."""

    def __init__(self, model: type[Model], weapon_model: type[W]) -> None:
        self.model = model
        self.weapon_model = weapon_model
        self.name: str | None = None
        self.kind: Kind = "npc"
        self.sheet: Json = {}
        """Fields that are None are left to their defaults."""
        self.status: Json = {}
        self.weapons: list[W] = []
        self.unread: list[str] = []
        self.estimates: list[str] = []
        self.tags: list[str] = []
        self.clicks: dict[str, Json] = {}
        """For each thing that can be clicked on the source's sheet, the params of its action."""
        self._features: dict[str, str] = {}

    def skip(self, source: object, why: str = "") -> None:
        remark = shortened(one_line(source), _MAX_REMARK)
        self.unread.append(f"{remark} ({why})" if why else remark)

    def estimate(self, remark: str) -> None:
        self.estimates.append(shortened(remark, 2 * _MAX_REMARK))

    def figure(self, node: Node, label: str) -> int | None:
        """A whole number. Anything else that is filled in is named as left out."""
        number = node.number
        if number is None and node:
            self.skip(f"{label}: {node.value}", "not a number")
        return number

    def feature(self, name: str) -> None:
        """List a talent, a feat or a power, once."""
        if not name or fold(name) in self._features:
            return
        if len(self._features) < MAX_FEATURES:
            self._features[fold(name)] = shortened(name, MAX_NAME)
        else:
            self.skip(f"More than {MAX_FEATURES} features", "the rest are left out")

    def checked(self, model: type[M], values: Json, source: object) -> M | None:
        try:
            return validate(model, values)
        except Refusal as refusal:
            self.skip(source, shortened(refusal.message.split('": ')[-1].rstrip("."), _MAX_REMARK))
            return None

    def partly(
        self, model: type[M], needed: Json, extras: Mapping[str, Any], name: str
    ) -> M | None:
        """Build gear from what it needs and those of the extras that are valid."""
        given = {field: value for field, value in extras.items() if value or value is False}
        with suppress(Refusal):
            return validate(model, needed | given)
        if not self.checked(model, needed, name):
            return None
        kept = {
            field: value
            for field, value in given.items()
            if self.checked(model, {**needed, field: value}, f"{name}: {_words(field)} {value}")
        }
        return validate(model, needed | kept)

    def arm(self, name: str, damage: object, extras: Json, click: str = "") -> W | None:
        """Add a weapon. `click` is what the source's sheet calls it, such as its item's id."""
        if len(self.weapons) >= MAX_WEAPONS:
            self.skip(f"More than {MAX_WEAPONS} weapons", "the rest are left out")
            return None
        name = shortened(name[:1].upper() + name[1:], MAX_NAME - 10) or "Weapon"
        # A request names its weapon, so no two may share a name.
        taken = {fold(cast(_Named, weapon).name) for weapon in self.weapons}
        names = (name, *(f"{name} {number}" for number in range(2, len(taken) + 2)))
        free = next(one for one in names if fold(one) not in taken)
        if weapon := self.partly(self.weapon_model, {"name": free, "damage": damage}, extras, name):
            self.weapons.append(weapon)
            if click:
                self.clicks[click] = {"weapon": free}
        return weapon

    def record(self, status_model: type[Model]) -> Record:
        if not self.name:
            self.name = self.sheet.get("type") or "Unnamed"
            self.estimate(f'No name is given: "{self.name}" is used')
        features = list(self._features.values()) or self.sheet.get("features")
        lists = {"weapons": self.weapons, "features": features}
        sheet, _ = self._salvaged(self.model, self.sheet | lists)
        _, status = self._salvaged(status_model, self.status)
        tags = dict.fromkeys(filter(None, map(one_line, self.tags)))
        return Record(
            name=shortened(self.name, MAX_NAME // 2),
            kind=self.kind,
            sheet=sheet.image(),
            status=status,
            unread=_brief(self.unread),
            estimates=_brief(self.estimates),
            tags=tuple(shortened(one, MAX_NAME) for one in tags)[:MAX_TAGS],
        )

    def _salvaged(self, model: type[M], values: Json) -> tuple[M, Json]:
        given = _without_gaps(values)
        with suppress(Refusal):
            return validate(model, given), given
        kept = {field: self._valid_part(model, field, value) for field, value in given.items()}
        return validate(model, _without_gaps(kept)), _without_gaps(kept)

    def _valid_part(self, model: type[M], field: str, value: Any) -> Any:
        label = _words(field).capitalize()
        with suppress(Refusal):
            validate(model, {field: value})
            return value
        if isinstance(value, dict | list | tuple):
            if len(value) > _MAX_ENTRIES:
                self.skip(f"More than {_MAX_ENTRIES} {label.lower()}", "the rest are left out")
            if isinstance(value, dict):
                value = {
                    key: one
                    for key, one in list(value.items())[:_MAX_ENTRIES]
                    if self.checked(model, {field: {key: one}}, f"{label}: {key} {one}")
                }
            else:
                listed = value[:_MAX_ENTRIES]
                value = [x for x in listed if self.checked(model, {field: [x]}, f"{label}: {x}")]
        return value if self.checked(model, {field: value}, f"{label}: {value}") else None


def _words(field: str) -> str:
    return field.replace("_", " ")


def _without_gaps(values: Json) -> Json:
    return {
        key: _without_gaps(value) if type(value) is dict else value
        for key, value in values.items()
        if value is not None
    }


def _brief(remarks: list[str]) -> tuple[str, ...]:
    distinct = tuple(dict.fromkeys(remarks))
    more = len(distinct) - _MAX_REMARKS
    return (*distinct[:_MAX_REMARKS], f"and {more} more") if more > 0 else distinct
