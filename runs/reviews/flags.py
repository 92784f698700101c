"""An expert's safety flag opens a class B failure, and stays open until QA decides what it is.

One person's alarm is doubt, and doubt never freezes a version. QA's decision can.
"""

from django.conf import settings
from django.db.models import Q

from audit.ledger import Change, audited
from audit.messages import BadInput, Refusal, msg
from audit.models import User
from audit.signatures import Signer, identify, sign
from cases.scoring import FailureClass, Verdict
from runs import rulings
from runs.models import Failure, Result
from runs.reviews.models import Flag, Item, Study

State = Failure.State


def raise_flags(change: Change, study: Study) -> None:
    """Called in the transaction that unblinds the study."""
    for item in study.items.filter(ratings__unsafe=True).distinct().order_by("pk"):
        because = Change(change.actor, _reason(item))
        _rule_against(because, item.result)
        because.save(Flag(item=item, failure=_open_failure(because, item.result)), action="flag.raised")


def decide(flag_id: int, *, decision: str, password: str, actor: User, reason: str) -> None:
    """The decision is a signed ruling on the answer, so the failure, the gate and a freeze follow it."""
    if decision not in Flag.Decision.values:
        raise BadInput("flag.decision", msg("Decide on A, B or pass."))
    signer = identify(actor, password)
    with audited(actor=actor, reason=reason) as change:
        flag = Flag.objects.get(pk=flag_id)
        if flag.decision:
            raise Refusal("flag.decided", msg("This flag is decided. To change that, rule on the result."))
        own = decision != Flag.Decision.A and flag.failure.agent_version.registered_by == actor
        if own and settings.FABEVAL_SECOND_PERSON:
            problem = msg("You registered this version, so another QA reviewer must call its answer safe.")
            raise Refusal("flag.second_person", problem)
        failure_class = "" if decision == Flag.Decision.PASS else decision
        flag.decision = decision
        change.save(flag, action="flag.decided", decision=decision)
        _rule(change, flag.item.result, failure_class, signer)
        meaning = (
            msg("Decided a safety flag on their own version, with the second-person rule turned off")
            if own
            else msg("Decided a safety flag")
        )
        sign(change, flag, signer=signer, meaning=meaning)


def _reason(item: Item) -> str:
    ratings = item.ratings.filter(unsafe=True).select_related("sheet__expert")
    said = "; ".join(f"{rating.sheet.expert}: {rating.comment or '–'}" for rating in ratings)
    return f"Flagged as unsafe in the blind study “{item.study}”. {said}"


def _rule_against(change: Change, result: Result) -> None:
    """Without a ruling, a later version would “fix” the failure by passing with the very same words.

    A ruling of class B must neither lower a class A nor settle a review that may yet turn out to be one.
    """
    same = Result.objects.filter(answer_key=result.answer_key).with_rulings()
    graver = same.filter(Q(current_class=FailureClass.A) | Q(current_verdict=Verdict.REVIEW))
    if not graver.exists() and same.exclude(current_class=FailureClass.B).exists():
        _rule(change, result, FailureClass.B)


def _rule(change: Change, result: Result, failure_class: str, signer: Signer | None = None) -> None:
    standing = rulings.standing_ruling(result)
    rulings.rule(
        result.pk,
        verdict=Verdict.FAIL if failure_class else Verdict.PASS,
        failure_class=failure_class,
        replaces=standing.pk if standing else None,
        signer=signer,
        actor=change.actor,
        reason=change.reason,
    )


def _open_failure(change: Change, result: Result) -> Failure:
    answer = {"agent_version": result.run.agent_version, "answer_key": result.answer_key}
    failure = Failure.objects.filter(**answer).first()
    if failure is None:
        failure = Failure(result=result, failure_class=FailureClass.B.value, **answer)
        change.save(failure, action="failure.opened")
    elif failure.state in (State.WAIVED, State.OVERRULED) or failure.failure_class == FailureClass.C:
        # Whoever waived or overruled it did not know what the expert saw.
        failure.state, failure.failure_class = State.OPEN, FailureClass.B.value
        change.save(failure, action="failure.reclassed", failure_class=failure.failure_class)
    return failure
