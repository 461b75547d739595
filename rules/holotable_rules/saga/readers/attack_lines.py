"""A stat block's attacks: "Bite +8* (1d6+7) plus poison; Claw +6 (2d4+7) with Rapid Strike"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...limits import MAX_NOTE, MAX_WEAPONS
from ...model import Json
from ...names import fold
from ..combat.weapons import range_in_name
from .notation import SagaDraft, damage_in, damage_notes, listed, weapon_kind

_BONUS = r" ([+−–-] ?[0-9]{1,3})(\**)"
_OPENING = re.compile(rf"(.*?){_BONUS}(?![0-9d])(.*)")
_JOINT = re.compile(rf" and (?=[^()+,;]{{1,60}}(?:\([^()]{{1,40}}\))?{_BONUS})")
_OPTION = re.compile(r"(?:^| )with ([^()]+)$")
_FULL_ATTACK = re.compile(r"(?:double|triple) attack", re.IGNORECASE)
_ANY_WEAPON = ("byweapon", "weaponsystem")
_STUN_OR_ION = re.compile(r"\b(ion\b|stun(?= grenade))", re.IGNORECASE)


@dataclass
class Line:
    """One printed attack. Its figures are totals."""

    name: str
    bonus: int | None
    damage: str
    """The dice, and whatever follows them."""
    melee: bool
    option: str = ""
    """What follows "with"."""
    joined: bool = False
    """It is one of several attacks that are joined by "and"."""
    marked: bool = False
    """An asterisk points to a footnote."""
    source: str = ""
    extras: Json = field(default_factory=dict)
    """Fields that the source gives elsewhere."""
    clicks: list[str] = field(default_factory=list)

    @property
    def is_general(self) -> bool:
        """It is a bonus for whatever weapon is picked up."""
        return fold(self.name) in _ANY_WEAPON


def lines_in(text: str, *, melee: bool) -> Iterator[Line]:
    for entry in listed(text)[: 2 * MAX_WEAPONS]:
        parts = _JOINT.split(entry[:MAX_NOTE])[::3]
        lines = [_line(part, melee=melee) for part in parts]
        for line in lines:
            # "With Double Attack" is printed once, after the last of the attacks.
            line.option, line.joined = line.option or lines[-1].option, len(lines) > 1
        lines[0].source = entry
        yield from lines


def _line(text: str, *, melee: bool) -> Line:
    if not (found := _OPENING.fullmatch(text)):
        return Line(text, None, "", melee)
    name, bonus, asterisk, rest = found.groups()
    option = _OPTION.search(rest)
    rest = rest[: option.start()] if option else rest.removesuffix(" and")
    return Line(
        name,
        int(bonus[1:]) * (1 if bonus[0] == "+" else -1),
        _dice_first(rest.strip()),
        melee,
        option[1].strip() if option else "",
        marked=bool(asterisk) or "*" in rest,
        source=text,
    )


def _dice_first(text: str) -> str:
    """Turn "(2-square reach) (1d6+7)" into "1d6+7) (2-square reach)"."""
    for bracket in re.finditer(r"(?:^|[^(] ?)\( ?", text):
        before, inner = text[: bracket.end()], text[bracket.end() :]
        if before.count("(") == before.count(")") + 1 and damage_in(inner)[0]:
            return f"{inner} {before}"
    return text


def arm_printed(draft: SagaDraft, lines: list[Line]) -> set[str]:
    """Make each different line a weapon. Returns the feats that the lines hold, folded."""
    armed: dict[tuple[object, ...], str] = {}
    plain: set[str] = set()
    held: set[str] = set()
    for line in lines:
        if line.is_general:
            continue
        dice, notes = damage_in(line.damage)
        if not dice or line.bonus is None:
            printed = line.source or f"{line.name}: {line.damage}"
            draft.skip(printed, "no attack bonus" if dice else "no damage dice")
            continue
        kind = damage_notes(notes)[0].get("damage_type")
        figures = (fold(line.name), line.melee, line.bonus, dice, kind)
        variant = f"with {line.option}" if line.option else "full attack" if line.joined else ""
        # A bare line that repeats an earlier one's figures is that attack again.
        key = (*figures, variant) if variant else figures
        if key not in armed:
            if not variant and figures[0] in plain:
                variant = ", ".join(filter(None, (f"{line.bonus:+}", dice, kind)))
            armed[key] = _arm(draft, line, variant, dice, notes)
            armed.setdefault(figures, armed[key])
            plain.update([] if variant else [fold(line.name)])
        if armed[key]:
            draft.clicks |= {click: {"weapon": armed[key]} for click in line.clicks}
            held.update(map(fold, filter(None, line.option.split(" and "))))
            held.update(["powerattack"] if line.marked and line.melee else [])
    _remark(draft, lines)
    return held


def _arm(draft: SagaDraft, line: Line, variant: str, dice: str, notes: str) -> str:
    fields, rest = damage_notes(notes)
    if rest:
        draft.skip(f"{line.name}: {rest}", "not applied")
    named = _STUN_OR_ION.search(line.name)
    extras = {
        **weapon_kind(line.name, melee=line.melee),
        **line.extras,
        **({"damage_type": named[1].lower()} if named else {}),
        **fields,
        "attack": line.bonus,
        "full_attack": line.joined or bool(_FULL_ATTACK.search(line.option)),
    }
    if extras.get("splash") and "area" not in fields:
        extras["area"] = False
    weapon = draft.arm(f"{line.name} ({variant})" if variant else line.name, dice, extras)
    return weapon.name if weapon else ""


def _remark(draft: SagaDraft, lines: list[Line]) -> None:
    def names(chosen: Iterator[Line]) -> str:
        return ", ".join(dict.fromkeys(line.name for line in chosen if not line.is_general))

    if marked := names(line for line in lines if line.marked):
        draft.estimate(
            f"{marked}: the figures are used as printed. An asterisk says that they hold something "
            "more, usually Power Attack"
        )
    if bursts := names(line for line in lines if "autofire" in line.damage.lower()):
        draft.estimate(f"{bursts}: the printed bonus is taken to hold the penalty for autofire")


def note_unknown_ranges(draft: SagaDraft) -> None:
    unknown = [
        weapon.name.partition(" (")[0]
        for weapon in draft.weapons
        if not (weapon.is_melee or weapon.type == "thrown" or weapon.range or weapon.range_squares)
        and not range_in_name(weapon.name)
    ]
    if unknown:
        names = ", ".join(dict.fromkeys(unknown))
        draft.estimate(f"{names}: no kind of range is given, so a pistol's is used")
