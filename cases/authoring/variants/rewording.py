"""The ways to say a question differently. Each sees only the pieces that may change."""

import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from random import Random
from typing import TYPE_CHECKING

from cases.authoring.files import read_document
from cases.authoring.variants.fixed import HAN, is_free
from cases.values import Json

if TYPE_CHECKING:
    from opencc import OpenCC

_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_NEIGHBOURS = {
    key: row[max(at - 1, 0) : at] + row[at + 1 : at + 2] for row in _KEY_ROWS for at, key in enumerate(row)
}
_WORD = re.compile(rf"([A-Za-z]+|[{HAN}])")
_MIN_MISTYPED_CHARS = 4  # A slip in a shorter word makes another word.


@cache
def _glossary() -> Json:
    return read_document(files(__package__).joinpath("glossary.yaml").read_bytes(), "glossary.yaml")


@cache
def _terms(section: str, *, backwards: bool = False) -> tuple[re.Pattern[str], dict[str, str]]:
    table = dict((new, old) if backwards else (old, new) for old, new in _glossary()[section].items())
    longest_first = sorted(table, key=len, reverse=True)
    either = "|".join(rf"(?<![a-z]){term}(?![a-z])" if term.isascii() else term for term in longest_first)
    return re.compile(f"({either})", re.IGNORECASE | re.ASCII), table


def exchange(piece: str, section: str, *, backwards: bool = False, rest: Callable[[str], str] = str) -> str:
    """Replace the terms of one section of the glossary, and pass what lies between them through `rest`."""
    pattern, table = _terms(section, backwards=backwards)
    parts = pattern.split(piece)
    parts[::2] = map(rest, parts[::2])
    parts[1::2] = (_fitted(table[term.lower()], term) for term in parts[1::2])
    return "".join(parts)


def _fitted(new: str, old: str) -> str:
    if new.isascii() and not old.isascii():
        return f" {new} "  # Or it would fuse with an ID or another English word beside it.
    return new[0].upper() + new[1:] if old[0].isupper() else new


@cache
def _to_traditional() -> "OpenCC":
    from opencc import OpenCC

    return OpenCC("s2tw")


def in_taiwan(piece: str) -> str:
    def characters(text: str) -> str:
        return re.sub(f"[{HAN}]+", lambda run: _to_traditional().convert(run[0]), text)

    return exchange(piece, "taiwan", rest=characters)


def mistype(pieces: list[str], rate: float, chance: Random) -> list[str]:
    """Get that share of the words wrong, and at least one. In Chinese each character counts as a word."""
    split = [_WORD.split(piece) for piece in pieces]
    words = [(parts, at) for parts in split for at in range(1, len(parts), 2)]
    wanted = max(1, round(rate * len(words)))
    chance.shuffle(words)
    for parts, at in words:
        if slip := _slip(parts[at], chance):
            parts[at] = slip
            if not (wanted := wanted - 1):
                break
    return ["".join(parts) for parts in split]


def _slip(word: str, chance: Random) -> str:
    if not word.isascii():
        options = _homophones().get(word, [])
    elif len(word) >= _MIN_MISTYPED_CHARS:
        at = chance.randrange(1, len(word) - 1)
        head, key, tail = word[:at], word[at], word[at + 1 :]
        options = [
            head + chance.choice(_NEIGHBOURS[key.lower()]) + tail,
            head + tail,
            head + key * 2 + tail,
            head + tail[0] + key + tail[1:],
        ]
    else:
        return ""
    usable = [option for option in options if option != word and is_free(option)]
    return chance.choice(usable) if usable else ""


@cache
def _homophones() -> dict[str, list[str]]:
    return {character: list(group) for group in _glossary()["homophones"].split() for character in group}
