"""The ready requests of a combatant, and of the table."""

from dataclasses import replace

from ..engine.previews import own_roll
from ..engine.resolver import find_method, refusal_ahead
from ..features.listing import Shown, shown
from ..methods import Params, common_method
from ..model import CombatantId, Json, Model, Name
from ..panel import Action, Command, with_controls
from ..play import AnyPlay
from ..state.crews import CrewRole
from ..state.participant import Anyone
from ..state.status import Combatant
from ..state.table import Table

_STAND_IN = "(a stand-in)"

COMMANDS = {
    "start": Command(method="encounter.start", label="Start with selected", button=True),
    "join": Command(method="encounter.join", label="Add selected", button=True),
    "leave": Command(method="encounter.leave", label="Take out of the order"),
    "next": Command(method="turn.next", label="Next turn", button=True),
    "round": Command(method="round.next", label="Next round", button=True),
    "end": Command(method="encounter.end", label="End encounter", button=True),
    "undo": Command(method="undo", label="Undo", button=True),
    "wait": Command(
        method="clock.advance", label="Let minutes pass", words=("minutes",), like="10"
    ),
    "condition": Command(method="condition.add", label="Inflict it", words=("name",), like="prone"),
    "clear": Command(method="condition.remove", label="End it", words=("name",), like="prone"),
}
"""The commands that every game has."""

SEARCH_WORDS = {
    "clock.advance": "wait skip later minutes hours days",
    "condition.add": "status effect buff debuff prone stunned",
    "feature.renew": "start session refresh reset uses",
    "prompt.auto": "automatic reactions",
}
"""What else people call the methods that every game has."""


class ActionsParams(Params):
    id: CombatantId


class Actions(Model):
    actions: list[Action]
    features: list[Shown] = []
    """Its talents, feats and powers, with what Holotable does with each."""


@common_method("combatant.actions", actor="id")
def actions(play: AnyPlay, params: ActionsParams) -> Actions:
    """List a combatant's weapons, skills and moves as ready requests, and its features."""
    game, who = play.game, play.combatant(params.id)
    listed = (with_controls(one, game.methods[one.method]) for one in game.actions(play, who))
    table = _with_stand_in(play, who)
    return Actions(
        actions=[_as_it_stands(play, one, table) for one in listed],
        features=list(shown(play, who)),
    )


class PoolParams(ActionsParams):
    method: Name
    params: Json


class OwnPool(Model):
    pool: str | None = None
    dice: dict[str, int] | None = None


@common_method("combatant.pool", actor="id")
def own_pool(play: AnyPlay, params: PoolParams) -> OwnPool:
    """What a request would roll against a plain target, for someone who may not see its odds."""
    method, request = find_method(play.before, params.method), dict(params.params)
    for name in request.keys() & method.with_role("target"):
        role = method.roles[name]
        plain = {"id": _STAND_IN} if role.measures else _STAND_IN
        request[name] = [plain] if role.several else plain
    table = _with_stand_in(play, play.combatant(params.id))
    return _pool_of(play, table, method.name, request)


def _pool_of(play: AnyPlay, table: Table, method: str, params: Json) -> OwnPool:
    roll = own_roll(table, method, params, play.caller, readable=[_STAND_IN])
    pool, dice = play.game.on_a_button(roll) if roll else (None, None)
    return OwnPool(pool=pool, dice=dice)


class Post(Model):
    who: str
    vehicle: str
    role: CrewRole


class TableActions(Model):
    actions: list[Action]
    sides: dict[str, str]
    """By combatant. Allies have the same one."""
    posts: list[Post]
    """Who is aboard which vehicle."""
    off_map: list[str]
    """Those whose places the table keeps, as in a chase. Their tokens say nothing of distance."""


@common_method("table.actions", anyone=True)
def table_actions(play: AnyPlay, params: Params) -> TableActions:
    """List what the caller can do for the table as a whole, and who stands with whom."""
    play.remove_unseen()
    game = play.game
    own = [one for one in game.table_actions(play) if _is_callers(play, one)]
    return TableActions(
        actions=[with_controls(one, game.methods[one.method]) for one in own],
        sides={who.id: game.side(play, who) for who in play.everyone()},
        posts=[
            Post(who=key, vehicle=vehicle.id, role=role)
            for vehicle in game.crews.vehicles(play)
            for key, role in game.crews.seats(play, vehicle).items()
            if play.find(key)
        ],
        off_map=[who.id for who in play.everyone() if game.is_off_map(play, who)],
    )


def _is_callers(play: AnyPlay, action: Action) -> bool:
    actor = play.game.methods[action.method].actor
    return play.caller.controls(action.params.get(actor) if actor else None)


def _as_it_stands(play: AnyPlay, action: Action, table: Table) -> Action:
    """Ask the rules themselves, so that a button and its roll can never differ."""
    aims = {
        action.target: _STAND_IN,
        action.targets: [_STAND_IN],
        action.measured_targets: [{"id": _STAND_IN}],
    }
    params = {name: value for name, value in aims.items() if name} | action.params
    refusal = refusal_ahead(table, action.method, params, play.caller)
    if refusal and refusal.kind == "not_allowed" and _STAND_IN not in refusal.message:
        action = action.but(unavailable=refusal.message)
    if action.group not in ("attack", "check"):
        return action
    own = _pool_of(play, table, action.method, params)
    detail = ", ".join(filter(None, (own.pool, action.detail)))
    return action.but(pool=own.pool, dice=own.dice, detail=detail)


def _with_stand_in(play: AnyPlay, who: Anyone) -> Table:
    """The table with a target that has nothing special about it."""
    sheet, status = type(who.original.sheet)(), type(who.status)()
    stand_in = Combatant(_STAND_IN, _STAND_IN, who.kind, sheet, status)
    return replace(play.before, combatants={**play.before.combatants, _STAND_IN: stand_in})
