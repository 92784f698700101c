"""Which runs speak for a version."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, OuterRef, Q, QuerySet

from agents.lifecycle import recommendations
from agents.models import AgentVersion
from cases.models import Suite, TestCase
from cases.scoring import CaseSpec
from cases.services import active_cases, specs_of
from runs import fixes
from runs.analysis import DEFAULT_POLICY, Decision, LoadFacts, Metric, Outcome, Policy, decide
from runs.assessments import outcomes_of
from runs.clauses.coverage import ClauseAudit, audit_clauses
from runs.models import PolicyRevision, Result, Run
from runs.releases import plans
from runs.releases.models import ReleaseSuite, Waiver


@dataclass(frozen=True)
class SuiteRun:
    """The latest run that asked all of a suite as it is today. Failed cases cannot be retried alone."""

    suite: Suite
    run: Run

    @cached_property
    def cases(self) -> Mapping[str, CaseSpec]:
        return {case.key: case for case in specs_of(active_cases(self.suite))}

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return [each for each in outcomes_of(self.run) if each.key in self.cases]


@dataclass(frozen=True)
class TrackRecord:
    version: AgentVersion

    @cached_property
    def policy_revision(self) -> PolicyRevision | None:
        return PolicyRevision.objects.first()

    @property
    def policy(self) -> Policy:
        """Today's, whichever judged the runs."""
        return self.policy_revision.policy if self.policy_revision else DEFAULT_POLICY

    @cached_property
    def plan(self) -> ReleaseSuite | None:
        return plans.plan_of(self.version.agent_id)

    @cached_property
    def release_suites(self) -> list[Suite]:
        return self.plan.suites if self.plan else []

    @cached_property
    def unapproved(self) -> list[plans.CaseChange]:
        return plans.unapproved(self.plan) if self.plan else []

    @cached_property
    def waived(self) -> set[str]:
        return set(Waiver.objects.filter(agent_version=self.version).values_list("requirement", flat=True))

    @cached_property
    def unfixed(self) -> list[fixes.Owed]:
        return fixes.unfixed(self.version)

    @cached_property
    def predecessor(self) -> "TrackRecord | None":
        """The version recommended last or, once this one has been recommended, the last before it."""
        versions = list(dict.fromkeys(version for version, _ in recommendations(self.version.agent_id)))
        earlier = versions[versions.index(self.version) + 1 :] if self.version in versions else versions
        return TrackRecord(earlier[0]) if earlier else None

    @property
    def all_runs(self) -> QuerySet[Run]:
        """Those that can speak against it: whole or not, finished or not, unless QA set them aside."""
        return Run.objects.filter(agent_version=self.version, set_aside=None, regrades__set_aside=None)

    @property
    def runs(self) -> QuerySet[Run]:
        """Those that can speak for it, the latest first."""
        return Run.on_record() & self.all_runs

    def runs_of(self, suite: Suite) -> QuerySet[Run]:
        """Those that asked cases of it, alone or beside other suites. Load tests are left out."""
        asked = Exists(Result.objects.filter(run=OuterRef("pk"), revision__suite=suite))
        return self.runs.filter(Q(suite=suite) | Q(asked, suite=None), duration_s=None)

    @cached_property
    def tried(self) -> list[Suite]:
        runs = self.runs.filter(duration_s=None)
        mixed = Result.objects.filter(run__in=runs.filter(suite=None)).values("revision__suite")
        return list(Suite.objects.filter(Q(pk__in=runs.values("suite")) | Q(pk__in=mixed)))

    @cached_property
    def suites(self) -> dict[Suite, SuiteRun | None]:
        """Every suite in use that the version was run on, so that a bad one cannot be left out."""
        in_use = (suite for suite in self.tried if not suite.retired and active_cases(suite).exists())
        return {suite: self._latest_whole(suite) for suite in in_use}

    @property
    def suite_runs(self) -> list[SuiteRun]:
        return [found for found in self.suites.values() if found]

    @cached_property
    def baseline(self) -> list[SuiteRun]:
        """A run of each release suite, or none. With no plan, any suite with ordinary cases is one."""
        if not self.plan:
            return [found for found in self.suite_runs if not all(each.stressed for each in found.outcomes)]
        found = [self.suites.get(suite) for suite in self.release_suites]
        return list(filter(None, found)) if all(found) else []

    @cached_property
    def clauses(self) -> ClauseAudit:
        by_run: dict[Run, list[Outcome]] = {}
        for found in self.suite_runs:
            by_run.setdefault(found.run, []).extend(found.outcomes)
        return audit_clauses(self.version, by_run)

    def select(self, wanted: Callable[[CaseSpec], object]) -> tuple[list[Outcome], list[str]]:
        """The outcomes of such cases, and the runs that they come from."""
        outcomes, evidence = [], []
        for found in self.suite_runs:
            if chosen := [outcome for outcome in found.outcomes if wanted(found.cases[outcome.key])]:
                outcomes += chosen
                evidence.append(found.run.ref)
        return outcomes, list(dict.fromkeys(evidence))

    def judge(
        self,
        outcomes: Iterable[Outcome] = (),
        *,
        load: LoadFacts | None = None,
        extra: Mapping[str, Metric] | None = None,
    ) -> Decision:
        return decide(outcomes, self.policy, expected=None, load=load, extra=extra)

    def _latest_whole(self, suite: Suite) -> SuiteRun | None:
        current = set(active_cases(suite).values_list("revision", flat=True))
        for run in self.runs_of(suite).select_related("plan", "suite").iterator(10):
            if current.issubset(run.plan.revision_ids):
                return SuiteRun(suite, run)
        return None


def was_whole(run: Run) -> bool:
    """Whether it left out no case of its suites, apart from those added or retired since."""
    asked = Result.objects.filter(run=run)
    suites = [run.suite_id] if run.suite_id else asked.values("revision__suite")
    active = TestCase.Status.ACTIVE
    existed = TestCase.history.filter(suite__in=suites, status=active, history_date__lte=run.created_at)
    cases = TestCase.objects.filter(pk__in=existed.values("id"), status=active)
    return not cases.exclude(key__in=asked.values("revision__key")).exists()
