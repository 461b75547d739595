"""The smallest whole game. It tests the spine by itself, and shows how to add a game."""

from typing import Annotated

from pydantic import Field

from holotable_rules.common.time import EntryParams, TurnOutcome, turn_outcome
from holotable_rules.dice.distributions import Distribution, Odds
from holotable_rules.engine import turns
from holotable_rules.engine.choices import Choice, Question
from holotable_rules.errors import Refusal
from holotable_rules.game import Game
from holotable_rules.methods import Methods, RollParams
from holotable_rules.model import CombatantId, Model
from holotable_rules.panel import Action
from holotable_rules.play import Play
from holotable_rules.results import Outcome
from holotable_rules.state.status import KINDS, Status
from holotable_rules.state.switches import Pack, Switches
from holotable_rules.state.table import Shared, Slot


class ToySwitches(Switches):
    heavy_blows: bool = False
    """A blow does 1 more damage."""
    side_slots: bool = False
    """Sides share their initiative slots."""


class Sheet(Model):
    might: Annotated[int, Field(ge=1, le=9)] = 1


class ToyStatus(Status):
    gm_only = frozenset({"last_roll"})
    hit_points: Annotated[int, Field(ge=0, le=100_000)] = 20
    last_roll: int = 0


ToyPlay = Play[ToySwitches, Shared]
method = Methods()
DUCK = Choice("duck", "Halve a blow by falling prone.", ("no", "yes"), by="other")


class StrikeParams(RollParams):
    attacker: CombatantId
    targets: list[CombatantId]
    """Who is struck."""


class StrikeOutcome(Outcome):
    damage: dict[str, int]


def damage(rules, total):
    return total + rules.heavy_blows


@method("toy.strike", actor="attacker", overt=True, rolls=("damage",), choices=(DUCK,))
def strike(play: ToyPlay, params: StrikeParams) -> StrikeOutcome:
    """Strike everyone named, with a die for each point of might."""
    attacker, targets = play.combatant(params.attacker), list(map(play.combatant, params.targets))
    total = play.roll_plain("damage", attacker.sheet.might, 6, attacker)
    attacker.update(last_roll=total)
    options = {"no": "Stand", "yes": "Duck"}
    ducks = play.choose_all([Question(DUCK, who, "Duck?", options, "no") for who in targets])
    dealt = {}
    for who, duck in zip(targets, ducks, strict=True):
        dealt[who.id] = damage(play.rules, total) // (2 if duck == "yes" else 1)
        who.update(hit_points=max(who.status.hit_points - dealt[who.id], 0))
        if duck == "yes":
            who.add_condition("prone", source=attacker.id)
            play.move(who, 2, away_from=attacker)
    return StrikeOutcome(summary=f"{attacker.name} strikes for {total}", damage=dealt)


@strike.odds
def strike_odds(play: ToyPlay, params: StrikeParams) -> Odds:
    total = Distribution.dice(play.combatant(params.attacker).sheet.might, 6)
    dealt = total.map(lambda rolled: damage(play.rules, rolled))
    toughest = max((play.combatant(one).status.hit_points for one in params.targets), default=0)
    return Odds(chances={"felled": dealt.at_least(toughest)}, totals={"damage": total.plot()})


def initiative(play, entrants):
    return [
        Slot(
            combatant=who.id,
            rank=(play.roll_plain(f"initiative.{who.id}", 1, 20, who),),
            side=("pc" if who.kind == "pc" else "npc") if play.rules.side_slots else None,
        )
        for who in entrants
    ]


@method("encounter.start", rolls=("initiative",), moves_time=True)
def start(play: ToyPlay, params: EntryParams) -> TurnOutcome:
    """Roll initiative."""
    turns.start(play, initiative(play, turns.entrants(play, params.combatants, joining=False)))
    return turn_outcome(play)


@method("encounter.join", rolls=("initiative",))
def join(play: ToyPlay, params: EntryParams) -> TurnOutcome:
    """Roll initiative for latecomers."""
    turns.join(play, initiative(play, turns.entrants(play, params.combatants, joining=True)))
    return turn_outcome(play)


class Toy(Game[ToySwitches, Shared]):
    id = "toy"
    title = "Toy"
    round_seconds = 5
    switches = ToySwitches
    shared = Shared
    sheets = dict.fromkeys(KINDS, Sheet)
    statuses = dict.fromkeys(KINDS, ToyStatus)
    own_methods = method
    packs = {"brutal": Pack(title="Brutal", description="Ouch.", switches={"heavy_blows": True})}
    conditions = {"prone": "On the floor."}

    def health(self, who):
        return "up" if who.status.hit_points else "down"

    def defeated(self, who):
        return who.status.hit_points == 0

    def read_modifier(self, text):
        if not text.lstrip("+-").isdecimal():
            raise Refusal("invalid_params", f'"{text}" is not a number.')
        return text

    def plain_roll(self, notation, against):
        raise Refusal("invalid_params", "This game has no plain rolls.")

    def actions(self, play, who):
        params = {"attacker": who.id}
        return [
            Action(
                group="attack",
                label="Strike",
                method="toy.strike",
                params=params,
                targets="targets",
            )
        ]


TOY = Toy()
