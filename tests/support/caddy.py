"""A real Caddy in front of a server, set up by one of the manual's recipes."""

import asyncio
import os
import subprocess
from contextlib import asynccontextmanager

from tests.project.examples import blocks


@asynccontextmanager
async def proxying(folder, site, server, recipe=0):
    caddyfile = blocks("hosting.md", "caddyfile")[recipe][2]
    caddyfile = caddyfile.replace("table.example.org", site).replace(":7770", f":{server.port}")
    (folder / "Caddyfile").write_text("{\nadmin off\ndefault_bind 127.0.0.1\n}\n" + caddyfile)
    home = {**os.environ, "XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
    caddy = await asyncio.create_subprocess_exec(
        "caddy", "run", cwd=folder, env=home, stderr=subprocess.PIPE
    )
    try:
        await asyncio.wait_for(caddy.stderr.readuntil(b"serving initial configuration"), 60)
        yield
    finally:
        caddy.kill()
        await caddy.wait()
