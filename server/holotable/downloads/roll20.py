"""Packs the Roll20 download: the Mod as one script, and the relay extension."""

import json
import posixpath
import re
import secrets
from collections.abc import Mapping

from .files import files_in, shared_scripts, source, zipped

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)
_HEADER = """\
// Holotable for Roll20. Paste this whole file into a new Mod script, and save it.
// It holds the secret that it shares with the extension from the same download.
// Other Mods can call Holotable.request(method, params, callback).
"""


def archive(address: str) -> bytes:
    """A zip of `holotable.js` and `extension/`, which share a new signing secret."""
    sources = files_in(source("roll20-bridge")) | shared_scripts("extension")
    files = {name: data for name, data in sources.items() if not name.startswith("mod/")}
    files["holotable.js"] = _script(sources).encode()
    secret = secrets.token_hex(32)
    for name, blank, value in (
        ("holotable.js", b'"$secret"', secret),
        ("extension/wire/secret.js", b'"$secret"', secret),
        ("extension/address.js", b'"$address"', address),
    ):
        files[name] = files[name].replace(blank, json.dumps(value).encode())
    return zipped(files)


def _script(sources: Mapping[str, bytes]) -> str:
    """Join the Mod's modules, each in a scope of its own, since Roll20 takes no imports."""
    scopes: dict[str, str] = {}

    def include(path: str) -> str:
        name = json.dumps(path)
        if name not in scopes:

            def link(found: re.Match[str]) -> str:
                imported = posixpath.normpath(posixpath.join(path, "..", found[2]))
                return f"const {found[1]} = {include(imported)};\n"

            text = _IMPORT.sub(link, sources[path].decode().replace("\r\n", "\n"))
            exported = ", ".join(found[2] for found in _EXPORT.finditer(text))
            body = _EXPORT.sub(r"\1", text)
            scopes[name] = f"modules[{name}] = (() => {{\n{body}return {{ {exported} }};\n}})();\n"
        return f"modules[{name}]"

    main = include("mod/main.js")
    lines = ['"use strict";', "const modules = {};", *scopes.values(), f"return {main};"]
    return _HEADER + "var Holotable = (() => {\n" + "\n".join(lines) + "\n})();\n"
