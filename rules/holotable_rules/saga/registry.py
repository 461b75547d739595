"""The methods of this game, and the type of the request that they work on."""

from ..methods import Methods
from ..play import Play
from ..state.participant import Participant
from ..state.table import Shared
from .sheet import Sheet
from .status import SagaStatus
from .switches import SagaSwitches

Someone = Participant[Sheet, SagaStatus]
SagaPlay = Play[SagaSwitches, Shared, Someone]
method = Methods(__package__)
