"""Server addresses, as people type them."""

import ipaddress
import re
from contextlib import suppress
from urllib.parse import urlsplit

from holotable_rules import Refusal

DEFAULT_PORT = 7770
_PUBLIC = re.compile(r"https?://([a-z\d.-]+|\[[a-f\d:]+\])(:\d+)?(/[\w.~%/-]*)?", re.A | re.I)
# The cards of virtual machines, containers and VPNs, which a phone on the Wi-Fi cannot reach.
_VIRTUAL = re.compile(
    r"^(br-|bridge|docker|lx[cd]|podman|u?tun|tap|veth|virbr|wg|zt)"
    r"|virtual|vbox|vmnet|vmware|vpn|tailscale|tunnel|wintun|wireguard|zerotier|hamachi",
    re.IGNORECASE,
)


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


def public_address(typed: str) -> str | None:
    """Read a tunnel's or a proxy's address. A bare name means https, and nothing means none."""
    address = typed.partition("#")[0].strip()
    if not typed.strip():
        return None
    if "://" not in address:
        is_direct = re.match(r"[\d.]+(/|$)|[^/]*:\d", address)
        address = address if is_direct else f"https://{address}"
    with suppress(Refusal, ValueError):
        if found := _PUBLIC.fullmatch(address := base_url(address)):
            if found[1].replace(".", "").isdigit():
                ipaddress.ip_address(found[1])
            return address
    message = f'"{typed}" is not an address like https://table.example.org.'
    raise Refusal("invalid_params", message)


def network_cards() -> dict[str, str]:
    """This computer's IPv4 addresses with the names of their cards, a home network's first."""
    import ifaddr

    found = {
        one.ip: card.nice_name
        for card in ifaddr.get_adapters()
        for one in card.ips
        # A card with no network gives itself a 169.254 address.
        if isinstance(one.ip, str) and not one.ip.startswith(("127.", "169.254.", "0."))
    }

    def rank(ip: str) -> tuple[bool, ...]:
        is_virtual = bool(_VIRTUAL.search(found[ip]))
        return is_virtual, not ip.startswith("192.168."), not ipaddress.ip_address(ip).is_private

    return {ip: found[ip] for ip in sorted(found, key=rank)}


def is_local(url: str) -> bool:
    return is_loopback(urlsplit(url).hostname or "")


def exposes_keys(url: str) -> bool:
    """Whether a key sent to this URL would cross a network unencrypted."""
    return url.startswith("http://") and not is_local(url)
