"""The chances of a check, with the features that follow its dice."""

from ...dice.distributions import Odds
from ...features import gathering, paying
from ..dice.chances import Joint, joint_chances, pips, pool_odds
from ..force.pips import own_side
from .stages import Check, counts_pips, rerolls


def outcomes(check: Check) -> tuple[Joint, Joint]:
    """The chances of all results, and of those with no Despair."""
    scene, pool = check.scene, check.pool
    both = [joint_chances(pool, without_despair=one) for one in (False, True)]
    if not scene:
        return both[0], both[1]
    if counts_pips(scene):
        both = [one.with_points(pips(pool, own_side(scene.who))) for one in both]
    chosen = paying.offer(
        scene, "rolled", str, paying=False, worth=lambda held: rerolls(held) or None
    )
    if gathering.words_in(gathering.counting(chosen, "rolled"), "reroll"):
        fails = 1 - both[0].successes().at_least(1)
        both = [one.rerolled(fails) for one in both]
    return both[0], both[1]


def check_odds(check: Check, both: tuple[Joint, Joint] | None = None) -> Odds:
    if scene := check.scene:
        for held in gathering.choosable(scene, "rolled"):
            note = gathering.note_answered if rerolls(held) else gathering.leave_out
            note(scene.play, held)
        if not scene.weapon:
            gathering.note_left_out(scene, "after_check")
    return pool_odds(check.pool, *(both or outcomes(check)))
