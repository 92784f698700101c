"""Failures follow from results and rulings, and a version is frozen exactly while it has one of class A."""

from collections.abc import Collection, Sequence

from django.db.models import Q, QuerySet

from agents import lifecycle
from agents.models import AgentVersion
from audit.ledger import Change, audited
from audit.messages import BadInput, Refusal, msg
from audit.models import User
from audit.roles import Role
from audit.signatures import identify, sign
from cases.scoring import FailureClass, Verdict
from runs.alerts.failures import class_a_found, version_frozen
from runs.models import Failure, Result, Ruling, Run

State = Failure.State
WAIVABLE = (State.OPEN, State.FIXED)  # A fixed failure still blocks the versions before its fix.
MOST_TOGETHER = 500


def blocking(version: AgentVersion) -> QuerySet[Failure]:
    """The class B failures of this and earlier versions that are not overruled, waived or fixed by it."""
    return Failure.objects.filter(
        _unfixed_in(version),
        failure_class=FailureClass.B,
        agent_version__agent=version.agent_id,
        agent_version__lte=version.pk,
    ).order_by("pk")


def possible_owners() -> QuerySet[User]:
    return User.objects.filter(is_active=True, is_service=False, role__in=[Role.ENGINEER, Role.QA])


def assign(failure_ids: Collection[int], *, owner: User | None, actor: User, reason: str) -> None:
    with audited(actor=actor, reason=reason) as change:
        for failure in _all_in([State.OPEN], failure_ids):
            if failure.owner_id != (owner and owner.pk):
                failure.owner = owner
                change.save(failure, action="failure.assigned", owner=owner and owner.username)


def waive(failure_ids: Collection[int], *, password: str, actor: User, reason: str) -> None:
    """All or none. A waived failure stays wrong in every metric, but blocks no recommendation."""
    signer = identify(actor, password)
    with audited(actor=actor, reason=reason) as change:
        for failure in _all_in(WAIVABLE, failure_ids):
            if failure.failure_class != FailureClass.B:
                problem = msg(
                    "Only class B can be waived, and failure %(number)s is of class %(kind)s.",
                    number=failure.pk,
                    kind=failure.failure_class,
                )
                raise Refusal("failure.class", problem)
            failure.state, failure.fixed_in = State.WAIVED, None
            change.save(failure, action="failure.waived")
            sign(change, failure, signer=signer, meaning=msg("Waived a class B failure"))


def revoke_waiver(failure_id: int, *, actor: User, reason: str) -> None:
    with audited(actor=actor, reason=reason) as change:
        for failure in _all_in([State.WAIVED], [failure_id]):
            failure.state = State.OPEN
            change.save(failure, action="failure.waiver_revoked")


def require_few(ids: Collection[int]) -> None:
    if len(ids) > MOST_TOGETHER:
        raise BadInput("failure.too_many", msg("Handle at most %(most)s at once.", most=MOST_TOGETHER))


def open_failures(change: Change, version_id: int, results: Sequence[Result]) -> None:
    """Called in the transaction that stores the results, so a class A failure freezes at once."""
    failing = _failing(results)
    known = Failure.objects.filter(agent_version=version_id, answer_key__in=failing)
    known_keys = set(known.values_list("answer_key", flat=True))
    new = [
        Failure(result=result, agent_version_id=version_id, answer_key=key, failure_class=failure_class)
        for key, (result, failure_class) in failing.items()
        if key not in known_keys
    ]
    change.save_all(new, action="failure.opened", subject=results[0].run)
    # Only another grader, or a withdrawn ruling, makes a known answer worse than it was.
    for failure in known:
        failure_class = failing[failure.answer_key][1]
        if failure.state == State.OVERRULED or failure_class < failure.failure_class:
            _reclass(change, failure, failure_class)
    if any(failure_class == FailureClass.A for _, failure_class in failing.values()):
        _settle_freeze(change, version_id)
        class_a_found(change, results[0].run)


