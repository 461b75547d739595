"""Packs the Roll20 download: the Mod as one script, and the relay extension."""

import json
import re
import secrets
from pathlib import Path

from .files import CLIENT_JS, files_in, source, zipped

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)
_HEADER = """\
// Holotable for Roll20. Paste this whole file into a new Mod script, and save it.
// It holds the secret that it shares with the extension from the same download.
// Other Mods can call Holotable.request(method, params, callback).
"""


def archive(address: str) -> bytes:
    """A zip of `holotable.js` and `extension/`, which share a new signing secret."""
    folder = source("roll20-bridge")
    files = {f"extension/{name}": data for name, data in files_in(folder / "extension").items()}
    files["extension/client.js"] = CLIENT_JS.read_bytes()
    files["holotable.js"] = _script(folder.resolve()).encode()
    files["LICENSE"] = (folder / "LICENSE").read_bytes()
    secret = secrets.token_hex(32)
    for name, blank, value in (
        ("holotable.js", b'"$secret"', secret),
        ("extension/wire/secret.js", b'"$secret"', secret),
        ("extension/address.js", b'"$address"', address),
    ):
        files[name] = files[name].replace(blank, json.dumps(value).encode())
    return zipped(files)


def _script(folder: Path) -> str:
    """Join the Mod's modules, each in a scope of its own, since Roll20 takes no imports."""
    scopes: dict[str, str] = {}

    def include(path: Path) -> str:
        name = json.dumps(path.relative_to(folder).as_posix())
        if name not in scopes:

            def link(found: re.Match[str]) -> str:
                return f"const {found[1]} = {include((path.parent / found[2]).resolve())};\n"

            text = _IMPORT.sub(link, path.read_text("utf-8"))
            exported = ", ".join(found[2] for found in _EXPORT.finditer(text))
            body = _EXPORT.sub(r"\1", text)
            scopes[name] = f"modules[{name}] = (() => {{\n{body}return {{ {exported} }};\n}})();\n"
        return f"modules[{name}]"

    main = include(folder / "mod" / "main.js")
    lines = ['"use strict";', "const modules = {};", *scopes.values(), f"return {main};"]
    return _HEADER + "var Holotable = (() => {\n" + "\n".join(lines) + "\n})();\n"
