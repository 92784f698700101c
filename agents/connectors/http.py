"""Any service that takes and returns JSON: a template lays out the request, and paths find the answer."""

from functools import cache
from itertools import groupby, pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, ValidationInfo, model_validator
from yarl import URL

from agents.connectors import failures
from agents.connectors.base import BadSetting
from agents.connectors.decoding import (
    as_text,
    join,
    parse_or_keep,
    read_arguments,
    read_content,
    read_passage,
    read_usage,
)
from agents.connectors.dialog import Dialog
from agents.connectors.failures import AttemptFailed
from agents.connectors.remote import Payload
from agents.connectors.template import fill
from agents.connectors.templated import Templated
from audit.messages import msg
from cases.values import ErrorKind, Event, Json, Usage


@cache
def _compile(path: str) -> Any:
    import jsonpath

    return jsonpath.compile(path)


def _check_path(path: str, info: ValidationInfo) -> str:
    from jsonpath import JSONPathError

    try:
        _compile(path)
    except JSONPathError:
        problem = msg("Give a JSONPath, such as $.data.answer or $['数据']['回答'].")
        raise BadSetting(str(info.field_name), problem) from None
    return path


Path = Annotated[str, Field(max_length=500), AfterValidator(_check_path)]


def find(path: str, document: Any) -> list[Any]:
    """What the path matches, nulls aside. Zero and false are values like any other."""
    if not path:
        return []
    if isinstance(document, str):  # The library would parse it as JSON a second time.
        return [document] if path == "$" else []
    return [value for value in _compile(path).findall(document) if value is not None]


def find_items(path: str, document: Any) -> list[Any]:
    """The path may name a list, or each of its items."""
    return [
        item for found in find(path, document) for item in (found if isinstance(found, list) else [found])
    ]


class Http(Templated):
    connector: Literal["http"] = "http"
    method: Literal["POST", "GET"] = "POST"
    request: Payload = {}
    reply_path: Path = Field(min_length=1)
    error_path: Path = ""
    done_path: Path = ""  # Marks the last event of a stream that does not end with [DONE].
    session_path: Path = ""  # For a service that names the session itself.
    usage_path: Path = ""
    messages_path: Path = ""
    trace_path: Path = ""
    citations_path: Path = ""
    passages_path: Path = ""  # What its retriever found.
    confidence_path: Path = ""

    @model_validator(mode="after")
    def _check_request(self) -> Self:
        if not self.used & {"input", "messages"}:
            problem = msg("The question would never be sent. Put {{input}} where the agent reads it.")
            raise BadSetting("request", problem)
        if self.method == "GET" and (self.request or self.parameters):
            raise BadSetting("request", msg("A GET has no body. Put the placeholders in the URL's query."))
        if self.session_path and "session" not in self.used:
            problem = msg("It would never be sent. Put {{session}} where the agent reads it.")
            raise BadSetting("session_path", problem)
        return self

    @property
    def address(self) -> URL:
        return URL(self.url)

    @property
    def templates(self) -> Json:
        return {
            "url": list(self.address.query.values()),
            "request": self.request,
            "parameters": self.parameters,
        }

    async def answer(self, dialog: Dialog) -> Any:
        values = self.values(dialog, remembers="session" in self.used)
        if self.session_path:
            values["session"] = dialog.conversation
        url = self.address
        if url.query:
            url = url.with_query([(name, as_text(fill(value, values))) for name, value in url.query.items()])
        body = fill(self.request | self.parameters, values) if self.method == "POST" else None
        reading = Reading(self, dialog)
        request = await dialog.send(url, body, reading.read)
        dialog.usages.append(reading.usage)
        _report_messages(dialog, reading.messages)
        if not request.complete:
            raise failures.broken_off(reading.text)
        if not reading.pieces:
            raise reading.no_single_answer(0)
        return reading.text if request.streamed else reading.pieces[0]


