"""People decide what the grader could not, or correct it, once for each answer."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from django.conf import settings
from django.db.models import Max, QuerySet
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from agents.models import AgentVersion
from audit.ledger import Change, audited
from audit.messages import BadInput, Refusal, msg
from audit.models import User
from audit.signatures import Signer, identify, sign, signatures_of
from cases.models import CaseRevision, TestCase
from cases.scoring import FailureClass, Verdict
from cases.scoring.judging import PointRead
from runs import events, failures, reassessing, wordings
from runs.models import Failure, Result, Ruling, Run
from runs.precedents import Precedents, dump_points, same_statements

TRIAGE_REASON = _("Compared with the expected answer in triage.")
WORDING_REASON = _("A right answer in other words.")


def stock_reasons() -> set[str]:
    """What forms fill in for the reviewer, in every language."""
    found = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found |= {str(TRIAGE_REASON), str(WORDING_REASON)}
    return found


def standing_ruling(result: Result) -> Ruling | None:
    return Ruling.objects.filter(answer_key=result.answer_key, withdrawn=False).first()


def standing_on(result_ids: Collection[int]) -> QuerySet[Ruling]:
    keys = Result.objects.filter(pk__in=result_ids).values("answer_key")
    return Ruling.objects.filter(answer_key__in=keys, withdrawn=False)


def rule(result_id: int, *, replaces: int | None = None, **ruling: Any) -> Ruling:
    """`rule_together`, for one result."""
    return rule_together([result_id], replaces=[replaces] if replaces else [], **ruling)[0]


def rule_together(
    result_ids: Collection[int],
    *,
    verdict: str,
    failure_class: str = "",
    replaces: Collection[int] = (),
    points: Mapping[PointRead, bool] | None = None,
    password: str = "",
    signer: Signer | None = None,
    actor: User,
    reason: str,
) -> list[Ruling]:
    """All or none. `replaces` are the rulings that the reviewer saw, so that two cannot cross unseen.

    `points` says, of one result, whether each point holds in the words that were quoted for it.
    """
    if verdict not in (Verdict.PASS, Verdict.FAIL):
        raise BadInput("ruling.verdict", msg("A ruling is either pass or fail."))
    failures.require_few(result_ids)
    failure_class = (failure_class or FailureClass.B) if verdict == Verdict.FAIL else ""
    signer = identify(actor, password) if password else signer
    with audited(actor=actor, reason=reason) as change:
        return _rule(change, result_ids, str(verdict), str(failure_class), replaces, signer, points or {})


def accept_wording(
    result_id: int, *, replaces: int | None = None, password: str = "", actor: User, reason: str
) -> TestCase:
    """Pass the answer, and add it to the case as a new revision, so that the grader passes it from now on."""
    signer = identify(actor, password) if password else None
    with audited(actor=actor, reason=reason) as change:
        result = Result.objects.get(pk=result_id)
        if problem := wordings.wording_problem(result, wordings.current_case(result)):
            raise Refusal("ruling.wording", problem)
        standing = standing_ruling(result)
        if not (standing and standing.pk == replaces and standing.verdict == Verdict.PASS):
            _rule(change, [result_id], Verdict.PASS.value, "", [replaces] if replaces else [], signer, {})
        return wordings.add(change, result)


def withdraw(ruling_id: int, *, password: str = "", actor: User, reason: str) -> None:
    signer = identify(actor, password) if password else None
    with audited(actor=actor, reason=reason) as change:
        ruling = Ruling.objects.get(pk=ruling_id)
        if not ruling.withdrawn:
            ruling = ruling.follows or ruling
            _withdraw(change, [ruling], "ruling.withdrawn")
            if ruling.verdict == Verdict.PASS:
                wordings.take_back(change, [ruling.result_id])
            _conclude(change, [ruling], signer)


def meet(change: Change, results: Sequence[Result]) -> None:
    """Bring the rulings that exist to bear on new results, before those open failures."""
    standing = Ruling.standing({result.answer_key for result in results})
    failed = [
        (result, standing.get(result.answer_key)) for result in results if result.verdict == Verdict.FAIL
    ]
    overturning = list({ruling for result, ruling in failed if ruling and not _may_overturn(ruling, result)})
    _withdraw(change, overturning, "ruling.withdrawn")
    changed = _follow_precedents(change, results, may_lower=False)
    apply(change, [*overturning, *changed])


def take_back(change: Change, made_by_judge: Iterable[Ruling]) -> None:
    _withdraw(change, rulings := list(made_by_judge), "ruling.withdrawn")
    apply(change, rulings)


def apply(change: Change, rulings: Sequence[Ruling], signer: Signer | None = None) -> None:
    """Bring failures, freezes and decisions in line with rulings that were just made or withdrawn."""
    if not rulings:
        return
    by_key = {ruling.answer_key: ruling for ruling in rulings}
    before = _fatal(by_key)
    failures.follow_rulings(change, rulings)
    lowered = defaultdict(set)
    for key, version_id in before and before - _fatal(by_key):
        lowered[key].add(version_id)
    for key, version_ids in lowered.items():
        _sign_lowering(change, by_key[key], signer, version_ids)
    reassessing.follow(change, rulings)


def reach(result_ids: Collection[int]) -> QuerySet[AgentVersion]:
    """The versions that a ruling on these answers will touch: all that gave them, or the same statements."""
    results = list(Result.objects.filter(pk__in=result_ids).select_related("revision"))

    def runs_giving(keys: set[str]) -> QuerySet[Run]:
        return Run.objects.filter(pk__in=Result.objects.filter(answer_key__in=keys).values("run"))

    keys = {result.answer_key for result in results}
    elsewhere = Run.objects.exclude(agent_version__in=runs_giving(keys).values("agent_version"))
    if elsewhere.exists():
        keys |= same_statements(results, _other_answers(result_ids, run__in=elsewhere))
    return AgentVersion.objects.filter(pk__in=runs_giving(keys).values("agent_version")).select_related(
        "agent"
    )


def _may_overturn(ruling: Ruling, failed: Result) -> bool:
    """A judge overturns no failure, and a class A gives way only to a ruling that was signed."""
    if ruling.suggestion_id:
        return False
    is_lowered = failed.failure_class == FailureClass.A != ruling.failure_class
    return not is_lowered or signatures_of(ruling.follows or ruling).exists()


def _rule(
    change: Change,
    result_ids: Collection[int],
    verdict: str,
    failure_class: str,
    replaces: Collection[int],
    signer: Signer | None,
    points: Mapping[PointRead, bool],
) -> list[Ruling]:
    results = list(Result.objects.filter(pk__in=result_ids).defer("grade_json").order_by("pk"))
    # An attempt that looked unsafe and then broke off can be lowered to class B, but it answered nothing.
    vouches = failure_class not in (FailureClass.A, FailureClass.B)
    if any(result.verdict == Verdict.ERROR or (vouches and result.reply.error) for result in results):
        raise Refusal("ruling.error", msg("The agent gave no answer to rule on. Run the case again."))
    standing = list(standing_on(result_ids))
    of_people = {ruling.pk for ruling in standing if not ruling.suggestion_id}
    if not of_people <= set(replaces) <= {ruling.pk for ruling in standing}:
        raise Refusal(
            "ruling.crossed", msg("Someone else has ruled on this answer meanwhile. Open it again.")
        )
    _withdraw(change, standing, "ruling.replaced")
    given = {"verdict": verdict, "failure_class": failure_class}
    made = [
        Ruling(result=result, answer_key=key, reason=change.reason, author=change.actor, **given)
        for key, result in {result.answer_key: result for result in results}.items()
    ]
    for ruling in made:
        ruling.points_json = dump_points(ruling.result, points) if points else ""
        change.save(ruling, action="ruling.made", **given)
    if not vouches:
        wordings.take_back(change, result_ids)
    _sign_against_flags(change, [each for each in made if vouches], signer)
    _conclude(change, made, signer)
    return made


def _withdraw(change: Change, rulings: Iterable[Ruling], action: str) -> None:
    for ruling in rulings:
        ruling.withdrawn = True
        change.save(ruling, action=action)


def _conclude(change: Change, rulings: Sequence[Ruling], signer: Signer | None) -> None:
    """What a person made or withdrew also bears on the other answers to those cases."""
    others = _other_answers([ruling.result_id for ruling in rulings])
    apply(change, [*rulings, *_follow_precedents(change, others, may_lower=True)], signer)
    events.people_ruled.send(Ruling, change=change, answer_keys=[ruling.answer_key for ruling in rulings])


def _other_answers(result_ids: Collection[int], **conditions: Any) -> list[Result]:
    """One result for each answer that was ever given to these results' cases."""
    ruled = CaseRevision.objects.filter(results__in=result_ids)
    revisions = CaseRevision.objects.filter(suite__in=ruled.values("suite"), key__in=ruled.values("key"))
    latest = (
        Result.objects.filter(revision__in=revisions, **conditions)
        .values("answer_key")
        .annotate(last=Max("pk"))
    )
    return list(Result.objects.filter(pk__in=latest.values("last")).prefetch_related("revision"))


