"""The overlay as one HTML file, which OBS can open before the server is running."""

import base64
import html
import json
import posixpath
import re
from collections.abc import Mapping
from importlib.resources import files
from urllib.parse import urlencode

_STYLESHEET = re.compile(r'<link rel="stylesheet" href="([^"]+)">')
_SCRIPT = re.compile(r'<script type="module" src="([^"]+)"></script>')
_IMPORT = re.compile(r'(?<= from ")\.[^"]+(?=";$)', re.MULTILINE)


def render(address: str, options: Mapping[str, str]) -> str:
    """The whole overlay, for the server at `address`. `options` are a link's, with its `key`."""
    page = _read("web/overlay/index.html")
    page = _STYLESHEET.sub(lambda link: f"<style>\n{_read(link[1])}</style>", page)
    page = _SCRIPT.sub(lambda script: _inline_scripts(script[1]), page)
    saved = (
        f'data-address="{html.escape(address)}" data-options="{html.escape(urlencode(options))}"'
    )
    return page.replace("<body>", f"<body {saved}>", 1)


def _inline_scripts(entry: str) -> str:
    """An import map of data URLs keeps the modules as they are, with no bundler."""
    imports: dict[str, str] = {}
    _add_module(entry, imports)
    return (
        f'<script type="importmap">{json.dumps({"imports": imports})}</script>\n'
        f'<script type="module">import "{entry}";</script>'
    )


def _add_module(path: str, imports: dict[str, str]) -> None:
    def follow(relative: re.Match[str]) -> str:
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), relative[0]))
        if imported not in imports:
            _add_module(imported, imports)
        return imported

    source = _IMPORT.sub(follow, _read(path))
    imports[path] = f"data:text/javascript;base64,{base64.b64encode(source.encode()).decode()}"


def _read(path: str) -> str:
    return files("holotable").joinpath(path).read_text("utf-8")
