"""Writing a file whole or not at all, whether the disk fills or the process is killed."""

import glob
import itertools
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def draft_of(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """An empty file beside `path`. It is deleted at the end, unless it has been published."""
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}.partial")
    try:
        discard_drafts(path.parent, glob.escape(path.name))
        draft.touch(mode, exist_ok=False)
        yield draft
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def discard_drafts(folder: Path, pattern: str) -> None:
    """Clear away what a killed process had half written."""
    for draft in folder.glob(f"{pattern}.{'[0-9a-f]' * 8}.partial"):
        draft.unlink()


def publish(draft: Path, path: Path) -> None:
    sync(draft)
    draft.replace(path)
    sync_folder(path.parent)


def write_whole(path: Path, content: bytes, mode: int = 0o666) -> None:
    with draft_of(path, mode) as draft:
        draft.write_bytes(content)
        publish(draft, path)


def unused(path: Path) -> Path:
    """`path`, with a number added if something has that name."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(one for one in itertools.chain([path], numbered) if not os.path.lexists(one))


def sync(path: Path) -> None:
    # Windows flushes only a file that is open for writing.
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and some file systems cannot flush one.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
