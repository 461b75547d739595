"""A stand-in Roll20 game: the sandbox in a Node process, and its chat as the tests read it."""

import asyncio
import html
import io
import itertools
import json
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

from holotable.downloads.roll20 import archive
from tests.roll20 import frames

HERE = Path(__file__).parent
PATIENCE = 60
CELL = 70
RETRY_MS = 2500
SETTLE_MS = 1500


async def until(condition, what=""):
    """Wait for a function, plain or async, to give something true."""
    deadline, pause = asyncio.get_running_loop().time() + PATIENCE, 0.01
    while True:
        found = condition()
        if found := (await found if asyncio.iscoroutine(found) else found):
            return found
        assert asyncio.get_running_loop().time() < deadline, f"Waited in vain for {what}"
        # Asking ever less often leaves a slow machine its time for the work.
        await asyncio.sleep(pause := min(pause * 1.5, 0.25))


def download(folder):
    zipfile.ZipFile(io.BytesIO(archive())).extractall(folder)
    return folder


def is_served(table):
    return any(key["applying"] for key in table.call("key.list")["keys"])


def as_text(markup):
    spaced = re.sub(r"</?(div|a)\b[^>]*>", " ", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", spaced)).split())


@dataclass
class Card:
    """Something that the Mod said. `to` is None, "gm" or a player's id."""

    to: str | None
    markup: str

    @property
    def text(self):
        return as_text(self.markup)

    def command(self, label):
        buttons = re.findall(r'<a href="([^"]*)"[^>]*>(.*?)</a>', self.markup)
        found = [command for command, own in buttons if as_text(own).startswith(label)]
        assert found, f'No button "{label}" on: {self.text}'
        return html.unescape(found[0])


class Game:
    def __init__(self, process, script):
        self.process = process
        self.script = script
        self.chat = []
        self.faults = []
        self.listeners = []
        self._ids = itertools.count()
        self._replies = {}
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, script):
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            "node", HERE / "sandbox.js", stdin=pipe, stdout=pipe, limit=2**24
        )
        game = cls(process, script)
        game.gm = await game.player("Dungeon Keeper", gm=True)
        game.ana = await game.player("Ana")
        game.ben = await game.player("Ben Two")
        scale = {"scale_number": 2, "scale_units": "m", "width": 100, "height": 100}
        game.page = await game.do("create", "page", scale)
        await game.set("root", playerpageid=game.page)
        return game

    async def close(self):
        self.process.stdin.close()
        await self.process.wait()
        await self._reading

    async def _read(self):
        async for line in self.process.stdout:
            said = json.loads(line)
            if "fault" in said:
                self.faults.append(said["fault"])
            elif "chat" in said:
                self.chat.append(said["chat"])
                for listener in self.listeners:
                    listener(said["chat"])
            elif not (waiting := self._replies.pop(said["id"])).done():
                waiting.set_result(said)

    async def do(self, *command):
        number = next(self._ids)
        self._replies[number] = waiting = asyncio.get_running_loop().create_future()
        self.process.stdin.write(json.dumps([number, *command]).encode() + b"\n")
        reply = await waiting
        assert "error" not in reply, reply["error"]
        return reply["result"]

    async def start(self, **habits):
        """Start the sandbox, or restart it with `state` kept."""
        await self.do("start", str(self.script), habits)

    async def player(self, name, gm=False):
        player = await self.do("create", "player", {"_displayname": name})
        await self.do("promote", player, gm)
        return player

    async def character(self, name, attributes, player=""):
        """An attribute is a value, or a pair of its current and its max."""
        character = await self.do("create", "character", {"name": name, "controlledby": player})
        for key, value in attributes.items():
            current, most = value if isinstance(value, tuple) else (value, "")
            values = {"_characterid": character, "name": key, "current": current, "max": most}
            await self.do("create", "attribute", values)
        return character

    async def token(self, name, character="", cell=(10, 10), **more):
        place = {"left": cell[0] * CELL, "top": cell[1] * CELL, "width": CELL, "height": CELL}
        values = {"_pageid": self.page, "layer": "objects", "name": name, "represents": character}
        return await self.do("create", "graphic", values | place | more)

    async def get(self, thing):
        return await self.do("get", thing)

    async def set(self, thing, **values):
        await self.do("set", thing, values)

    async def attribute(self, character, name):
        search = {"_type": "attribute", "_characterid": character, "name": name}
        return next(iter(await self.do("find", search)), {})

    async def shows(self, thing, **wanted):
        seen = {}

        async def matches():
            now = await self.get(thing)
            seen.update({name: now[name] for name in wanted})
            return seen == wanted

        await until(matches, (wanted, "but saw", seen, self.faults))

    async def type_in(self, character, name, current):
        """Fill in a box of a sheet, which makes its attribute if it was untouched."""
        if attribute := await self.attribute(character, name):
            await self.set(attribute["_id"], current=current)
        else:
            values = {"_characterid": character, "name": name, "current": current}
            await self.do("create", "attribute", values)

    async def tracker_rows(self):
        return json.loads((await self.get("root"))["turnorder"] or "[]")

    async def edit_tracker(self, change):
        await self.set("root", turnorder=json.dumps(change(await self.tracker_rows())))

    async def sort_tracker(self, descending):
        """As Roll20's own sort by number does, with a blank for 0."""
        await self.edit_tracker(
            lambda rows: sorted(rows, key=lambda row: float(row["pr"] or 0), reverse=descending)
        )

    async def tracker(self):
        return [row["custom"] or row["id"] for row in await self.tracker_rows()]

    async def tracker_shows(self, *rows):
        seen = []

        async def matches():
            seen[:] = await self.tracker()
            return seen == list(rows)

        await until(matches, (rows, "but saw", seen, self.faults))

    async def give_up(self, trouble="", since=0):
        """Let a call's 7.5 seconds pass, once the relay has told the Mod of this trouble."""
        if trouble:
            await until(lambda: f'"state":"{trouble}"' in self.everything_said(since), trouble)
        for _ in range(3):
            await self.do("elapse", RETRY_MS)

    def everything_said(self, since=0):
        """All of chat, with each frame's body decoded as any player could decode it."""
        said = " ".join(str(message["content"]) for message in self.chat[since:])
        return said + "".join(frames.opened(said))

    def cards(self, since=0):
        said = (one for one in self.chat[since:] if one["who"] == "Holotable")
        return [Card(one.get("target"), one["content"]) for one in said]

    def seen_by(self, player, since=0):
        return " | ".join(card.text for card in self.cards(since) if card.to in (None, player))

    async def card(self, words, since=0, to=...):
        """The first card that holds these words, once there is one."""
        seen = []

        def found():
            cards = self.cards(since)
            seen[:] = [*self.faults, *((card.to, card.text) for card in cards)]
            return next((c for c in cards if words in c.text and to in (..., c.to)), None)

        return await until(found, (words, "among", seen))

    async def say(self, player, text, *selected, expect=None, to=...):
        """Type into chat. With `expect`, return the card that follows and holds those words."""
        since = len(self.chat)
        await self.do("say", player, text, selected)
        return expect and await self.card(expect, since, to)

    async def press(self, player, card, label, *targets, answers=None, typed="", **waiting):
        """Press a button, filling in its targets and queries as Roll20 would, with no selection."""
        picks = iter(targets)
        command = re.sub(
            r"@\{target\|[^|}]*\|token_id\}", lambda _: next(picks), card.command(label)
        )
        command = re.sub(
            r"\?\{([^|}]*)\|([^|}]*)[^}]*\}", lambda q: (answers or {}).get(q[1], q[2]), command
        )
        return await self.say(player, f"{command} {typed}", **waiting)


class Seat:
    """One player's end of a game's chat."""

    def __init__(self, game, player):
        self.game, self.player = game, player
        self.lose = lambda text: False
        """Set this to drop lines on their way, in either direction."""

    def sees(self, message):
        gm = "gm" if self.player == self.game.gm else None
        return message["type"] != "api" and message.get("target") in (None, gm, self.player)

    def receives(self, message):
        return self.sees(message) and not self.lose(message["content"])

    async def send(self, line):
        if not self.lose(line):
            await self.game.say(self.player, line)


def rows(section, *entries):
    """The attributes of a repeating section."""
    return {
        f"repeating_{section}_-Mrow{index:015}_{field}": value
        for index, entry in enumerate(entries)
        for field, value in entry.items()
    }
