"""How each combatant stands in the fight, beyond what its status says by itself."""

from ..engine import turns
from ..methods import Params, common_method
from ..model import Model
from ..play import AnyPlay
from ..state.participant import Anyone
from ..state.sides import NPCS, PCS, side_named
from .squads import squad_name

_SIDES = {PCS: "Party", NPCS: "Opposition"}


class Standing(Model):
    side: str
    """The name of its side."""
    squad: str | None = None
    """The name that it shares with its numbered fellows."""
    limits: dict[str, int] = {}
    """By track, its length as things are now. Only for a sheet that the caller can read."""
    notes: list[str] = []
    """Such as weapons out of use and powers kept up. Only for the caller's own."""
    actions_left: str | None = None
    """In an encounter. Only for the caller's own."""
    can_claim: bool = False
    """It could take the open slot."""


class Standings(Model):
    combatants: dict[str, Standing]
    party: str = _SIDES[PCS]
    """The name of the player characters' side."""


@common_method("table.roster", anyone=True)
def roster(play: AnyPlay, params: Params) -> Standings:
    """List each combatant's side, squad, limits, actions left and whatever else bears on a turn."""
    play.remove_unseen()
    slot = turns.current_slot(play)
    is_open = slot and slot.side and not turns.running(play).acting
    claimants = set(turns.claimants(play, slot) if slot and is_open else ())
    members = set(play.encounter.members if play.encounter else ())
    return Standings(
        combatants={
            who.id: _standing(play, who, who.id in members).but(can_claim=who in claimants)
            for who in play.everyone()
        }
    )


def _standing(play: AnyPlay, who: Anyone, takes_part: bool) -> Standing:
    game, side = play.game, play.game.side(play, who)
    standing = Standing(
        side=_SIDES.get(side_named(side)) or who.status.side or side.capitalize(),
        squad=squad_name(who),
        limits=game.limits(who) if play.caller.reads_sheet(who.id, who.kind) else {},
    )
    if not play.caller.controls(who.id):
        return standing
    is_counted = takes_part and not who.status.defeated
    return standing.but(
        notes=list(game.notes(play, who)),
        actions_left=game.actions_left(play, who) if is_counted else None,
    )
