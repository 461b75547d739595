"""A lightsaber duel's Wild 6 against a Wild 1."""

from ...engine import timing
from ...engine.choices import Choice, Question
from ..dice.throw import Throw
from ..dice.toss import SIDES
from ..registry import D6Play, Someone

_PRESSES = {
    "no": "Roll on",
    "off_balance": "Knock them off balance",
    "prone": "Trip them",
    "scene": "Drive them somewhere else",
}
PRESS = Choice("press", "What to do with a Wild 6 against a Wild 1.", tuple(_PRESSES), by="either")


def unbalance(play: D6Play, who: Someone) -> None:
    starts, until = timing.start_of_round(play), timing.end_of_round(play, 1)
    who.add_condition("off_balance", until, starts=starts)
    play.step("off_balance", f"{who.name} is at -1D next round")


def finish(play: D6Play, attack: Throw, defense: Throw, *, dueling: bool) -> None:
    """Resolve two first tosses. A duelist may give up an exploding die to press the advantage."""
    open_to_press = dueling and play.rules.lightsaber_duel
    pairs = ((attack, defense), (defense, attack))
    pressed = [open_to_press and _presses(play, own, theirs) for own, theirs in pairs]
    rolls = zip((attack, defense), pressed, strict=True)
    # A Wild 1 may stop for the GM's call, and by then the other roll must be whole.
    for roll, presses in sorted(rolls, key=lambda pair: pair[0].wild == 1):
        roll.finish(exploding=not presses)


def _presses(play: D6Play, own: Throw, theirs: Throw) -> bool:
    who, foe = own.pool.roller, theirs.pool.roller
    if (own.wild, theirs.wild) != (SIDES, 1) or not who or not foe:
        return False
    own.show()
    theirs.show()
    text = f"{who.name} has a 6 against {foe.name}'s 1. Roll on, or press the advantage?"
    how = play.choose(Question(PRESS, who, text, _PRESSES, "no"))
    if how == "no":
        return False
    play.step("lightsaber_duel", f"{who.name} presses the advantage: {_PRESSES[how].lower()}")
    if how == "off_balance":
        unbalance(play, foe)
    elif how == "prone":
        foe.add_condition("prone")
    return True
