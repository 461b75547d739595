"""The aiohttp layer: sockets, HTTP calls, pages and downloads."""
