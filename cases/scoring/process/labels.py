"""The words that say whose a number is, in a form in which a result and an answer can be compared."""

import re
from collections.abc import Iterable
from functools import lru_cache

from cases.scoring.reading import Reading, Role, Token, Vocabulary, read
from cases.scoring.reading.roles import CONTENT

Labels = frozenset[str]

_SUMMARIES = ("average", "maximum", "minimum", "total", "limit", "spec", "setting")
HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z\d])(?=[A-Z][a-z])")
_PARTS = re.compile(r"[a-z]+\d*|\d+[a-z]*")
_SERIAL = re.compile(r"(?:^|[ #a-z])0?(\d{1,2})$")


def labels_of(tokens: Iterable[Token], reading: Reading) -> Labels:
    found: set[str] = set()
    for token in tokens:
        written = reading.text[token.start : token.end].lower()
        if token.role is Role.CLOCK:
            found.add("-".join(token.meaning.split("-")[-2:]))
        elif token.role is Role.LABEL:
            last = token.meaning.split()[-1]
            found.add(f"#{int(last)}" if last.isdecimal() else f"#{last}")
        elif token.role is Role.IDENTIFIER:
            parts = _PARTS.findall(written)
            found |= {"".join(parts), *(part for part in parts if not part.isdecimal() and len(part) > 1)}
            found |= {f"#{part}" for part in parts[-1:] if len(part) == 1 and part.isalpha()}
            found |= (
                {f"#{int(serial[1])}"} if len(parts) == 1 and (serial := _SERIAL.search(written)) else set()
            )
        elif token.role in CONTENT or token.meaning in _SUMMARIES:
            found |= {token.meaning.lower(), written}
    return frozenset(found)


@lru_cache(maxsize=4096)
def labels_of_name(name: str, vocabulary: Vocabulary) -> Labels:
    """Of a key or a cell, which may be an ID or words that are run together."""
    letters = re.findall(r"^[A-Z]$|(?<=^#0)\d$|(?<=^#)[1-9]\d?$|(?<![^ _])[XYxy](?![^ _])", name)
    readings = [read(each, vocabulary) for each in {name, HUMP.sub(" ", name).replace("_", " ")}]
    return frozenset(
        [*re.findall(r"^[a-z]{2}$", name.lower()), *(f"#{each.lower()}" for each in letters)]
    ).union(*(labels_of(reading.tokens, reading) for reading in readings))
