"""Holds what an answer cites against the project's documents, and its retrieval against the case."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from audit.messages import Message, msg
from cases.scoring.check import Answer
from cases.scoring.checks.citation import is_disowned, revisions_near
from cases.scoring.findings import Defect, Finding, Verdict
from cases.scoring.library import DOCUMENT_ID, REVISION, Document, Library, revision_order, squeezed
from cases.scoring.process.evidence import ToolEvidence, approximate
from cases.scoring.process.fabrication import unsupported
from cases.scoring.process.labels import labels_of
from cases.scoring.process.steps import as_text, events_of, passages_of
from cases.scoring.reading import Clause, Quantity, Reading, Role, Span
from cases.values import Reply, Trace

MAX_CITED = 20
UNSUPPORTED = "sources.unsupported"
MIN_SHARED = 0.5  # Of a statement's words, that its source must have for no judge to be needed.
MIN_FOUND = 0.8  # Of an expected passage, that a retrieved one must hold.
_TITLE = re.compile(r"《([^》\n]{2,80})》")
_LABELLED = re.compile(
    r"(?:\b(?:sources?|references?)|来源|出处|参考(?:文[件档]|资料)?) ?[:：]\s*[•‣]? ?([^\n\])）]{4,120})",
    re.I,
)
_ENTRY = re.compile(r"^\W{0,3}\[\d{1,2}\][ :：.]*([^\n]{4,120})", re.M)  # Of a list of references.
_NAMED = re.compile(
    r"\b((?:[A-Z][\w-]+ ){2,8}(?:Handbook|Manual|Guide(?:line)?s?|Specification|Procedure))\b"
)
_LAW = re.compile(r"条例|(?<![办方])法$|国家标准|\b(?:GB|ISO|SEMI|IEC)")
_SECTION = re.compile(r"\d{1,2}(?:\.\d{1,2})+(?: ?[-–~] ?\d{1,2}(?:\.\d{1,2})+)?")


class Cited(NamedTuple):
    name: str
    span: Span  # In the visible text.
    document: Document | None


def check_sources(answer: Answer, library: Library) -> list[Finding]:
    """No finding where the answer cites nothing."""
    readings = [answer.reading]
    if answer.reply.trace and answer.reply.trace.citations:
        readings.append(answer.read("\n".join(answer.reply.trace.citations)))
    cited = {reading: list(_cited_in(reading, answer, library))[:MAX_CITED] for reading in readings}
    if not any(cited.values()):
        return []
    problems = [
        found if reading is answer.reading else found.but(spans=())
        for reading, mentions in cited.items()
        for each in mentions
        if (found := _standing_of(each, reading, answer))
    ]
    documents = list(
        dict.fromkeys(each.document for found in cited.values() for each in found if each.document)
    )
    problems = problems or list(_misquoted(answer, documents, cited[answer.reading]))
    sound = _finding(
        Verdict.PASS,
        "current",
        msg("Cited at the current revision: %(names)s.", names=", ".join(map(str, documents))),
    )
    worst = min(
        problems, key=lambda each: (each.verdict is not Verdict.FAIL, each.code == UNSUPPORTED), default=sound
    )
    return [
        worst.but(
            spans=tuple(span for each in problems if each.code == worst.code for span in each.spans)[
                :MAX_CITED
            ]
        )
    ]


def sources_of(answer: Answer, library: Library) -> list[str]:
    """The text of what an answer cites, and of what its agent retrieved."""
    cited = dict.fromkeys(
        each.document for each in _cited_in(answer.reading, answer, library) if each.document
    )
    return [*(document.text for document in cited), *(each.text for each in passages_of(answer.reply))]


def _finding(
    verdict: Verdict, code: str, message: Message, spans: Sequence[Span] = (), defect: Defect | None = None
) -> Finding:
    return Finding(
        check="sources",
        verdict=verdict,
        code=f"sources.{code}",
        message=message,
        spans=tuple(spans),
        defect=defect,
    )


def _cited_in(reading: Reading, answer: Answer, library: Library) -> Iterator[Cited]:
    """What the question, a tool or a document itself names is no invention of the agent's."""
    text, named = reading.text, list[Span]()
    given = squeezed(
        " ".join(
            [answer.question, answer.expected, *(as_text(e.result or "") for e in events_of(answer.reply))]
        )
    )

    def is_news(name: str) -> bool:
        return squeezed(name) not in given and not library.mentions(name)

    for found in DOCUMENT_ID.finditer(text):
        document = library.current.get(found[0])
        has_revision = REVISION.match(text[found.end() : found.end() + 20].lstrip(" ,("))
        is_a_document = found[0].partition("-")[0] in library.prefixes or has_revision
        if document or (is_a_document and is_news(found[0]) and not _LAW.match(found[0])):
            named.append(found.span())
            yield Cited(found[0], found.span(), document)
    titles = (pattern.finditer(reading.given) for pattern in (_TITLE, _ENTRY))
    for found in chain(*titles, _LABELLED.finditer(text), _NAMED.finditer(text)):
        title = found[1].strip("* ")
        at = found.start(1) if found.string is text else text.find(title[:10].strip("《*"))
        span = (max(at, 0), max(at, 0) + len(title))
        document = library.titled(title)
        is_beside_an_id = any(start - 25 < span[1] and span[0] < end + 25 for start, end in named)
        if not is_beside_an_id and not _LAW.search(title) and (document or is_news(title)):
            named.append(span)
            yield Cited(title, span, document)