class Reading:
    """Gathers one turn's reply, from one document or from each event of a stream."""

    def __init__(self, paths: Http, dialog: Dialog) -> None:
        self.paths = paths
        self.dialog = dialog
        self.pieces: list[Any] = []
        self.messages: list[Json] = []
        self.usage: Usage | None = None
        self.document: Any = None

    @property
    def text(self) -> str:
        pieces = [text for piece in self.pieces if (text := as_text(piece))]
        return pieces[-1] if _repeats_itself(pieces) else join(pieces)

    def read(self, document: Any) -> bool:
        paths, dialog, self.document = self.paths, self.dialog, document
        if any(find(paths.error_path, document)):
            raise failures.reported(dialog.excerpt(document))
        found = find(paths.reply_path, document)
        if len(found) > 1:
            raise self.no_single_answer(len(found))
        self.pieces += found
        if paths.stream and found and found != [""]:
            dialog.first_token()
        for session in find(paths.session_path, document):
            dialog.conversation = session
        for usage in find(paths.usage_path, document):
            self.usage = read_usage(usage)
        self._read_trace(document)
        return any(find(paths.done_path, document))

    def _read_trace(self, document: Any) -> None:
        paths, dialog = self.paths, self.dialog
        self.messages += find_items(paths.messages_path, document)
        for event in find_items(paths.trace_path, document):
            if event.get("kind") not in ("user", "answer"):  # The dialog notes those itself.
                dialog.report(
                    {name: event[name] for name in Event.model_fields if event.get(name) is not None}
                )
        dialog.citations += [
            as_text(dialog.clean(each)) for each in find_items(paths.citations_path, document)
        ]
        dialog.retrieved += map(read_passage, dialog.clean(find_items(paths.passages_path, document)))
        for stated in map(parse_or_keep, find(paths.confidence_path, document)):
            dialog.confidence = stated if type(stated) in (int, float) and 0 <= stated <= 1 else None

    def no_single_answer(self, count: int) -> AttemptFailed:
        message = msg(
            "%(path)s matches %(count)s values, not one. Check reply_path. The reply was: %(detail)s",
            path=self.paths.reply_path,
            count=count,
            detail=self.dialog.excerpt(self.document),
        )
        return AttemptFailed(ErrorKind.MALFORMED, message)


def _repeats_itself(pieces: list[str]) -> bool:
    """Whether each event holds the whole text so far. The last may differ: RAGFlow adds its citations."""
    texts = [text for text, _ in groupby(pieces)]
    grows = [later.startswith(text) for text, later in pairwise(texts)]
    if len(texts) == 2:  # `1` and `15` may well be 115.
        return grows[0] and not texts[1].replace(".", "").isdigit()
    return (
        all(grows[:2]) and all(grows[:-1])
        if grows
        else len(pieces) > 1 and not texts[0].isdigit() and len(texts[0]) > 3
    )


def _report_messages(dialog: Dialog, messages: list[Json]) -> None:
    """Report this turn's thoughts and calls. Earlier turns are echoed too, and would look like a loop."""
    asked = [position for position, message in enumerate(messages) if message.get("role") == "user"]
    events: list[Json] = []
    waiting: dict[Any, Json] = {}
    for message in messages[asked[-1] + 1 if asked else 0 :]:
        text, actor = read_content(message.get("content")), message.get("name") or ""
        if message.get("role") == "tool" and message.get("tool_call_id") in waiting:
            waiting.pop(message.get("tool_call_id"))["result"] = parse_or_keep(text)
        elif message.get("role") == "assistant" and text and message is not messages[-1]:
            events.append({"kind": "thought", "actor": actor, "text": text})
        for call in message.get("tool_calls") or ():
            name, arguments = call["function"]["name"], read_arguments(call["function"].get("arguments"))
            events.append({"kind": "tool", "actor": actor, "name": name, "arguments": arguments})
            waiting[call.get("id")] = events[-1]
    for event in events:
        dialog.report(event)
