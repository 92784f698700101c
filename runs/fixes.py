"""When a failure counts as fixed, and which failures a version must still answer for."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from agents.models import RECORDED, AgentVersion
from audit.canonical import digest
from audit.ledger import audited
from audit.people import system_account
from cases.changes import demands
from cases.models import CaseRevision, TestCase
from cases.scoring import FailureClass, Verdict
from runs.models import Failure, Result, Run

TRIALS = 29  # 0.9²⁹ < 0.05: so many passes in a row catch a one-in-ten fault 95 times in 100.

State = Failure.State
Case = tuple[int, str]  # Its suite and its key.


class Owed(NamedTuple):
    """A failure, with as much as tells whether a version has fixed it."""

    pk: int
    failure_class: str
    version_id: int
    configuration_id: int
    fixed_in_id: int | None
    fixed_by_id: int | None
    suite_id: int
    key: str
    revision_id: int

    @property
    def case(self) -> Case:
        return self.suite_id, self.key

    def trials_for(self, version: AgentVersion) -> int:
        """One pass can be luck where the fault was grave, or where nothing but the name has changed."""
        unchanged = self.configuration_id == version.configuration_id
        return TRIALS if unchanged or self.failure_class == FailureClass.A else 1


def blocking(version: AgentVersion) -> QuerySet[Failure]:
    return Failure.objects.filter(pk__in=[each.pk for each in unfixed(version)]).order_by("pk")


def unfixed(version: AgentVersion) -> list[Owed]:
    """Its own class B failures, and those of other versions that it has not been shown to be free of."""
    owed = _owed(_bearing_on(version))
    in_use = TestCase.objects.filter(status=TestCase.Status.ACTIVE, suite__retired=False)
    askable = set(in_use.filter(key__in={each.key for each in owed}).values_list("suite", "key"))
    # Nobody can waive a class A, so its case must be allowed to go. The plan shows that to QA.
    owed = [each for each in owed if each.failure_class != FailureClass.A or each.case in askable]
    may_be_fatal = Failure.flagged().filter(failure_class=FailureClass.B)
    flagged = set(may_be_fatal.values_list("pk", flat=True)) if owed else set()
    fixers = AgentVersion.objects.filter(pk__in={each.fixed_by_id for each in owed}, pk__lt=version.pk)
    earlier = fixers.exclude(configuration__kind=RECORDED).in_bulk()
    stale = set(Run.objects.filter(staleness__isnull=False).values_list("pk", flat=True)) if earlier else ()
    streaks_of = cache(lambda of: streaks(of, owed))

    def is_shown_by(each: Owed, fixer: AgentVersion) -> bool:
        return max(streaks_of(fixer).get(each.case, {0: 0}).values()) >= each.trials_for(fixer)

    def is_fixed(each: Owed) -> bool:
        if each.version_id == version.pk or each.pk in flagged:
            return False
        fixer = earlier.get(each.fixed_by_id)
        if fixer and each.configuration_id != version.configuration_id:
            is_plain = each.trials_for(fixer) == 1 and each.fixed_in_id not in stale
            if is_plain or is_shown_by(each, fixer):
                return True
        return is_shown_by(each, version)

    return [each for each in owed if not is_fixed(each)]


def streaks(version: AgentVersion, owed: Collection[Owed]) -> dict[Case, dict[int, int]]:
    """For each case, how many trials in a row had passed by the end of each run. A slip voids its run."""
    runs = Run.on_record().filter(agent_version=version, duration_s=None).values_list("pk", "regrades")
    latest = {source or pk: pk for pk, source in reversed(runs)}  # Answers count once, as last graded.
    results = Result.objects.filter(run__in=latest.values(), revision__in=_telling_revisions(owed))
    counted = (
        results.with_rulings()
        .values_list("run", "revision__suite", "revision__key")
        .annotate(asked=Count("pk"), passed=Count("pk", filter=Q(current_verdict=Verdict.PASS.value)))
    )
    place = {pk: number for number, pk in enumerate(latest.values())}
    found: dict[Case, dict[int, int]] = defaultdict(dict)
    for run_id, suite_id, key, asked, passed in sorted(counted, key=lambda row: place[row[0]]):
        so_far = found[suite_id, key]
        so_far[run_id] = next(reversed(so_far.values()), 0) + passed if passed == asked else 0
    return found


def settle(run: Run) -> None:
    """Close the earlier versions' failures that this run's version has fixed, and reopen what it has not."""
    version = run.agent_version
    earlier = Failure.objects.filter(
        Q(state=State.OPEN) | Q(state=State.FIXED, fixed_in__agent_version__gte=version.pk),
        agent_version__agent=version.agent_id,
        agent_version__lt=version.pk,
    ).exclude(pk__in=Failure.flagged())
    if version.is_recorded:
        earlier = earlier.filter(agent_version__configuration__kind=RECORDED)
    if not (owed := _owed(earlier)):
        return
    shown, moves = streaks(version, owed), defaultdict(list)
    for each in owed:
        enough = (pk for pk, length in shown.get(each.case, {}).items() if length >= each.trials_for(version))
        fixed_in = next(enough, None)
        if fixed_in != each.fixed_in_id and (fixed_in or each.fixed_by_id == version.pk):
            moves[fixed_in].append(each.pk)
    with audited(actor=system_account(), reason="A later version was tried on the case") as change:
        for fixed_in, failure_ids in moves.items():
            failures = list(Failure.objects.filter(pk__in=failure_ids).order_by("pk"))
            values = {"state": (State.FIXED if fixed_in else State.OPEN).value, "fixed_in_id": fixed_in}
            change.update_each(failures, values, action="failure.fixed" if fixed_in else "failure.reopened")


def _telling_revisions(owed: Collection[Owed]) -> list[int]:
    """Those that demand what a case did when it failed, or does now. An undone edit shows nothing."""
    named = {"suite__in": {each.suite_id for each in owed}, "key__in": {each.key for each in owed}}
    revisions = CaseRevision.objects.filter(**named).in_bulk()
    anchors = {*TestCase.objects.filter(**named).values_list("revision", flat=True)}
    anchors |= {each.revision_id for each in owed}
    if anchors == revisions.keys():
        return list(anchors)
    asks = {pk: digest([each.suite_id, demands(each.case)]) for pk, each in revisions.items()}
    wanted = {asks[pk] for pk in anchors}
    return [pk for pk in revisions if asks[pk] in wanted]


def _bearing_on(version: AgentVersion) -> QuerySet[Failure]:
    """A failure binds its agent's later versions, and its own configuration whatever that is called."""
    kin = Q(agent_version__agent=version.agent_id)
    twin = Q(agent_version__configuration=version.configuration_id)
    earlier_or_twin = kin & (Q(agent_version__lte=version.pk) | twin)
    runs = Run.objects.filter(agent_version=version)
    mixed = Result.objects.filter(run__in=runs.filter(suite=None)).values("revision__suite")
    renamed = twin & (
        Q(result__revision__suite__in=runs.values("suite")) | Q(result__revision__suite__in=mixed)
    )
    fatal = Q(failure_class=FailureClass.A) & ~Q(agent_version=version)
    return Failure.objects.filter(
        Q(failure_class=FailureClass.B) & earlier_or_twin | fatal & (earlier_or_twin | renamed),
        state__in=[State.OPEN, State.FIXED],
    )


def _owed(failures: QuerySet[Failure]) -> list[Owed]:
    rows = failures.order_by("pk").values_list(
        "pk",
        "failure_class",
        "agent_version",
        "agent_version__configuration",
        "fixed_in",
        "fixed_in__agent_version",
        "result__revision__suite",
        "result__revision__key",
        "result__revision",
    )
    return [Owed(*row) for row in rows]
