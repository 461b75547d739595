"""Commands that write the bridges and the overlay to files."""

from pathlib import Path
from typing import Annotated

import typer

from holotable_rules import Refusal

from .. import downloads
from ..downloads import overlay_file
from .link import Link, linked
from .output import say

app = typer.Typer(
    name="bridge", help="Write a bridge or the overlay to a file.", no_args_is_help=True
)
Out = Annotated[Path, typer.Option(help="The file to write.")]


@app.command()
@linked("url", "data")
def foundry(link: Link, out: Out = Path("holotable-foundry.zip")) -> None:
    """Write the Foundry VTT module."""
    _save(out, downloads.foundry.archive(link.url))
    say(f"Saved {out}. Unzip it into a folder named holotable, in Foundry's Data/modules.")


@app.command()
@linked("url", "data")
def roll20(link: Link, out: Out = Path("holotable-roll20.zip")) -> None:
    """Write the browser extension for Roll20, which holds the Mod."""
    _save(out, downloads.roll20.archive())
    say(f"Saved {out}. Load extension/ in your browser, pair it, and press Copy the Mod.")


@app.command()
@linked()
def overlay(
    link: Link,
    options: Annotated[
        list[str] | None, typer.Argument(help="Overlay options, as name=value.")
    ] = None,
    out: Out = Path("holotable-overlay.html"),
) -> None:
    """Write the overlay as one local file, with a viewer key of its own."""
    link = link.at_table()
    chosen = {name: value for name, _, value in (one.partition("=") for one in options or ())}
    if "key" not in chosen:
        chosen["key"] = link.call("key.create", role="viewer", name="Overlay")["key"]
    _save(out, overlay_file.render(link.address_for(), chosen).encode())
    say(f'Saved {out}. In OBS, add a browser source and tick "Local file".')


def _save(out: Path, content: bytes) -> None:
    """Replace an earlier download, but not a database, a backup or any other kind of file."""
    if out.is_file():
        with out.open("rb") as file:
            if not content.startswith(file.read(2)):
                message = f"{out} already exists, and is another kind of file. Choose another name."
                raise Refusal("invalid_params", message)
    out.write_bytes(content)
