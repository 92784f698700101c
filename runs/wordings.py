"""Answers that a reviewer has added to a case, so that the grader passes them from then on."""

from collections.abc import Collection

from audit.ledger import Change
from audit.messages import Message, msg
from cases.models import TestCase
from cases.scoring import CaseSpec, Verdict
from cases.scoring.checks import AcceptedCheck
from cases.services import edit_case
from runs.models import Result

MAX_WORDING_CHARS = 2000
MEANING = ("input_text", "expected_output", "tolerance", "context", "turns")  # What a wording is right for.


def current_case(result: Result) -> TestCase:
    cases = TestCase.objects.select_related("revision")
    return cases.get(suite=result.revision.suite_id, key=result.revision.key)


def wording_problem(result: Result, case: TestCase) -> Message | None:
    """Why this answer cannot become an accepted wording of the case as it now stands."""
    asked, now, wording = result.revision.case, case.revision.case, result.reply.text.strip()
    if result.verdict == Verdict.ERROR or not 0 < len(wording) <= MAX_WORDING_CHARS:
        return msg("An accepted wording is an answer of 1 to 2,000 characters.")
    if not now.expected_output.strip():
        return msg("This case has no expected answer to word differently. Edit its checks instead.")
    if any(getattr(asked, name) != getattr(now, name) for name in MEANING):
        return msg("The case has changed since this answer was given. Run it again first.")
    if wording in _wordings(now):
        return msg("The case accepts this wording already.")
    return None


def add(change: Change, result: Result) -> TestCase:
    case = current_case(result)
    return _store(change, case, [*_wordings(case.revision.case), result.reply.text.strip()])


def take_back(change: Change, result_ids: Collection[int]) -> None:
    """A wording must not outlive the pass that it stands for."""
    for result in Result.objects.filter(pk__in=result_ids).select_related("revision"):
        case, wording = current_case(result), result.reply.text.strip()
        if wording in (accepted := _wordings(case.revision.case)):
            _store(change, case, [each for each in accepted if each != wording])


def _store(change: Change, case: TestCase, wordings: list[str]) -> TestCase:
    others = [check for check in case.revision.case.dump().get("checks", []) if check["kind"] != "accepted"]
    accepted = [{"kind": "accepted", "wordings": wordings}] if wordings else []
    return edit_case(case.pk, {"checks": [*others, *accepted]}, actor=change.actor, reason=change.reason)


def _wordings(case: CaseSpec) -> list[str]:
    return [each for check in case.checks if isinstance(check, AcceptedCheck) for each in check.wordings]
