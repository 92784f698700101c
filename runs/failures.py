"""Failures follow from results and rulings, and a version is frozen exactly while it has one of class A."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db.models import F, Min, QuerySet

from agents import lifecycle
from audit.ledger import Change, audited
from audit.messages import BadInput, Refusal, msg
from audit.models import User
from audit.records import Audited
from audit.roles import Role
from audit.signatures import identify, sign
from cases.scoring import FailureClass, Verdict
from runs.alerts.failures import class_a_found, versions_frozen
from runs.models import Failure, Result, Ruling, Run

State = Failure.State
WAIVABLE = (State.OPEN, State.FIXED)  # A fixed failure still blocks the versions before its fix.
MAX_TOGETHER = 500

Answer = tuple[int, str]  # A version's ID, and the digest of an answer that it gave.
Failing = dict[Answer, tuple[int, str]]  # For each that counts as a failure: its worst result, and the class.


def open_flags(result_ids: Collection[int]) -> list[Any]:
    """The undecided safety flags on these answers, whichever version's they were raised on."""
    keys = Result.objects.filter(pk__in=result_ids).values("answer_key")
    flagged = Failure.flagged().filter(answer_key__in=keys).distinct()
    return [flag for failure in flagged for flag in failure.flags.filter(decision="")]


def possible_owners() -> QuerySet[User]:
    return User.objects.with_role(Role.ENGINEER, Role.QA)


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
    if len(ids) > MAX_TOGETHER:
        raise BadInput("failure.too_many", msg("Handle at most %(most)s at once.", most=MAX_TOGETHER))


def open_failures(change: Change, run: Run, results: Sequence[Result]) -> None:
    """Called in the transaction that stores the results, so a class A failure freezes at once."""
    failing = _failing([(run.agent_version_id, result) for result in results])
    known = Failure.objects.filter(agent_version=run.agent_version_id, answer_key__in=[k for _, k in failing])
    # Only another grader, or a withdrawn ruling, makes a known answer worse than it was.
    worse = [
        each for each in known if each.state == State.OVERRULED or failing[_of(each)][1] < each.failure_class
    ]
    _add(change, failing, known, subject=run)
    _reclass(change, worse, failing)
    if any(failure_class == FailureClass.A for _, failure_class in failing.values()):
        _settle_freezes(change, [run.agent_version_id])
        class_a_found(change, run)


def follow_rulings(change: Change, rulings: Sequence[Ruling]) -> None:
    """Bring every version that gave these answers in line with the rulings that now stand, or with none."""
    keys = {ruling.answer_key for ruling in rulings}
    kinds = Result.objects.filter(answer_key__in=keys).values("run", "answer_key", "verdict", "failure_class")
    firsts = Result.objects.filter(pk__in=kinds.annotate(first=Min("pk")).values("first"))
    given = firsts.only("answer_key", "verdict", "outcome_json").annotate(version=F("run__agent_version"))
    failing = _failing([(result.version, result) for result in given.order_by("pk")])
    known = list(Failure.objects.filter(answer_key__in=keys).order_by("pk"))
    was_fatal = {each.agent_version_id for each in known if each.failure_class == FailureClass.A}
    _add(change, failing, known, subject=rulings[0])
    _reclass(change, [each for each in known if _of(each) in failing], failing)
    overruled = [each for each in known if _of(each) not in failing and each.state != State.OVERRULED]
    change.update_each(overruled, {"state": State.OVERRULED.value}, action="failure.overruled")
    is_fatal = {version_id for (version_id, _), (_, kind) in failing.items() if kind == FailureClass.A}
    _settle_freezes(change, was_fatal | is_fatal)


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


def _of(failure: Failure) -> Answer:
    return failure.agent_version_id, failure.answer_key


def _failing(given: Sequence[tuple[int, Result]]) -> Failing:
    """`given` pairs each result with its version's ID."""
    rulings = Ruling.standing({result.answer_key for _, result in given})
    failing: Failing = {}
    for version_id, result in given:
        ruling, answer = rulings.get(result.answer_key), (version_id, result.answer_key)
        if (ruling or result).verdict != Verdict.FAIL:
            continue
        outcome = ruling.applied_to(result.outcome) if ruling else result.outcome
        if outcome.opens_failure and (
            answer not in failing or str(outcome.failure_class) < failing[answer][1]
        ):
            failing[answer] = result.pk, str(outcome.failure_class)
    return failing


def _add(change: Change, failing: Failing, known: Iterable[Failure], *, subject: Audited) -> None:
    opened = set(map(_of, known))
    new = [
        Failure(result_id=result_id, agent_version_id=version_id, answer_key=key, failure_class=failure_class)
        for (version_id, key), (result_id, failure_class) in failing.items()
        if (version_id, key) not in opened
    ]
    change.save_all(new, action="failure.opened", subject=subject)


def _reclass(change: Change, known: Sequence[Failure], failing: Failing) -> None:
    for kind in map(str, FailureClass):
        due = [each for each in known if failing[_of(each)][1] == kind]
        change.update_each(
            [each for each in due if each.state == State.OVERRULED or each.failure_class != kind],
            {"state": State.OPEN.value, "failure_class": kind, "fixed_in_id": None},
            action="failure.reclassed",
            data=lambda failure: {"failure_class": failure.failure_class},
        )


def _settle_freezes(change: Change, version_ids: Collection[int]) -> None:
    """A fix in a later version closes the failure, but leaves this version as dangerous as it was."""
    fatal = Failure.objects.filter(agent_version__in=version_ids, failure_class=FailureClass.A)
    causes = dict(fatal.exclude(state=State.OVERRULED).order_by("-pk").values_list("agent_version", "pk"))
    lifecycle.lift_freezes(change, set(version_ids) - set(causes), cause="no class A failure stands")
    refs = {version_id: f"{Failure._meta.label_lower}:{pk}" for version_id, pk in causes.items()}
    if frozen := lifecycle.freeze(change, refs):
        versions_frozen(change, frozen, Failure.objects.get(pk=causes[frozen[-1].pk]))
