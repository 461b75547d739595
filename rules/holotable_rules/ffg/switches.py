"""The optional rules, and how far each range band reaches."""

from typing import Annotated, Literal, Self

from pydantic import model_validator

from ..model import AsTyped, Meters, Model
from ..state.switches import Switches


class _Bands(Model):
    def limits(self) -> list[float]:
        return list(self.image().values())

    def band_at(self, meters: float) -> int:
        """Counted from the nearest, which is 0."""
        return sum(meters > limit for limit in self.limits())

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

    def bands(self, *, mounted: bool) -> PersonalBands | VehicleBands:
        return self.vehicle_range_meters if mounted else self.range_meters
