"""The sample blocks, and a way to paste one as a client does."""

from pathlib import Path

from tests.support.referee import Referee

BLOCKS = {
    path.stem: path.read_text(encoding="utf-8")
    for path in sorted((Path(__file__).parent / "blocks").glob("*.txt"))
}
ATTRIBUTES = ("dexterity", "knowledge", "mechanical", "perception", "strength", "technical")
_REFEREE = Referee("d6")


def parse(text):
    return _REFEREE.ask("statblock.parse", text=text)


def seated(block, referee=None, key="pasted"):
    """A table that has accepted the block."""
    referee = referee or Referee("d6")
    fields = {field: block[field] for field in ("name", "kind", "sheet", "status")}
    referee.do("combatant.put", id=key, **fields)
    return referee


def filled(value):
    """Without the fields that are empty or off."""
    if isinstance(value, dict):
        return {key: kept for key, one in value.items() if (kept := filled(one))}
    return [filled(one) for one in value] if isinstance(value, list) else value
