"""The methods of this game, and the type of the request that they work on."""

from ..methods import Methods
from ..play import Play
from ..state.table import Shared
from .status import Fighter
from .switches import SagaSwitches

SagaPlay = Play[SagaSwitches, Shared, Fighter]
method = Methods()