def follow_ruling(change: Change, answer_key: str) -> None:
    """Bring every version that gave this answer in line with the ruling that now stands, or with none."""
    results = (
        Result.objects.filter(answer_key=answer_key).select_related("run").defer("reply_json", "grade_json")
    )
    by_version: dict[int, list[Result]] = {}
    for result in results.order_by("pk"):
        by_version.setdefault(result.run.agent_version_id, []).append(result)
    for version_id, given in by_version.items():
        failure = Failure.objects.filter(agent_version=version_id, answer_key=answer_key).first()
        if failure is None:
            open_failures(change, version_id, given)
        elif failing := _failing(given):
            _reclass(change, failure, failing[answer_key][1])
        elif failure.state != State.OVERRULED:
            failure.state = State.OVERRULED
            change.save(failure, action="failure.overruled")
        _settle_freeze(change, version_id)


def close_fixed(change: Change, run: Run) -> None:
    """Close the failures of earlier versions whose cases this run passed, in every trial.

    If a ruling has since taken such a pass away, the failure opens again.
    """
    if run.exploratory:
        return
    version = run.agent_version
    earlier = Failure.objects.filter(
        _unfixed_in(version) | Q(state=State.FIXED, fixed_in=run),
        agent_version__agent=version.agent_id,
        agent_version__lt=version.pk,
    )
    cases = {pk: (suite, key) for pk, suite, key in earlier.values_list("pk", *_case_of("result__"))}
    if not cases:
        return
    results = Result.objects.filter(run=run).with_rulings()
    passed = set(results.values_list(*_case_of(""))) - set(
        results.exclude(current_verdict=Verdict.PASS).values_list(*_case_of(""))
    )
    fixed = [each for each in earlier if each.fixed_in_id != run.pk and cases[each.pk] in passed]
    unfixed = [each for each in earlier if each.fixed_in_id == run.pk and cases[each.pk] not in passed]
    for failure in fixed:
        failure.state, failure.fixed_in = State.FIXED, run
    change.save_all(fixed, action="failure.fixed", subject=run)
    for failure in unfixed:
        failure.state, failure.fixed_in = State.OPEN, None
    change.save_all(unfixed, action="failure.reopened", subject=run)


def _unfixed_in(version: AgentVersion) -> Q:
    return Q(state=State.OPEN) | Q(state=State.FIXED, fixed_in__agent_version__gt=version.pk)


def _all_in(states: Collection[str], failure_ids: Collection[int]) -> list[Failure]:
    require_few(failure_ids)
    found = list(Failure.objects.filter(pk__in=failure_ids).order_by("pk"))
    if missing := set(failure_ids) - {failure.pk for failure in found}:
        raise BadInput("failure.unknown", msg("There is no failure %(number)s.", number=min(missing)))
    if other := next((failure for failure in found if failure.state not in states), None):
        problem = msg(
            "Nothing was changed: failure %(number)s is in the state “%(state)s”.",
            number=other.pk,
            state=other.get_state_display(),
        )
        raise Refusal("failure.state", problem)
    return found


def _case_of(prefix: str) -> tuple[str, str]:
    return f"{prefix}revision__suite", f"{prefix}revision__key"


def _failing(results: Sequence[Result]) -> dict[str, tuple[Result, str]]:
    """For each answer that counts as a failure: its worst result, and that one's class."""
    rulings = Ruling.standing({result.answer_key for result in results})
    failing: dict[str, tuple[Result, str]] = {}
    for result in results:
        key = result.answer_key
        if result.verdict != Verdict.FAIL and key not in rulings:
            continue
        outcome = rulings[key].applied_to(result.outcome) if key in rulings else result.outcome
        if outcome.opens_failure and (key not in failing or str(outcome.failure_class) < failing[key][1]):
            failing[key] = result, str(outcome.failure_class)
    return failing


def _reclass(change: Change, failure: Failure, failure_class: str) -> None:
    if failure.state == State.OVERRULED or failure.failure_class != failure_class:
        failure.state, failure.failure_class, failure.fixed_in = State.OPEN, failure_class, None
        change.save(failure, action="failure.reclassed", failure_class=failure_class)


def _settle_freeze(change: Change, version_id: int) -> None:
    """A fix in a later version closes the failure, but leaves this version as dangerous as it was."""
    fatal = Failure.objects.filter(agent_version=version_id, failure_class=FailureClass.A)
    cause = fatal.exclude(state=State.OVERRULED).order_by("pk").first()
    if cause is None:
        lifecycle.lift_freeze(change, version_id, cause="no class A failure stands")
    elif lifecycle.freeze(change, version_id, cause=cause.ref):
        version_frozen(change, cause)
