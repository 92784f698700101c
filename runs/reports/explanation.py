"""Why an answer got its verdict, for whoever wants to mend the case, the vocabulary or a rule."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from audit.commands import printable
from audit.display import say
from audit.messages import Message
from runs.models import VERDICTS
from runs.reports.records import Detail, ResultRecord
from runs.reports.terminal import shorten


def explain(record: ResultRecord, understood: Sequence[Message]) -> str:
    facts = [
        (_("Question"), record.input_text),
        (_("Expected"), record.expected_output),
        *((_("Understood as"), say(line)) for line in understood),
        *(fact for detail in record.details if not detail.advisory for fact in _facts(detail, record)),
    ]
    title = f"{record.key}: {VERDICTS[record.verdict]} {record.failure_class or ''}".rstrip()
    lines = [title, *(f"  {label}: {shorten(text, 400)}" for label, text in facts if text)]
    return "\n".join(map(printable, lines))


def _facts(detail: Detail, record: ResultRecord) -> Iterator[tuple[str, str]]:
    def quoted(span: tuple[int, int]) -> str:
        return record.actual_output[slice(*span)]

    if detail.turn is None:  # The offsets of an earlier turn are into another text.
        if detail.statement:
            yield _("Taken as the answer"), quoted(detail.statement)
        for fired in detail.fired:
            objection = _("“%(word)s” objects to “%(value)s”.") % {
                "word": quoted(fired.word),
                "value": quoted(fired.on),
            }
            yield _("Rule %(name)s") % {"name": fired.rule}, objection
    yield f"{VERDICTS[detail.verdict]} ({detail.code})", detail.message
