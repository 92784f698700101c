"""Tool calls as other programs write them down: arguments and results in text that may be JSON."""

import json
import math
import re
from typing import Any

from cases.values import Json

MAX_DEPTH = 50
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_ERROR_TEXT = re.compile(
    r"\s*(?:\w*(?:error|exception)\s*(?:[:：(]|executing|calling|\d{3}\b|$)"
    r"|tool invoke error:|an error occurred while running the tool|traceback \(|timeout\s*(?::|$|after)"
    r"|(?:request |connection )?timed out"
    r"|(?:错误|异常)[:：]|(?:调用|请求|查询|连接)?(?:失败|超时)\s*(?:[:：,，。]|$))",
    re.IGNORECASE,
)
_ERROR_STATUS = ("error", "timeout")
# What an error envelope may hold. A record with any other key is data that speaks of an error.
_ENVELOPE = {
    *("error", "status", "code", "message", "msg", "detail", "details", "reason", "type"),
    *("success", "ok", "data", "result", "tool", "retryable", "retry_after"),
}


def parsed(value: Any) -> Any:
    """The object or array that a text holds. Any other value, and broken JSON, stays as it is."""
    if not isinstance(value, str) or not value.lstrip().startswith(("{", "[")):
        return value
    try:
        data = json.loads(value)
        if "\\ud" in value.lower():  # JSON can spell half of a surrogate pair, which cannot be stored.
            data = json.loads(_SURROGATE.sub("\ufffd", json.dumps(data, ensure_ascii=False)))
    except (ValueError, RecursionError):
        return value
    return data if is_storable(data) else value


def is_storable(value: Any, depth: int = MAX_DEPTH) -> bool:
    """Whether a value is JSON that can be stored: finite, and not nested without end."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return depth > 0 and all(is_storable(item, depth - 1) for item in value)
    if isinstance(value, float):
        return math.isfinite(value)
    return value is None or isinstance(value, str | int)


def read_arguments(value: Any) -> Json:
    """Arguments that are not a JSON object are kept whole, under `_raw`."""
    value = parsed(value)
    if isinstance(value, dict):
        return value
    return {} if value in (None, "") else {"_raw": value}


def read_outcome(value: Any) -> Json:
    """The `result` and `error` of an event, from what a tool returned."""
    result = parsed(value)
    return {"result": result, "error": _error_in(result)[:300]}


def _error_in(result: Any) -> str:
    if isinstance(result, str):
        return result.strip() if _ERROR_TEXT.match(result) else ""
    if not isinstance(result, dict):
        return ""
    if result.get("isError") is True:
        return json.dumps(result.get("content", "error"), ensure_ascii=False)
    if not result.keys() <= _ENVELOPE or result.get("data") or result.get("result"):
        return ""
    failed = result.get("status") in _ERROR_STATUS or result.get("success", result.get("ok")) is False
    if not (failed or result.get("error")):
        return ""
    said = (result.get(key) for key in ("error", "status", "code", "message", "msg", "detail", "reason"))
    return ": ".join(str(part) for part in said if part) or "error"