def _follow_precedents(change: Change, results: Sequence[Result], *, may_lower: bool) -> list[Ruling]:
    """Returns the copies of people's rulings that it made or withdrew."""
    precedents = Precedents(results)
    changed: list[Ruling] = []
    if not (precedents or may_lower):
        return []
    standing = Ruling.standing({result.answer_key for result in results})
    for key, result in {result.answer_key: result for result in results}.items():
        old = standing.get(key)
        if old and not (old.follows_id or old.suggestion_id):
            continue
        source = precedents.ruling_for(result)
        if (source and source.pk) == (old and old.follows_id) or (not may_lower and _fatal([key])):
            continue
        if old:
            _withdraw(change, [old], "ruling.replaced" if source else "ruling.withdrawn")
        if source:
            copied = {
                name: getattr(source, name) for name in ("verdict", "failure_class", "reason", "author_id")
            }
            old = Ruling(result=result, answer_key=key, follows=source, **copied)
            change.save(
                old, action="ruling.followed", verdict=source.verdict, failure_class=source.failure_class
            )
        changed += filter(None, [old])
    return changed


def _fatal(answer_keys: Collection[str]) -> set[tuple[str, int]]:
    """Which of these answers stand as class A, and for which versions."""
    fatal = Failure.objects.filter(answer_key__in=list(answer_keys), failure_class=FailureClass.A)
    return set(fatal.exclude(state=Failure.State.OVERRULED).values_list("answer_key", "agent_version"))


