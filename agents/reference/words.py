"""Reads text into terms, so that 射频功率, `RF pwr` and `RF 攻率` all come out as `rf power`."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from importlib.resources import files

import yaml

from cases.values import Json

Terms = tuple[str, ...]

HAN = r"[\u4e00-\u9fff]"
# An ID or a number: it holds a digit, or is capitals joined by hyphens.
CODE = r"(?:(?=[A-Za-z_.-]{0,50}[0-9])[A-Za-z0-9]+(?:[-_.][A-Za-z0-9]+)*|[A-Z]+(?:[-_][A-Z]+)+(?![a-z]))"
FILLER = "filler"
_TAKEN = " "  # Stands for the tokens of a phrase after its first.
_TOKEN = re.compile(rf"{CODE}|[A-Za-z]+|{HAN}")
_MIN_CORRECTED_CHARS = 4  # A slip in a shorter word makes another word.


@cache
def data_file(name: str) -> Json:
    text = files(__package__).joinpath(name).read_text(encoding="utf-8")
    return yaml.load(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@cache
def _to_simplified() -> Callable[[str], str]:
    from opencc import OpenCC

    return OpenCC("t2s").convert


@cache
def _simplified(character: str) -> str:
    return _to_simplified()(character)


def _tokens(text: str) -> Terms:
    return tuple(each.lower() if each.isascii() else _simplified(each) for each in _TOKEN.findall(text))


@cache
def sound(token: str) -> str:
    """A pinyin keyboard offers the wrong character for the right syllable."""
    if token.isascii():
        return token
    from pypinyin import lazy_pinyin

    return lazy_pinyin(token)[0].upper()


@lru_cache(maxsize=20_000)
def _slips(word: str) -> frozenset[str]:
    """Two words share one of these if a letter after the first was dropped, added, changed or swapped."""
    return frozenset((word, *(word[:at] + word[at + 1 :] for at in range(1, len(word)))))


def alike(typed: str, meant: str) -> bool:
    if typed == meant or not (typed.isascii() and meant.isascii()):
        return sound(typed) == sound(meant)
    if len(meant) < _MIN_CORRECTED_CHARS or not meant.isalpha() or meant in lexicon().concepts:
        return False
    return not _slips(typed).isdisjoint(_slips(meant))


class Lexicon:
    """Replaces each word of the vocabulary by its concept. Other words stay as they are."""

    def __init__(self, concepts: dict[str, str]) -> None:
        self.concepts = frozenset(concepts)
        phrases = {
            _tokens(word): concept
            for concept, words in concepts.items()
            for word in (concept, *words.split(","))
        }
        self._written = {p: concept for p, concept in phrases.items() if len(p) > 1 or p[0].isascii()}
        self._spoken = {tuple(map(sound, p)): concept for p, concept in reversed(self._written.items())}
        self._characters = {p: concept for p, concept in phrases.items() if p not in self._written}
        self._longest = max(map(len, phrases))
        self._english = dict.fromkeys(word for p in phrases for word in p if word.isascii())
        self._by_slip = {
            slip: word
            for word in reversed(self._english)
            if len(word) >= _MIN_CORRECTED_CHARS
            for slip in _slips(word)
        }

    def read(self, text: str) -> Terms:
        """What is spelled right is read first, so that a guess at a typing error never takes its place."""
        tokens = [self._corrected(token) for token in _tokens(text)]
        terms: list[str | None] = [None] * len(tokens)
        passes: tuple[tuple[dict[Terms, str], Callable[[str], str]], ...] = (
            (self._written, str),
            (self._spoken, sound),
            (self._characters, str),
        )
        for table, spelling in passes:
            for start, end, concept in self._matches(table, tuple(map(spelling, tokens)), terms):
                terms[start:end] = [concept, *[_TAKEN] * (end - start - 1)]
        return tuple(term or token for term, token in zip(terms, tokens, strict=True) if term != _TAKEN)

    def _matches(
        self, table: dict[Terms, str], tokens: Terms, read: list[str | None]
    ) -> Iterator[tuple[int, int, str]]:
        for start in range(len(tokens)):
            if read[start]:
                continue
            for end in range(min(start + self._longest, len(tokens)), start, -1):
                if (concept := table.get(tokens[start:end])) and not any(read[start:end]):
                    yield start, end, concept
                    break

    def _corrected(self, token: str) -> str:
        if token in self._english or not (token.isascii() and token.isalpha()) or len(token) > 30:
            return token
        slips = (token, *sorted(_slips(token)))
        return next((self._by_slip[slip] for slip in slips if slip in self._by_slip), token)


@cache
def lexicon() -> Lexicon:
    sections = data_file("vocabulary.yaml").values()
    return Lexicon({concept: words for section in sections for concept, words in section.items()})


@lru_cache(maxsize=20_000)
def name_terms(name: str) -> Terms:
    return tuple(term for term in lexicon().read(name) if term != FILLER)


def find(name: Terms, terms: Terms) -> range:
    """Where the name stands in the terms, typing errors allowed. Empty if nowhere."""
    for start in range(len(terms) - len(name) + 1 if name else 0):
        if all(map(alike, terms[start:], name)):
            return range(start, start + len(name))
    return range(0)
