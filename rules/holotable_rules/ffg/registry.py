"""An Edge of the Empire table: its switches, what it shares, and its methods."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from ..limits import MAX_COMBATANTS
from ..methods import Methods
from ..model import AsTyped, CombatantId, Meters, Model
from ..play import Play
from ..state.participant import Participant
from ..state.switches import Switches
from ..state.table import Shared
from .sheet import CharacterSheet, VehicleSheet
from .status import CharacterStatus, Count, VehicleStatus

MAX_DESTINY = 2_000


class _Bands(Model):
    def limits(self) -> list[float]:
        return list(self.image().values())

    @model_validator(mode="after")
    def _ascending(self) -> Self:
        if self.limits() != sorted(self.limits()):
            raise ValueError("Each range band must reach at least as far as the one before it")
        return self


class PersonalBands(_Bands):
    engaged: Meters = 2.5
    short: Meters = 12
    medium: Meters = 40
    long: Meters = 100


class VehicleBands(_Bands):
    close: Meters = 2_000
    short: Meters = 25_000
    medium: Meters = 50_000
    long: Meters = 200_000


class FfgSwitches(Switches):
    passive_checks: bool = False
    """The GM may settle a mundane task by comparing ranks with difficulty dice, with no roll."""
    initiative: Annotated[Literal["standard", "passive", "once_per_session"], AsTyped] = "standard"
    """Roll for each encounter, compare ranks with no roll, or roll once for the game session."""
    range_meters: PersonalBands = PersonalBands()
    """How many meters each range band reaches. Anything farther is extreme."""
    vehicle_range_meters: VehicleBands = VehicleBands()
    """The same for vehicles' weapons."""


class Destiny(Model):
    light: Annotated[int, Field(ge=0, le=MAX_DESTINY)] = 0
    dark: Annotated[int, Field(ge=0, le=MAX_DESTINY)] = 0


class FfgShared(Shared):
    gm_only = frozenset({"passed_boosts"})

    destiny: Destiny = Destiny()
    passed_boosts: Annotated[dict[CombatantId, Count], Field(max_length=MAX_COMBATANTS)] = {}
    """Boost dice for whichever ally makes the next check, by who passed them on."""


Character = Participant[CharacterSheet, CharacterStatus]
Vehicle = Participant[VehicleSheet, VehicleStatus]
Someone = Character | Vehicle
FfgPlay = Play[FfgSwitches, FfgShared, Someone]

method = Methods()
