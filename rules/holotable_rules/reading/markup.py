"""From wiki text, Markdown, HTML or a PDF paste to plain lines.

What carries meaning stays: indentation, a "•" for each list item, a "#" for each heading and a "†"
for each footnote.
"""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

FOOTNOTES = re.compile(r"(?m)^ *† (.*)\n?")
_MAX_INDENT = 16
_PRINTERS_FORMS = re.compile("[\u00a0\u2000-\u200a\u202f\u3000\ufb00-\ufb06\uff01-\uff5e]")
_ENTITY = re.compile(r"&#?\w{1,8};")
_INLINE = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"\x1b\[[\d;]{0,20}m", ""),
        ("[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u2060\ufeff]", ""),
        (r"<li\b[^<>]{0,200}>", "\n• "),
        (r"<h[1-6]\b[^<>]{0,200}>", "\n# "),
        (r"</t[dh]>", "\t"),
        (r"</?(?:br|p|div|tr|ul|ol|h[1-6])\b[^<>]{0,200}>", "\n"),
        (r"</?[a-z]{1,10}(?: [^<>=]{1,30}=[^<>]{0,200})? ?/?>", ""),
        (r"\[/?(?:[biu]|size|color|quote|code)(?:=[^\[\]]{0,30})?\]", ""),
        (r"\[\[(?:file|image|category):[^\[\]]{0,300}\]\]|!\[[^\[\]]{0,200}\]\([^()]{0,300}\)", ""),
        (r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{0,200})\]\]", r"\1"),
        (r"\[([^\[\]]{0,200})\]\((?:https?:|[/#.])[^()]{0,300}\)", r"\1"),
        (r"\\([-+*_.#()\[\]])", r"\1"),
        (r"['‘’]{2,}|`+|(?<!\w)_++|(?<!_)_++(?!\w)", ""),
        (r"(?m)^\| ?([a-z ]{2,30}?) *= *", r"\1: "),  # a wiki's infobox
        (r"(?m)^(?:\{\{[\w ]{0,40}|\}\})$", ""),
        ("[−–—‑‒]", "-"),
        ("[●▪■◦·‣\uf0b7]", "•"),
        ("[\ue000-\uf8ff]", ""),  # a PDF's ornaments
    )
]
_HEADING = re.compile(r"(?:#{1,6} |={1,6}(?=[^=]))")
_BULLET = re.compile(r"(?:[-+•] |•|\*++(?![^*]*+\*)|\* |\d{1,2}[.)] )")
_RULE = re.compile(r"[-=~_]{3,}|\.{4,}")
_TABLE_RULE = re.compile(r"[-|:+ \t]*")
_COLUMN_TITLES = re.compile(
    r"(?:(?:attribute|stat|skill|weapon|value|dice|die|code|rating|damage|range|notes?)s?\b\W*)+",
    re.IGNORECASE,
)
_BROKEN_WORD = re.compile(r"(?<=[^\W\d]{2})-\n(?=[^\W\d]{2})")
_NOTE_MARK = r"[†‡§¹²³⁴⁵⁶⁷⁸⁹]{1,3}|\[\^?\d{1,2}\]"
_NOTE = re.compile(rf"[ \t>]*(?:{_NOTE_MARK}):? ?(?=\S)")
_STARRED_NOTE = re.compile(r"[ \t>]*\(?(\*{1,3})\)? ?(?=[^*]+$)")
_MARK_ON_FIGURE = re.compile(rf"(?:(?<=[\d)])|(?<=\d[dD]))(?:{_NOTE_MARK})")
_STARS = re.compile(r"\*+")
_TELLING = re.compile(r"\d[dD]|\+\d|^(?:[^\s(]+ ){7}")


def plain_text(pasted: str) -> str:
    text = _ENTITY.sub(lambda found: html.unescape(found[0]), pasted)
    text = _PRINTERS_FORMS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = unicodedata.normalize("NFC", text)
    for pattern, replacement in _INLINE:
        text = pattern.sub(replacement, text)
    rows = [row for row in text.splitlines() if "|" not in row or not _TABLE_RULE.fullmatch(row)]
    text = "\n".join(map(_plain_line, _footnoted(rows)))
    return _BROKEN_WORD.sub("", re.sub(r"\n{3,}", "\n\n", text)).strip("\n")


def _footnoted(rows: list[str]) -> Iterator[str]:
    """Give all footnotes one mark. Stars also make lists, so they need a star that points there."""
    pointers: set[str] = set()
    in_list = False
    for row, below in pairwise([*rows, ""]):
        starred = _STARRED_NOTE.match(row)
        note = _NOTE.match(row)
        is_item = in_list or ((other := _STARRED_NOTE.match(below)) and other[1] == "*" == row[:1])
        if starred and starred[1] in pointers and not is_item and _TELLING.search(row):
            pointers.remove(starred[1])
            note = starred
        if note:
            yield f"† {row[note.end() :]}"
            continue
        stars = Counter(_STARS.findall(row.lstrip(" \t>").removeprefix("* ")))
        if not starred:
            pointers |= {mark for mark, count in stars.items() if count % 2}
        if row.strip():
            in_list = row.lstrip().startswith("*") and not row.lstrip().startswith("**")
            in_list |= row.rstrip().endswith(":")
        yield _MARK_ON_FIGURE.sub("", row)


def _plain_line(row: str) -> str:
    body = row.lstrip(" \t>:")
    indent = min(len(row[: len(row) - len(body)].expandtabs(4)), _MAX_INDENT)
    mark = ""
    if found := _HEADING.match(body):
        mark, body = "# ", body[found.end() :].rstrip("=# ")
    elif found := _BULLET.match(body):
        # A wiki nests its lists with more stars.
        mark, body = "• ", body[found.end() :]
        indent += min(found[0].count("*"), _MAX_INDENT)
    body = " ".join(_RULE.sub(" ", _cells_joined(body.replace("*", ""))).split())
    return " " * indent + mark + body if body else ""


def _cells_joined(row: str) -> str:
    """Write a table's row as "first: second, third"."""
    if not row.startswith("|"):
        row = row.replace("|", "•")
    first, *rest = [cell.strip() for cell in re.split(r"[|\t]", row) if cell.strip()] or [""]
    if not rest:
        return first
    if _COLUMN_TITLES.fullmatch(" ".join([first, *rest])[:200]):
        subject = first.lower().removesuffix("s")
        return f"{subject}s:" if subject in ("weapon", "skill") else ""
    if ":" in first or re.search(r"\d[dD]", first):
        return " ".join([first, *rest])
    return f"{first}: {', '.join(rest)}"