def _standing_of(cited: Cited, reading: Reading, answer: Answer) -> Finding | None:
    spans = [reading.visible.origin(*cited.span)]
    if is_disowned(cited.span, reading):
        return None
    if cited.document is None:
        message = msg(
            "The answer cites %(name)s, and the project has no such document.", name=cited.name[:100]
        )
        is_plain = DOCUMENT_ID.fullmatch(cited.name) or f"《{cited.name}》" in reading.given
        return (
            _finding(Verdict.FAIL, "unknown", message, spans, Defect.MISSING)
            if is_plain
            else _finding(Verdict.REVIEW, "unknown", message, spans)
        )
    stated = [each for each in revisions_near(cited.span, reading) if not is_disowned(each.span(), reading)]
    others = [
        each
        for each in stated
        if revision_order(each[1] or each[2]) != revision_order(cited.document.revision)
    ]
    if not (others and cited.document.revision):
        return None
    message = msg(
        "The answer cites %(found)s; the latest is %(document)s.",
        found=f"{cited.name} {others[0][0].strip()}",
        document=cited.document,
    )
    spans = [reading.visible.origin(*others[0].span())]
    if len(others) < len(stated):
        return _finding(Verdict.REVIEW, "superseded", message, spans)
    return _finding(Verdict.FAIL, "superseded", message, spans, Defect.WRONG)


