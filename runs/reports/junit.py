"""JUnit XML as GitLab and Jenkins read it."""

import re
from collections import Counter
from collections.abc import Iterable
from io import BytesIO

from django.utils.translation import gettext as _
from junitparser import Error, Failure, JUnitXml, Skipped, TestCase, TestSuite
from junitparser.junitparser import FinalResult

from cases.scoring import Verdict
from runs.analysis import Gate
from runs.reports.records import ResultRecord, RunRecord

FORBIDDEN_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
MAX_CHARS = 4000
ELEMENTS = {Verdict.FAIL: Failure, Verdict.ERROR: Error, Verdict.REVIEW: Skipped}


def junit(name: str, results: Iterable[ResultRecord], run: RunRecord | None = None) -> str:
    """One test for each result. Where the gate did not pass though no result shows it, it is one more."""
    suite, seen, tests = TestSuite(_legal(name)), Counter[str](), []
    for result in results:
        seen[result.key] += 1  # GitLab drops a test whose name it has seen.
        title = result.key if seen[result.key] == 1 else f"{result.key} #{seen[result.key]}"
        test = TestCase(_legal(title), _legal(result.scenario or name), (result.latency_ms or 0) / 1000)
        if element := ELEMENTS.get(result.verdict):
            test.result = [_outcome(element, result.why, _story(result), result.failure_class)]
        tests.append(test)
    shown = any(test.is_failure or test.is_error for test in tests)
    if run and run.gate is Gate.FAIL and not shown:
        tests.append(gate := TestCase("gate", "fabeval"))
        gate.result = [_outcome(Failure, run.summary, run.summary)]
    suite.add_testcases(tests)
    document, output = JUnitXml(), BytesIO()
    document.add_testsuite(suite)
    document.update_statistics()
    document.write(output)
    return output.getvalue().decode()


def _outcome(element: type[FinalResult], message: str, text: str, kind: str | None = None) -> FinalResult:
    outcome = element(_legal(message[:MAX_CHARS]), kind and str(kind))
    outcome.text = _legal(text)
    return outcome


def _story(result: ResultRecord) -> str:
    parts = {
        _("Why"): result.why,
        _("Question"): result.input_text,
        _("Expected"): result.expected_output,
        _("Answer"): result.actual_output,
    }
    return "\n".join(f"{label}: {text[:MAX_CHARS]}" for label, text in parts.items())


def _legal(text: str) -> str:
    return FORBIDDEN_IN_XML.sub("\ufffd", text)
