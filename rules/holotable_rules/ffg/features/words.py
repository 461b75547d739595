"""The words in which this game's features are written."""

from collections.abc import Callable, Collection

from ...engine import turns
from ...features import words
from ...features.situation import NUMBER, Held, Terms
from ...features.vocabulary import (
    Consequence,
    Cost,
    Effect,
    Fact,
    Figure,
    Listed,
    OwnTable,
    Staging,
    Vocabulary,
    When,
    Word,
)
from ...names import counted
from ...state.selectors import is_number
from .. import economy, stats
from ..checks import ratings
from ..checks.spender import Spender
from ..combat import weapons
from ..combat.weapons import DAMAGE_STEPS, DESTROYED, CarriedWeapon
from ..dice.notation import parse_terms
from ..dice.pool import in_words
from ..force import destiny
from ..gear import BANDS, QUALITIES
from ..harm import injuries, wounds
from ..harm.wounds import Hit
from ..registry import FfgPlay, Someone
from ..skills import SKILLS, Characteristic
from . import upgrades
from .bonuses import Scene

FfgEffect = Effect[FfgPlay, Someone]


def _carries(*skills: str) -> Callable[[FfgPlay, Someone], bool]:
    return lambda play, who: bool(weapons.ready_with(who, skills))


def _is_yet_to_act(play: FfgPlay, who: Someone) -> bool:
    who = play.game.crews.operator(play, who)
    return (
        turns.takes_part(play, who) and play.round == 1 and who.id not in turns.running(play).acted
    )


_STATES: dict[str, Callable[[FfgPlay, Someone], object]] = {
    "a player character": lambda play, who: who.kind == "pc",
    "a minion group": lambda play, who: stats.is_group(who),
    "a vehicle": lambda play, who: stats.is_vehicle(who),
    "a droid": lambda play, who: not stats.is_vehicle(who) and who.sheet.droid,
    "wounded": lambda play, who: stats.taken(who, stats.track(who, strain=False)),
    "critically injured": lambda play, who: who.status.criticals,
    "yet to act": _is_yet_to_act,
    "aboard a vehicle": lambda play, who: not stats.is_vehicle(who) and who.status.aboard,
    "holding a lightsaber": _carries("lightsaber"),
    "holding a melee weapon": _carries("melee", "lightsaber"),
}
_AFTER = (*words.AFTER_ROLLS, "rolled")


def _weapon(scene: Scene, held: Held) -> Collection[str]:
    if not scene.weapon:
        return ()
    weapon, mounted = scene.weapon, (scene.bearer or scene.who).kind == "vehicle"
    brawn = "adds_brawn" if weapon.adds_brawn else "fixed_damage"
    return ("mounted" if mounted else "personal", brawn, *weapon.qualities)


def _symbols(name: str) -> Fact:
    return Fact(
        f"the roll leaves {{}} {name.title()} or more",
        kind="number",
        compare="at_least",
        known_at=_AFTER,
    )


_FACTS = {
    **words.facts(
        (
            *SKILLS,
            *ratings.CHARACTERISTICS,
            "fear",
            *(s.partition("(")[2][:-1] for s in SKILLS if "(" in s),
            "piloting",
            "knowledge",
        ),
        _STATES,
    ),
    "attack": Fact("the attack is {}", ("melee", "ranged")),
    "weapon": Fact(
        "the weapon is {}",
        ("personal", "mounted", "adds_brawn", "fixed_damage", *QUALITIES),
        read=_weapon,
    ),
    "range": Fact("the range is {}", BANDS),
    "cause": Fact("the cause is a {}", ("fall",), known_at=("damage_taken",)),
    "mends": Fact(
        "it mends {}", ("wounds", "strain", "hull_trauma", "system_strain"), known_at=("mending",)
    ),
    "result": Fact(
        "the result is {}",
        ("success", "failure", "hit", "miss", "harmed", "defeated"),
        known_at=(*words.AFTER_ROLLS, "used"),
    ),
    **{name: _symbols(name) for name in ("advantage", "threat", "triumph", "despair")},
    "upgrade": Fact(
        "the power has the upgrade {}",
        upgrades.KINDS,
        read=lambda _, held: upgrades.listed(held) or upgrades.KINDS,
    ),
}


def _suffer(*, strain: bool) -> Callable[[FfgEffect], str | None]:
    def apply(effect: FfgEffect) -> str | None:
        hit = Hit(
            effect.number,
            "strain" if strain else "wounds",
            stats.is_vehicle(effect.who),
            soaked=False,
        )
        amount = injuries.land(effect.play, effect.who, hit)
        field = stats.track(effect.who, strain=strain)
        return f"{effect.who.name} suffers {wounds.in_words(amount, field)}"

    return apply


def _recover(*, strain: bool) -> Callable[[FfgEffect], str | None]:
    def apply(effect: FfgEffect) -> str | None:
        who, field = effect.who, stats.track(effect.who, strain=strain)
        if stats.is_lost(who) or (strain and field == "wounds"):
            return None
        healed = wounds.mend(effect.play, who, effect.number, field)
        gain = wounds.gauged(effect.play, who, healed, field)
        return f"{who.name} recovers {gain}" if healed else None

    return apply


