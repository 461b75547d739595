"""Short one-time codes that are traded for keys, so that nobody has to copy a key by hand."""

import hmac
import secrets
import time
from collections.abc import Callable
from typing import NamedTuple

from holotable_rules import Refusal

from ..limits import MAX_PAIRING_CODES, PAIRING_GUESSES_PER_MINUTE
from .keys import Grant
from .throttle import Throttle

CODE_SECONDS = 600
# Crockford's alphabet: the letters that pass for digits are left out, and read as those digits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")


class _Offer(NamedTuple):
    grant: Grant
    issuer: str
    expires: float


def relay_secret(seed: str, table_id: str) -> str:
    """What signs a table's Roll20 frames. Players can read those, so the seed must be random."""
    return hmac.new(seed.encode(), table_id.encode(), "sha256").hexdigest()


class Pairing:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._offers: dict[str, _Offer] = {}
        self._guesses = Throttle(PAIRING_GUESSES_PER_MINUTE / 60, PAIRING_GUESSES_PER_MINUTE, clock)

    def offer(self, grant: Grant, issuer: str = "") -> str:
        self.sweep()
        if (
            sum(one.grant.table_id == grant.table_id for one in self._offers.values())
            >= MAX_PAIRING_CODES
        ):
            raise Refusal(
                "limit", f"This table has {MAX_PAIRING_CODES} unused codes. Use one of those."
            )
        code = "".join(secrets.choice(_ALPHABET) for _ in range(8))
        self._offers[code] = _Offer(grant, issuer, self._clock() + CODE_SECONDS)
        return f"{code[:4]}-{code[4:]}"

    def redeem(self, typed: str, address: str) -> Grant:
        if self._guesses.is_spent(address):
            raise Refusal("limit", "Too many wrong codes. Wait a minute, then try again.")
        code = "".join(filter(str.isalnum, typed.upper())).translate(_LOOKALIKES)
        offer = self._offers.pop(code, None)
        if offer is None or offer.expires <= self._clock():
            self._guesses.spend(address)
            raise Refusal(
                "unauthorized",
                "That pairing code is wrong, used or out of date. A code works once, for ten "
                "minutes. Get a new one from the console, or with `holotable pair`.",
            )
        return offer.grant

    def withdraw(self, issuer: str) -> None:
        """A revoked key must not come back through a code that it made."""
        self._offers = {code: one for code, one in self._offers.items() if one.issuer != issuer}

    def sweep(self) -> None:
        now = self._clock()
        self._offers = {code: one for code, one in self._offers.items() if one.expires > now}
        self._guesses.forget_idle()
