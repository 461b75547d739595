"""Short one-time codes that are traded for keys, so that nobody has to copy a key by hand."""

import hmac
import re
import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from holotable_rules import Refusal

from ..limits import MAX_PAIRING_CODES, PAIRING_GUESSES_PER_MINUTE
from .keys import Grant
from .throttle import Throttle

CODE_SECONDS = 600
# Crockford's alphabet: the letters that pass for digits are left out, and read as those digits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_STEM = 2
"""Guesses count against the codes that start with the same letters, this many of them."""


class Offer(NamedTuple):
    grant: Grant
    issuer: str
    expires: float
    secret: str | None
    """The key that an invitation's code stands for. Other codes get a new one."""


def relay_secret(seed: str, table_id: str) -> str:
    """What signs a table's Roll20 frames. Players can read those, so the seed must be random."""
    return hmac.new(seed.encode(), table_id.encode(), "sha256").hexdigest()


class Pairing:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._offers: dict[str, Offer] = {}
        rate = PAIRING_GUESSES_PER_MINUTE / 60, PAIRING_GUESSES_PER_MINUTE
        self._by_address, self._by_stem = Throttle(*rate, clock), Throttle(*rate, clock)

    def offer(
        self,
        grant: Grant,
        issuer: str = "",
        *,
        secret: str | None = None,
        seconds: int = CODE_SECONDS,
    ) -> str:
        self.sweep()
        if (
            sum(one.grant.table_id == grant.table_id for one in self._offers.values())
            >= MAX_PAIRING_CODES
        ):
            raise Refusal(
                "limit", f"This table has {MAX_PAIRING_CODES} unused codes. Use one of those."
            )
        code = "".join(secrets.choice(_ALPHABET) for _ in range(8))
        self._offers[code] = Offer(grant, issuer, self._clock() + seconds, secret)
        return f"{code[:4]}-{code[4:]}"

    def redeem(self, typed: str, address: str) -> Offer:
        """Behind a proxy everyone has one address, so that never bars a right code.

        It picks only the refusal, which therefore tells nothing of the codes that exist.
        """
        code = re.sub(r"[^0-9A-Z]", "", typed.upper()).translate(_LOOKALIKES)
        if not self._by_stem.is_spent(code[:_STEM]):
            offer = self._offers.pop(code, None)
            if offer and offer.expires > self._clock():
                return offer
            self._by_stem.spend(code[:_STEM])
        if self._by_address.is_spent(address):
            raise Refusal("limit", "Too many wrong codes. Check yours, and try again in a minute.")
        self._by_address.spend(address)
        raise Refusal(
            "unauthorized",
            "That code is wrong, used or out of date. Each works once, and the GM makes new ones "
            "in the Holotable console.",
        )

    def redirect(self, old_table: str, new_table: str) -> None:
        for code, one in self._offers.items():
            if one.grant.table_id == old_table:
                self._offers[code] = one._replace(grant=replace(one.grant, table_id=new_table))

    def withdraw(self, issuer: str) -> None:
        """A revoked key must not come back through a code that it made."""
        self._offers = {code: one for code, one in self._offers.items() if one.issuer != issuer}

    def sweep(self) -> None:
        now = self._clock()
        self._offers = {code: one for code, one in self._offers.items() if one.expires > now}
        self._by_address.forget_idle()
        self._by_stem.forget_idle()
