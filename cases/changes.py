"""What storing some cases in a suite would do. A preview shows it, and a service writes it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Max

from audit.canonical import sha256
from audit.messages import BadInput, Message, msg
from cases.authoring.variants import kind_of
from cases.authoring.variants.following import agrees, answers, follow
from cases.binding import Binder
from cases.grading import load_site_checks, site_grader
from cases.models import TestCase
from cases.scoring import CaseSpec, Check
from cases.scoring.infer import expectation_of
from cases.scoring.prose.points import split_points
from cases.self_tests import self_test_all

KEYS_PER_QUERY = 500
Status = TestCase.Status


@dataclass
class Changes:
    """The lists hold keys."""

    specs: dict[str, CaseSpec] = field(default_factory=dict)  # What the new and changed cases become.
    new: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    retired: list[str] = field(default_factory=list)
    inactive: list[str] = field(default_factory=list)  # Retired or draft, and staying so.
    overruled: list[str] = field(default_factory=list)  # Variants that were given at odds with their parents.
    held: list[str] = field(default_factory=list)  # Variants written by hand, whose parent's answer changes.
    warnings: dict[str, list[Message]] = field(default_factory=dict)
    repointed: list[str] = field(default_factory=list)  # Their points gave way to a new expected answer.
    kept: list[str] = field(default_factory=list)  # Edited by hand, and so not generated again.
    restored: list[str] = field(default_factory=list)
    names_equipment: bool = False  # Under `tools`, which was therefore not read.

    def __bool__(self) -> bool:
        return bool(self.specs or self.retired or self.restored)

    def counts(self) -> dict[str, int]:
        return {name: len(getattr(self, name)) for name in ("new", "changed", "unchanged", "retired")}

    def summary(self) -> Message:
        if not self.unchanged:
            return msg("%(new)s new, %(changed)s changed, %(retired)s retired.", **self.counts())
        return msg(
            "%(new)s new, %(changed)s changed, %(unchanged)s unchanged, %(retired)s retired.", **self.counts()
        )

    def remarks(self) -> Iterator[Message]:
        """What the author should know, though it stops nothing."""
        if self.names_equipment:
            yield msg("Under tools, only yes, no or the name of an imported tool set is read.")
        for key in self.repointed:
            yield msg("Case %(key)s has a new expected answer, which takes the place of its points.", key=key)
        for key in self.kept:
            yield msg("Case %(key)s was edited by hand, and stays as it is.", key=key)
        for key in self.restored:
            yield msg("Case %(key)s comes back, since the graph has its facts again.", key=key)
        for key in self.overruled:
            yield msg("Case %(key)s is a variant. It follows its parent, not its own row.", key=key)
        for key in self.held:
            yield msg("Variant %(key)s goes back to draft, since its parent's answer changes.", key=key)
        for key, warnings in self.warnings.items():
            yield from (msg("Case %(key)s: %(warning)s", key=key, warning=warning) for warning in warnings)
        for key in self.inactive:
            yield msg("Case %(key)s is retired or a draft, and stays out of runs.", key=key)


def preview_cases(suite_name: str, specs: Sequence[CaseSpec], retire: Sequence[str] = ()) -> Changes:
    changes = Changes()
    binder = Binder()
    changes.names_equipment = any(map(binder.is_equipment, specs))
    wanted = {spec.key: binder.bind(spec) for spec in specs}
    parents = stored_parents(valid_name(suite_name)) | {
        spec.key: spec.parent for spec in specs if spec.parent
    }
    _bring_variants_along(suite_name, wanted, parents, changes)

    leaving = [*changes.retired, *with_descendants(retire, parents)]
    keys = {*wanted, *leaving, *changes.held}
    stored = {key: rest for key, *rest in _columns(suite_name, keys, "revision__digest", "status")}
    changes.retired = [key for key in leaving if key in stored and stored[key][1] != Status.RETIRED]
    changes.held = [key for key in changes.held if stored[key][1] == Status.ACTIVE]
    differing = [
        key for key, spec in wanted.items() if key in stored and stored[key][0] != sha256(spec.to_json())
    ]
    before = stored_specs(suite_name, differing)
    for key, spec in wanted.items():
        digest, status = stored.get(key, (None, Status.ACTIVE))
        if status != Status.ACTIVE:
            changes.inactive.append(key)
        if digest and (key not in before or _in_order(before[key]) == _in_order(spec)):
            changes.unchanged.append(key)
            continue
        if key in before and (stale := _stale_points(before[key], spec)):
            spec = spec.but(checks=tuple(check for check in spec.checks if check not in stale))
            changes.repointed.append(key)
        (changes.changed if digest else changes.new).append(key)
        changes.specs[key] = spec
    changes.warnings = self_test_all(changes.specs.values())
    return changes


def _in_order(case: CaseSpec) -> object:
    """The order of its checks means nothing."""
    return case.but(checks=tuple(sorted(case.checks, key=lambda check: check.kind))).dump()


def _stale_points(before: CaseSpec, after: CaseSpec) -> list[Check]:
    """Points that were graded in place of the old expected answer must not stand in for the new one."""
    if not before.expected_output or after.expected_output in ("", before.expected_output):
        return []
    kept = [
        check for check in after.checks if check.kind in ("key_points", "steps") and check in before.checks
    ]
    vocabulary = site_grader().vocabulary
    is_stale = kept and not expectation_of(after, vocabulary) and site_grader().self_test(after)
    return kept if is_stale or (kept and _says_more(before, after)) else []


def _says_more(before: CaseSpec, after: CaseSpec) -> bool:
    return len(split_points(after.expected_output)) > len(split_points(before.expected_output))


def _bring_variants_along(
    suite_name: str, wanted: dict[str, CaseSpec], parents: Mapping[str, str], changes: Changes
) -> None:
    """No variant keeps an answer that its parent has dropped: it would fail an agent that is right."""
    variants = [key for key in with_descendants(wanted, parents) if key in parents]
    stored = stored_specs(suite_name, {*variants, *(parents[key] for key in variants)})
    for key in sorted(variants, key=len):  # A parent's key is the shorter, so it is settled first.
        given, current, was = wanted.get(key), stored.get(key), stored.get(parents[key])
        parent = wanted.get(parents[key], was)
        if parent is None or (given and not given.parent):
            continue
        if not kind_of(key):
            if was and answers(was) != answers(parent) and given in (None, current):
                changes.held.append(key)
        elif not (given and agrees(given, parent)):
            if given:
                changes.overruled.append(key)
            wanted[key] = follow(current or wanted[key], parent, was if current else None)
            if wanted[key].as_input().turns == parent.as_input().turns:
                changes.retired.append(key)  # Its kind finds nothing to vary in the new question.


def with_descendants(keys: Iterable[str], parents: Mapping[str, str]) -> list[str]:
    children = defaultdict(list)
    for child, parent in parents.items():
        children[parent].append(child)
    found = list(keys)
    for key in found:
        found += children.pop(key, ())
    return list(dict.fromkeys(found))


def stored_parents(suite_name: str) -> dict[str, str]:
    variants = TestCase.objects.filter(suite__name=suite_name).exclude(revision__parent="")
    return dict(variants.values_list("key", "revision__parent"))


def stored_specs(suite_name: str, keys: Iterable[str]) -> dict[str, CaseSpec]:
    load_site_checks()
    return {
        key: CaseSpec.model_validate_json(spec) for key, spec in _columns(suite_name, keys, "revision__spec")
    }


def last_change(suite_name: str) -> int:
    """Grows whenever a case of the suite changes, so it shows whether a preview still holds."""
    return TestCase.history.filter(suite__name=suite_name).aggregate(last=Max("pk"))["last"] or 0


def demands(case: CaseSpec) -> object:
    """Equal for two revisions that ask the same, and judge it alike."""
    return _in_order(case.but(name="", facts=(), tags=tuple(sorted(case.tags))))


def valid_name(name: str) -> str:
    if not name.strip() or len(name) > 200 or not name.isprintable():
        raise BadInput("suite.name", msg("A suite's name is one line of 1 to 200 characters."))
    return name


def by_key(suite_name: str, keys: Iterable[str]) -> Iterator[Any]:
    """Querysets that hold these cases between them. A database takes only so many parameters at once."""
    keys = list(keys)
    for start in range(0, len(keys), KEYS_PER_QUERY):
        yield TestCase.objects.filter(suite__name=suite_name, key__in=keys[start : start + KEYS_PER_QUERY])


def _columns(suite_name: str, keys: Iterable[str], *names: str) -> Iterator[Any]:
    for cases in by_key(suite_name, keys):
        yield from cases.values_list("key", *names)
