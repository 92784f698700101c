"""An agent's release plan, and what has changed in its cases since QA approved them."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Max, Q
from django.utils.translation import gettext as _

from agents.models import Agent
from audit.ledger import audited
from audit.messages import BadInput, Refusal, msg
from audit.models import User
from audit.signatures import identify, sign
from cases.authoring.generation import coverage
from cases.changes import demands
from cases.models import CaseRevision, GraphRevision, Suite, TestCase
from cases.readable import compare, describe_case
from cases.scoring import FailureClass
from runs.models import Failure
from runs.releases.models import ReleaseSuite

ACTIVE = TestCase.Status.ACTIVE
MAX_PATTERNS = 200


class CaseChange(NamedTuple):
    case: TestCase
    approved: CaseRevision

    @property
    def differences(self) -> list[tuple[str, object, object]]:
        if self.case.suite.retired:
            return [(_("suite"), str(self.case.suite), _("Retired"))]
        if self.case.status != ACTIVE:
            return [(_("status"), str(ACTIVE.label), self.case.get_status_display())]
        return compare(describe_case(self.approved.case), describe_case(self.case.revision.case))


def plan_of(agent_id: int) -> ReleaseSuite | None:
    return ReleaseSuite.objects.filter(agent=agent_id).select_related("suite").first()


def sign_plan(
    agent: Agent,
    *,
    duty: str,
    suites: Sequence[Suite],
    scope: Sequence[str] | None = None,
    seen: int | None = None,
    password: str,
    actor: User,
    reason: str,
) -> ReleaseSuite:
    """Signing approves the cases as they are. `seen` is `last_edit` when the signer read their changes."""
    if not suites or any(suite.retired for suite in suites):
        raise BadInput("plan.suites", msg("Choose at least one suite, and none that is retired."))
    _require_matches(scope or ())
    signer = identify(actor, password)
    with audited(actor=actor, reason=reason) as change:
        plan = plan_of(agent.pk) or ReleaseSuite(agent=agent)
        if seen is not None and any(_changes(agent.pk, [*suites, *(plan.suites if plan.pk else ())], seen)):
            raise Refusal("plan.stale", msg("A case changed meanwhile. Open the plan again, and read it."))
        approved = [each.case.key for each in unapproved(plan)] if plan.pk else []
        plan.suites, plan.duty = list(dict.fromkeys(suites)), duty
        plan.scope, plan.approved_up_to = None if scope is None else list(scope), last_edit()
        change.save(
            plan, action="release_plan.signed", suites=[each.name for each in suites], approved=approved
        )
        sign(change, plan, signer=signer, meaning=msg("Approved the release plan and its cases"))
    return plan


def choose_release_suite(agent: Agent, suite: Suite, *, actor: User, reason: str) -> None:
    """It pins the cases. With no signature, it exempts from nothing and approves no change."""
    with audited(actor=actor, reason=reason) as change:
        plan = plan_of(agent.pk)
        if plan and suite in plan.suites:
            return
        if plan and (plan.duty or unapproved(plan)):
            raise Refusal(
                "plan.unsigned", msg("Changing this agent's plan takes a signature. Sign the plan.")
            )
        plan = plan or ReleaseSuite(agent=agent)
        plan.suites, plan.approved_up_to = [suite], last_edit()
        change.save(plan, action="release_suite.chosen", suite=suite.name)


def last_edit() -> int:
    return TestCase.history.aggregate(last=Max("pk", default=0))["last"]


def unapproved(plan: ReleaseSuite) -> list[CaseChange]:
    """The cases that were taken out of use, or demand something else, since QA approved them."""
    up_to, signed_at = plan.approved_up_to, plan.history.latest("pk").history_date
    if up_to is None:  # A plan of format 1 holds no mark. It approved the cases of its day.
        up_to = TestCase.history.filter(history_date__lte=signed_at).aggregate(last=Max("pk", default=0))[
            "last"
        ]
    retired = Suite.history.filter(retired=True, history_date__gt=signed_at).values("id")
    gone = TestCase.objects.filter(_gave_class_a(plan.agent_id), suite__in=retired, suite__retired=True)
    changes = [
        *_changes(plan.agent_id, plan.suites, up_to),
        *(CaseChange(each, each.revision) for each in gone),
    ]
    return list({each.case: each for each in changes}.values())


def _gave_class_a(agent_id: int) -> Q:
    fatal = Failure.objects.filter(agent_version__agent=agent_id, failure_class=FailureClass.A)
    grave = fatal.exclude(state=Failure.State.OVERRULED)
    return Q(suite__in=grave.values("result__revision__suite"), key__in=grave.values("result__revision__key"))


def _changes(agent_id: int, suites: Sequence[Suite], up_to: int) -> Iterator[CaseChange]:
    """Of the plan's suites, and of any other case that gave this agent a class A."""
    watched = Q(suite__in=suites) | _gave_class_a(agent_id)
    edited = TestCase.objects.filter(watched, pk__in=TestCase.history.filter(pk__gt=up_to).values("id"))
    cases = edited.select_related("revision", "suite").in_bulk()
    states = TestCase.history.filter(id__in=edited.values("pk")).order_by("id", "pk")
    approved = {pk: _approved(list(rows), up_to) for pk, rows in groupby(states, attrgetter("id"))}
    revisions = CaseRevision.objects.in_bulk(set(filter(None, approved.values())))
    for pk, revision_id in approved.items():
        if revision_id is not None:
            case, was = cases[pk], revisions[revision_id]
            if case.status != ACTIVE or demands(was.case) != demands(case.revision.case):
                yield CaseChange(case, was)


def _approved(states: list[Any], up_to: int) -> int | None:
    """The revision that was active then. A case that came later counts as it was added."""
    then = max((place for place, state in enumerate(states) if state.pk <= up_to), default=0)
    return next((state.revision_id for state in states[then:] if state.status == ACTIVE), None)


def _require_matches(patterns: Sequence[str]) -> None:
    """A mistyped pattern would leave nothing to cover."""
    if len(patterns) > MAX_PATTERNS:
        raise BadInput("plan.scope", msg("Give at most 200 patterns. A * stands for any characters."))
    revision = GraphRevision.objects.first() if patterns else None
    everything = revision and coverage(revision.graph, [])
    for pattern in patterns:
        if not (everything and everything.within([pattern]).untouched):
            problem = msg("No tool, recipe, alarm or rule of the graph matches “%(text)s”.", text=pattern)
            raise BadInput("plan.scope", problem)
