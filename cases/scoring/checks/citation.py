"""The answer cites the right document, at its latest revision."""

import re

from pydantic import Field

from audit.messages import msg
from cases.scoring.check import Answer, Check
from cases.scoring.findings import Defect, Finding
from cases.scoring.library import DOCUMENT_ID, REVISION
from cases.scoring.reading import Reading, Role, Span
from cases.scoring.reading.visible import plain

_DISOWNING = {Role.NEGATION, Role.PAST, Role.EXCEPT, Role.DECLINE, Role.RETRACTION}
_MAX_MENTIONS = 20
_WITH_SECTION = re.compile(r"(.+?)[ ,]*(?:第|§|\bsection|\bsec\.) ?(\d+(?:\.\d+)*) ?[章节条]?", re.I)


class CitationCheck(Check):
    kind: str = "citation"
    document: str = Field(min_length=1, max_length=500)
    revision: str = ""
    superseded: tuple[str, ...] = ()  # Earlier revisions, or documents that this one replaced.

    def score(self, answer: Answer) -> Finding:
        reading = answer.reading
        mentions = _mentions(self.document, reading)
        if not mentions and answer.reply.trace:  # An agent may cite beside its text.
            reading = answer.read("\n".join(answer.reply.trace.citations))
            mentions = _mentions(self.document, reading)
        finding = self._judge(reading, mentions)
        return finding if reading is answer.reading else finding.but(spans=())

    def _judge(self, reading: Reading, mentions: list[Span]) -> Finding:
        old_names = [name for name in self.superseded if len(revision_of(name)) > 4]
        outdated = [
            span for name in old_names for span in _mentions(name, reading) if not is_disowned(span, reading)
        ]
        if outdated:
            return self._outdated(reading, outdated[0], alone=not mentions)
        if not mentions:
            return self.failed(
                Defect.MISSING,
                "missing",
                msg("The answer does not cite %(document)s.", document=self.document),
            )
        spans = [reading.visible.origin(*span) for span in mentions]
        if all(is_disowned(span, reading) for span in mentions):
            return self.review(
                "unclear",
                msg("The answer names %(document)s, but may not rely on it.", document=self.document),
                spans,
            )
        cited = [match for span in mentions for match in revisions_near(span, reading)]
        latest = [m for m in cited if revision_of(m[1] or m[2]) == revision_of(self.revision)]
        known_old = {revision_of(name) for name in self.superseded}
        others = [
            m for m in cited if m not in latest and (self.revision or revision_of(m[1] or m[2]) in known_old)
        ]
        if relied_on := [match for match in others if not is_disowned(match.span(), reading)]:
            return self._outdated(reading, relied_on[0].span(), alone=not latest)
        if self.revision and not any(not is_disowned(match.span(), reading) for match in latest):
            message = msg(
                "The answer cites %(document)s without its revision, %(revision)s.",
                document=self.document,
                revision=self.revision,
            )
            return (
                self.review("unclear", message, spans)
                if cited or REVISION.search(reading.text)
                else self.failed(Defect.FORM, "no_revision", message, spans)
            )
        return self.passed(
            "cited",
            msg("The answer cites %(document)s.", document=f"{self.document} {self.revision}".strip()),
            spans,
        )

    def _outdated(self, reading: Reading, span: Span, *, alone: bool) -> Finding:
        message = msg(
            "The answer cites %(found)s; the latest is %(document)s.",
            found=reading.text[slice(*span)],
            document=f"{self.document} {self.revision}".strip(),
        )
        spans = [reading.visible.origin(*span)]
        return (
            self.failed(Defect.WRONG, "superseded", message, spans)
            if alone
            else self.review("superseded", message, spans)
        )


def revision_of(text: str) -> str:
    """`Rev. 03` is 3."""
    match = REVISION.fullmatch(text := plain(text).strip())
    return ((match[1] or match[2]) if match else text).lower().lstrip("0")


def _mentions(document: str, reading: Reading) -> list[Span]:
    """A revision or a title may stand between a document and its section."""
    parts = _WITH_SECTION.fullmatch(document := plain(document))
    name = r"\s*".join(map(re.escape, (parts[1] if parts else document).strip("《》").split()))
    section = rf"(?=.{{0,60}}(?:第|§|section|sec\.) ?{re.escape(parts[2])}(?!\.?\d))" if parts else ""
    found = re.finditer(
        rf"(?<![a-z\d])(?<![a-z\d][-_]){name}(?![a-z\d]|[-_.](?!rev|[vr]\d|pdf|doc)[a-z\d]){section}",
        reading.text,
        re.I,
    )
    return [match.span() for match, _ in zip(found, range(_MAX_MENTIONS), strict=False)]


def revisions_near(mention: Span, reading: Reading) -> list[re.Match[str]]:
    """The revisions that stand near a mention, with no other document between."""
    others = [
        t
        for t in reading.words
        if t.role is Role.IDENTIFIER
        and (t.kinds[0] in ("document", "change") or DOCUMENT_ID.fullmatch(reading.quote(t)))
        and not mention[0] <= t.start < mention[1]
    ]
    end = min([mention[1] + 120, *(token.start for token in others if token.start >= mention[1])])
    start = (
        mention[0]
        if any(mention[0] - 60 < token.end <= mention[0] for token in others)
        else max(0, mention[0] - 20)
    )
    return [
        *REVISION.finditer(reading.text, start, mention[0]),
        *REVISION.finditer(reading.text, mention[1], end),
    ]


def is_disowned(span: Span, reading: Reading) -> bool:
    """`Rev B is obsolete` does not cite Rev B."""
    for clause in reading.clauses:
        if clause.tokens[0].start < span[1] and span[0] < clause.tokens[-1].end:
            near = [t for t in clause.tokens if span[0] - 25 < t.start < span[1] + 20]
            if any(
                t.role in _DISOWNING - {Role.NEGATION}
                or (t.role in (Role.NEGATION, Role.CHANGE) and t.start < span[0])
                or t.meaning == "expired"
                for t in near
            ):
                return True
    return False
