"""Reads the frames in a game's chat, as any player could."""

import base64
import re
import zlib
from collections import defaultdict

_FRAME = re.compile(r"HOLOTABLE([MR]\d{41})(\d{3})(\d{3})([A-Z2-7]+)0")


def opened(chat):
    """The JSON text of each message whose parts are all in this text."""
    messages = defaultdict(dict)
    for name, part, parts, body in _FRAME.findall(chat):
        messages[name, int(parts)][part] = body
    for (_, parts), bodies in messages.items():
        if len(bodies) == parts:
            body = "".join(bodies[part] for part in sorted(bodies))
            data = base64.b32decode(body + "=" * (-len(body) % 8))
            yield (data if data.startswith(b"{") else zlib.decompress(data)).decode()


def typed_lines(game, since=0):
    said = (str(message["content"]) for message in game.chat[since:])
    return [line for line in said if line.startswith("!ht-relay ")]
