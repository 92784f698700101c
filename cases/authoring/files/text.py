"""A file's bytes as text."""

import re
from contextlib import suppress
from pathlib import PurePath

from audit.messages import BadInput, msg
from cases.authoring.files.limits import check_size

# What Excel and Notepad write on Chinese and Western systems. Fewer candidates make short files safer.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "gb18030", "big5", "cp1252")

_FENCE = re.compile(r"(\s*)```\w*")
_HAN = re.compile(r"[\u4e00-\u9fff]{2}")
_ONLY_PAIRS = re.compile(rb"(?:[\0-\x7f]|[\x81-\xfe][\x40-\xfe])*+")


def extension(filename: str) -> str:
    return PurePath(filename).suffix.lower().removeprefix(".")


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the encoding that it was found to have."""
    import chardet

    check_size(len(data))
    best, *others = chardet.detect_all(data, include_encodings=ENCODINGS, compat_names=False)
    encoding = best["encoding"] or "utf-8"
    with suppress(UnicodeError):
        text = data.decode(encoding)
        if encoding == "cp1252":  # `℃` in GBK or Big5 is two good letters in it.
            is_sure = text.isascii() or not _ONLY_PAIRS.fullmatch(data)
        else:
            rivals = [other["confidence"] for other in others if other["encoding"] != "cp1252"]
            is_clear = best["confidence"] > 2 * max(rivals, default=0)
            is_sure = text.isascii() or encoding.startswith("utf") or (is_clear and bool(_HAN.search(text)))
        if is_sure:
            return _unfenced(text), encoding
    raise BadInput(
        "file.encoding",
        msg("The file's encoding is not certain. Save it again as UTF-8: in Excel, as “CSV UTF-8” or XLSX."),
    )


def _unfenced(text: str) -> str:
    """Data that was copied from a chat keeps its Markdown fence. Line numbers stay as they are."""
    opening = _FENCE.match(text)
    if not opening or not (body := text[opening.end() :].rstrip()).endswith("```"):
        return text
    return opening[1] + body.removesuffix("```")
