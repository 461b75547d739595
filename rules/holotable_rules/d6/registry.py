"""The D6 game's methods."""

from collections.abc import Callable
from typing import Any

from ..methods import Method, Methods, P, ResultT
from .stats import D6Play, in_encounter


class D6Methods(Methods):
    """Outside an encounter a request is a round by itself, so its tallies end with it."""

    def __call__(
        self, name: str, **options: Any
    ) -> Callable[[Callable[[D6Play, P], ResultT]], Method[P, ResultT]]:
        register = super().__call__(name, **options)

        def register_alone(run: Callable[[D6Play, P], ResultT]) -> Method[P, ResultT]:
            def run_alone(play: D6Play, params: P) -> ResultT:
                outcome = run(play, params)
                _forget_round(play)
                return outcome

            registered = register(run)
            registered.run = run_alone
            return registered

        return register_alone


def _forget_round(play: D6Play) -> None:
    for who in list(play.cast.values()):
        counted = who.status.this_round or who.status.reactions
        if counted and who.changed and not in_encounter(play, who):
            who.update(this_round=None, reactions={})
            if who.status == who.original.status:
                who.status = who.original.status


method = D6Methods()