def _befall_weapon(effect: FfgEffect) -> str | None:
    scene, who = effect.situation, effect.who
    bearer = scene.bearer or scene.who
    is_theirs = scene.weapon and (
        who is bearer or bearer in effect.play.game.crews.rides(effect.play, who)
    )
    carried = CarriedWeapon(bearer, scene.weapon) if is_theirs else weapons.in_hand(who)
    if not carried or carried.weapon not in carried.owner.sheet.weapons:
        return None
    if effect.value == "empty":
        carried.update(out_of_ammo=True)
        return f"the {carried.name} is out of ammunition"
    carried.update(damage=min(carried.state.damage + 1, DESTROYED))
    return f"the {carried.name} is {DAMAGE_STEPS[carried.state.damage]}"


_CONSEQUENCES = {
    **words.CONSEQUENCES,
    "reroll": Consequence("roll a failure again, and keep the {} roll", ("second",)),
    "instead": Consequence("roll with {} if that is better", ratings.CHARACTERISTICS),
    "pips": Consequence(
        "count Force points as successes until it succeeds, and then as Advantage", kind="flag"
    ),
    "strain": Consequence("inflict {} strain", kind="number", apply=_suffer(strain=True)),
    "wounds": Consequence("inflict {} in wounds", kind="number", apply=_suffer(strain=False)),
    "recover_strain": Consequence("recover {} strain", kind="number", apply=_recover(strain=True)),
    "recover_wounds": Consequence("heal {} in wounds", kind="number", apply=_recover(strain=False)),
    "weapon": Consequence("leave the weapon {}", ("empty", "damaged"), apply=_befall_weapon),
}


def _no_strain(play: FfgPlay, who: Someone, amount: int) -> str | None:
    is_too_much = economy.is_too_much_strain(who, amount)
    return economy.why_no_strain(who) or f"That much strain would put {who.name} out." * is_too_much


def _pay_strain(play: FfgPlay, who: Someone, amount: int) -> None:
    wounds.suffer(play, who, amount, strain=True, chosen=True)


def _maneuvers(play: FfgPlay, who: Someone, count: int) -> None:
    economy.step_up(play, who)
    for _ in range(count):
        economy.use_maneuver(play, who, None)


def _actions(play: FfgPlay, who: Someone, count: int) -> None:
    economy.step_up(play, who)
    economy.use_action(play, who)


def _no_destiny(play: FfgPlay, who: Someone, count: int) -> str | None:
    side = destiny.force_side(play, who)
    return f"There are too few {side} side Destiny Points." * (destiny.points(play, side) < count)


def _flip(play: FfgPlay, who: Someone, count: int) -> None:
    for _ in range(count):
        destiny.flip(play, destiny.force_side(play, who))


def _symbol(name: str) -> Cost:
    def left(play: FfgPlay, who: Someone) -> int:
        count: int = getattr(Spender(play, who).unspent, name)
        return count

    return Cost(
        name.title(),
        name.title(),
        lambda play, who, count: Spender(play, who).update(
            **{name: max(left(play, who) - count, 0)}
        ),
        lambda play, who, count: (
            f"{who.name}'s check has too little {name.title()}." * (left(play, who) < count)
        ),
    )


def _commit(play: FfgPlay, who: Someone, count: int) -> None:
    if not stats.is_vehicle(who):
        who.gain(committed=count)


_COSTS = {
    "action": Cost("action", "actions", _actions),
    "maneuver": Cost("maneuver", "maneuvers", _maneuvers),
    "strain": Cost("strain", "strain", _pay_strain, _no_strain),
    "destiny_point": Cost("Destiny Point", "Destiny Points", _flip, _no_destiny),
    "advantage": _symbol("advantage"),
    "triumph": _symbol("triumph"),
    "committed_die": Cost(
        "committed Force die",
        "committed Force dice",
        _commit,
        lambda play, who, n: (
            f"{who.name} needs {counted(n, 'free Force die', 'free Force dice')}."
            * (stats.free_force_dice(who) < n)
        ),
        lambda play, who, count: _commit(play, who, -count),
    ),
}


def _characteristic(name: Characteristic) -> Figure:
    return Figure(f"their {name.title()}", lambda scene, _: ratings.characteristic(scene.who, name))


def _ranks(skill: str) -> Figure:
    return Figure(
        f"their ranks in {skill.title()}", lambda scene, _: ratings.rank(scene.who, skill)
    )


def _doubled_by(kind: str) -> Figure:
    return Figure(
        f"2 with the {kind} upgrade, or else 1",
        lambda _, held: 1 + bool(upgrades.listed(held)[kind]),
    )


def _fact(name: str, phrase: str) -> Figure:
    return Figure(phrase, lambda scene, _: scene.facts.get(name, 0))


