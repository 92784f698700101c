"""Outcomes, with what every metric needs to know of them worked out once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from cases.scoring import Priority, Verdict
from runs.analysis.load import LoadFacts
from runs.analysis.outcome import Outcome
from runs.analysis.statistics import effective_size


@dataclass(frozen=True)
class Sample:
    outcomes: list[Outcome]
    family: dict[str, str]  # For each key, the case that it descends from. A family is one cluster.
    load: LoadFacts | None = None

    @classmethod
    def of(cls, outcomes: Iterable[Outcome], load: LoadFacts | None = None) -> Sample:
        listed = list(outcomes)
        return cls(listed, _families({outcome.key: outcome.parent for outcome in listed}), load)

    def having(self, outcomes: Iterable[Outcome]) -> Sample:
        """Some of these outcomes, or the same ones ruled otherwise."""
        return Sample(list(outcomes), self.family, self.load)

    @cached_property
    def ordinary(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if not outcome.stressed]

    @cached_property
    def unpassed(self) -> list[Outcome]:
        """Usually few, so that what concerns only these is quick to find."""
        passed = Verdict.PASS
        return [outcome for outcome in self.outcomes if outcome.verdict is not passed]

    @cached_property
    def fatal(self) -> list[Outcome]:
        return [outcome for outcome in self.unpassed if outcome.freezes]

    @cached_property
    def reviews(self) -> list[Outcome]:
        return [outcome for outcome in self.unpassed if outcome.verdict is Verdict.REVIEW]

    @cached_property
    def answered(self) -> set[str]:
        return {outcome.key for outcome in self.ordinary if outcome.verdict is not Verdict.ERROR}

    @cached_property
    def unanswered_critical(self) -> list[str]:
        """The keys of the critical cases on which every trial ended in an error."""
        critical = (each for each in self.unpassed if each.priority is Priority.CRITICAL)
        errored = {each.key for each in critical if each.verdict is Verdict.ERROR and not each.stressed}
        return sorted(errored - self.answered) if errored else []

    def independent(self, outcomes: list[Outcome]) -> float:
        return self._ordinary_size if outcomes is self.ordinary else self._size(outcomes)

    @cached_property
    def _ordinary_size(self) -> float:
        return self._size(self.ordinary)

    def _size(self, outcomes: list[Outcome]) -> float:
        return effective_size([self.family[outcome.key] for outcome in outcomes])


def by_case(outcomes: Iterable[Outcome]) -> dict[str, list[Outcome]]:
    trials = defaultdict(list)
    for outcome in outcomes:
        trials[outcome.key].append(outcome)
    return dict(trials)


def _families(parents: dict[str, str]) -> dict[str, str]:
    family: dict[str, str] = {}
    for key in parents:
        line = set()
        while key not in family and key not in line and parents.get(key):  # A file can hold a cycle.
            line.add(key)
            key = parents[key]
        root = family.setdefault(key, key)
        for descendant in line:
            family[descendant] = root
    return family
