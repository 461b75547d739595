"""From a paste to plain lines that keep the asterisks on their figures."""

import re

from ....reading.markup import plain_text
from ...sheet import SIZES

STAR = "\u2217"
"""Stands for a mark that points to a footnote, since `plain_text` takes asterisks for markup."""
SIZE = "|".join(SIZES)
_BEFORE = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\\*", STAR),
        (r"(?<=[0-9)])\*(?=[0-9])", "x"),
        (r"(?<![\w)*])\*\*(?=[^\s*])([^\n]{1,300}?)\*\*(?!\*)", r"\1"),
        (r"(?<![\w)*])\*(?=[^\s*])([^*\n]{1,300})\*", r"\1"),
        (r"(?<=[\w)\]])\*{1,3}|(?<=[0-9)])[†‡¹²³]", STAR),
        (r"(?<=\w)—(?=[A-Z])", " - "),
        (r"(?<=[^\W_])_(?=[^\W_]|\()", " "),
        (r"(?i)<!--[^<>]{0,500}-->|<ref\b[^<>]{0,100}>[^<>]{0,500}</ref>", ""),
    )
]
_AFTER = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"^ +| ?\[ ?(?:edit(?: • edit source| source)?)? ?\]$", ""),
        (r"(?<=\() | (?=[),:;])", ""),
        (r"(?<=[\w)]):(?=\S)", ": "),
        (r"(?<=[\w)]) • ", "; "),
        (rf"^((?:{SIZE}) [^\n]{{1,100}}[a-z])\n(?=[0-9]{{1,2}}(?:/|$))", r"\1 "),
        # A paste can lose its line breaks.
        (rf"(\bCL [0-9]{{1,2}}\)?) (?=(?:{SIZE}) )", "\\1\n"),
    )
]


def block_text(pasted: str) -> str:
    text = pasted
    for pattern, replacement in _BEFORE:
        text = pattern.sub(replacement, text)
    text = plain_text(text)
    for pattern, replacement in _AFTER:
        text = pattern.sub(replacement, text)
    return text


def bare(line: str) -> str:
    """Without the mark of a heading or a list item."""
    return line.removeprefix("# ").removeprefix("• ")
