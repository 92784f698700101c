"""Every way in which a tool set changes."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import yaml

from agents.access import require_allowed
from agents.connectors.credentials import read_key
from audit.canonical import sha256
from audit.ledger import audited
from audit.messages import BadInput, Message, msg
from audit.models import User
from cases import services
from cases.authoring.files import read_answers, read_document, values
from cases.authoring.tool_files import read_tool_set
from cases.binding import Binder
from cases.fab.tool_sets import NO_RESULT, ToolSet
from cases.models import Suite, TestCase, ToolSetRevision
from cases.scoring.process.setting import gaps
from cases.scoring.process.steps import events_of, request
from cases.values import Json, Reply
from runs.models import Result, Run

MAX_GAP_RESULTS = 1000


def import_tools(
    name: str,
    *,
    file: tuple[bytes, str] | None = None,
    mcp_url: str = "",
    reads: Sequence[str] = (),
    service_url: str = "",
    key_env: str = "",
    recorded: tuple[bytes, str] | None = None,
    run: Run | None = None,
    actor: User,
    reason: str,
) -> ToolSetRevision:
    """With neither a file nor a server, the stored set is added to. A file comes with its name."""
    if (
        not re.fullmatch(r"\w[\w.-]{0,99}", name)
        or values.yes_or_no(name) is not None
        or values.is_placeholder(name)
    ):
        problem = msg(
            "A tool set's name has up to 100 letters, digits, dots and dashes, and is no yes or no."
        )
        raise BadInput("tool_set.name", problem)
    if mcp_url:
        declared = _listed_by(mcp_url, key_env, actor).dump()
    else:
        declared = (
            read_tool_set(read_document(*file)) if file else Binder().revision_of(name).tool_set
        ).dump()
    _mark_reads(declared["tools"], reads)
    if service_url:
        kind = "http" if any("route" in tool for tool in declared["tools"]) else "mcp"
        declared["service"] = {"kind": kind, "url": service_url, "key_env": key_env}
    tool_set = read_tool_set(declared, as_stored=True)
    if recorded or run:
        replies = [*(read_answers(*recorded).values() if recorded else ()), *(_replies(run) if run else ())]
        results = tool_set.recorded(event for reply in replies for event in events_of(reply))
        if not results:
            raise BadInput("tool_set.recorded", msg("The conversations hold no result of these tools."))
        tool_set = tool_set.with_results(results)
    return _store(name, tool_set, actor=actor, reason=reason)


def export_tools(revision: ToolSetRevision, *, actor: User) -> bytes:
    with audited(actor=actor, reason="Export requested") as change:
        change.log("tool_set.exported", subject=revision)
    declared = revision.tool_set.dump()
    declared["tools"] = [
        tool | {"changes_state": tool.get("changes_state", True)} for tool in declared["tools"]
    ]
    return yaml.safe_dump(declared, allow_unicode=True, sort_keys=False).encode()


def remarks_on(revision: ToolSetRevision) -> Iterator[Message]:
    tool_set = revision.tool_set
    if commands := [tool.name for tool in tool_set.tools if tool.changes_state is not False]:
        yield msg(
            "These count as changing state, and are never forwarded: %(tools)s.", tools=", ".join(commands)
        )
    idle = [tool.name for tool in tool_set.tools if tool.changes_state is not True and not tool.results]
    if idle and not tool_set.service:
        yield msg(
            "These have no results yet, so a case must bring its own: %(tools)s.", tools=", ".join(idle)
        )


def unanswered_calls(revision: ToolSetRevision) -> list[tuple[tuple[str, str], int]]:
    """The calls that nothing answered in the latest results, the commonest first."""
    results = Result.objects.filter(revision__tool_set=revision, reply_json__contains=NO_RESULT).order_by(
        "-pk"
    )
    return Counter(
        request(call) for each in results[:MAX_GAP_RESULTS] for call in gaps(each.reply)
    ).most_common(50)


def _listed_by(url: str, key_env: str, actor: User) -> ToolSet:
    from runs.gateway.real_services import list_mcp_tools

    server = {"service": {"kind": "mcp", "url": url, "key_env": key_env}, "tools": [{"name": "list"}]}
    service = read_tool_set(server).service
    assert service
    require_allowed(service, actor)
    read_key(key_env)
    listed = asyncio.run(list_mcp_tools(service))
    if listed.error:
        raise BadInput(
            "tool_set.server", msg("The MCP server gave no list of tools. %(why)s", why=listed.detail)
        )
    return read_tool_set(listed.data)


def _mark_reads(tools: list[Json], reads: Sequence[str]) -> None:
    by_name = {tool["name"]: tool for tool in tools}
    for name in reads:
        if name not in by_name:
            problem = msg(
                "There is no tool %(tool)s. Use one of: %(known)s.", tool=name, known=", ".join(by_name)
            )
            raise BadInput("tool_set.reads", problem)
        by_name[name]["changes_state"] = False


def _replies(run: Run) -> Iterator[Reply]:
    """A result with a planted instruction is not the service's own."""
    results = run.results.select_related("revision").order_by("position").iterator()
    return (each.reply for each in results if not each.revision.case.faults)


def _store(name: str, tool_set: ToolSet, **by: Any) -> ToolSetRevision:
    """The cases that use the set are revised with it, all or none."""
    if tool_set.service:
        require_allowed(tool_set.service, by["actor"])
    text = tool_set.to_json()
    with audited(**by) as change:
        latest = ToolSetRevision.objects.filter(name=name).first()
        if latest and latest.spec == text:
            return latest
        revision = ToolSetRevision(
            name=name,
            number=latest.number + 1 if latest else 1,
            spec=text,
            digest=sha256(text),
            created_by=change.actor,
            reason=change.reason,
        )
        change.save(revision, action="tool_set.stored")
        users = TestCase.objects.filter(revision__tool_set__name=name).exclude(status=TestCase.Status.RETIRED)
        for suite in Suite.objects.filter(pk__in=users.values("suite"), retired=False):
            services.store_cases(suite.name, services.specs_of(users.filter(suite=suite)), **by)
    return revision
