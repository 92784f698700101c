"""Open failures that look alike, so that a reviewer can handle them together."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from django.db.models import QuerySet

from cases.scoring import Verdict
from runs.models import Failure
from runs.reports.records import ResultRecord, result_records

MAX_FAILURES = 300  # The work grows with the square of this.
MAX_CHARS = 300
FARTHEST = 0.6  # The mean cosine distance at which two groups stay apart.


class Member(NamedTuple):
    failure: Failure
    result: ResultRecord


def similar_groups(failures: QuerySet[Failure]) -> list[list[Member]]:
    """Of the worst and newest open ones. Class A comes first, then the larger groups."""
    worst = failures.filter(state=Failure.State.OPEN).order_by("failure_class", "-pk")
    rows = list(worst.select_related("result__revision", "agent_version__agent", "owner")[:MAX_FAILURES])
    failure_of: dict[int | None, Failure] = {failure.result_id: failure for failure in rows}
    groups = [
        [Member(failure_of[result.id], result) for result in group]
        for _, of_one_class in groupby(rows, lambda failure: failure.failure_class)
        for group in alike(result_records(failure.result for failure in of_one_class))
    ]
    return sorted(groups, key=lambda group: (group[0].failure.failure_class, -len(group)))


def alike(results: Iterable[ResultRecord]) -> list[list[ResultRecord]]:
    """Results with different causes are never one group, however alike their words."""
    causes = defaultdict(list)
    for result in results:
        codes = frozenset(detail.code for detail in result.details if detail.verdict is Verdict.FAIL)
        causes[codes].append(result)
    return [group for members in causes.values() for group in _clusters(members)]


def _text(result: ResultRecord) -> str:
    """Numbers are masked: the same mistake on another recipe has other ones."""
    words = f"{result.input_text[: MAX_CHARS // 2]} {result.actual_output[:MAX_CHARS]}"
    return re.sub(r"\d+", "0", f"? {words}")


def _clusters(members: Sequence[ResultRecord]) -> list[list[ResultRecord]]:
    if len(members) == 1:
        return [list(members)]
    from sklearn.cluster import AgglomerativeClustering
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.metrics.pairwise import cosine_distances

    # Pairs of characters serve Chinese, which has no spaces, as well as English. What many failures share is
    # just what makes a group, so common pairs are not weighted down.
    vectorizer = TfidfVectorizer(analyzer="char", ngram_range=(2, 2), use_idf=False, sublinear_tf=True)
    distances = cosine_distances(vectorizer.fit_transform(map(_text, members)))
    clustering = AgglomerativeClustering(
        n_clusters=None, metric="precomputed", linkage="average", distance_threshold=FARTHEST
    )
    clusters = defaultdict(list)
    for label, member in zip(clustering.fit_predict(distances), members, strict=True):
        clusters[label].append(member)
    return list(clusters.values())
