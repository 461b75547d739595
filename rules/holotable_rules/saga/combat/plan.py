"""An attack before any die is rolled: whether it is legal, and every number that goes into it."""

from dataclasses import dataclass

from ...errors import Refusal
from ...features import paying
from ...features.gathering import counting, is_under, knows, words_in
from ...features.situation import Situation
from ...names import counted
from .. import stats
from ..checks.selectors import from_conditions
from ..dice import d20, formula, modifiers
from ..dice.d20 import D20
from ..dice.formula import Formula
from ..dice.modifiers import Modifier
from ..features.bonuses import Scene, from_features, from_rules
from ..force import points
from ..harm.damage import Hit, Resistance
from ..registry import SagaPlay, Someone
from ..sheet import Weapon
from ..vehicles import crews
from . import scenes, weapons
from .attack_params import AttackParams
from .bystanders import Bystanders, at_risk, protectors
from .defenses import defense, evades
from .weapons import BANDS

_RANGE_PENALTY = dict(zip(BANDS, (0, -2, -5, -10), strict=True))
_COVER = {"none": 0, "normal": 5, "improved": 10}
_CONCEALMENT = {"none": 0, "normal": -2, "total": -5}
_MODES = {
    "single": Modifier("mode", "Single shot", 0),
    "autofire": Modifier("autofire", "Autofire", -5),
    "braced": Modifier("autofire", "Braced autofire", -2),
    "burst": Modifier("burst_fire", "Burst fire", -5),
}
STUN_SQUARES = 6


@dataclass(frozen=True)
class Target:
    """A target, as this attack finds it."""

    who: Someone
    defense: int
    covered: bool
    evades: bool
    splashed: bool
    """It stands beside a splash weapon's target."""
    resistance: Resistance
    scene: Scene
    """The attack as the target's features see it."""


@dataclass(frozen=True)
class PlannedAttack:
    params: AttackParams
    attacker: Someone
    bearer: Someone
    """Whose weapon it is: the attacker's, or a vehicle's."""
    weapon: Weapon
    area: bool
    test: D20
    targets: tuple[Target, ...]
    dice: Formula
    damage_modifiers: tuple[Modifier, ...]
    hit: Hit
    bystanders: Bystanders
    protectors: tuple[Someone, ...]
    """Who stands beside a lone target, and might Block or Deflect for it."""
    scene: Scene
    multiplier: int
    extra_attacks: int
    """Those that the features chosen for it add to a full attack."""
    is_free: bool

    @property
    def damage_bonus(self) -> int:
        return modifiers.total(self.damage_modifiers)

    def roll_name(self, roll: str, target: Target) -> str:
        return f"{roll}.{target.who.id}" if len(self.targets) > 1 else roll

    def roll_damage(self, play: SagaPlay) -> int:
        """Roll the damage, and return the part of it that the dice gave."""
        total = self.dice.roll(play, "damage", self.attacker, self.damage_modifiers)
        return total - self.damage_bonus


