"""Every way in which the knowledge graph changes, and the suites that are generated from it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from audit.canonical import sha256
from audit.ledger import Change, audited
from audit.messages import BadInput, Refusal, msg
from audit.models import User
from cases import services
from cases.authoring.generation import Coverage, coverage, outdated
from cases.authoring.generation.upkeep import is_generated
from cases.authoring.graph_files import write_graph
from cases.authoring.packs import PACKS
from cases.changes import Changes, by_key, last_change, preview_cases, valid_name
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
    graph: Graph | None = None,
    actor: User,
    reason: str = "",
) -> Changes:
    """Fill a suite from the current graph, or from `graph`, which becomes the current one.

    The suite's runs will give agents this fab, so its other generated cases are brought up to date too.
    """
    latest, seen = _latest(), last_change(valid_name(suite_name))
    graph = graph or current_graph()
    if "starter" in packs and graph.to_json() != sample_graph().to_json():
        raise BadInput(
            "packs.starter",
            msg(
                "The starter cases ask about the sample fab, and this graph is another. Choose the core pack."
            ),
        )
    made = {spec.key: spec for pack in packs for spec in PACKS[pack](graph, seed)}
    if not made:
        raise BadInput(
            "packs.empty", msg("The graph yields no such cases. Add recipes, alarms or rules to it.")
        )
    stale = outdated(services.specs_of(TestCase.objects.filter(suite__name=suite_name)), graph)
    specs = {spec.key: spec for spec in (*stale.revise, *stale.add)} | made
    reason = reason or f"Generated: {', '.join(packs)} (seed {seed})"
    with services.storing(
        suite_name, list(specs.values()), retire=stale.retire, seen=seen, actor=actor, reason=reason
    ) as (change, changes):
        _require_current(latest)
        _pin(change, suite_name, revise_graph(change, graph))
        return changes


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
    earlier, found = GraphRevision.objects.filter(pk__lt=revision.pk).first(), []
    suites = Suite.objects.filter(pk=only.pk) if only else Suite.objects.filter(retired=False)
    for suite in suites.exclude(graph=revision):
        seen, cases = last_change(suite.name), services.specs_of(suite.cases.all())
        changes = preview_cases(suite.name, *_revised(suite, cases, revision.graph))
        can_be_revised = bool(changes or (suite.graph and any(map(is_generated, cases))))
        was = suite.graph or earlier
        by_hand = [case for case in cases if not is_generated(case) and case.key not in changes.retired]
        doubtful = _naming_changes(suite, by_hand, was.graph, revision.graph) if was else []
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
            specs, retire = _revised(suite, services.specs_of(suite.cases.all()), revision.graph)
            with services.storing(
                suite.name, specs, retire=retire, seen=seen[suite.name], actor=actor, reason=reason
            ) as (_, done[suite.name]):
                _pin(change, suite.name, revision)
    return done


def changed_refs(before: Graph, after: Graph) -> list[str]:
    return [ref for ref in after.by_ref | before.by_ref if before.by_ref.get(ref) != after.by_ref.get(ref)]


def _revised(suite: Suite, cases: list[CaseSpec], graph: Graph) -> tuple[list[CaseSpec], tuple[str, ...]]:
    """The cases to store and the keys to retire. A suite that was imported is a selection, and gains none."""
    stale = outdated(cases, graph)
    return [*stale.revise, *(stale.add if suite.graph_id else ())], stale.retire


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


def _pin(change: Change, suite_name: str, revision: GraphRevision) -> None:
    suite = Suite.objects.get(name=suite_name)
    if suite.graph_id != revision.pk:
        suite.graph = revision
        change.save(suite, action="suite.changed")
