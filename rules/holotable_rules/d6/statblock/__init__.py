"""Reading a pasted stat block. Importing the package registers `statblock.parse`."""

from .reader import StatBlock, read_stat_block

__all__ = ["StatBlock", "read_stat_block"]
