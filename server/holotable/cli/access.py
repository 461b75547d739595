"""Commands that let people and bridges in."""

from dataclasses import replace
from typing import Annotated

import typer

from holotable_rules.names import find, suggestion

from .link import Link, linked
from .options import AsJson
from .output import say, say_json, say_table, warn

app = typer.Typer()
keys = typer.Typer(help="Make, list and revoke keys.", no_args_is_help=True)
app.add_typer(keys, name="key")
Combatants = Annotated[
    list[str] | None,
    typer.Option("--combatant", help="One that a player acts for. Repeat for more."),
]
Admins = Annotated[bool, typer.Option("--admin", help="The consoles' admin keys, not a table's.")]


@keys.command("new")
@linked()
def new_key(
    link: Link,
    name: Annotated[str, typer.Argument(help="Whose key it is.")],
    role: Annotated[str, typer.Option(help="gm, player or viewer.")] = "player",
    combatants: Combatants = None,
    as_json: AsJson = False,
) -> None:
    """Make a key. It is shown this once."""
    link = link.at_table()
    made = link.call("key.create", role=role, name=name, combatants=combatants or [])
    if as_json:
        say_json(made)
    else:
        address = link.address_for(another_device=True)
        say(f"Key for {name}: {made['key']}\nTheir link: {address}/#key={made['key']}")
    known = link.call("table.get")["combatants"]
    names = [*known, *(one["name"] for one in known.values())]
    for typed in combatants or ():
        if not find(typed, names):
            warn(f'There is no combatant "{typed}" yet.{suggestion(typed, names)}')


@keys.command("list")
@linked()
def list_keys(link: Link, admin: Admins = False, as_json: AsJson = False) -> None:
    """List a table's keys, and who is connected."""
    listed = _scope(link, admin).call("key.list")
    if as_json:
        say_json(listed)
        return
    rows = (
        (one["id"], one["role"], one["name"], ", ".join(one["combatants"]), one["connections"])
        for one in listed["keys"]
    )
    say_table(("Id", "Role", "Name", "Combatants", "Connections"), rows)


@keys.command()
@linked()
def revoke(
    link: Link,
    key_id: Annotated[str, typer.Argument(metavar="ID", help="From `holotable key list`.")],
    admin: Admins = False,
    as_json: AsJson = False,
) -> None:
    """Revoke a key, and close its connections."""
    result = _scope(link, admin).call("key.revoke", id=key_id)
    say_json(result) if as_json else say("Revoked.")


def _scope(link: Link, admin: bool) -> Link:
    return replace(link, table=None) if admin else link.at_table()


@app.command()
@linked()
def pair(link: Link, as_json: AsJson = False) -> None:
    """Make a one-time code for pairing Foundry or Roll20."""
    link = link.at_table()
    made = link.call("pair.create")
    if as_json:
        say_json(made)
    else:
        say(f"Address: {link.address_for()}\nCode:    {made['code']}")
        say("It works once, for ten minutes.")


@app.command()
@linked("url", "key", "data")
def console(link: Link, as_json: AsJson = False) -> None:
    """Make a one-time link that opens the console, signed in."""
    code = link.call("pair.create", role="admin", name="Console")["code"]
    address = f"{link.address_for()}/#pair={code}"
    say_json({"url": address}) if as_json else say(address)
