"""Which cases the proposer may learn from, and which are held out."""

from collections.abc import Sequence

from audit.canonical import digest, sha256
from audit.messages import BadInput, msg
from cases.models import Suite, TestCase
from cases.scoring import CaseSpec

MAX_CASES = 10_000
ONE_IN = 3


def split(suite: Suite) -> tuple[list[int], list[int]]:
    """The revisions to practise on, and those held out. There is no seed, so nobody can shop for a split."""
    cases = list(suite.cases.select_related("revision").order_by("pk")[: MAX_CASES + 1])
    if len(cases) > MAX_CASES:
        raise BadInput("tuning.too_many", msg("Tune on a suite of at most %(most)s cases.", most=MAX_CASES))
    # A retired case is not run, but it still ties its variants together.
    family = _families([case.revision.case for case in cases])
    active = [case for case in cases if case.status == TestCase.Status.ACTIVE]
    families = sorted({family[case.key] for case in active}, key=sha256)
    if len(families) < ONE_IN:
        problem = msg("Tuning needs at least three active cases that are not variants of one another.")
        raise BadInput("tuning.too_few", problem)
    held_out = set(families[: round(len(families) / ONE_IN)])
    return (
        [case.revision_id for case in active if family[case.key] not in held_out],
        [case.revision_id for case in active if family[case.key] in held_out],
    )


def _families(cases: Sequence[CaseSpec]) -> dict[str, str]:
    """For each key, the first of those that share its parent, its question or, if generated, its facts."""
    from scipy.cluster.hierarchy import DisjointSet

    related = DisjointSet()
    first_with: dict[str, str] = {}
    for case in cases:
        traits = filter(None, (case.as_input().turns, sorted(case.facts)))
        twins = [first_with.setdefault(digest(trait), case.key) for trait in traits]
        for key in (case.key, case.parent or case.key, *twins):
            related.add(key)
            related.merge(case.key, key)
    return {key: first for keys in related.subsets() for first in [min(keys)] for key in keys}
