"""The system's figures. It counts in pips, and works out totals as it prepares an actor."""

import math
import re

from ....reading.foundry import Actor, Document
from ...dice.codes import PIPS_PER_DIE, Code
from ...gear import ScaleName
from ...vehicles.scale import SCALE_DICE
from ..statblock.draft import Draft
from .effects import counted_twice, is_prepared, stored_changes

ATTRIBUTES = {
    "agi": "dexterity",
    "kno": "knowledge",
    "mec": "mechanical",
    "per": "perception",
    "str": "strength",
    "tec": "technical",
}
FORCE = "met"
CUSTOM_ATTRIBUTES = ("ca1", "ca2", "ca3", "ca4")
_SCALES = {PIPS_PER_DIE * dice: scale for scale, dice in SCALE_DICE.items()}
_RESET = re.compile(r"(?:attributes\.\w+|ranged|melee|brawl|dodge|parry|block)\.mod")
"""The system zeroes these before it applies effects, whatever is stored."""
_LARGEST = 10**9


class Scores:
    def __init__(self, actor: Actor, draft: Draft) -> None:
        self.actor, self.draft = actor, draft
        self.is_flat = actor.setting("flat_skills").flag()
        self._is_prepared = is_prepared(actor)
        self._changes = {} if self._is_prepared else stored_changes(actor)
        self.has_custom_effects = any(actor.system["customeffects"]) or any(
            place[0].startswith("customeffects") for place in self._changes
        )
        self._per_die = max(actor.setting("pip_per_dice").number or PIPS_PER_DIE, 1)
        self.attributes = {
            key: self._attribute(key) for key in (*ATTRIBUTES, FORCE, *CUSTOM_ATTRIBUTES)
        }
        for name in counted_twice(actor):
            draft.estimate(
                f'The effect "{name}" is on both the actor and its item, so Foundry counts it '
                "twice and Holotable does too. Delete the actor's copy"
            )
        self.leave_out("roll_mod", "A modifier to every roll")

    def _attribute(self, key: str) -> int:
        label = ATTRIBUTES.get(key, key).title()
        return sum(self.own(f"attributes.{key}.{part}", label) for part in ("base", "mod"))

    def own(self, path: str, label: str, default: int = 0) -> int:
        """A figure of the actor's, with its effects."""
        is_reset = not self._is_prepared and _RESET.fullmatch(path)
        stored = 0 if is_reset else self.draft.figure(self.actor.system[path], label)
        return self._changed((path,), default if stored is None else stored)

    def of(self, item: Document, path: str) -> int:
        """A figure of an item's, with the effects that name it."""
        stored = self.draft.figure(item.system[path], item.name) or 0
        return self._changed((item.type, item.name, path), stored)

    def _changed(self, place: tuple[str, ...], figure: float) -> int:
        for change in self._changes.get(place, ()):
            changed = change.applied_to(figure)
            if changed is None or abs(changed) > _LARGEST:
                source = f'The effect "{change.effect}": {change.value.text}'
                self.draft.skip(source, "only Foundry can work it out")
            else:
                figure = changed
        return math.floor(figure)

    def leave_out(self, path: str, label: str) -> None:
        """Name a modifier that a sheet has no place for."""
        if modifier := self.modifier(self.own(path, label)):
            self.draft.skip(f"{label}: {modifier}", "add it as a modifier")

    def code(self, pips: int, flat: int = 0) -> str:
        """`flat` are pips that never add up to a die."""
        dice, over = divmod(max(pips, 0), self._per_die)
        return str(Code(dice, over + flat))

    def pips(self, dice: int) -> int:
        return dice * self._per_die

    def modifier(self, pips: int) -> str | None:
        code = Code(*divmod(abs(pips), self._per_die))
        return (-code if pips < 0 else code).signed if pips else None

    def scale(self, pips: int, whose: str, usual: ScaleName) -> ScaleName:
        """The nearest scale, or the larger of two as near. One beyond them all is a slip."""
        if pips in _SCALES:
            return _SCALES[pips]
        nearest = _SCALES[min(reversed(_SCALES), key=lambda step: abs(step - pips))]
        scale = nearest if 0 < pips < max(_SCALES) else usual
        name, score = scale.replace("_", " "), PIPS_PER_DIE * SCALE_DICE[scale]
        remark = f"{whose} scale of {pips} is not one of the rulebook's: {name} ({score}) is used"
        self.draft.estimate(remark, "scale")
        return scale
