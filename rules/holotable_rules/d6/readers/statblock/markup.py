"""From wiki text, Markdown, HTML or a PDF paste to plain lines.

What carries meaning stays: indentation, a "•" for each list item and a "#" for each heading.
"""

import html
import re
import unicodedata

from ...dice.notation import DASHES
from ...skills import ATTRIBUTES, known_name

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
        (rf"\b({'|'.join(ATTRIBUTES)}) \((\d{{1,2}}d(?:\+\d)?)\)", r"\1 \2"),
        (r"(?m)^\| ?([a-z ]{2,30}?) *= *", r"\1: "),  # a wiki's infobox
        (r"(?m)^(?:\{\{[\w ]{0,40}|\}\})$", ""),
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


def plain_text(pasted: str) -> str:
    text = _ENTITY.sub(lambda found: html.unescape(found[0]), pasted)
    text = _PRINTERS_FORMS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = unicodedata.normalize("NFC", text).translate(DASHES)
    for pattern, replacement in _INLINE:
        text = pattern.sub(replacement, text)
    rows = [row for row in text.splitlines() if "|" not in row or not _TABLE_RULE.fullmatch(row)]
    text = "\n".join(_upright([_plain_line(row) for row in rows]))
    return _BROKEN_WORD.sub("", re.sub(r"\n{3,}", "\n\n", text)).strip("\n")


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


def _upright(lines: list[str]) -> list[str]:
    """Pair a row of attribute names with the row of codes under it."""
    for index, line in enumerate(lines[:-1]):
        names = re.findall(r"\w+", line)
        if len(names) > 1 and all(known_name(name) in ATTRIBUTES for name in names):
            codes = re.findall(r"[^\s,:•]+", lines[index + 1])
            if len(codes) == len(names):
                lines[index] = ", ".join(map(" ".join, zip(names, codes, strict=True)))
                lines[index + 1] = ""
    return lines
