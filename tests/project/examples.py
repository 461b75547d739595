"""The pages of the manual, and the examples in them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))}


def blocks(page, *languages):
    """Each as [language, the file name after it, code]."""
    found = re.findall(
        r"^ *```(\w+)([^\n]*)\n(.*?)^ *```", PAGES[page].read_text("utf-8"), re.M | re.S
    )
    return [
        [language, title.strip(), code] for language, title, code in found if language in languages
    ]


def examples():
    """By page, the blocks that can be run and the files that they read."""
    return {
        page: [one for one in blocks(page, "sh", "python", "text") if one[0] != "text" or one[1]]
        for page in PAGES
        if blocks(page, "sh", "python")
    }


def has_row(page, switch):
    """Whether a table on the page has a row under the name that the Rules screen gives a switch."""
    name = switch.replace("_", " ").capitalize()
    return f"\n| {name} |" in PAGES[page].read_text("utf-8")
