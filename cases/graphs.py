"""Every way in which the knowledge graph changes, and the suites that are generated from it."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self

from audit.canonical import sha256
from audit.ledger import Change, audited
from audit.messages import BadInput, Refusal, msg
from audit.models import User
from cases import services
from cases.authoring.generation import Coverage, coverage, outdated
from cases.authoring.generation.upkeep import is_generated
from cases.authoring.graph_files import write_graph
from cases.authoring.packs import from_packs
from cases.changes import (
    Changes,
    by_key,
    last_change,
    preview_cases,
    stored_parents,
    valid_name,
    with_descendants,
)
from cases.fab.graph import Graph, sample_graph
from cases.models import GraphRevision, Suite, TestCase
from cases.scoring import CaseSpec

DEFAULT_PACKS = ("core",)
GRAPH_FORMATS = ("yaml", "xlsx")


def current_graph() -> Graph:
    """The latest that was stored. Until there is one, it is the sample fab."""
    revision = GraphRevision.objects.first()
    return revision.graph if revision else sample_graph()


def store_graph(graph: Graph, *, seen: int | None = None, actor: User, reason: str) -> GraphRevision:
    """Make this the current graph. If it already is, that makes no revision.

    `seen` is the revision that a person compared it with, or 0 if there was none.
    """
    with audited(actor=actor, reason=reason) as change:
        if seen is not None:
            _require_current(seen)
        return revise_graph(change, graph)


def revise_graph(change: Change, graph: Graph) -> GraphRevision:
    text, revision = graph.to_json(), GraphRevision.objects.first()
    if revision is None or revision.digest != sha256(text):
        revision = GraphRevision(
            spec=text, digest=sha256(text), created_by=change.actor, reason=change.reason
        )
        change.save(revision, action="graph.stored")
    return revision


def export_graph(revision: GraphRevision | None, format: Any, *, actor: User) -> bytes:
    """With no revision, the sample fab."""
    data = write_graph(revision.graph if revision else sample_graph(), format)
    with audited(actor=actor, reason="Export requested") as change:
        change.log("graph.exported", subject=revision, format=format)
    return data


def generate_cases(
    suite_name: str,
    *,
    packs: Sequence[str] = DEFAULT_PACKS,
    seed: int = 0,
    size: int | None = None,
    graph: Graph | None = None,
    actor: User,
    reason: str = "",
) -> Changes:
    """Fill a suite from the current graph, or from `graph`, which becomes the current one.

    The suite's runs will give agents this fab, so its other generated cases are brought up to date too.
    """
    latest, seen = _latest(), last_change(valid_name(suite_name))
    graph = graph or current_graph()
    if size is not None and size < 1:
        raise BadInput("packs.size", msg("The size must be 1 or more."))
    if "starter" in packs and graph.to_json() != sample_graph().to_json():
        raise BadInput(
            "packs.starter",
            msg(
                "The starter cases ask about the sample fab, and this graph is another. Choose the core pack."
            ),
        )
    made = {spec.key: spec for spec in from_packs(packs, graph, seed, size)}
    if not made:
        raise BadInput(
            "packs.empty", msg("The graph yields no such cases. Add recipes, alarms or rules to it.")
        )
    suite = Suite.objects.filter(name=suite_name).first() or Suite(name=suite_name)
    suite.is_sample |= size is not None
    upkeep = _Upkeep.of(suite, graph, made)
    reason = reason or f"Generated: {', '.join(packs)} (seed {seed})"
    with upkeep.storing(seen=seen, actor=actor, reason=reason) as (change, changes):
        _require_current(latest)
        _pin(change, suite, revise_graph(change, graph))
        return changes


@dataclass(frozen=True)
class _Upkeep:
    """What a graph makes of a suite's cases."""

    suite: Suite
    cases: list[CaseSpec]
    specs: list[CaseSpec]
    retire: tuple[str, ...]
    kept: list[str]
    restored: list[str]

    @classmethod
    def of(cls, suite: Suite, graph: Graph, made: Mapping[str, CaseSpec] = {}) -> Self:
        """An edit by hand stands until one of the case's facts changes. An imported suite gains no case."""
        rows = TestCase.objects.filter(suite__name=suite.name)
        cases = services.specs_of(rows)
        stale = outdated(cases, graph, adding=bool(made or suite.graph_id) and not suite.is_sample)
        changed = set(changed_refs(suite.graph.graph, graph)) if suite.graph else None
        edited = set(
            rows.filter(revision__number__gt=1, revision__generated=False).values_list("key", flat=True)
        )
        specs = {spec.key: spec for spec in (*stale.revise, *stale.add)} | dict(made)
        kept = [
            c.key
            for c in cases
            if c.key in edited and c.key in specs and changed is not None and changed.isdisjoint(c.facts)
        ]
        lost = rows.filter(retired_with=TestCase.Cause.GRAPH).values_list("key", flat=True)
        gone = set(with_descendants(stale.retire, stored_parents(suite.name)))
        wanted = [spec for key, spec in specs.items() if key not in kept]
        return cls(suite, cases, wanted, stale.retire, kept, [key for key in lost if key not in gone])

    def noted(self, changes: Changes) -> Changes:
        changes.kept, changes.restored = self.kept, self.restored
        changes.inactive = [key for key in changes.inactive if key not in self.restored]
        return changes

    @contextmanager
    def storing(self, *, seen: int, **by: Any) -> Iterator[tuple[Change, Changes]]:
        name = self.suite.name
        with services.storing(
            name, self.specs, retire=self.retire, generated=True, seen=seen, **by
        ) as stored:
            for rows in by_key(name, self.restored):
                services.set_status(rows, TestCase.Status.ACTIVE, **by)
            yield stored[0], self.noted(stored[1])


