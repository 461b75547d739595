"""Commands that play: requests, odds, and watching a table."""

from contextlib import suppress
from typing import Annotated

import typer

from holotable_rules import Refusal, forecast

from ..client import Client, Snapshot
from .arguments import read_params
from .link import Link, linked
from .options import AsJson
from .output import say, say_fields, say_json
from .results import say_odds, say_result
from .rolling import Against, GameOption, Packs, plain_roll

app = typer.Typer()
_NEEDS_NO_TABLE = ("table.create", "table.list", "game.list", "pair.redeem")


@app.command()
@linked()
def odds(
    link: Link,
    request: Annotated[list[str], typer.Argument(help="Dice, or a method and name=value params.")],
    against: Against = None,
    game: GameOption = None,
    packs: Packs = None,
    as_json: AsJson = False,
) -> None:
    """Chart the exact chances of some dice, or of a request at a table."""
    if "." in request[0]:
        if against or game or packs:
            raise Refusal(
                "invalid_params", "--vs, --game and --pack go with dice, not with a method."
            )
        link = link.at_table()
        found = link.call("odds", method=request[0], params=read_params(request[1:]))
    else:
        found = forecast(*plain_roll(" ".join(request), against, game, packs)).odds
    if as_json:
        say_json(found)
    else:
        say_odds(found)


@app.command()
@linked()
def call(
    link: Link,
    method: str,
    params: Annotated[
        list[str] | None, typer.Argument(help="name=value, or a JSON object.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Call any method: call d6.roll code=4D difficulty=easy"""
    typed = read_params(params or ())
    if method == "table.delete" and not (link.table or "table" in typed):
        raise Refusal("invalid_params", "Name the table to delete, with --table.")
    needs_table = method not in _NEEDS_NO_TABLE and "table" not in typed
    result = (link.at_table() if needs_table else link).call(method, **typed)
    if as_json:
        say_json(result)
    elif method == "odds":
        say_odds(result)
    elif "changes" in result or "events" in result:
        for event in result.get("events", [result]):
            say_result(event)
    else:
        say_fields(result or {"done": True})


@app.command()
@linked()
def watch(
    link: Link,
    since: Annotated[int | None, typer.Option(help="Begin after this seq.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print a table's results as they happen, until Ctrl-C."""

    async def follow(client: Client) -> None:
        if not as_json:
            say(f'Watching "{client.hello["table"]["name"]}". Ctrl-C stops.', "dim")
        async for event in client.events():
            if as_json:
                say_json({"snapshot": event.table} if isinstance(event, Snapshot) else event)
            elif isinstance(event, Snapshot):
                say(f"Too much was missed to replay. The table is now at #{event.table['seq']}.")
            else:
                say_result(event)

    with suppress(KeyboardInterrupt):
        link.at_table().using(follow, since)
