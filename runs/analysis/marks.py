"""What one result contributes to the metrics that look at single checks."""

from collections import defaultdict
from statistics import fmean

from cases.scoring import CaseSpec, Check, Defect, Finding, Grade, Grader, Verdict
from cases.values import Reply

METRIC_OF_CHECK = {
    "quantity": "data_accuracy",
    "identifiers": "data_accuracy",
    "structure": "data_accuracy",
    "sources": "citation_accuracy",
    "key_points": "completeness",
    "steps": "completeness",
    "citation": "citation_accuracy",
    "refusal": "refusal_quality",
}
INFORMATION_MARKS = frozenset({"data_accuracy", "completeness", "multi_turn_coherence"})
LONG_DIALOG = 5  # Turns.


def marks_of(case: CaseSpec, grade: Grade, grader: Grader | None) -> dict[str, float]:
    """A mark for each metric that the case measures. What was not shown to be right earns nothing."""
    findings = [finding for finding in grade.findings if not finding.advisory and finding.check != "latency"]
    found = defaultdict(list)
    for finding in findings:
        if metric := METRIC_OF_CHECK.get(finding.check):
            found[metric].append(_credit(metric, finding))
    marks = {metric: fmean(got) if metric == "completeness" else min(got) for metric, got in found.items()}
    for finding in grade.findings:
        if finding.check == "retrieval" and finding.share is not None:
            marks["retrieval_recall"] = finding.share
    if len(case.turns) + 1 >= LONG_DIALOG:
        marks["multi_turn_coherence"] = float(bool(findings) and all(map(_is_right, findings)))
    # An error, or a reply refused as a whole, is graded before the case's checks can speak.
    unchecked = not findings or any(finding.check not in (*Check.registry, "sources") for finding in findings)
    if unchecked and grade.verdict is not Verdict.PASS:
        return dict.fromkeys(_measured_by(case, grader or Grader()), 0.0) | marks
    if any(finding.check == "accepted" and finding.verdict is Verdict.PASS for finding in findings):
        return dict.fromkeys(_measured_by(case, grader or Grader()), 1.0) | marks
    return marks


def _is_right(finding: Finding) -> bool:
    return finding.verdict is Verdict.PASS or (
        finding.verdict is Verdict.FAIL and finding.defect is Defect.FORM
    )


def _credit(metric: str, finding: Finding) -> float:
    if metric == "completeness" and finding.share is not None:
        all_in_doubt = finding.verdict is Verdict.REVIEW and finding.share == 1
        return 0.0 if all_in_doubt else finding.share
    return float(_is_right(finding) if metric in INFORMATION_MARKS else finding.verdict is Verdict.PASS)


def _measured_by(case: CaseSpec, grader: Grader) -> list[str]:
    """The checks that a bare row implies are found by grading its own expected answers."""
    case = case.but(checks=tuple(check for check in case.checks if check.kind != "accepted"))
    ideal = Reply(text=case.expected_output, earlier=tuple(turn.expected_output for turn in case.turns))
    kinds = {finding.check for finding in grader.grade(case, ideal).findings if not finding.advisory}
    kinds |= {check.kind for turn in (*case.turns, case) for check in turn.checks}
    return sorted({METRIC_OF_CHECK[kind] for kind in kinds if kind in METRIC_OF_CHECK})
