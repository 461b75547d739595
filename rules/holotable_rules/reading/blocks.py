"""Reading a text that may hold several stat blocks, in any game."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from ..errors import Refusal
from ..limits import MAX_BLOCKS_TEXT, MAX_NAME, MAX_RECORDS, MAX_TEXT
from .draft import shortened
from .records import Record, Refused

R = TypeVar("R", bound=Record, covariant=True)
F = TypeVar("F", bound=Callable[[str], Record])
logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Block:
    text: str
    doubts: tuple[str, ...] = ()
    """What was guessed about where it starts and ends."""


@dataclass(frozen=True, slots=True)
class BlockReader(Generic[R]):
    split: Callable[[str], list[Block]]
    """Gives at least one block, even for a text that has none, so that `read` can refuse it."""
    read: Callable[[Block], R]

    def one(self, text: str) -> R:
        first, *others = self.split(text)
        if others:
            raise Refusal(
                "invalid_params",
                "This text holds more than one stat block. "
                "Give them one at a time, or save the text as a file and import that.",
            )
        return self.read(first)

    def each(self, file: str, text: str) -> list[Record | Refused]:
        """A record or a refusal for each block. A lone block's refusal is raised."""
        if len(text) > MAX_BLOCKS_TEXT:
            message = f"A text of stat blocks has {MAX_BLOCKS_TEXT:,} characters at most."
            raise Refusal("limit", message)
        blocks = self.split(text)
        if len(blocks) > MAX_RECORDS:
            raise Refusal("limit", f"A file may hold {MAX_RECORDS:,} records at most.")
        if len(blocks) == 1:
            return [self._within_limit(blocks[0])]
        return [self._tried(f"{file}, block {at}", one) for at, one in enumerate(blocks, 1)]

    def behind(self, read_one: F) -> F:
        """Mark a game's `read_stat_block`, so that `reader_behind` finds the rest of its reader."""
        vars(read_one)["reader"] = self
        return read_one

    def _within_limit(self, block: Block) -> R:
        if len(block.text) > MAX_TEXT:
            raise Refusal("invalid_params", f"A stat block has {MAX_TEXT:,} characters at most.")
        return self.read(block)

    def _tried(self, place: str, block: Block) -> Record | Refused:
        try:
            return self._within_limit(block)
        except Refusal as refusal:
            reason = refusal.message
        except Exception:
            logger.exception("%r could not be read", place)
            reason = "Holotable hit a fault of its own on this block. Its log has more."
        opening = shortened(block.text.lstrip("# \n").partition("\n")[0], MAX_NAME // 4)
        return Refused(name=place, reason=f'It starts with "{opening}". {reason}')


def reader_behind(read_one: Callable[[str], Record]) -> BlockReader[Record]:
    """A function that is not marked is given each text whole."""
    whole = BlockReader(lambda text: [Block(text)], lambda block: read_one(block.text))
    return getattr(read_one, "reader", whole)
