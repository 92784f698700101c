"""Which of a graph's tools, recipes, alarms and rules a suite touches."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from cases.fab.entities import Named
from cases.fab.graph import KINDS, Graph
from cases.scoring import CaseSpec
from cases.values import Value

COVERED_KINDS = ("tool", "recipe", "alarm", "rule")
MAX_ASKED = 4  # A question that names more is a list, and tests none of them in particular.

# An ID stays whole, so ETCH-01 is not found in ETCH-012 or ETCH-01-A. Chinese goes by character.
_WORD = re.compile(r"[a-z0-9]+(?:[-_.][a-z0-9]+)*|\S")


class Coverage(Value):
    touched: dict[str, tuple[str, ...]]  # By ref, the keys of the cases that touch it.
    untouched: tuple[str, ...]  # Refs.

    @property
    def share(self) -> float | None:
        """None where the graph holds nothing to cover."""
        total = len(self.touched) + len(self.untouched)
        return len(self.touched) / total if total else None

    def within(self, patterns: Sequence[str]) -> "Coverage":
        """Of the entities that a pattern matches: by ID, as `ETCH-*` does, or by ref, as `alarm:*` does."""

        def matches(ref: str) -> bool:
            names = ref.casefold(), ref.casefold().partition(":")[2]
            return any(fnmatchcase(name, pattern.casefold()) for name in names for pattern in patterns)

        return Coverage(
            touched={ref: keys for ref, keys in self.touched.items() if matches(ref)},
            untouched=tuple(filter(matches, self.untouched)),
        )

    def of_kind(self, kind: str) -> "Coverage":
        return self.within([f"{kind}:*"])


def coverage(graph: Graph, cases: Iterable[CaseSpec], max_asked: float = MAX_ASKED) -> Coverage:
    """A case touches what its questions or expected answers name by ID, whatever its `facts` say."""
    keys: dict[str, list[str]] = {}
    spelled: dict[tuple[str, ...], list[str]] = {}
    for kind in COVERED_KINDS:
        entity: Named
        for entity in getattr(graph, KINDS[kind]):
            keys[ref := f"{kind}:{entity.id}"] = []
            spelled.setdefault(_words(entity.id), []).append(ref)
    lengths = {len(words) for words in spelled}

    def named(text: str) -> set[str]:
        words = _words(text)
        phrases = (words[start : start + length] for length in lengths for start in range(len(words)))
        return {ref for phrase in phrases for ref in spelled.get(phrase, ())}

    for case in cases:
        refs: set[str] = set()
        for turn in (*case.turns, case):
            asked = named(turn.input_text)
            refs |= named(turn.expected_output) | (asked if len(asked) <= max_asked else set())
        for ref in refs:
            keys[ref].append(case.key)
    return Coverage(
        touched={ref: tuple(found) for ref, found in keys.items() if found},
        untouched=tuple(ref for ref, found in keys.items() if not found),
    )


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.casefold()))
