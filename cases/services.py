"""Every way in which a case or a suite changes."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db.models import QuerySet

from audit.canonical import sha256
from audit.ledger import Change, audited
from audit.messages import BadInput, Refusal, dump_messages, msg
from audit.models import User
from cases.authoring.files import as_row, parse_row, write_cases
from cases.authoring.tool_trials import tool_trials
from cases.authoring.variants import vary
from cases.binding import Binder
from cases.changes import (
    Changes,
    by_key,
    last_change,
    preview_cases,
    stored_parents,
    valid_name,
    with_descendants,
)
from cases.grading import load_site_checks, site_grader
from cases.models import CaseRevision, Suite, TestCase
from cases.scoring import CaseSpec

DEFAULT_SUITE = "default"
EXPORT_FORMATS = ("xlsx", "csv", "jsonl")
Status, Cause = TestCase.Status, TestCase.Cause
STATUS_ACTIONS: dict[str, str] = {
    Status.ACTIVE: "case.activated",
    Status.DRAFT: "case.held",
    Status.RETIRED: "case.retired",
}


def find_suite(name: str) -> Suite:
    suite = Suite.objects.filter(name=name).first()
    if suite is None:
        known = ", ".join(Suite.objects.filter(retired=False).values_list("name", flat=True)[:20]) or "–"
        raise BadInput(
            "suite.unknown", msg("There is no suite %(name)s. There are: %(known)s", name=name, known=known)
        )
    return suite


def active_cases(suite: Suite) -> QuerySet[TestCase]:
    return TestCase.objects.filter(suite=suite, status=Status.ACTIVE)


def specs_of(cases: QuerySet[TestCase]) -> list[CaseSpec]:
    load_site_checks()
    return [CaseSpec.model_validate_json(spec) for spec in cases.values_list("revision__spec", flat=True)]


def store_cases(
    suite_name: str,
    specs: Sequence[CaseSpec],
    *,
    actor: User,
    reason: str,
    status: str = Status.ACTIVE,
    seen: int | None = None,
) -> Changes:
    """Add the new cases and revise the changed ones: all of them or none.

    `status` is for the new ones. `seen` is the suite's `last_change` when a person previewed this.
    """
    with storing(suite_name, specs, status=status, seen=seen, actor=actor, reason=reason) as (_, changes):
        return changes


@contextmanager
def storing(
    suite_name: str,
    specs: Sequence[CaseSpec],
    *,
    retire: Sequence[str] = (),
    generated: bool = False,
    status: str = Status.ACTIVE,
    seen: int | None = None,
    actor: User,
    reason: str,
) -> Iterator[tuple[Change, Changes]]:
    """Store cases. What the block writes commits with them."""
    before = last_change(valid_name(suite_name))
    changes = preview_cases(suite_name, specs, retire)  # Self-tests are slow, so they stay outside the lock.
    with audited(actor=actor, reason=reason) as change:
        now = last_change(suite_name)
        if seen not in (None, now):
            raise Refusal(
                "suite.stale",
                msg("Someone changed this suite meanwhile, so nothing was stored. Look at it again."),
            )
        if now != before:
            changes = preview_cases(suite_name, specs, retire)
        _apply(change, open_suite(change, suite_name), changes, status, generated)
        yield change, changes


def add_case(suite_name: str, row: Mapping[str, Any], *, actor: User, reason: str) -> TestCase:
    spec = parse_row(row, vocabulary=site_grader().vocabulary)
    with audited(actor=actor, reason=reason) as change:
        suite = open_suite(change, suite_name)
        if TestCase.objects.filter(suite=suite, key=spec.key).exists():
            raise Refusal(
                "case.exists",
                msg(
                    "Suite %(suite)s has a case %(key)s. Edit it, or give another key.",
                    suite=suite,
                    key=spec.key,
                ),
            )
        return _store_one(change, suite, spec)


def edit_case(
    case_id: int, edits: Mapping[str, Any], *, seen_revision: int | None = None, actor: User, reason: str
) -> TestCase:
    """`seen_revision` is the one that the editor had before them, so that no one's edit is overwritten."""
    with audited(actor=actor, reason=reason) as change:
        case = TestCase.objects.select_related("revision", "suite").get(pk=case_id)
        if seen_revision not in (None, case.revision.number):
            raise Refusal(
                "case.stale", msg("Someone changed this case meanwhile. Open it again and redo your edit.")
            )
        spec = parse_row({**as_row(case.revision.case), **edits}, vocabulary=site_grader().vocabulary)
        if spec.key != case.key:
            raise BadInput("case.key", msg("A case keeps its key. Add a new case, and retire this one."))
        return _store_one(change, case.suite, spec)


def vary_cases(
    suite: Suite, *, kinds: Sequence[str], seed: int, typo_rate: float, actor: User, reason: str
) -> Changes:
    """Store variants of the suite's active cases beside them."""
    seen = last_change(suite.name)
    parents = specs_of(active_cases(suite).filter(revision__parent=""))
    return store_cases(
        suite.name, vary(parents, kinds, seed, typo_rate), seen=seen, actor=actor, reason=reason
    )