def coverage_of(suite: Suite | None) -> Coverage:
    """What active cases touch of the current graph. With no suite, those of every suite count."""
    cases = TestCase.objects.filter(status=TestCase.Status.ACTIVE)
    cases = cases.filter(suite=suite) if suite else cases.filter(suite__retired=False)
    return coverage(current_graph(), services.specs_of(cases))


@dataclass(frozen=True)
class OutdatedSuite:
    suite: Suite
    seen: int
    changes: Changes
    can_be_revised: bool  # Only generated cases can, and only they tie a suite to the new graph.
    doubtful: list[tuple[TestCase, str]]  # Cases written by hand, each with a changed fact that it names.


def outdated_suites(revision: GraphRevision, only: Suite | None = None) -> list[OutdatedSuite]:
    """The suites that this revision leaves behind, and what revising each would do."""
    suites = Suite.objects.filter(pk=only.pk) if only else Suite.objects.filter(retired=False)
    found = []
    for suite in suites:
        seen, changes, can_be_revised = last_change(suite.name), Changes(), False
        if suite.graph != revision:
            upkeep = _Upkeep.of(suite, revision.graph)
            changes = upkeep.noted(preview_cases(suite.name, upkeep.specs, upkeep.retire))
            can_be_revised = bool(changes or (suite.graph and any(map(is_generated, upkeep.cases))))
        doubtful = [each for each in _to_check(suite, revision) if each[0].key not in changes.retired]
        if can_be_revised or doubtful:
            found.append(OutdatedSuite(suite, seen, changes, can_be_revised, doubtful))
    return found


def revise_suites(
    revision: GraphRevision, seen: Mapping[str, int], *, actor: User, reason: str
) -> dict[str, Changes]:
    """Revise, retire and add cases as `outdated_suites` showed, in all these suites or in none.

    `seen` is by the suite's name. From now on their runs give agents this graph.
    """
    done = {}
    with audited(actor=actor, reason=reason) as change:
        _require_current(revision.pk)
        for suite in Suite.objects.filter(name__in=seen):
            upkeep = _Upkeep.of(suite, revision.graph)
            with upkeep.storing(seen=seen[suite.name], actor=actor, reason=reason) as (_, done[suite.name]):
                _pin(change, suite, revision)
    return done


def changed_refs(before: Graph, after: Graph) -> list[str]:
    return [ref for ref in after.by_ref | before.by_ref if before.by_ref.get(ref) != after.by_ref.get(ref)]


def _to_check(suite: Suite, revision: GraphRevision) -> Iterator[tuple[TestCase, str]]:
    """Each case written by hand is held against the graph of the time when it was last edited or checked."""
    times = list(GraphRevision.objects.order_by("pk").values_list("created_at", "pk"))
    states = (
        TestCase.history.filter(suite=suite, history_date__lt=revision.created_at) if len(times) > 1 else None
    )
    since = TestCase.history.filter(suite=suite, history_date__gte=revision.created_at).values("id")
    touched = (
        dict(states.exclude(id__in=since).order_by("pk").values_list("key", "history_date")) if states else {}
    )
    by_graph = defaultdict(list)
    for case in services.specs_of(services.active_cases(suite)) if touched else ():
        if case.key in touched and not is_generated(case):
            by_graph[max((pk for at, pk in times if at <= touched[case.key]), default=times[0][1])].append(
                case
            )
    for pk, cases in by_graph.items():
        yield from _naming_changes(suite, cases, GraphRevision.objects.get(pk=pk).graph, revision.graph)


def _naming_changes(
    suite: Suite, cases: list[CaseSpec], before: Graph, after: Graph
) -> list[tuple[TestCase, str]]:
    changed = set(changed_refs(before, after))
    named = coverage(before, cases, max_asked=math.inf).touched
    refs = {key: ref for ref, keys in named.items() if ref in changed for key in keys}
    refs |= {case.key: ref for case in cases for ref in changed.intersection(case.facts)}
    active = (
        rows.filter(status=TestCase.Status.ACTIVE).select_related("revision")
        for rows in by_key(suite.name, refs)
    )
    return [(case, refs[case.key]) for rows in active for case in rows]


def _latest() -> int:
    return GraphRevision.objects.values_list("pk", flat=True).first() or 0


def _require_current(seen: int) -> None:
    if _latest() != seen:
        raise Refusal(
            "graph.stale",
            msg("Someone changed the graph meanwhile, so nothing was stored. Look at it again."),
        )


def _pin(change: Change, wanted: Suite, revision: GraphRevision) -> None:
    suite = Suite.objects.get(name=wanted.name)
    if (suite.graph_id, suite.is_sample) != (revision.pk, wanted.is_sample):
        suite.graph, suite.is_sample = revision, wanted.is_sample
        change.save(suite, action="suite.changed")