def prepare(
    play: SagaPlay, params: AttackParams, improvised: Weapon | None = None, *more: Modifier
) -> PlannedAttack:
    """Check an attack and spend the points declared for it. Its action is not yet paid."""
    attacker = play.combatant(params.attacker)
    bearer = crews.bearer_for(play, attacker, params.vehicle)
    weapon = improvised or weapons.weapon_of(bearer, params.weapon)
    weapons.require_usable(play, bearer, weapon)
    _check_willing(play, attacker, params)
    mode = _mode(play, attacker, weapon, params)
    area = weapon.area or weapon.splash or mode in ("autofire", "braced")
    victims = _targets(play, attacker, weapon, params, area=area)
    play.blow = attacker, None if area else victims[0], weapon.name
    hit = _hit(play, bearer, weapon, params)
    bystanders = at_risk(play, attacker, weapon, params)
    situation = [
        Modifier("attack", weapon.name, weapon.attack),
        stats.track(attacker),
        *_from_conditions(attacker, bearer, "attack", weapon.name, _style(weapon)),
        _MODES[mode],
        Modifier("concealment", "Concealment", _CONCEALMENT[params.concealment]),
        modifiers.ad_hoc(params.modifier),
        *more,
    ]
    if attacker.has("held_in_grab") and not weapons.is_light(weapon):
        situation.append(Modifier("grabbed", "Grabbed", -2))
    if bearer is not attacker:
        situation.append(stats.track(bearer, "The vehicle's condition track"))
    if weapon.is_melee:
        of_shots = ("meters", "range", "allies_in_path", "allies_engaged")
        play.unused(params, "this is a melee attack", *of_shots)
        situation += _in_melee(attacker, params)
        band = None
    else:
        play.unused(params, "this is a ranged attack", "allies_in_reach")
        band, penalty = _at_range(play, bearer, weapon, params)
        situation += penalty
    if area:
        play.unused(params, "this is an area attack", "protectors")
    else:
        situation.append(Modifier("prone", "Prone target", _prone(victims[0], weapon)))
        if not weapon.is_melee and bystanders.beside:
            situation.append(Modifier("firing_into_melee", "Firing into a melee", -5))
    facts = scenes.facts_of(attacker, weapon, params, victims, mode, band, area=area)
    scene = Situation(play, attacker, None if area else victims[0], facts, weapon, bearer)
    scene = paying.declare(scene, *scenes.BEFORE_THE_ROLL)
    scenes.note_distance(scene)
    if len(victims) > 1:
        scenes.note_mixed(scene, victims, params)
    rules = counting(scene, "attack")
    situation += from_rules(scene, rules, situation) if rules else ()
    targets = _as_targets(play, scene, victims, hit, params, area=area)
    situation += () if area else from_features(targets[0].scene, "targeted")
    dice, damage_modifiers, multiplier = _damage(scene, weapon, params)
    chosen = [(held, one) for held, one in rules if held in scene.taken]
    return PlannedAttack(
        params=params,
        attacker=attacker,
        bearer=bearer,
        weapon=weapon,
        area=area,
        test=_test(play, scene, tuple(situation), params),
        targets=targets,
        dice=dice,
        damage_modifiers=damage_modifiers,
        hit=hit,
        bystanders=bystanders,
        protectors=() if area else protectors(play, attacker, victims[0], params),
        scene=scene,
        multiplier=multiplier,
        extra_attacks=sum(int(n) for _, one in chosen for n in one.then.get("extra_attacks", ())),
        is_free=params.opportunity or bool(words_in(rules, "free_attack")),
    )


def _check_willing(play: SagaPlay, attacker: Someone, params: AttackParams) -> None:
    if params.charge and attacker.has("held_in_grab"):
        play.forbid("grabbed", f"{attacker.name} is grabbed, and cannot charge. Break free first.")
    if is_under(attacker, "total_defense"):
        play.forbid("total_defense", f"{attacker.name} is on total defense until their next turn.")
    if attacker.has("talked_down"):
        play.forbid(
            "talked_down", f"{attacker.name} has been talked down, and attacks only if attacked."
        )


def _from_conditions(attacker: Someone, bearer: Someone, *names: str) -> list[Modifier]:
    general = "attack" in names
    both = dict.fromkeys((attacker, bearer))
    return [one for who in both for one in from_conditions(who, *names, general=general)]


def _style(weapon: Weapon) -> str:
    return "melee" if weapon.is_melee else "ranged"


def _mode(play: SagaPlay, attacker: Someone, weapon: Weapon, params: AttackParams) -> str:
    mode = params.mode or ("autofire" if weapon.autofire_only else "single")
    if mode != "single" and not (weapon.autofire or weapon.autofire_only):
        play.forbid("autofire", f"The {weapon.name} has no autofire. Fire a single shot.")
    elif mode == "braced" and not weapon.autofire_only:
        play.forbid("autofire", "Only an autofire-only weapon can be braced. Use autofire.")
    elif mode == "single" and weapon.autofire_only:
        play.forbid("autofire", f"The {weapon.name} has no single shot. Use autofire.")
    is_barred = params.flanking or (params.charge and not knows(play, attacker, "charging_fire"))
    if is_barred and not weapon.is_melee:
        play.forbid("melee", "Charging and flanking are for melee attacks. Leave them out.")
    return mode


