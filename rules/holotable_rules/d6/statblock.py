"""`statblock.parse`: one pasted block in, a combatant's name, kind, sheet and status out."""

from collections import Counter
from typing import Annotated

from pydantic import StringConstraints

from ..errors import Refusal
from ..limits import MAX_TEXT
from ..methods import Params
from ..model import validate
from ..reading.records import Record
from .readers.statblock.arsenal import completed_weapons
from .readers.statblock.characters import CharacterReader
from .readers.statblock.labels import CHARACTER, VEHICLE
from .readers.statblock.markup import plain_text
from .readers.statblock.titles import read_title
from .readers.statblock.vehicles import VehicleReader
from .registry import D6Play, method
from .skills import ATTRIBUTES
from .status import CharacterStatus, VehicleStatus

_CRAFT_MARKS = ("craft", "hull", "maneuverability")


class ParseParams(Params):
    text: Annotated[str, StringConstraints(max_length=MAX_TEXT)]
    """One character, creature, droid or vehicle, as pasted."""


class StatBlock(Record):
    pass


@method("statblock.parse", anyone=True)
def parse(play: D6Play, params: ParseParams) -> StatBlock:
    """Read a pasted stat block into a sheet. It adds nobody to the table."""
    return read_stat_block(params.text)


def read_stat_block(pasted: str) -> StatBlock:
    """Read one block, or refuse a text that holds none or several."""
    text = plain_text(validate(ParseParams, {"text": pasted}).text)
    is_vehicle = _is_vehicle(text)
    head, fields = (VEHICLE if is_vehicle else CHARACTER).cut(text)
    reader = VehicleReader() if is_vehicle else CharacterReader()
    draft = reader.draft
    for field in fields:
        reader.read(field)
    read_title(draft, head)
    draft.kind = reader.finish()
    draft.weapons = completed_weapons(draft)
    return StatBlock(**dict(draft.record(VehicleStatus if is_vehicle else CharacterStatus)))


def _is_vehicle(text: str) -> bool:
    places = [(key, found.start()) for key, found, _ in VEHICLE.find(text)]
    craft = Counter(key for key, _ in places)
    # A droid brain's attributes stand between the craft's name and its hull.
    first = min((at for key, at in places if key == "craft"), default=len(text))
    last = max((at for key, at in places if key == "hull"), default=0)
    labels = CHARACTER.find(text)
    person = Counter(key for key, found, _ in labels if not first < found.start() < last)
    attributes = sorted((person[name] for name in ATTRIBUTES), reverse=True)
    # One label may come up again in prose. Two that do mean another block.
    repeated = min(attributes[0], person["move"])
    people = max(attributes[1], person["all"], repeated if repeated > 1 else 0)
    vehicles = sorted(craft[key] for key in _CRAFT_MARKS)[-2]
    if people + vehicles > 1:
        message = "This text holds more than one stat block. Give them one at a time."
        raise Refusal("invalid_params", message)
    if not (people or vehicles or attributes[0] or craft["hull"]):
        raise Refusal(
            "invalid_params",
            "No D6 stat block was found in this text. A character needs an attribute, such as "
            '"Dexterity 3D", and a vehicle needs "Hull: 4D" or "Body Strength: 2D".',
        )
    return bool(vehicles or (craft["hull"] and not people))
