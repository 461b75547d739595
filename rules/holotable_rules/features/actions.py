"""A feature that is an action of its own. Each game rolls its check, before `take_effect`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic

from pydantic import Field

from ..engine import turns
from ..errors import Refusal
from ..limits import MAX_AMOUNT, MAX_TARGETS
from ..methods import FeatureParams
from ..model import CombatantId, Name
from ..names import match
from ..play import AnyPlay
from ..results import Outcome, tone_of
from ..state.participant import Anyone
from ..state.status import Spent
from . import lasting, paying, triggers
from .gathering import Counting, times, words_in
from .situation import Held, PlayT, Situation, WhoT, all_hold
from .vocabulary import LASTS


class UseParams(FeatureParams):
    actor: CombatantId
    name: Name
    """The feature."""
    target: CombatantId | None = None
    targets: Annotated[tuple[CombatantId, ...], Field(max_length=MAX_TARGETS)] = ()
    """Left out, a feature for allies or foes reaches all of those who stand."""
    amount: Annotated[int, Field(ge=0, le=MAX_AMOUNT)] | None = None
    """For a feature that lets its user pick one. Left out, it is the least."""
    option: Name | None = None
    """For a feature that can be used in several ways."""
    against: CombatantId | None = None
    """For a feature that names one foe."""


class UseOutcome(Outcome):
    feature: str
    success: bool
    total: int | None = None
    """Of its check."""
    affected: list[str]
    """Those on whom it worked."""


@dataclass
class Use(Generic[PlayT, WhoT]):
    """A feature that is paid for, and has yet to do anything."""

    situation: Situation[PlayT, WhoT]
    held: Held
    targets: list[WhoT]
    against: WhoT | None
    option: str | None
    done: list[str] = field(default_factory=list)
    """What has come of it, in words."""

    def on(self, target: WhoT | None, **facts: Any) -> Situation[PlayT, WhoT]:
        return self.situation._replace(other=target).knowing(**facts)

    def rules(self, situation: Situation[PlayT, WhoT], moment: str = "used") -> Counting:
        clauses = self.held.definition.clauses.get(moment, ())
        return [(self.held, one) for one in clauses if all_hold(one.tests, situation, self.held)]

    def word(self, name: str) -> str | None:
        """What its definition says of its check."""
        return next(iter(self.held.definition.check.get(name, ())), None)

    def figure(self, name: str) -> int | None:
        play: Any = self.situation.play
        if (typed := self.word(name)) is None:
            return None
        figure = play.book.vocabulary.figures.get(typed)
        return int(figure.read(self.situation, self.held) if figure else typed)


def action_of(play: AnyPlay, who: Anyone, typed: str) -> Held:
    held = paying.owned(play, who, typed)
    if held is None:
        raise Refusal("not_found", f'There is no feature "{typed}".')
    if (use := held.definition.feature.use) != "action":
        how = {
            "chosen": "It is a tick box on a roll, or is asked about when it comes up",
            "always": "It counts by itself",
        }.get(use, "Holotable does nothing with it")
        raise Refusal("invalid_params", f"{held.name} is no action. {how}.")
    return held


def _in_reach(play: AnyPlay, who: Anyone, reach: str) -> list[Any]:
    side, is_fighting = play.game.side(play, who), turns.takes_part(play, who)
    return [
        one
        for one in play.everyone()
        if (play.game.side(play, one) == side) != (reach == "foes")
        and (one is not who or reach == "party")
        and (turns.takes_part(play, one) or not is_fighting)
        and not (one.status.defeated or one.kind == "vehicle")
        and (not one.original.hidden or (who.original.hidden and play.caller.controls(one.id)))
    ][:MAX_TARGETS]


def _targets(play: AnyPlay, who: Anyone, held: Held, params: UseParams) -> list[Any]:
    reach, names = held.definition.feature.targets, (params.target, *params.targets)
    named = list(dict.fromkeys(map(play.combatant, filter(None, names))))
    if reach == "self" or (reach == "any" and not named):
        if named != [who]:
            play.unused(params, f"{held.name} takes no target", "target", "targets")
        return [who]
    if reach in ("one", "several") and not named:
        raise Refusal("invalid_params", f"Say on whom {who.name} uses {held.name}.")
    if reach == "one" and len(named) > 1:
        raise Refusal("invalid_params", f"{held.name} takes one target. Pick just one.")
    if who in named and reach != "party":
        play.forbid(held.id, f"{who.name} cannot use {held.name} on themselves. Pick someone else.")
    if reach == "party" and named:
        return list(dict.fromkeys((who, *named)))
    if not (found := named or _in_reach(play, who, reach)):
        raise Refusal("not_allowed", f"{who.name} has no {reach} to use {held.name} on.", held.id)
    return found


def _option(play: AnyPlay, held: Held, params: UseParams) -> str | None:
    options = held.definition.feature.options
    if not options:
        play.unused(params, f"{held.name} has no options", "option")
        return None
    if params.option is None and len(options) > 1:
        play.notice(held.id, f"No option was given, so it is the first: {options[0]}")
    missing = f"{held.name} has no option"
    return match(params.option or options[0], options, missing, "invalid_params")


def prepare(situation: Situation[PlayT, WhoT], held: Held, params: UseParams) -> Use[PlayT, WhoT]:
    """Check what a request says of an action. Nothing is paid yet."""
    play: Any = situation.play
    who, feature = situation.who, held.definition.feature
    least = paying.least(held)
    # One whose amount is not picked is as strong as its rank.
    amount = (least if params.amount is None else params.amount) if feature.amount else held.rank
    if not feature.amount:
        play.unused(params, f"{held.name} takes no amount", "amount")
    elif amount < least:
        raise Refusal("invalid_params", f"Give {held.name} an amount of 1 or more.")
    against = None
    if not feature.against:
        play.unused(params, f"{held.name} names no foe", "against")
    elif params.against or feature.targets != "self" or not (params.target or params.targets):
        if not params.against:
            raise Refusal("invalid_params", f"Choose the foe that {held.name} is against.")
        against = play.combatant(params.against)
    else:
        against = play.combatant(params.target or params.targets[0])
        params = params.but(target=None, targets=())
    option, targets = _option(play, held, params), _targets(play, who, held, params)
    for target in targets if feature.once_each else ():
        if (key := f"{held.id} received") in (target.status.uses or {}):
            play.forbid(held.id, f"{target.name} has had {held.name} in this encounter.")
        target.update(uses={**(target.status.uses or {}), key: Spent(count=1, per="encounter")})
    held = held._replace(amount=amount, choices=(*filter(None, [option]), *held.choices))
    other = targets[0] if targets[0] is not who else against
    return Use(situation._replace(other=other), held, targets, against, option)


def strengthen(use: Use[PlayT, WhoT], **facts: Any) -> str | None:
    """Apply the rules that raise a use's amount, and return any other duration that they give."""
    situation = use.situation.knowing(**facts)
    rules = use.rules(situation)
    for held, clause in rules:
        more = sum(map(int, clause.then.get("amount", ()))) * times(situation, held, clause)
        use.held = use.held._replace(amount=use.held.amount + more)
    return next(iter(words_in(rules, "lasts")), None)