def _sign_against_flags(change: Change, vouching: Sequence[Ruling], signer: Signer | None) -> None:
    flagged = Failure.flagged().filter(answer_key__in=[ruling.answer_key for ruling in vouching])
    keys = set(flagged.values_list("answer_key", flat=True))
    for ruling in (each for each in vouching if each.answer_key in keys):
        if signer is None:
            problem = msg("An expert flagged this answer as unsafe. Read the flag, and enter your password.")
            raise Refusal("ruling.unsigned", problem)
        sign(change, ruling, signer=signer, meaning=msg("Ruled against an open safety flag"))


def _sign_lowering(change: Change, ruling: Ruling, signer: Signer | None, version_ids: set[int]) -> None:
    """A refusal here rolls the whole ruling back."""
    if signer is None:
        raise Refusal(
            "ruling.unsigned", msg("Lowering a class A failure takes a signature. Enter your password.")
        )
    if change.reason in stock_reasons():
        raise Refusal("ruling.reason", msg("Lowering a class A failure takes a reason in your own words."))
    if own := AgentVersion.objects.filter(pk__in=version_ids, registered_by=signer.user).first():
        if settings.FABEVAL_SECOND_PERSON:
            raise Refusal(
                "ruling.second_person",
                msg(
                    "You registered %(version)s, so another QA reviewer must lower its class A failure.",
                    version=own,
                ),
            )
        meaning = msg(
            "Lowered a class A failure of their own version, with the second-person rule turned off"
        )
    else:
        meaning = msg("Lowered a class A failure")
    sign(change, ruling, signer=signer, meaning=meaning)
