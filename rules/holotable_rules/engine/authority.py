"""Checks on a request before any die is rolled: who may make it, and what it may name."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from ..dice.rolls import plain_name
from ..errors import Refusal
from ..game import game_of
from ..methods import Method, Params, RollParams
from ..model import differs_from_default
from ..names import in_words, suggestion
from ..play import AnyPlay
from ..state.participant import Anyone
from ..state.roster import Caller
from ..state.switches import Switches
from ..state.table import Table
from .choices import Choice
from .params import gm_only_params


def acting_combatant(play: AnyPlay, method: Method[Any, Any], params: Params) -> Anyone | None:
    """Find who acts, and refuse a player who may not act for them."""
    if method.edits and not play.caller.is_gm:
        return _edited(play, getattr(params, method.edits))
    typed = getattr(params, method.actor) if method.actor else None
    actor = play.combatant(typed) if typed else None
    if actor and not play.caller.controls(actor.id):
        raise Refusal("forbidden", f"You do not control {actor.name}. Ask the GM to act for them.")
    if not actor and not method.anyone and not play.caller.is_gm:
        raise Refusal("forbidden", "Only the GM may do that.")
    if not play.caller.is_gm:
        _check_gm_only(play, params)
    return actor


def _edited(play: AnyPlay, typed: str) -> Anyone:
    """Someone hidden, someone else's and nobody at all get the same answer."""
    check_players_edit(play.rules)
    with suppress(Refusal):
        if play.caller.controls((who := play.combatant(typed)).id):
            return who
    message = "You can change only your own character. Ask the GM to add or change anyone else."
    raise Refusal("forbidden", message)


def check_players_edit(rules: Switches) -> None:
    if not rules.players_edit:
        raise Refusal("forbidden", "Only the GM changes characters at this table. Ask them to.")


def check_able(play: AnyPlay, method: Method[Any, Any], actor: Anyone | None) -> None:
    """The one check that keeps the fallen from acting or spending, by any method of any game."""
    if not actor or method.while_down or method.bookkeeping or method.edits or method.reported:
        return
    play.game.check_able(play, actor)
    if play.game.defeated(actor) and not play.overridden:
        play.forbid("down", f"{actor.name} is {play.game.health(actor)}. Heal them first.")


def check_carried(play: AnyPlay, who: Anyone) -> None:
    if play.game.defeated(who):
        play.leave_to_gm(f"have {who.name} carried")


def _check_gm_only(play: AnyPlay, params: Params) -> None:
    for name, mark in gm_only_params(type(params)):
        is_set = differs_from_default(params, name)
        if not is_set or (mark.switch and not getattr(play.rules, mark.switch)):
            continue
        if mark.doing:
            play.leave_to_gm(mark.doing)
        given = filter(None, (getattr(params, param) for param in mark.about))
        named = [one for value in given for one in ([value] if isinstance(value, str) else value)]
        if not mark.about or not all(play.caller.controls(play.combatant(one).id) for one in named):
            message = f"{in_words(name)} is for the GM to judge. Leave it out, and ask them."
            raise Refusal("forbidden", message)


def check_sheets_read(play: AnyPlay) -> None:
    """Refuse odds that rest on a combatant whose sheet the caller cannot see."""
    for who in play.participants.values():
        is_open = play.rules.open_odds or play.caller.reads_sheet(who.id, who.kind)
        if (who.consulted or who.named) and not (is_open and play.sees(who)):
            message = "These odds rest on a sheet that you cannot see. The GM can allow that."
            raise Refusal("forbidden", message)


def check_roll_params(
    table: Table, caller: Caller, method: Method[Any, Any], params: RollParams
) -> None:
    if params.override and not caller.is_gm:
        raise Refusal("forbidden", "Only the GM may override a rule.")
    check_faces(table, caller, method, params.faces)
    if params.choices:
        game = game_of(table)
        own = {choice.id: choice for choice in game.choices_of(method)}
        _check_choices(table, caller, own, params.choices)


def check_faces(
    table: Table, caller: Caller, method: Method[Any, Any], typed: Iterable[str]
) -> None:
    for name in typed:
        if not caller.is_gm and not table.rules.player_faces:
            message = "Only the GM may type in real dice at this table."
            raise Refusal("forbidden", message)
        roll, _, subject = plain_name(name).partition(".")
        if roll not in (known := game_of(table).rolls_of(method)):
            message = f'This has no roll "{roll}".{suggestion(roll, known)}'
            raise Refusal("invalid_params", message)
        _check_subject(table, caller, name, subject)
        is_others = subject and not caller.controls(subject) and roll != "damage"
        if is_others and table.combatants[subject].kind != "vehicle":
            raise Refusal("forbidden", f'"{name}" is not your roll. Type in only your own dice.')


def _check_choices(
    table: Table,
    caller: Caller,
    own: Mapping[str, Choice[Any]],
    answers: Mapping[str, object],
) -> None:
    game = game_of(table)
    known = {**game.book(table.homebrew).choices, **own}
    for name, answer in answers.items():
        choice_id, _, subject = name.partition(".")
        if choice_id not in known:
            # The GM's own features are not for a suggestion to give away.
            hint = suggestion(choice_id, own) or suggestion(choice_id, game.shipped.choices)
            message = f'This has no choice "{choice_id}".{hint}'
            raise Refusal("invalid_params", message)
        _check_subject(table, caller, name, subject)
        choice = known[choice_id]
        choice.read(answer)
        is_theirs = caller.controls(subject) if subject else choice.by in ("actor", "either")
        if not caller.is_gm and (choice.by == "gm" or not is_theirs):
            raise Refusal("forbidden", f'The choice "{in_words(choice_id)}" is not yours to make.')


def _check_subject(table: Table, caller: Caller, name: str, subject: str) -> None:
    seen = subject in table.combatants and (subject not in table.hidden or caller.controls(subject))
    if subject and not seen:
        raise Refusal("invalid_params", f'"{name}" names no combatant id at this table.')