def _targets(
    play: SagaPlay, attacker: Someone, weapon: Weapon, params: AttackParams, *, area: bool
) -> list[Someone]:
    names = [*filter(None, [params.target]), *params.targets]
    victims = list(dict.fromkeys(map(play.combatant, names)))
    if not victims:
        raise Refusal("invalid_params", f"Say whom {attacker.name} attacks.")
    if not area and len(victims) > 1:
        message = f"The {weapon.name} attacks one target at a time, unless it is on autofire."
        raise Refusal("invalid_params", message)
    if not area and victims[0] is attacker:
        play.forbid("target", f"{attacker.name} is also the target. Choose someone else.")
    if not area and victims[0].has("dead"):
        fate = stats.health(victims[0])
        play.forbid("target", f"{victims[0].name} is already {fate}. Pick another target.")
    if params.coup_de_grace and (area or not stats.is_helpless(victims[0])):
        message = "A coup de grace needs one helpless target. Make an ordinary attack."
        play.forbid("coup_de_grace", message)
    return victims


def _hit(play: SagaPlay, bearer: Someone, weapon: Weapon, params: AttackParams) -> Hit:
    energy = "energy" if weapon.type in ("blaster", "lightsaber") else None
    hit = Hit(weapon.damage_type or energy, weapon.type == "lightsaber", params.coup_de_grace)
    if not params.stun or hit.subdues == "stun":
        return hit
    if not weapons.can_stun(bearer, weapon):
        play.forbid("stun", f"The {weapon.name} has no stun setting. Attack without it.")
    is_far = params.range in BANDS[1:] or weapons.squares(params.meters or 0) > STUN_SQUARES
    if weapon.type == "blaster" and is_far:
        play.forbid("stun", f"A blaster on stun reaches {STUN_SQUARES} squares. Move closer.")
    return hit._replace(damage_type="stun")


def _in_melee(attacker: Someone, params: AttackParams) -> list[Modifier]:
    return [
        Modifier("flanking", "Flanking", 2 * params.flanking),
        Modifier("charge", "Charge", 2 * params.charge),
        Modifier("prone", "Attacking while prone", -5 * attacker.has("prone")),
    ]


def _prone(target: Someone, weapon: Weapon) -> int:
    return (5 if weapon.is_melee else -5) * target.has("prone")


def _at_range(
    play: SagaPlay, bearer: Someone, weapon: Weapon, params: AttackParams
) -> tuple[str | None, list[Modifier]]:
    """The band and its penalty. With no distance, it is point-blank."""
    band, away = params.range, ""
    if band:
        play.unused(params, "a range band is given", "meters")
    elif params.meters is not None:
        limits, squares = weapons.range_bands(bearer, weapon), weapons.squares(params.meters)
        if limits is None:
            play.step("range", f"No range penalty: the sheet gives the {weapon.name} no range")
            return None, []
        if squares > limits[-1]:
            reach = (
                f"{counted(limits[-1], 'square')} ({limits[-1] * weapons.METERS_PER_SQUARE:g} m)"
            )
            play.forbid("range", f"The {weapon.name} reaches {reach}, not {squares}. Move closer.")
        within = (band for band, limit in zip(BANDS, limits, strict=True) if squares <= limit)
        band, away = next(within, BANDS[-1]), f" ({counted(squares, 'square')})"
    if band is None:
        return BANDS[0], []
    return band, [Modifier("range", f"{band.title()} range{away}", _RANGE_PENALTY[band])]


