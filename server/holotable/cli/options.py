"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from pydantic import ValidationError

if TYPE_CHECKING:
    from ..settings import Settings

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]
Data = Annotated[Path | None, typer.Option(help="The folder for the database.")]


def load_settings(**flags: Any) -> "Settings":
    # Slow to import, and a command with no server or data folder has no use for them.
    from ..settings import Settings, StartupError

    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        given_as = (
            f"--{name.replace('_', '-')}"
            if flags.get(name) is not None
            else f"HOLOTABLE_{name.upper()}"
        )
        raise StartupError(f"{given_as}: {fault['msg']}.") from None
