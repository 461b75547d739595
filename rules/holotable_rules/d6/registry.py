"""The methods of this game, and the types that they work on."""

from ..features.situation import Situation
from ..methods import Methods
from ..play import Play
from ..state.participant import Participant
from .sheet import CharacterSheet, VehicleSheet
from .status import CharacterStatus, D6Shared, VehicleStatus
from .switches import D6Switches

method = Methods(__package__)


Character = Participant[CharacterSheet, CharacterStatus]
Vehicle = Participant[VehicleSheet, VehicleStatus]
Someone = Character | Vehicle
"""A character, or a vehicle with its own crew."""
D6Play = Play[D6Switches, D6Shared, Someone]
Scene = Situation[D6Play, Someone]
