"""Drafts from a language model. None counts until a person has approved it."""

from collections.abc import Sequence
from typing import Any

from audit.canonical import canonical
from audit.ledger import Change, audited
from audit.messages import BadInput, Message, Refusal, dump_messages, msg
from audit.models import User
from cases import graphs, services
from cases.authoring.drafts import document_prompt, draft_prompt, read_drafts
from cases.changes import stored_specs
from cases.documents import current_library
from cases.fab.graph import Graph
from cases.models import Drafting, TestCase
from cases.scoring.library import Document

Status = Drafting.Status


def request_drafts(
    author: str,
    what: Any,
    count: int,
    *,
    suite_name: str = "",
    about: Sequence[str] = (),
    actor: User,
    reason: str,
) -> Drafting:
    """`author` is the NAME@VERSION of the model. Asking it is the caller's part."""
    if what == Drafting.What.CASES and not suite_name:
        raise BadInput("drafts.suite", msg("Name the suite that the drafted cases should go to."))
    with audited(actor=actor, reason=reason) as change:
        suite = services.open_suite(change, suite_name) if what == Drafting.What.CASES else None
        drafting = Drafting(
            author=author, what=what, count=count, about="\n".join(about), suite=suite, requested_by=actor
        )
        prompt_of(drafting)  # Refuses now what the worker would refuse later.
        change.save(drafting, action="drafting.requested")
    return drafting


def prompt_of(drafting: Drafting) -> str:
    what: Any = drafting.what
    about = drafting.about.splitlines()
    if documents := _documents(drafting):
        return "\n\n".join(each.content for each in document_prompt(documents, drafting.count))
    return "\n\n".join(each.content for each in draft_prompt(_graph(drafting), what, drafting.count, about))


def record_reply(drafting: Drafting, reply: str) -> Drafting:
    """Store what is sound in the model's reply. A second reply to the same request changes nothing."""
    what: Any = drafting.what
    drafts = read_drafts(reply, _graph(drafting), what, _documents(drafting))
    problems, actor, reason = list(drafts.problems), drafting.requested_by, f"Drafted by {drafting.author}"
    with audited(actor=actor, reason=reason) as change:
        drafting = Drafting.objects.get(pk=drafting.pk)
        if not drafting.is_open:
            return drafting
        kept: list[Any] = [lot.dump() for lot in drafts.lots]
        if suite := drafting.suite:
            known = stored_specs(suite.name, [case.key for case in drafts.cases])  # A model revises nothing.
            problems += (msg("The suite already asks the question of %(key)s.", key=key) for key in known)
            new = [case for case in drafts.cases if case.key not in known]
            kept = services.store_cases(
                suite.name, new, status=TestCase.Status.DRAFT, actor=actor, reason=reason
            ).new
        drafting.drafts = canonical(kept)
        return _conclude(change, drafting, Status.DRAFTED if kept else Status.FAILED, problems)


def record_failure(drafting: Drafting, cause: Message) -> Drafting:
    with audited(actor=drafting.requested_by, reason=f"No drafts from {drafting.author}") as change:
        drafting = Drafting.objects.get(pk=drafting.pk)
        return _conclude(change, drafting, Status.FAILED, [cause]) if drafting.is_open else drafting


def approve_drafts(drafting_id: int, chosen: Sequence[str], *, actor: User, reason: str) -> None:
    """`chosen` holds keys of cases or IDs of lots. The other drafts are turned down."""
    with audited(actor=actor, reason=reason) as change:
        drafting = Drafting.objects.get(pk=drafting_id)
        if drafting.status != Status.DRAFTED:
            raise Refusal("drafts.closed", msg("These drafts are not waiting for approval."))
        waiting = drafting.cases.filter(status=TestCase.Status.DRAFT)
        services.set_status(
            waiting.filter(key__in=chosen), TestCase.Status.ACTIVE, actor=actor, reason=reason
        )
        services.set_status(waiting, TestCase.Status.RETIRED, actor=actor, reason=reason)
        if lots := [lot for lot in drafting.lots if lot.id in chosen]:
            graph = graphs.current_graph()
            graphs.revise_graph(change, graph.but(lots=(*graph.lots, *lots)))
        drafting.status = Status.REVIEWED
        change.save(drafting, action="drafting.reviewed", approved=list(chosen))


def _documents(drafting: Drafting) -> list[Document]:
    """Those that `about` names as `document:ID`. Anything else there is a ref of the graph."""
    named = [ref.removeprefix("document:").upper() for ref in drafting.about.splitlines()]
    current = current_library().current if "document:" in drafting.about and drafting.suite else {}
    return [current[id] for id in named] if current and {*named} <= current.keys() else []


def _graph(drafting: Drafting) -> Graph:
    """Cases must be true of the fab that their suite's runs use."""
    return drafting.suite.graph.graph if drafting.suite and drafting.suite.graph else graphs.current_graph()


def _conclude(change: Change, drafting: Drafting, status: str, problems: Sequence[Message]) -> Drafting:
    drafting.status, drafting.problems = status, dump_messages(problems)
    change.save(drafting, action=f"drafting.{status}")
    return drafting
