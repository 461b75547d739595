"""Matching names as people type them."""

import difflib
import functools
import unicodedata
from collections.abc import Iterable, Mapping

from .errors import ErrorKind, Refusal

_LISTED = 12


@functools.lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Reduce a name to its letters and digits, so that case, spacing and accents do not matter."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(str.isalnum, letters)) or name.strip()


@functools.lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """Turn "Flat-Footed" into the id `flat_footed`."""
    letters = unicodedata.normalize("NFC", name).lower()
    return "_".join("".join(c if c.isalnum() else " " for c in letters).split()) or name.strip()


def in_words(name: str) -> str:
    """Turn the id `flat_footed` into "Flat footed"."""
    return name[:1].upper() + name[1:].replace("_", " ")


def find(typed: str, names: Iterable[str]) -> str | None:
    """Return the name that `typed` means, an exact spelling first."""
    known = [*names]
    if typed in known:
        return typed
    wanted = fold(typed)
    return next((name for name in known if fold(name) == wanted), None)


def ids_meant(typed: str, names: Mapping[str, str]) -> list[str]:
    """Every id that `typed` could mean, as the id itself or as its name in `names`."""
    wanted = fold(typed)
    return [key for key, name in names.items() if wanted in (fold(key), fold(name))]


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A sentence that offers the nearest name, or a short list of all; with a leading space."""
    known = {fold(name): name for name in names}
    wanted = fold(typed)
    near = difflib.get_close_matches(wanted, known, n=1, cutoff=0.7)
    if near := near or [name for name in known if len(wanted) > 2 and wanted in name]:
        return f' Did you mean "{known[near[0]]}"?'
    return f" Choose from: {', '.join(known.values())}." if 0 < len(known) <= _LISTED else ""


def match(typed: str, names: Iterable[str], missing: str, kind: ErrorKind = "not_found") -> str:
    """Return the name that `typed` means, or refuse. `missing` reads like "Kira has no weapon"."""
    known = list(names)
    found = find(typed, known)
    if found is None:
        raise Refusal(kind, f'{missing} "{typed}".{suggestion(typed, known)}')
    return found


def counted(number: float, noun: str, plural: str = "") -> str:
    """Write "1 round" or "2 rounds"."""
    return f"{number:g} {noun if number == 1 else plural or noun + 's'}"