def take_effect(
    use: Use[PlayT, WhoT], results: Mapping[WhoT, Mapping[str, Any]], lasts: str | None = None
) -> list[WhoT]:
    """Have it befall each target, given how it went there. Returns those on whom it worked."""
    definition, affected = use.held.definition, []
    for index, (target, facts) in enumerate(results.items()):
        situation = use.on(target, **facts)
        works = "failure" not in facts.get("result", ())
        affected += [target] * works
        for held, clause in use.rules(situation):
            # A rule that does not ask how it went is for when it works.
            is_due = works or "result" in clause.facts[0]
            if is_due and (clause.rule.to == "other" or index == 0):
                use.done += triggers.carry_out(situation, held, clause)
    is_lasting = set(definition.clauses) - {"used", "power_damage"} or not definition.clauses
    if definition.lasts and (is_lasting or definition.feature.mechanic) and affected:
        against = use.against.id if use.against else None
        for target in affected:
            lasting.grant(use.situation, use.held, target, lasts, against=against, note=use.option)
        span = LASTS[lasts or definition.lasts].format(lasting.rounds_of(use.situation, use.held))
        whom = "" if affected == [use.situation.who] else f"on {_names(affected)} "
        use.done.append(f"in effect {whom}{span}".replace("the user's", "their"))
    return affected


def _names(combatants: Sequence[Anyone]) -> str:
    return ", ".join(one.name for one in combatants)


def outcome(
    use: Use[PlayT, WhoT], affected: Sequence[WhoT], rolled: str = "", total: int | None = None
) -> UseOutcome:
    """`rolled` says how its check went."""
    play: Any = use.situation.play
    held, who, success = use.held, use.situation.who, bool(affected)
    named = held.definition.feature.targets in ("one", "several", "any") and use.targets != [who]
    parts = (
        f"{who.name} uses {held.name}",
        f" {held.amount}" * bool(held.definition.most),
        f" ({use.option})" * bool(use.option),
        f" on {_names(use.targets)}" if named else "",
        f" against {use.against.name}" if use.against else "",
    )
    if (note := held.definition.feature.note) and success:
        play.step(held.id, note)
    told = "; ".join(filter(None, (rolled, *use.done)))
    return UseOutcome(
        summary="".join(parts) + (f": {told}" if told else ""),
        headline=held.name + ("" if success else " fails"),
        tone=tone_of(success) if rolled else "neutral",
        feature=held.name,
        success=success,
        total=total,
        affected=[one.id for one in affected],
    )
