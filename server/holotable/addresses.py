"""Server addresses, as people type them."""

import ipaddress
import re
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from holotable_rules import Refusal

DEFAULT_PORT = 7770


def base_url(typed: str) -> str:
    """Read `host`, `host:port` or an http(s) or ws(s) URL, and give it with no closing slash."""
    address = re.sub(r"^ws(?=s?://)", "http", typed.strip(), flags=re.IGNORECASE)
    try:
        url = urlsplit(address if "://" in address else f"http://{address}")
        port = "" if url.port or "://" in address else f":{DEFAULT_PORT}"
        if url.scheme not in ("http", "https") or not url.hostname:
            raise ValueError(address)
    except ValueError:
        raise Refusal(
            "invalid_params", f'"{typed}" is not an address like 127.0.0.1:7770.'
        ) from None
    return f"{url.scheme}://{url.netloc}{port}{re.sub(r'/(ws|rpc)?/?$', '', url.path)}"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def own_address() -> str:
    """This computer's address on its network, or failing that its multicast DNS name."""
    name = socket.gethostname()
    with suppress(OSError):
        for address in socket.gethostbyname_ex(name)[2]:
            if not is_loopback(address):
                return address
    return f"{name.partition('.')[0]}.local"


def is_local(url: str) -> bool:
    return is_loopback(urlsplit(url).hostname or "")


def exposes_keys(url: str) -> bool:
    """Whether a key sent to this URL would cross a network unencrypted."""
    return url.startswith("http://") and not is_local(url)
