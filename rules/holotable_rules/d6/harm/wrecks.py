"""What damage does to a vehicle."""

from ...engine import timing
from ...names import counted
from ..dice.codes import PIPS_PER_DIE
from ..dice.throw import roll_table
from ..registry import D6Play, Vehicle
from ..stats import words
from ..status import VEHICLE_DAMAGE, VehicleDamage
from ..vehicles.scale import is_starship

WRECK_ROLLS = ("system", "duration")
IMMOBILE = 4
"""Lost Moves that stop a vehicle. One more tears it apart."""
_IONIZATIONS = {"ionized": 1, "ionized_twice": 2, "ionized_three_times": 3, "ionized_four_times": 4}

# What each face of one die hits.
_VEHICLE_SYSTEMS = {
    "light": "maneuver maneuver maneuver weapon move move",
    "heavy": "maneuver maneuver maneuver move move move",
    "severe": "adrift adrift breaking_up weapons_offline breaking_up destroyed",
}
_STARSHIP_SYSTEMS = {
    "light": "maneuver weapon weapon hyperdrive_damaged shields move",
    "heavy": "maneuver weapon weapon hyperdrive_faltering shields move",
    "severe": "adrift breaking_up hyperdrive_out weapons_offline breaking_up destroyed",
}


def stacked(present: VehicleDamage, result: VehicleDamage) -> VehicleDamage:
    """Light damage can repeat freely; anything on top of heavy damage makes it worse."""
    if VEHICLE_DAMAGE.index(result) > VEHICLE_DAMAGE.index(present):
        return result
    return {"heavy": VEHICLE_DAMAGE[3], "severe": VEHICLE_DAMAGE[4]}.get(present, present)


def wreck(play: D6Play, craft: Vehicle, effect: str, suffix: str = "") -> VehicleDamage | None:
    """Apply an effect. Returns the damage level that it brings, if it is one."""
    if effect == "none" or craft.status.damage == "destroyed":
        return None
    result = next((level for level in VEHICLE_DAMAGE if level == effect), None)
    if result is None:
        _disrupt(play, craft, effect)
        return None
    level = stacked(craft.status.damage, result)
    if level != result:
        play.step("damage_stacking", f"On top of earlier damage, {craft.name}'s is now {level}")
    craft.update(damage=level)
    if level == "destroyed" or _hit_system(play, craft, level, suffix):
        destroy(play, craft)
    return craft.status.damage


def destroy(play: D6Play, craft: Vehicle) -> None:
    craft.update(damage="destroyed", conditions={}, shields={})
    if play.rules.starship_explosions and is_starship(craft):
        play.step("starship_explosions", f"{craft.name} explodes, and can damage ships near it")


def _disrupt(play: D6Play, craft: Vehicle, effect: str) -> None:
    if effect == "shields_blown":
        craft.gain(shields_lost=1)
        play.step(effect, f"{craft.name} loses 1D of shields until they are repaired")
    elif effect == "controls_dead":
        craft.add_condition(effect)
    else:
        _ionize(play, craft, _IONIZATIONS[effect])


def _ionize(play: D6Play, craft: Vehicle, times: int) -> None:
    for _ in range(times):
        craft.add_condition("ionized", timing.end_of_round(play, 1), stack=True)
    count = craft.status.count("ionized")
    play.step("ionized", f"{craft.name}'s systems are at -{count}D through the next round")
    if count >= craft.sheet.maneuverability.dice:
        craft.add_condition("controls_frozen", timing.end_of_round(play, 2))
        play.step("ionized", f"{craft.name}'s controls freeze for the next two rounds")


def _hit_system(play: D6Play, craft: Vehicle, level: str, suffix: str) -> bool:
    """Roll for what the hit breaks. True if that is the end of the vehicle."""
    systems = (_STARSHIP_SYSTEMS if is_starship(craft) else _VEHICLE_SYSTEMS)[level].split()
    system = systems[roll_table(play, "system" + suffix, 1, "What is hit", craft) - 1]
    amount = 1 if level == "light" else 2
    if system == "destroyed":
        text = "comes apart"
    elif system == "weapon":
        text = _lose_weapon(craft)
    elif system in ("maneuver", "shields", "move"):
        text = _weaken(play, craft, system, amount)
    elif system == "breaking_up":
        rounds = roll_table(play, "duration" + suffix, 1, "Rounds", craft)
        craft.remove_conditions(system)
        craft.add_condition(system, timing.end_of_round(play, rounds))
        text = f"will be destroyed in {counted(rounds, 'round')}"
    else:
        craft.add_condition(system)
        text = f"suffers: {words(system)}"
    play.step("system", f"{craft.name} {text}")
    return system == "destroyed" or craft.status.moves_lost > IMMOBILE


def _lose_weapon(craft: Vehicle) -> str:
    lost = craft.status.weapons_lost
    name = next((one.name for one in craft.sheet.weapons if one.name not in lost), None)
    if name is None:
        return "has no weapon left to lose"
    craft.update(weapons_lost=(*lost, name))
    return f"loses its {name}"


def _weaken(play: D6Play, craft: Vehicle, system: str, amount: int) -> str:
    sheet, status = craft.sheet, craft.status
    if system == "maneuver":
        if sheet.maneuverability.in_pips > PIPS_PER_DIE * status.maneuverability_lost:
            craft.gain(maneuverability_lost=amount)
            return f"loses {amount}D of maneuverability"
    elif system == "shields":
        if sheet.shields.in_pips > PIPS_PER_DIE * status.shields_lost:
            craft.gain(shields_lost=amount)
            return f"loses {amount}D of shields"
        _ionize(play, craft, amount)
        return "has no shields left, so its controls are ionized"
    craft.gain(moves_lost=amount)
    return f"loses {counted(amount, 'Move')}"
