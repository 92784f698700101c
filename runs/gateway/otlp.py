"""Reads the spans in an OTLP/HTTP request, in protobuf or JSON."""

import base64
import gzip
import io
import json
import math
import re
import zlib
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import DecodeError
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.proto.trace.v1.trace_pb2 import Status

from audit.messages import BadInput, msg
from cases.values import Json, Value

MAX_BYTES = 16 * 2**20  # After unzipping.
MAX_SPANS = 10_000
PROTOBUF, JSON = "application/x-protobuf", "application/json"
# The status that the protocol asks for. Any other refusal is a 400.
HTTP_STATUS = {"otlp.too_large": 413, "otlp.unsupported": 415}


class Span(Value):
    """The two ids name a span: an exporter that retries sends it again."""

    trace_id: str
    span_id: str
    parent_id: str = ""
    name: str = ""
    start_ns: int = 0
    end_ns: int = 0
    error: str = ""
    attributes: Json = {}


def read_spans(body: bytes, content_type: str, content_encoding: str = "") -> list[Span]:
    media, encoding = _media_type(content_type), content_encoding.strip().lower()
    if media not in (PROTOBUF, JSON) or encoding not in ("", "identity", "gzip"):
        raise BadInput(
            "otlp.unsupported",
            msg("Send spans as application/x-protobuf or application/json, plain or with gzip."),
        )
    try:
        request = _decode(_unzip(body) if encoding == "gzip" else body, media)
        found = [s for group in request.resource_spans for scope in group.scope_spans for s in scope.spans]
        if len(found) > MAX_SPANS:
            raise _too_large()
        return [_span(span) for span in found]
    except (
        DecodeError,
        json_format.Error,
        ValueError,
        OverflowError,
        SystemError,  # Protobuf's, at a lone surrogate in a name.
        RecursionError,
        OSError,
        EOFError,
        zlib.error,
    ) as error:
        raise BadInput(
            "otlp.unreadable",
            msg("The body is not an OTLP trace export: %(why)s", why=str(error)[:200]),
        ) from error


def acknowledgement(content_type: str) -> tuple[bytes, str]:
    """The body and content type of the reply that says that every span was taken."""
    return (b"{}", JSON) if _media_type(content_type) == JSON else (b"", PROTOBUF)


def _media_type(content_type: str) -> str:
    return content_type.partition(";")[0].strip().lower()


def _too_large() -> BadInput:
    return BadInput(
        "otlp.too_large",
        msg(
            "One request may hold %(spans)s spans and %(size)s MB at most. Export smaller batches.",
            spans=MAX_SPANS,
            size=MAX_BYTES // 2**20,
        ),
    )


def _unzip(body: bytes) -> bytes:
    with gzip.GzipFile(fileobj=io.BytesIO(body)) as stream:
        return stream.read(MAX_BYTES + 1)


def _decode(body: bytes, media: str) -> ExportTraceServiceRequest:
    if len(body) > MAX_BYTES:
        raise _too_large()
    if media == PROTOBUF:
        return ExportTraceServiceRequest.FromString(body)
    data = json.loads(body)
    if not isinstance(data, dict) or (data and not data.keys() & {"resourceSpans", "resource_spans"}):
        raise ValueError("resourceSpans is missing")
    return json_format.ParseDict(data, ExportTraceServiceRequest(), ignore_unknown_fields=True)


def _span(span: Any) -> Span:
    attributes = _attributes(span.attributes)
    failed = span.status.code == Status.STATUS_CODE_ERROR or "error.type" in attributes
    raised = (
        _attributes(each.attributes).get("exception.message")
        for each in span.events
        if each.name == "exception"
    )
    said = span.status.message.partition("Traceback (")[0].strip() or next(raised, "")
    why = ": ".join(str(part) for part in (attributes.get("error.type"), said) if part)[:1000]
    return Span(
        trace_id=_id(span.trace_id, 16),
        span_id=_id(span.span_id, 8),
        parent_id=_id(span.parent_span_id, 8) if any(span.parent_span_id) else "",
        name=span.name,
        start_ns=span.start_time_unix_nano,
        end_ns=span.end_time_unix_nano,
        error=(why or "error") if failed else "",
        attributes=attributes,
    )


def _id(raw: bytes, size: int) -> str:
    """OTLP's JSON writes ids in hex, which protobuf has read as base64. Encoding them again undoes that."""
    text = raw.hex() if len(raw) == size else base64.b64encode(raw).decode().lower()
    if not re.fullmatch(f"[0-9a-f]{{{2 * size}}}", text):
        raise ValueError(f"an id must have {2 * size} hex digits")
    return text


def _attributes(pairs: Any) -> Json:
    return {pair.key: _plain(pair.value) for pair in pairs}


def _plain(value: Any) -> Any:
    match kind := value.WhichOneof("value"):
        case None:
            return None
        case "array_value":
            return [_plain(item) for item in value.array_value.values]
        case "kvlist_value":
            return _attributes(value.kvlist_value.values)
        case "bytes_value":
            return base64.b64encode(value.bytes_value).decode()
        case "double_value" if not math.isfinite(value.double_value):
            return str(value.double_value)
    return getattr(value, kind)
