"""JSON-RPC 2.0 frames, in and out."""

import json
import math
import re
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from holotable_rules import Refusal
from holotable_rules.errors import ErrorKind
from holotable_rules.limits import MAX_NAME
from holotable_rules.model import Json

from ..limits import MAX_NESTING

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
_CODES: dict[ErrorKind, int] = {
    "unknown_method": -32601,
    "invalid_params": -32602,
    "internal": -32603,
    "unauthorized": -32001,
    "forbidden": -32002,
    "not_found": -32003,
    "not_allowed": -32004,
    "limit": -32005,
    "unavailable": -32006,
}
_SURROGATE = re.compile(r"[\ud800-\udfff]")
NOT_UNICODE = (
    "Some text is not valid Unicode: it holds half of a character (a lone surrogate), or bytes "
    "that are not UTF-8. Type it again, or leave out the odd character."
)
RequestId = str | int | float | None
Parts = tuple[bytes, ...]
"""A message that is left unjoined, since copying a long one would hold up the loop."""


class BadFrame(Refusal):
    """A frame that is no request at all."""

    def __init__(self, code: int, message: str, request_id: RequestId = None) -> None:
        super().__init__("invalid_params", message)
        self.code = code
        self.request_id = request_id


class RpcRequest(NamedTuple):
    id: RequestId
    wants_reply: bool
    method: str
    params: Any
    brackets: int
    """At least the depth of the frame, and much quicker to find."""

    def named_params(self) -> Json:
        if not isinstance(self.params, dict):
            raise Refusal("invalid_params", "Params are given by name, as one object.")
        if self.brackets > MAX_NESTING and _deeper_than(self.params, MAX_NESTING):
            raise Refusal("limit", f"Params may be nested {MAX_NESTING} deep at most.")
        return self.params


def parse(frame: bytes) -> RpcRequest:
    try:
        message = from_json(frame, allow_inf_nan=False)
    except ValueError as error:
        raise _unreadable(frame, error) from None
    if isinstance(message, list):
        raise BadFrame(INVALID_REQUEST, "Batches are not taken. Send each request by itself.")
    if not isinstance(message, dict) or not _is_id(message.get("id")):
        raise BadFrame(
            INVALID_REQUEST, "A request is an object, with a text or a number as its id."
        )
    request_id, method = message.get("id"), message.get("method")
    if message.get("jsonrpc") != "2.0" or not isinstance(method, str):
        raise BadFrame(
            INVALID_REQUEST, 'A request needs "jsonrpc": "2.0" and a method.', request_id
        )
    if unknown := message.keys() - {"jsonrpc", "id", "method", "params"}:
        reason = f'"{min(unknown)[:MAX_NAME]}" does not belong beside "method". Put it in "params".'
        raise BadFrame(INVALID_REQUEST, reason, request_id)
    params = {} if message.get("params") is None else message["params"]
    brackets = frame.count(b"{") + frame.count(b"[")
    return RpcRequest(request_id, "id" in message, method[:MAX_NAME], params, brackets)


def reply(request_id: RequestId, result: bytes) -> Parts:
    return b'{"jsonrpc":"2.0","id":%b,"result":' % to_json(request_id), result, b"}"


def notification(method: str, params: bytes) -> Parts:
    return b'{"jsonrpc":"2.0","method":"%b","params":' % method.encode(), params, b"}"


def error(request_id: RequestId, refusal: Refusal) -> bytes:
    data = {"kind": refusal.kind} | ({"rule": refusal.rule} if refusal.rule else {})
    code = refusal.code if isinstance(refusal, BadFrame) else _CODES[refusal.kind]
    fault = {"code": code, "message": refusal.message, "data": data}
    return to_json({"jsonrpc": "2.0", "id": request_id, "error": fault})


def _unreadable(frame: bytes, error: ValueError) -> BadFrame:
    """A more lenient parser may still find the id, which the caller is waiting to hear."""
    reason = f"The request is not valid JSON: {error}."
    try:
        message = json.loads(frame.decode(errors="surrogateescape"))
        if _SURROGATE.search(json.dumps(message, ensure_ascii=False)):
            reason = NOT_UNICODE
    except (ValueError, RecursionError):
        message = None
    request_id = message.get("id") if isinstance(message, dict) else None
    can_echo = _is_id(request_id) and not _SURROGATE.search(str(request_id))
    return BadFrame(PARSE_ERROR, reason, request_id if can_echo else None)


def _is_id(value: object) -> bool:
    return type(value) in (str, int, type(None)) or (type(value) is float and math.isfinite(value))


def _deeper_than(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_deeper_than(item, depth - 1) for item in items)
