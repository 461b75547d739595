"""Packs the Roll20 download: the Mod as one script, and the relay extension."""

import hashlib
import json
import posixpath
import re
from collections.abc import Mapping

from .files import files_in, shared_scripts, source, zipped

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)
_HEADER = """\
// Holotable for Roll20. Pair the extension, press Copy the Mod in its popup, and paste that
// into a Mod script. That copy holds your table's secret, so keep it from your players.
// Other Mods can call Holotable.request(method, params, callback).
"""


def archive() -> bytes:
    """A zip of `extension/`, which holds the Mod and no secret, and is the same for everyone."""
    sources = files_in(source("roll20-bridge")) | shared_scripts("extension")
    files = {name: data for name, data in sources.items() if not name.startswith("mod/")}
    files["extension/holotable.js"] = _script(sources).encode()
    build = json.dumps(hashlib.sha256(files["extension/holotable.js"]).hexdigest()[:16]).encode()
    for name in ("extension/holotable.js", "extension/wire/build.js"):
        files[name] = files[name].replace(b'"$build"', build)
    # Release 0.1.0 had the Mod here. Pasted from here, it tells the GM how to get a working one.
    files["holotable.js"] = files["extension/holotable.js"]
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