def _test(
    play: SagaPlay, scene: Scene, situation: tuple[Modifier, ...], params: AttackParams
) -> D20:
    attacker = scene.who
    if not params.destiny_point and not params.coup_de_grace:
        force_point = d20.declare_force_point(play, attacker, declared=params.force_point)
        return D20(attacker, situation, force_point=force_point, scene=scene)
    if params.force_point or (params.destiny_point and params.coup_de_grace):
        raise Refusal("invalid_params", "This attack hits with no roll, so spend no more on it.")
    if params.destiny_point:
        points.spend_destiny_point(play, attacker)
        play.step("destiny_points", "A Destiny Point makes it a critical hit with no roll")
    else:
        play.step("coup_de_grace", "A coup de grace is a critical hit with no roll")
    return D20(attacker, situation, fixed=20)


def _as_targets(
    play: SagaPlay,
    scene: Scene,
    victims: list[Someone],
    hit: Hit,
    params: AttackParams,
    *,
    area: bool,
) -> tuple[Target, ...]:
    attacker, weapon = scene.who, scene.weapon
    sheltered = victims if params.in_cover is None else list(map(play.combatant, params.in_cover))
    cover = "normal" if params.in_cover and params.cover == "none" else params.cover
    if cover == "total" and (behind := [who for who in victims if who in sheltered]):
        play.forbid("cover", f"{behind[0].name} has total cover. Find a line of fire first.")
    if cover != "none" and attacker.has("aiming") and not area and not weapon.is_melee:
        play.step("aim", "Aiming ignores the cover")
        cover = "none"
    targets = []
    for who in victims:
        bonus = _COVER.get(cover, 0) if who in sheltered else 0
        # One roll serves a whole area, so what would change the roll changes each defense.
        prone = -_prone(who, weapon) if area else 0
        situation = [Modifier("cover", "cover", bonus), Modifier("prone", "prone", prone)]
        seen = scene.knowing(target=scenes.target_words(who, params)) if area else scene
        theirs = paying.against(seen, who, "defense")
        target = Target(
            who,
            defense(
                play,
                theirs,
                params.against,
                situation,
                unaware=params.unaware,
                more=_shifted(theirs) if area else (),
            ),
            covered=bonus > 0,
            evades=area and evades(play, who),
            splashed=weapon.splash and who is not victims[0],
            resistance=Resistance.of(who, hit).met_by(scene, theirs),
            scene=theirs,
        )
        targets.append(target)
    return tuple(targets)


def _shifted(theirs: Scene) -> list[Modifier]:
    added = from_features(theirs, "targeted")
    for one in (one for one in added if one.dice):
        text = f"The dice of {one.text} are left out, since one roll serves the whole area"
        theirs.play.notice(one.rule, text)
    return [one._replace(amount=-one.amount, dice=()) for one in added]


def _damage(
    scene: Scene, weapon: Weapon, params: AttackParams
) -> tuple[Formula, tuple[Modifier, ...], int]:
    """The dice, what is added to them, and what a critical hit multiplies by."""
    own = formula.read((params.stun and weapon.stun_damage) or weapon.damage)
    extra = formula.read(params.damage_modifier or "0")
    terms, rules = own.terms, counting(scene, "damage")
    added = _from_conditions(scene.who, scene.bearer or scene.who, "damage")
    added += from_rules(scene, rules) if rules else ()
    # Further dice of the weapon's own do not add to each other.
    more = {int(n): held for n, held in words_in(rules, "weapon_dice").items()}
    if terms and params.mode == "burst":
        terms = (terms[0]._replace(number=terms[0].number + 2), *terms[1:])
    elif terms and more:
        best = more[max(more)]
        added.append(Modifier(best.id, best.name, 0, (terms[0]._replace(number=max(more)),)))
    dice = Formula(terms + extra.terms + modifiers.dice_in(added))
    if dice.highest > 2 * formula.MAX_DICE_TOTAL:
        raise Refusal("limit", "That is too many damage dice. Remove some conditions first.")
    listed = Modifier("damage", f"{weapon.name} damage", own.bonus)
    multiplier = max([weapon.multiplier, *map(int, words_in(rules, "multiplier"))])
    return dice, (listed, Modifier("modifier", "Extra damage", extra.bonus), *added), multiplier
