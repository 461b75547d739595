"""What a combatant's panel offers."""

from collections.abc import Iterator

from ..model import Json
from ..names import find
from ..results import Action
from ..state.weapons import by_name
from . import stats
from .combat import bystanders, weapons
from .registry import SagaPlay, Someone
from .sheet import Weapon
from .skills import ABILITIES, SKILLS, skill_of
from .vehicles import crews

_CREW_SKILLS = ("initiative", "mechanics", "perception", "pilot")
_ATTACK_OPTIONS = ("modifier", "cover", "force_point")


def actions(play: SagaPlay, who: Someone) -> list[Action]:
    crewed = list(filter(play.sees, crews.CREWS.rides(play, who)))
    armed = (
        action
        for bearer in (who, *crewed)
        for weapon in by_name(bearer.sheet.weapons).values()
        for action in _with_weapon(play, who, bearer, weapon)
    )
    return [*armed, *_checks(who), *_others(who, crewed)]


def _with_weapon(play: SagaPlay, who: Someone, bearer: Someone, weapon: Weapon) -> Iterator[Action]:
    state = weapons.STATES.of(bearer, weapon).state
    figures = f"{weapon.attack:+}, {weapon.damage}" if play.caller.controls(bearer.id) else ""
    fault = "disabled" if weapons.is_disabled(bearer, weapon) else state
    extras = ("flanking", "charge") if weapon.is_melee else ()
    area = weapon.area or weapon.splash or weapon.autofire_only
    cost = {"action": "full_round"} if weapon.full_attack else {}
    attack = Action(
        group="attack",
        label=weapon.name if bearer is who else f"{bearer.name}: {weapon.name}",
        detail=", ".join(filter(None, (figures, fault))),
        method="saga.attack",
        params={"attacker": who.id, "weapon": weapon.name}
        | crews.bearer_params(who, bearer)
        | cost,
        target=None if area else "target",
        targets="targets" if area else None,
        distance=None if weapon.is_melee else "meters",
        options=(*_ATTACK_OPTIONS, *extras, *["stun"] * weapons.can_stun(bearer, weapon)),
    )
    yield attack
    if weapon.autofire and not area:
        params = attack.params | {"mode": "autofire"}
        label = f"{attack.label} (autofire)"
        yield attack.but(label=label, params=params, target=None, targets="targets")
    if state:
        label, params = weapons.clearing(play, who, bearer, weapon)
        yield Action(group="other", label=label, method="saga.clear_weapon", params=params)


def _checks(who: Someone) -> Iterator[Action]:
    listed = [find(name, SKILLS) or name for name in who.sheet.skills]
    usual = _CREW_SKILLS if who.kind == "vehicle" else (*SKILLS, *ABILITIES)
    skills = {skill.title: skill for skill in (skill_of(who, name) for name in (*listed, *usual))}
    for skill in skills.values():
        yield Action(
            group="check",
            label=skill.title,
            detail=f"{skill.bonus:+}",
            method="saga.check",
            params={"actor": who.id, "skill": skill.name},
            options=("dc", "modifier", "action", "force_point"),
        )


def _others(who: Someone, crewed: list[Someone]) -> Iterator[Action]:
    def ready(label: str, method: str, params: Json | None = None) -> Action:
        request = {"actor": who.id} | (params or {})
        return Action(group="other", label=label, method=method, params=request)

    status = who.status
    yield ready("Move action", "saga.act", {"action": "move"}).but(group="move")
    if who.has("prone"):
        yield ready("Stand up", "saga.stand_up").but(group="move")
    if any(not weapon.is_melee for weapon in who.sheet.weapons):
        yield ready("Aim", "saga.aim")
    if bystanders.can_protect(who):
        yield ready("Protect an ally", "saga.protect").but(target="target")
    if who.has("protecting"):
        yield ready("Stop protecting", "saga.protect")
    if status.condition_step:
        yield ready("Recover", "saga.recover")
    if stats.is_heroic(who):
        yield ready("Second wind", "saga.second_wind")
    if who.kind != "vehicle":
        yield ready("First aid", "saga.first_aid").but(target="target", options=("modifier",))
    for bearer in (who, *crewed):
        if bearer.sheet.shield_rating:
            label = "Recharge shields" if bearer is who else f"{bearer.name}: recharge shields"
            yield ready(label, "saga.recharge_shields", crews.bearer_params(who, bearer))
    if status.force_points:
        yield ready("Spend a Force Point", "saga.force_point").but(options=("purpose",))
    if status.destiny_points:
        destiny = ready("Spend a Destiny Point", "saga.destiny_point", {"use": "other"})
        yield destiny.but(options=("use", "purpose"))