_FIGURES: dict[str, Figure] = {
    **words.FIGURES,
    **{str(name): _characteristic(name) for name in ratings.CHARACTERISTICS},
    **{skill: _ranks(skill) for skill in ("leadership", "coercion")},
    "skill_ranks": Figure(
        "their ranks in the skill",
        lambda scene, _: (
            ratings.rank(scene.who, scene.facts["skill"][0]) if scene.facts.get("skill") else 0
        ),
    ),
    "force_dice": Figure(
        "their free Force dice", lambda scene, _: stats.free_force_dice(scene.who)
    ),
    "environment": _fact("environment", "the setback dice from the environment"),
    "dark_points": _fact("dark_points", "the Force points spent, if any was dark"),
    "with_strength": _doubled_by("strength"),
    "with_duration": _doubled_by("duration"),
}
_CHECKS = {
    "skill": Word("it takes a check of {}", tuple(SKILLS)),
    "difficulty": Word("with {} for its difficulty", kind="figure"),
    "opposed": Word("which the target opposes", kind="flag"),
    "fear": Word("which the target makes against fear", kind="flag"),
    "one_per_success": Word("reaching one target for each success", kind="flag"),
    "advantage_repeats": Word("repeated for each Advantage", kind="flag"),
    "most_targets": Word("for as many targets as {}", kind="figure"),
    "pips": Word("it needs {} in Force points", kind="number"),
    "reach": Word("at {} range", BANDS),
    "range_pips": Word("{} more for each range upgrade", kind="number"),
    "magnitude_pips": Word("{} more for each magnitude upgrade", kind="number"),
    "strength_pips": Word("{} more for each strength upgrade that its amount takes", kind="number"),
    "option_pips": Word("{} more for any option but the first", kind="number"),
    "least": Word("its amount may be 0", kind="flag"),
}
_MOMENTS = {
    "check": When("on any check of theirs", ("add", "instead", "pips"), "dice"),
    "attack": When("on their combat check", adds="dice"),
    "damage": When("to the damage of their first hit", adds="number"),
    "critical": When("to a critical roll that they inflict", adds="number"),
    "mending": When("to what their check mends", adds="number"),
    "initiative": When("on their initiative check", adds="dice", side="after"),
    "rolled": When("on the result of their check", ("add", "reroll"), "number", "after"),
    "hit": When("to the damage of a hit just scored", adds="number", side="after"),
    "targeted": When("on a check against them", adds="dice", side="against"),
    "craft_targeted": When(
        "on an attack against the craft that they fly", adds="dice", side="against", is_asked=False
    ),
    "damage_taken": When(
        "to the damage of a hit on them, before soak", adds="number", side="against"
    ),
    "strain_taken": When(
        "to strain that they do not choose, leaving at least 1",
        adds="number",
        side="against",
        is_asked=False,
    ),
    "critical_taken": When(
        "to a critical roll against them", adds="number", side="against", is_asked=False
    ),
    **words.TRIGGERS,
}


def _read_terms(text: str) -> Terms:
    number = text.replace(" ", "").replace("−", "-")
    return {NUMBER: int(number)} if is_number(number) and len(number) < 5 else parse_terms(text)


def _listed(who: Someone) -> Listed:
    sheet = who.sheet
    if stats.is_vehicle(who) or not (who.sheet.adversary or who.sheet.durable):
        return Listed(sheet.features, (), sheet.counted_features)
    ranks = {"Adversary": who.sheet.adversary, "Durable": who.sheet.durable}
    own = tuple(f"{name} {rank}" for name, rank in ranks.items() if rank)
    return Listed(sheet.features, own, sheet.counted_features)


_STAGING = Staging(
    attacks={"": {}, "at long range": {"range": "long"}},
    checks={"with 2 setback": {"setback": 2}, "opposed": {"opponent": None}},
    sheet={
        "weapons": [
            {"name": "lightsaber", "skill": "lightsaber", "damage": 6, "critical": 2},
            {"name": "knife", "skill": "melee", "damage": "+1", "critical": 3},
            {"name": "rifle", "skill": "ranged (heavy)", "damage": 9, "range": "long"},
        ],
        "force_rating": 2,
    },
    requests=[("ffg.set_destiny", {"light": 2, "dark": 2})],
    taken_for="Ranged: Light, Charm, Lore",
)
VOCABULARY = Vocabulary(
    package=__package__,
    listed=_listed,
    moments=_MOMENTS,
    facts=_FACTS,
    consequences=_CONSEQUENCES,
    costs=_COSTS,
    figures=_FIGURES,
    checks=_CHECKS,
    mechanics=(
        *("parry", "reflect", "improved_parry", "improved_reflect", "hurl", "unleash"),
        *("enhanced_brawn", "enhanced_agility", "immobilized"),
    ),
    tables=dict.fromkeys(("critical_injuries", "critical_hits"), OwnTable("1d100")),
    staging=_STAGING,
    read_terms=_read_terms,
    write_terms=lambda terms: f"{terms[NUMBER]:+}" if NUMBER in terms else in_words(terms),
    like='+2, "1 boost", "-1 setback" or "1 difficulty upgrade"',
)
