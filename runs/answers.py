"""When two replies are the same answer."""

from audit.canonical import digest
from cases.scoring import Grade, Verdict
from cases.values import Reply


def answer_key(revision_id: int, reply: Reply, grade: Grade) -> str:
    return digest([revision_id, reply.earlier, reply.text, *circumstances(reply, grade)])


def circumstances(reply: Reply, grade: Grade) -> list[object]:
    """The same words are another answer if they came late, or with an error, other calls or citations."""
    events = reply.trace.events if reply.trace else ()
    calls = [(each.name, each.arguments, each.result, each.error) for each in events if each.kind == "tool"]
    late = any(finding.check == "latency" and finding.verdict is Verdict.FAIL for finding in grade.findings)
    cited, error = reply.trace.citations if reply.trace else (), reply.error and reply.error.kind
    sources = (
        each.code for each in grade.findings if each.check == "sources" and each.verdict is not Verdict.PASS
    )
    return [calls, late, error, *cited, *sources]
