"""Moving the names in a sheet's `talents`, of which only eight are read, to its `features`."""

from ...errors import Refusal
from ...limits import MAX_FEATURES
from ...methods import Params
from ...model import CombatantId
from ...names import counted, find
from ...results import Outcome
from ..registry import SagaPlay, Someone, method
from ..sheet import APPLIED_TALENTS


def unapplied(who: Someone) -> list[str]:
    sheet = who.sheet
    return [name for name in sheet.talents if not find(name, (*APPLIED_TALENTS, *sheet.features))]


class ApplyParams(Params):
    actor: CombatantId


@method("saga.apply_talents", actor="actor", while_down=True)
def apply_talents(play: SagaPlay, params: ApplyParams) -> Outcome:
    """Move a sheet's `talents` to its `features`, so that Holotable applies those that it knows."""
    play.leave_to_gm("change a sheet")
    who = play.combatant(params.actor)
    sheet, names = who.sheet, unapplied(who)
    if len(sheet.features) + len(names) > MAX_FEATURES:
        raise Refusal("limit", f"A sheet lists at most {MAX_FEATURES} features. Remove some first.")
    kept = tuple(name for name in sheet.talents if find(name, APPLIED_TALENTS))
    who.update_sheet(features=(*sheet.features, *names), talents=kept)
    summary = f"{counted(len(names), 'talent')} of {who.name}'s can now be applied"
    return Outcome(summary=summary, headline="Talents applied")
