"""Data folders to play in, crash and inspect, with no server process."""

import asyncio
import shutil

from tests.support.direct import direct
from tests.support.server import ADMIN_KEY


def files_in(folder):
    """Every byte in a folder, but for the lock, which holds none."""
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != "server.lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def play(folder, *names, crash=False):
    """Start, make a table of each name, and stop. Returns the names of all the tables."""

    async def run():
        async with direct(folder) as server:
            for name in names:
                await server.call(ADMIN_KEY, "table.create", name=name, game="toy")
            listed = await server.call(ADMIN_KEY, "table.list")
            if crash:
                shutil.copytree(folder, left)
        return [one["name"] for one in listed["tables"]]

    # A crash leaves the files as they were while the server had them open.
    left = folder.with_name("crashed")
    tables = asyncio.run(run())
    if crash:
        shutil.rmtree(folder)
        left.rename(folder)
    return tables