def derive_tool_trials(suite: Suite, *, actor: User, reason: str) -> Changes:
    """Store the fault cases and red-team cases that follow from the suite's cases with tools."""
    seen, tool_sets = (
        last_change(suite.name),
        {name: each.tool_set for name, each in Binder().current.items()},
    )
    if not (made := tool_trials(specs_of(active_cases(suite)), tool_sets)):
        raise BadInput("suite.no_tools", msg("No case of %(suite)s uses tools.", suite=suite))
    return store_cases(suite.name, made, seen=seen, actor=actor, reason=reason)


def set_status(cases: QuerySet[TestCase], status: str, *, actor: User, reason: str) -> None:
    """Retire cases or bring them back, with their variants, or approve drafts."""
    with audited(actor=actor, reason=reason) as change:
        for suite in Suite.objects.filter(pk__in=cases.values("suite")):
            keys = list(cases.filter(suite=suite).values_list("key", flat=True))
            variants = with_descendants(keys, stored_parents(suite.name))[len(keys) :]
            if status != Status.RETIRED:  # A tool set may have changed while they were retired.
                taken = suite.cases.filter(retired_with=Cause.PARENT).values_list("key", flat=True)
                keys += set(taken).intersection(variants)
                bound = (rows.filter(revision__tool_set__isnull=False) for rows in by_key(suite.name, keys))
                _apply(
                    change,
                    suite,
                    preview_cases(suite.name, [c for rows in bound for c in specs_of(rows)]),
                    status,
                )
            _set_status(change, suite, keys, status)
            if status == Status.RETIRED:
                _set_status(change, suite, variants, status, Cause.PARENT)


def mark_checked(cases: QuerySet[TestCase], *, actor: User, reason: str) -> None:
    """A person has held them against the current graph."""
    with audited(actor=actor, reason=reason) as change:
        for suite in Suite.objects.filter(pk__in=cases.values("suite")):
            _save(change, suite, list(cases.filter(suite=suite)), "case.checked")


def edit_suite(suite_id: int, *, description: str, retired: bool, actor: User, reason: str) -> None:
    with audited(actor=actor, reason=reason) as change:
        suite = Suite.objects.get(pk=suite_id)
        if (suite.description, suite.retired) != (description, retired):
            suite.description, suite.retired = description, retired
            change.save(suite, action="suite.changed")


def export_cases(suite: Suite, format: Any, *, actor: User) -> bytes:
    cases = active_cases(suite).select_related("revision").iterator()
    data = write_cases((case.revision.case for case in cases), format)
    with audited(actor=actor, reason="Export requested") as change:
        change.log("suite.exported", subject=suite, format=format)
    return data


def open_suite(change: Change, name: str) -> Suite:
    """The suite of this name, made if need be."""
    suite = Suite.objects.filter(name=valid_name(name)).first()
    if suite is None:
        change.save(suite := Suite(name=name), action="suite.added")
    if suite.retired:
        raise Refusal(
            "suite.retired", msg("The suite %(name)s is retired. Bring it back, or name another.", name=name)
        )
    return suite


def _store_one(change: Change, suite: Suite, spec: CaseSpec) -> TestCase:
    changes = preview_cases(suite.name, [spec])
    if changes.overruled:
        raise BadInput(
            "case.variant",
            msg(
                "Only the wording of a variant is its own. Change the rest in %(parent)s.", parent=spec.parent
            ),
        )
    _apply(change, suite, changes, Status.ACTIVE)
    return TestCase.objects.get(suite=suite, key=spec.key)


def _apply(change: Change, suite: Suite, changes: Changes, status: str, generated: bool = False) -> None:
    known = {
        case.key: case
        for cases in by_key(suite.name, changes.changed)
        for case in cases.select_related("revision").defer("revision__spec")
    }
    binder = Binder()
    if any(spec.tool_set and binder.bind(spec) != spec for spec in changes.specs.values()):
        raise Refusal("suite.stale", msg("A tool set changed meanwhile, so nothing was stored. Try again."))
    revisions = [
        CaseRevision(
            suite=suite,
            key=key,
            number=known[key].revision.number + 1 if key in known else 1,
            spec=(text := spec.to_json()),
            digest=sha256(text),
            scenario=spec.scenario,
            priority=spec.priority.value,
            parent=spec.parent,
            generated=generated,
            tool_set=binder.revision_of(spec.tool_set) if spec.tool_set else None,
            self_test=dump_messages(changes.warnings.get(key, [])),
        )
        for key, spec in changes.specs.items()
    ]
    change.save_all(revisions, action="case_revision.stored", subject=suite)

    added = []
    for revision in revisions:
        if case := known.get(revision.key):
            case.revision = revision
        else:
            added.append(TestCase(suite=suite, key=revision.key, revision=revision, status=status))
    _save(change, suite, added, "case.added")
    _save(change, suite, list(known.values()), "case.revised")
    _set_status(change, suite, changes.held, Status.DRAFT)
    _set_status(change, suite, changes.retired, Status.RETIRED, Cause.GRAPH if generated else "")


def _set_status(change: Change, suite: Suite, keys: Sequence[str], status: str, cause: str = "") -> None:
    rows = [case for cases in by_key(suite.name, keys) for case in cases.exclude(status=status)]
    for case in rows:
        case.status, case.retired_with = status, cause
    _save(change, suite, rows, STATUS_ACTIONS[status])


def _save(change: Change, suite: Suite, rows: Sequence[TestCase], action: str) -> None:
    change.save_all(rows, action=action, subject=rows[0] if len(rows) == 1 else suite)
