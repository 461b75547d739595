"""Opposed melee: both fighters roll, and the margin gives the winner one of four results."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from ...dice.distributions import Odds
from ...engine.choices import Choice, Question
from ..checks.opposed import contest
from ..checks.pools import skill_pool
from ..dice.chances import chances
from ..dice.codes import Code
from ..dice.pool import Pool
from ..dice.throw import Throw
from ..economy import this_round, update_round
from ..features.bonuses import add_defenders
from ..harm.infliction import effect_chances, inflict
from ..harm.resistance import Hit
from ..registry import Character, D6Play
from ..stats import words
from ..vehicles.units import Unit
from . import duels, lightsabers, strikes, swings, weapons
from .swings import Fighter, MeleeOutcome, MeleeParams

_RESULTS = {"forced_back": 1, "off_balance": 6, "wounded": 11, "tricked": 16}
RESULT = Choice("result", "What the winner of an opposed melee does.", tuple(_RESULTS), by="either")
_FORCED_BACK_METERS = 2


@dataclass(frozen=True, slots=True)
class Opponent:
    fighter: Fighter
    pool: Pool

    @property
    def who(self) -> Character:
        return self.fighter.who


def _earned(margin: int) -> list[str]:
    """The results open to a winner, the highest first."""
    return [result for result, least in reversed(_RESULTS.items()) if margin >= least]


def _guard(play: D6Play, fighter: Fighter) -> Opponent:
    pool = skill_pool(play, fighter.who, fighter.skill, "defense")
    if fighter.wields_lightsaber:
        lightsabers.add_sense(play, pool, fighter.who, parrying=True)
    return Opponent(fighter, pool)


def _defender(play: D6Play, who: Character, skill: str | None) -> Opponent:
    if skill:
        return _guard(play, swings.fighter_with(play, who, words(skill)))
    armed = [
        Fighter(who, weapon, strikes.weapon_rating(play, Unit(who), weapon, None))
        for weapon in swings.melee_weapons(play, who)
    ]
    guards = [_guard(play, one) for one in (*armed, swings.fighter_with(play, who, "dodge"))]
    return max(guards, key=lambda side: side.pool.code.in_pips)


def _square_off(play: D6Play, params: MeleeParams, target: Character) -> tuple[Opponent, Opponent]:
    attacker = swings.attacker_of(play, params, target)
    if target.id in this_round(attacker.who).exchanges:
        play.forbid(
            "melee",
            f"{attacker.who.name} and {target.name} have had their one exchange this round. "
            "Wait for the next round, or attack someone else.",
        )
    play.unused(params, "this melee is opposed", "difficulty")
    defender = _defender(play, target, params.defense_skill)
    dueling = defender.fighter.wields_lightsaber
    pool = swings.attack_pool(play, attacker, target, params, dueling=dueling)
    add_defenders(defender.pool)
    if params.difficulty_modifier:
        defender.pool.add("modifier", "Modifier", Code(0, params.difficulty_modifier))
    for one, other in ((attacker.who, target), (target, attacker.who)):
        met = this_round(one).exchanges
        update_round(one, exchanges=tuple(dict.fromkeys((*met, other.id))))
    return Opponent(attacker, pool), defender


def _hit(play: D6Play, winner: Opponent, params: MeleeParams, *, attacking: bool) -> Hit:
    if attacking:
        return swings.own_hit(play, winner.fighter, params, winner.pool)
    weapons.ready(play, winner.who, winner.fighter.weapon)
    plain = MeleeParams(attacker=winner.who.id, target=params.attacker)
    return swings.own_hit(play, winner.fighter, plain, winner.pool)


def _result(play: D6Play, winner: Opponent, loser: Opponent, margin: int) -> str:
    options = {result: words(result).capitalize() for result in _earned(margin)}
    text = (
        f"{winner.who.name} beats {loser.who.name} by {margin}. What happens to {loser.who.name}?"
    )
    return play.choose(Question(RESULT, winner.who, text, options, _earned(margin)[0]))


def _roll_off(play: D6Play, attacker: Opponent, defender: Opponent) -> tuple[Throw, Throw]:
    attack, defense = Throw(play, "attack", attacker.pool), Throw(play, "defense", defender.pool)
    dueling = attacker.fighter.wields_lightsaber and defender.fighter.wields_lightsaber
    duels.finish(play, attack, defense, dueling=dueling)
    contest(attack, defense)
    return attack, defense


def exchange(play: D6Play, params: MeleeParams, target: Character) -> MeleeOutcome:
    attacker, defender = _square_off(play, params, target)
    attack, defense = _roll_off(play, attacker, defender)
    fields: dict[str, Any] = {
        "summary": f"{attacker.who.name} and {target.name} are evenly matched",
        "headline": "Tie",
        "hit": False,
        "total": attack.total,
        "difficulty": defense.total,
        "margin": abs(attack.total - defense.total),
        "result": "tie",
    }
    attack.settle(hit=attack.total > defense.total)
    if attack.total != defense.total:
        attacking = attack.total > defense.total
        sides = (attacker, defender) if attacking else (defender, attacker)
        totals = sorted((attack.total, defense.total), reverse=True)
        fields |= _win(play, params, sides, totals, attacking=attacking)
    if attacker.who.status.wounds != "dead":
        fields |= swings.mishaps(play, attacker.fighter, attack, defense.total, opposed=True)
    return swings.with_mishaps(fields)


def _win(
    play: D6Play,
    params: MeleeParams,
    sides: tuple[Opponent, Opponent],
    totals: list[int],
    *,
    attacking: bool,
) -> dict[str, Any]:
    (winner, loser), (high, low) = sides, totals
    result = _result(play, winner, loser, high - low)
    said, figures = words(result), {}
    earned = "a hit, so damage is rolled" if result == "wounded" else said
    play.step("melee", f"{winner.who.name} wins, {high} to {low}: {earned}")
    if result == "forced_back":
        heading = params.heading if attacking else None
        play.move(loser.who, _FORCED_BACK_METERS, heading=heading, away_from=winner.who)
    elif result == "off_balance":
        duels.unbalance(play, loser.who)
    elif result == "wounded":
        hit = strikes.add_margin(play, _hit(play, winner, params, attacking=attacking), high, low)
        harm = inflict(play, hit, loser.who, holding_back=winner.who)
        said, figures = f"hit, {harm.in_words}", dict(harm.figures)
    else:
        _offer_tricks(play, loser)
    return {
        "summary": f"{winner.who.name} beats {loser.who.name} by {high - low}: {said}",
        "headline": said.capitalize(),
        "tone": "success" if attacking else "failure",
        "hit": attacking,
        "winner": winner.who.id,
        "result": result,
        **figures,
    }


def _offer_tricks(play: D6Play, loser: Opponent) -> None:
    who, weapon = loser.who, loser.fighter.weapon
    play.offer(f"Knock down {who.name}", "condition.add", {"target": who.id, "name": "prone"}, None)
    held = {} if weapon.parent_skill == "brawling" else {"note": weapon.name}
    disarm = {"target": who.id, "name": "disarmed", **held}
    play.offer(f"Disarm {who.name}", "condition.add", disarm, None)


def exchange_odds(play: D6Play, params: MeleeParams, target: Character) -> Odds:
    """The attacker's results go by their names, and the defender's start with `defender_`."""
    attacker, defender = _square_off(play, params, target)
    attack, defense = (
        chances(play, "attack", attacker.pool),
        chances(play, "defense", defender.pool),
    )
    lead = attack - defense
    odds = {"hit": lead.at_least(1), "tie": lead.at_least(0) - lead.at_least(1)}
    odds["defender_wins"] = (-lead).at_least(1)
    for prefix, winner, loser, margins in (
        ("", attacker, defender, lead),
        ("defender_", defender, attacker, -lead),
    ):
        most = _RESULTS[_result(play, winner, loser, max(_RESULTS.values()))]
        results = dict.fromkeys(_RESULTS, 0.0)
        bonuses: dict[int, float] = defaultdict(float)
        for margin, chance in margins.items():
            if margin > 0:
                results[result := _earned(min(margin, most))[0]] += chance
                if result == "wounded":
                    bonuses[strikes.margin_bonus(play, margin)] += chance
        hit = _hit(play, winner, params, attacking=winner is attacker)
        effects = effect_chances(play, hit, loser.who, bonuses, winner.who)
        odds |= {prefix + name: chance for name, chance in results.items()}
        odds |= {f"{prefix}effect_{name}": chance for name, chance in effects.items()}
    return Odds(chances=odds, totals={"attack": attack.plot(), "defense": defense.plot()})
