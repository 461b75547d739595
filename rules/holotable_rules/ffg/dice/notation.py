"""Reading a pool, or a change to one, in the notations that people type."""

import re
from collections import Counter
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator

from ...errors import Refusal
from ...model import Name
from .pool import MAX_DICE, TERMS, Pool, Terms, combine, in_words
from .symbols import FACES

Scheme = Literal["colors", "names", "foundry"]

_COLORS = dict(zip("ygbrpkw", FACES, strict=True))
_INITIALS = dict(zip("pabcdsf", FACES, strict=True))
_FOUNDRY = dict(zip(("dp", "da", "db", "dc", "di", "ds", "df"), FACES, strict=True))
_COLOR_WORDS = dict(
    zip(("yellow", "green", "blue", "red", "purple", "black", "white"), FACES, strict=True)
)
_MARKS = {
    "*": "success",
    "v": "advantage",
    "!": "triumph",
    "-": "failure",
    "t": "threat",
    "$": "despair",
    "l": "light",
    "n": "dark",
}
_ADDED = {"s": "success", "a": "advantage", "f": "failure", "d": "despair"}
"""What these letters mean after a plus sign, in a pool written by color."""
_ADDED_CHANGES = {"dp": "downgrade", "dc": "difficulty_downgrade"}
_SPELLED = {**{term.replace("_", ""): term for term in TERMS}, **_COLOR_WORDS}
_WORDS = {
    **{word + ending: term for word, term in _SPELLED.items() for ending in ("", "s", "es")},
    "pro": "proficiency",
    "prof": "proficiency",
    "boo": "boost",
    "diff": "difficulty",
    "sb": "setback",
    "blk": "setback",
    "adv": "advantage",
    "tr": "triumph",
    "ua": "upgrade",
    "ud": "difficulty_upgrade",
}

_SCHEME = re.compile(r"\s*(colors|names|foundry)\s*:")
_FILLER = re.compile(r"\b(dice|die|pips?|and|vs)\b|(?<=difficulty)[ _](?=(up|down)grade)")
_TOKEN = re.compile(
    r"(?P<sign>\+\s*|-\s*(?=[0-9])|(?<!\S)-\s*(?=[a-z]))?"
    r"(?P<count>[0-9]+\s*)?(?P<word>[a-z]+|[*!$-])"
    r"|(?P<stray>[^\s,;])"
)
_EXAMPLE = 'Write dice as "yygpp", "2y 1g 2p" or "2 proficiency + 1 ability + 2 difficulty".'


class _Token(NamedTuple):
    count_: int
    word: str
    plus: bool
    set_apart: bool
    """Written as in "2y +1s", with a space before its sign and none after."""


def parse_terms(text: str, scheme: Scheme | None = None) -> Terms:
    """Read dice, symbols, upgrades and downgrades. The text may start with its scheme."""
    typed = text.lower().replace("−", "-").replace("–", "-")
    named: str | None = scheme
    if prefix := _SCHEME.match(typed):
        named, typed = prefix[1], typed[prefix.end() :]
    tokens = _tokens(_FILLER.sub("", typed), text)
    if not tokens:
        raise Refusal("invalid_params", f'"{text}" names no dice. {_EXAMPLE}')
    foundry = named == "foundry" or (not named and all(one.word in _FOUNDRY for one in tokens))
    by_color = named == "colors" or (not named and any(map(_is_color, tokens)))
    terms: Counter[str] = Counter()
    letters: list[tuple[str, int]] = []
    for token in tokens:
        if foundry and token.word in _FOUNDRY:
            terms[_FOUNDRY[token.word]] += token.count_
        elif term := _word(token, by_color=by_color, certain=named is not None):
            terms[term] += token.count_
        else:
            # A count belongs to the first letter of a run, and a minus sign to all of it.
            each = 1 if token.count_ >= 0 else -1
            letters += [(token.word[0], token.count_), *((one, each) for one in token.word[1:])]
    meanings = _MARKS | (_COLORS | _INITIALS if named == "names" else _INITIALS | _COLORS)
    _check_letters({letter for letter, _ in letters}, set(meanings), text, bool(named) or by_color)
    for letter, count in letters:
        terms[meanings[letter]] += count
    if any(count < 0 and term not in FACES for term, count in terms.items()):
        raise Refusal("invalid_params", f'"{text}": only dice can be taken out of a pool.')
    return dict(terms)


def parse_pool(text: str, scheme: Scheme | None = None) -> Pool:
    return combine([parse_terms(text, scheme)])[0]


def _tokens(typed: str, text: str) -> list[_Token]:
    tokens = []
    for found in _TOKEN.finditer(typed):
        if found["stray"]:
            raise _unreadable(text, found["stray"])
        sign, count = found["sign"] or "", int(found["count"] or 1)
        if count > MAX_DICE:
            raise Refusal("limit", f"A pool holds at most {MAX_DICE} dice.")
        set_apart = sign == "+" and typed[: found.start()][-1:].isspace()
        signed = -count if "-" in sign else count
        tokens.append(_Token(signed, found["word"], "+" in sign, set_apart))
    return tokens


def _is_color(token: _Token) -> bool:
    if token.word in _WORDS:
        return token.word in _COLOR_WORDS
    return not set(token.word).isdisjoint("ygrk")


def _word(token: _Token, *, by_color: bool, certain: bool) -> str | None:
    if token.plus and by_color and (added := (_ADDED | _ADDED_CHANGES).get(token.word)):
        if not (token.set_apart or certain):
            die = (_INITIALS | _FOUNDRY)[token.word]
            message = f'"+{token.count_}{token.word}" could be "{die}" or "{added}". Spell it out.'
            raise Refusal("invalid_params", message)
        return added
    return _WORDS.get(token.word)


def _check_letters(letters: set[str], known: set[str], text: str, settled: bool) -> None:
    if unknown := letters - known:
        raise _unreadable(text, min(unknown))
    if "p" in letters and not letters.isdisjoint("acds") and not settled:
        raise Refusal(
            "invalid_params",
            f'In "{text}", p could be purple or proficiency. Write "names: {text}" for '
            f'proficiency, or "colors: {text}" for purple.',
        )


def _unreadable(text: str, mark: str) -> Refusal:
    fault = "a number needs a die or symbol after it" if mark.isdigit() else f'"{mark}" is no die'
    return Refusal("invalid_params", f'Cannot read "{text}": {fault}. {_EXAMPLE}')


def tidy(text: str) -> str:
    terms = parse_terms(text)
    if not any(terms.values()) or max(map(abs, terms.values())) > MAX_DICE:
        raise Refusal("invalid_params", f'"{text}" must come to between 1 and {MAX_DICE} dice.')
    return in_words(terms)


def _readable(text: str) -> str:
    try:
        parse_terms(text)
    except Refusal as refusal:
        raise ValueError(refusal.message) from None
    return text


Notation = Annotated[Name, AfterValidator(_readable)]