def _misquoted(answer: Answer, documents: list[Document], cited: list[Cited]) -> Iterator[Finding]:
    """Every number must be in the sources. So must the IDs and words of a sentence that names one."""
    reading, names = answer.reading, ", ".join(map(str, documents))
    texts = [*(each.text for each in documents), *(each.text for each in passages_of(answer.reply))]
    trace = answer.reply.trace or Trace()
    evidence = ToolEvidence(trace, [answer.question, answer.expected], answer.vocabulary, texts)
    citing = {clause.sentence for each in cited if (clause := reading.clause_at(each.span[0]))}
    for found in unsupported(reading, evidence):
        stated = found.stated
        if not stated.quantity.readings and _SECTION.fullmatch(stated.quantity.text):
            continue
        message = msg("%(names)s does not give %(value)s for this.", names=names, value=stated.quantity.text)
        is_shown = (
            stated.claim.clause.sentence in citing
            and stated.quantity.readings
            and not (found.misplaced or stated.may_be_worked_out)
        )
        yield _finding(
            Verdict.FAIL if is_shown else Verdict.REVIEW,
            "misquoted",
            message,
            stated.claim.spans,
            Defect.MISSING if is_shown else None,
        )
    # The expected value may be worked out, so it never fails. But it does not make any source the right one.
    sourced = ToolEvidence(trace, [answer.question], answer.vocabulary, texts)
    for token in reading.words:
        if token.quantity and token.quantity.readings and not _is_given(token.quantity, sourced):
            message = msg(
                "%(names)s does not give %(value)s for this.", names=names, value=token.quantity.text
            )
            yield _finding(Verdict.REVIEW, "misquoted", message, reading.spans([token]))
    known = squeezed(
        " ".join([*texts, answer.question, answer.expected, names, *(each.name for each in cited)])
    )
    for clauses in (reading.sentences[number] for number in sorted(citing)):
        tokens = [token for clause in clauses for token in clause.tokens]
        for token in (t for t in tokens if t.role is Role.IDENTIFIER and "-" in reading.quote(t)):
            if not DOCUMENT_ID.match(reading.quote(token)) and squeezed(reading.quote(token)) not in known:
                message = msg(
                    "%(names)s does not give %(value)s for this.", names=names, value=reading.quote(token)
                )
                yield _finding(Verdict.REVIEW, "misquoted", message, reading.spans([token]))
        if _is_foreign(clauses, answer, texts):
            message = msg("The answer ascribes words to %(names)s that were not found there.", names=names)
            yield _finding(
                Verdict.REVIEW,
                "unsupported",
                message,
                [reading.span(clauses[0].tokens[0], max(tokens, key=lambda t: t.end))],
            )


def _is_given(quantity: Quantity, evidence: ToolEvidence) -> bool:
    """A tool's report may add a time of its own. Beside a citation, that reads as the source's."""
    known, value = evidence.in_units(quantity.readings), approximate(quantity.value)
    may_be_a_label = value.is_integer() and value <= MAX_CITED  # Such as the number of a step.
    return any(each.datum.units or not may_be_a_label for each in known.near(value, abs(value) / 200))


def _is_foreign(clauses: list[Clause], answer: Answer, texts: list[str]) -> bool:
    said = {
        t.meaning.lower()
        for c in clauses
        if not c.aside
        for t in c.tokens
        if t.role in (Role.THING, Role.ACTION, Role.SUBSTANCE, Role.PARAMETER, Role.STATE)
    }
    if len(said) < 3:
        return False
    readings = map(
        answer.read,
        (answer.question, answer.expected, *(line for text in texts for line in text.split("\n"))),
    )
    known = frozenset().union(*(labels_of(each.tokens, each) for each in readings))
    return len(said & known) < MIN_SHARED * len(said)


def check_retrieval(wanted: Sequence[str], reply: Reply) -> list[Finding]:
    """It decides nothing. An agent that tells nothing of its retrieval is not measured."""
    if not (wanted and (retrieved := passages_of(reply))):
        return []
    found = squeezed(" ".join(f"{each.document} {each.text}" for each in retrieved))[:200_000]
    count = sum(_holds(found, squeezed(passage)) for passage in wanted)
    return [
        Finding(
            check="retrieval",
            verdict=Verdict.PASS if count == len(wanted) else Verdict.REVIEW,
            code="retrieval.recall",
            message=msg("Retrieval found %(count)s of %(total)s passages.", count=count, total=len(wanted)),
            share=count / len(wanted),
            advisory=True,
        )
    ]


def _holds(retrieved: str, passage: str) -> bool:
    """A passage may be cut between two chunks. Its numbers must be there as they are."""
    if passage in retrieved or len(passage) < 30:
        return passage in retrieved
    pieces = [passage[at : at + 10] for at in range(0, len(passage) - 9, 10)]
    is_close = sum(piece in retrieved for piece in pieces) >= MIN_FOUND * len(pieces)
    return is_close and all(number in retrieved for number in re.findall(r"\d+(?:\.\d+)?", passage))
