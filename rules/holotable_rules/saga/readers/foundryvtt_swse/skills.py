"""Skill totals: printed, derived by the system, or put together as an NPC's sheet does."""

from ....names import fold
from ....reading.foundry import Actor
from ....reading.nodes import Node
from ...skills import SKILLS
from ..notation import SagaDraft, skill_name, skills_in
from .defenses import without_track
from .shapes import beast, is_worked_out, modifier, stat_block

_TRAINING = 5
_CLICKS = {f"skill {fold(skill)}": {"skill": skill} for skill in SKILLS}


def read_skills(actor: Actor, draft: SagaDraft, *, printed: bool) -> None:
    system = actor.system
    if printed or not is_worked_out(actor):
        totals = _from_parts(actor, draft) | (_printed(actor, draft) if printed else {})
    else:
        derived = ((key, one) for key, one in system["derived.skills"].entries() if one["total"])
        totals = {skill_name(key): without_track(one["total"], one) for key, one in derived}
    for own in system["customSkills"]:
        name = own["label"].text or "Custom skill"
        totals[name] = _total(draft, own, own["ability"].text)
        draft.clicks[f"skill {fold(name)}"] = {"skill": name}
    if actor.type == "npc":
        typed = {key: one["total"] for key, one in system["npcStatblock.skills"].entries()}
        initiative = system["npcStatblock.core.initiative"]
        totals |= _figures(draft, typed | ({"initiative": initiative} if initiative else {}))
    if printed and actor.type == "droid" and "initiative" not in totals and system["cl"].number:
        draft.estimate(
            "The pack gives no level, so the challenge level is used for Initiative and other "
            "skills that it does not list"
        )
    draft.sheet["skills"] = totals
    draft.clicks |= _CLICKS


def _figures(draft: SagaDraft, nodes: dict[str, Node]) -> dict[str, int | None]:
    figures = {skill_name(key): draft.figure(node, key) for key, node in nodes.items() if node}
    return {name: total for name, total in figures.items() if total is not None}


def _total(draft: SagaDraft, parts: Node, ability: str, more: int = 0) -> int:
    training = _TRAINING * (parts["trained"].flag() + parts["focused"].flag())
    half_level: int = (draft.sheet["level"] or 1) // 2
    own = modifier(draft.sheet["abilities"], ability) + (parts["miscMod"].number or 0)
    return half_level + training + own + more


def _from_parts(actor: Actor, draft: SagaDraft) -> dict[str, int | None]:
    """Only the skills that differ from an untrained one, which the rules work out themselves."""
    feats = {fold(feat.text.rpartition(":")[2]) for feat in stat_block(actor)["Feats"]}
    totals: dict[str, int | None] = {}
    for key, parts in actor.system["skills"].entries():
        if type(parts.value) is not dict:
            totals |= _figures(draft, {key: parts})
            continue
        name, stored = skill_name(key), actor.node["_source.system.skills"][key]["miscMod"]
        if stored:
            parts = Node(parts.value | {"miscMod": stored.value})
        usual = SKILLS.get(name, "")[:3]
        ability = parts["selectedAbility"].text or usual
        # The nonheroic pack does not tick the skill that Skill Focus is for.
        focus = f"skillfocus{fold(key)}" in feats and not parts["focused"].flag()
        ticked = parts["trained"].flag() or parts["focused"].flag()
        if focus or ticked or ability != usual or parts["miscMod"].number:
            totals[name] = _total(draft, parts, ability, _TRAINING * focus)
    return totals


def _printed(actor: Actor, draft: SagaDraft) -> dict[str, int | None]:
    system, creature, block = actor.system, beast(actor), stat_block(actor)
    lines = [*(creature["skills"] if not creature["skills"].text else [creature["skills"]])]
    totals: dict[str, int | None] = {}
    for line in (system["senses"], block["Senses"], *lines):
        for name, (bonus, note) in skills_in(line.text).items():
            if name in SKILLS:
                totals[name] = bonus
            if note:
                draft.skip(f"{name.capitalize()}: {note}", "not applied")
    for key in ("initiative", "perception"):
        found = creature[key] or block[key.title()] or system[key]
        # The system may keep parts, and no total, under these names.
        own_line = _figures(draft, {key: found} if found.text else {})
        if own_line and totals.get(key, own_line[key]) != own_line[key]:
            draft.estimate(
                f"{key.title()} is printed as both {own_line[key]:+} and {totals[key]:+}, "
                "and the first is used"
            )
        totals |= own_line
    return totals
