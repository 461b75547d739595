"""Rolling dice with no server. It is run for one line of output, so it imports little."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from holotable_rules import GAMES, Game, Refusal, Table, resolve
from holotable_rules.model import Json
from holotable_rules.names import match

from .options import AsJson
from .output import say, say_json
from .results import say_result

app = typer.Typer()
Against = Annotated[str | None, typer.Option("--vs", help="A difficulty: a number or a level.")]
GameOption = Annotated[
    str | None, typer.Option(help=f"{', '.join(GAMES)}. Without it, the first that reads the dice.")
]
Packs = Annotated[list[str] | None, typer.Option("--pack", help="A house-rule pack to turn on.")]


@app.command()
def roll(
    dice: Annotated[list[str], typer.Argument(help="Such as 4D+2, d20+5 or yygpp.")],
    against: Against = None,
    game: GameOption = None,
    packs: Packs = None,
    as_json: AsJson = False,
) -> None:
    """Roll dice, by the base game's rules. It needs no server."""
    table, method, params = plain_roll(" ".join(dice), against, game, packs)
    report = resolve(table, method, params).report
    if as_json:
        say_json(report)
    else:
        say(table.game.title, "dim")
        say_result(report)


def plain_roll(
    dice: str, against: str | None, named: str | None, packs: list[str] | None
) -> tuple[Table, str, Json]:
    games = [GAMES[match(named, GAMES, "There is no game")]] if named else _likeliest_first(dice)
    reasons = []
    for game in games:
        try:
            table = game.new_table(packs=packs or [])
            method, params = game.plain_roll(dice, against)
            # A trial run, since some notation is only checked as it is rolled.
            resolve(table, method, params)
            return table, method, params
        except Refusal as refusal:
            if named or refusal.kind == "limit":
                raise
            reasons.append(f"\n  {game.title}: {refusal.message}")
    raise Refusal("invalid_params", f"No game can make that roll.{''.join(reasons)}")


def _likeliest_first(dice: str) -> Iterator[Game[Any, Any]]:
    """One at a time, so that no game is imported after one has claimed and rolled the dice."""
    others = []
    for game in GAMES.values():
        if game.own_notation and re.search(game.own_notation, dice.lower()):
            yield game
        else:
            others.append(game)
    yield from others
