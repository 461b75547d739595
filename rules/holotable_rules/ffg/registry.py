"""The methods of this game, and the types that they work on."""

from ..methods import Methods
from ..play import Play
from ..state.participant import Participant
from .sheet import CharacterSheet, VehicleSheet
from .status import CharacterStatus, FfgShared, VehicleStatus
from .switches import FfgSwitches

Character = Participant[CharacterSheet, CharacterStatus]
Vehicle = Participant[VehicleSheet, VehicleStatus]
Someone = Character | Vehicle
FfgPlay = Play[FfgSwitches, FfgShared, Someone]

method = Methods(__package__)
