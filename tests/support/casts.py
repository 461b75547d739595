"""The combatants of the worked cases."""

from pathlib import Path

import yaml

_FOLDER = Path(__file__).parent.parent / "acceptance" / "casts"


def cast_of(game):
    return yaml.safe_load((_FOLDER / f"{game}.yaml").read_bytes())
