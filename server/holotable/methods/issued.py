"""Keys are never stored, so a repeat of a request that made one is answered from memory."""

from ..tables.live import Receipt

_REMEMBERED = 100


class Issued:
    def __init__(self) -> None:
        self._results: dict[tuple[str, bytes], tuple[bytes, bytes]] = {}

    def recall(self, key_id: str, receipt: Receipt) -> bytes | None:
        if (key_id, receipt.request) not in self._results:
            return None
        digest, text = self._results[key_id, receipt.request]
        receipt.check(digest)
        return text

    def remember(self, key_id: str, receipt: Receipt, text: bytes) -> None:
        results = [*self._results.items(), ((key_id, receipt.request), (receipt.digest, text))]
        self._results = dict(results[-_REMEMBERED:])
