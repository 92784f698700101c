"""Every way in which a project's documents change, and what follows for its cases."""

from collections.abc import Sequence
from functools import lru_cache

from audit import scope
from audit.canonical import canonical, sha256
from audit.ledger import audited
from audit.messages import BadInput, Message, msg, together
from audit.models import User
from cases import services
from cases.authoring.documents.drafting import draft_from
from cases.authoring.documents.reading import read_source
from cases.changes import stored_specs
from cases.models import DocumentRevision, Drafting, TestCase
from cases.scoring.checks import CitationCheck
from cases.scoring.library import Document, Library, revision_order, squeezed

MAX_FILES = 1000


def import_documents(
    files: Sequence[tuple[bytes, str]], *, actor: User, reason: str
) -> list[DocumentRevision]:
    """All or none. Each file comes with its name. Returns those that were new."""
    if len(files) > MAX_FILES:
        raise BadInput("document.count", msg("Import at most %(limit)s documents at once.", limit=MAX_FILES))
    read, problems = [], []
    for data, name in files:
        try:
            read.append((read_source(data, name), name))
        except BadInput as error:
            problems.append(error.message)
    with audited(actor=actor, reason=reason) as change:
        stored = []
        for document, name in read:
            alike = DocumentRevision.objects.filter(
                code__iexact=document.id, revision=document.revision
            ).first()
            if alike and alike.digest != sha256(document.text) and document.revision:
                problems.append(
                    msg(
                        "%(file)s differs from the stored %(name)s. Give it a new revision.",
                        file=name,
                        name=alike,
                    )
                )
            elif not alike or alike.digest != sha256(document.text):
                row = DocumentRevision.of(document, filename=name[:300], created_by=actor, reason=reason)
                change.save(row, action="document.stored")
                stored.append(row)
        if problems:
            raise BadInput("document.unusable", together(problems))
    return stored


def library_at(revision_id: int | None) -> Library:
    """The documents as they stood when this one had been stored."""
    return (
        _library(
            scope.current().project, DocumentRevision.objects.get(pk=revision_id).created_at, revision_id
        )
        if revision_id
        else Library()
    )


@lru_cache(maxsize=4)
def _library(project: str, stored_at: object, revision_id: int) -> Library:
    return Library(
        each.document for each in DocumentRevision.objects.filter(pk__lte=revision_id).order_by("pk")
    )


def current_library() -> Library:
    return library_at(DocumentRevision.objects.values_list("pk", flat=True).first())


def outdated_by(current: Document) -> list[tuple[TestCase, Message]]:
    """The cases that rest on a passage which is gone, or that demand an earlier revision."""
    rows = DocumentRevision.objects.filter(code__iexact=current.id).exclude(digest=sha256(current.text))
    earlier = [each.document for each in rows]
    in_use = TestCase.objects.exclude(status=TestCase.Status.RETIRED).select_related("revision", "suite")
    found = []
    for case in in_use.filter(revision__spec__regex='"passages"|"citation"').iterator():
        spec = case.revision.case
        for passage in spec.passages:
            if (said := squeezed(passage)) not in current.squeezed and any(
                said in old.squeezed for old in earlier
            ):
                found.append((case, msg("This passage has changed: %(passage)s", passage=passage[:200])))
        for check in (check for check in spec.checks if isinstance(check, CitationCheck) and check.revision):
            if squeezed(check.document) == squeezed(current.id) and revision_order(
                check.revision
            ) != revision_order(current.revision):
                found.append((case, msg("It demands revision %(revision)s.", revision=check.revision)))
    return found


def draft_cases(documents: Sequence[Document], suite_name: str, *, actor: User, reason: str) -> Drafting:
    """A question that the suite already asks is drafted anew if its passage has changed."""
    made = [case for document in documents for case in draft_from(document)]
    known = stored_specs(suite_name, [case.key for case in made])
    new = [case for case in made if case.key not in known]
    changed = [case for case in made if case.key in known and known[case.key].passages != case.passages]
    if not (new or changed):
        raise BadInput(
            "document.no_drafts", msg("These documents hold no further numbered steps or parameter tables.")
        )
    with services.storing(
        suite_name, [*new, *changed], status=TestCase.Status.DRAFT, actor=actor, reason=reason
    ) as (change, _):
        keys = [case.key for case in (*new, *changed)]
        services.set_status(
            TestCase.objects.filter(suite__name=suite_name, key__in=[c.key for c in changed]),
            TestCase.Status.DRAFT,
            actor=actor,
            reason=reason,
        )
        drafting = Drafting(
            what=Drafting.What.CASES,
            count=len(keys),
            about="\n".join(f"document:{each.id}" for each in documents),
            suite=services.find_suite(suite_name),
            requested_by=actor,
            status=Drafting.Status.DRAFTED,
            drafts=canonical(keys),
        )
        change.save(drafting, action="drafting.drafted")
    return drafting
