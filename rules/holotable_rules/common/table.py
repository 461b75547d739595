"""Reading and changing a table's switches."""

from typing import Annotated

from pydantic import Field

from ..methods import Params, common_method
from ..model import Json, Model, Name
from ..play import AnyPlay
from ..results import Outcome
from ..state.switches import configured, describe, packs_in_force

PackNames = Annotated[list[Name], Field(max_length=20)]


class ConfigureParams(Params):
    name: Name | None = None
    packs: PackNames | None = None
    """The packs to have on. Every switch that belongs to a pack is set anew."""
    rules: Json = {}
    """Single switches, applied after the packs."""


@common_method("table.configure", bookkeeping=True)
def configure(play: AnyPlay, params: ConfigureParams) -> Outcome:
    """Rename the table, or change its house rules mid-campaign."""
    rules, before = play.rules, play.rules.image()
    play.name = params.name or play.name
    play.rules = configured(play.rules, play.game.packs, params.packs, params.rules)
    play.game.rules_change(play, rules)
    for switch, value in play.rules.image().items():
        if value != before.get(switch):
            words = ("on" if value else "off") if isinstance(value, bool) else value
            play.step(switch, f"{switch}: {'changed' if isinstance(value, list) else words}")
    return Outcome(summary="The GM changes the table's settings")


class RuleList(Model):
    switches: list[Json]
    """Each `{id, description, value, default, schema, packs, house_rule}`."""
    packs: list[Json]
    """Each `{id, title, description, switches, on}`."""


@common_method("rules.list", anyone=True)
def list_rules(play: AnyPlay, params: Params) -> RuleList:
    """Describe every switch and pack, with its present value."""
    packs = play.game.packs
    in_force = packs_in_force(play.rules.image(), packs)
    return RuleList(
        switches=describe(play.rules, packs),
        packs=[{"id": key, **pack.image(), "on": key in in_force} for key, pack in packs.items()],
    )
