"""Where the bridges' files are, and packing them."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
WEB = _PACKAGE / "web"


def source(name: str) -> Path:
    """A bridge's folder: inside the package when installed, at the root in a checkout."""
    installed = _PACKAGE / "bridge_files" / name
    return installed if installed.is_dir() else _PACKAGE.parent.parent / name


def files_in(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def shared_scripts(folder: str) -> dict[str, bytes]:
    """The client and the kit, as each bridge carries them in one of its folders."""
    kit = {f"{folder}/kit/{name}": data for name, data in files_in(WEB / "kit").items()}
    return {f"{folder}/client.js": (WEB / "client.js").read_bytes(), **kit}


def zipped(files: Mapping[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packing:
        for name, content in files.items():
            packing.writestr(name, content)
    return archive.getvalue()
