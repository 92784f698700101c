"""Turns OpenTelemetry GenAI spans into a trace. What is not understood leaves it partial."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from typing import Any

from cases.scoring.process.recorded import parsed, read_arguments, read_outcome
from cases.scoring.process.steps import RETRIEVAL, as_text
from cases.values import Event, Json, Trace, Usage
from runs.gateway.conventions import STEP
from runs.gateway.otlp import Span

_MODEL_CALLS = ("chat", "text_completion", "generate_content")
_WORK = (*_MODEL_CALLS, "execute_tool", "retrieval", "embeddings")
_KNOWN = (*_WORK, "invoke_agent", "invoke_workflow", "create_agent", STEP)
_NO_TOOLS = ("transfer_to_", "final_result")  # How frameworks hand over, and take a structured answer.
_Key = tuple[str, str]


def trace_from_spans(spans: Iterable[Span]) -> tuple[Trace, Usage | None]:
    """The spans of one attempt, in any order. The usage is None where no span counts tokens."""
    tree = _Tree(spans)
    began = min((span.start_ns for span in tree.spans), default=0)
    events: list[Event] = []
    seen: set[str] = set()  # Each call to a model repeats the conversation so far.
    for turn in tree.turns():
        said: list[Event] = []
        for span, event in _events(tree, turn):
            if event.kind != "context" or event.text not in seen:
                said.append(event.but(at_ms=(span.start_ns - began) / 1e6))
            seen.add(event.text)
        if said and said[-1].kind == "thought":
            said[-1] = said[-1].but(kind="answer")
        events += said
    blind = any(_operation(s) == "retrieval" and _field(s, "retrieval.documents") is None for s in tree.spans)
    return Trace(events=tuple(events), partial=blind or tree.has_gaps or _has_unknown(tree)), _usage(tree)


class _Tree:
    def __init__(self, spans: Iterable[Span]) -> None:
        self._by_key = {(span.trace_id, span.span_id): span for span in spans}
        self.spans = sorted(self._by_key.values(), key=lambda span: (span.start_ns, -span.end_ns))
        self.has_gaps = any(span.parent_id and not self.parent(span) for span in self.spans)
        self._actors: dict[_Key, str] = {}

    def parent(self, span: Span) -> Span | None:
        return self._by_key.get((span.trace_id, span.parent_id))

    def ancestors(self, spans: Iterable[Span]) -> set[_Key]:
        above: set[_Key] = set()
        for span in spans:
            parent = self.parent(span)
            while parent and (key := (parent.trace_id, parent.span_id)) not in above:
                above.add(key)
                parent = self.parent(parent)
        return above

    def actor(self, span: Span | None) -> str:
        """The nearest agent at or above a span."""
        path: list[_Key] = []
        name = ""
        while span and not name:
            if (key := (span.trace_id, span.span_id)) in self._actors:
                name = self._actors[key]
                break
            self._actors[key] = ""  # Also ends a chain of parents that runs in a circle.
            path.append(key)
            name, span = _agent_name(span), self.parent(span)
        self._actors.update(dict.fromkeys(path, name))
        return name

    def turns(self) -> list[list[Span]]:
        """An agent starts a new trace for each request. Spans with no family are taken as one turn."""
        families = {span.trace_id for span in self.spans if span.parent_id}
        turns = defaultdict(list)
        for span in self.spans:
            turns[span.trace_id if span.trace_id in families else ""].append(span)
        return list(turns.values())


def _field(span: Span, name: str) -> Any:
    return span.attributes.get(f"gen_ai.{name}")


def _operation(span: Span) -> str:
    return str(_field(span, "operation.name") or span.name.partition(" ")[0])


def _agent_name(span: Span) -> str:
    named = span.name.partition(" ")[2] if _operation(span) == "invoke_agent" else ""
    return str(_field(span, "agent.name") or named)


def _has_unknown(tree: _Tree) -> bool:
    """A span of no known kind is harmless only around one that is known, or inside a call or retrieval."""
    around = tree.ancestors(span for span in tree.spans if _operation(span) in _KNOWN)
    inside: set[_Key] = set()
    for span in tree.spans:
        key = span.trace_id, span.span_id
        if _operation(span) in _WORK or (span.trace_id, span.parent_id) in inside:
            inside.add(key)
        elif _operation(span) not in _KNOWN and key not in around:
            return True
    return False


class _Requests:
    """The calls that the model asked for. They fill in what the spans of tools leave out."""

    def __init__(self, turn: list[Span]) -> None:
        models = [span for span in turn if _operation(span) in _MODEL_CALLS]
        self._responses = {
            str(part.get("id")): part.get("response", part.get("result"))
            for span in models
            for part in _parts(span, "input.messages", "tool_call_response")
        }
        self._spanned = {_tool_name(span) for span in turn if _operation(span) == "execute_tool"}
        self._waiting: dict[str, deque[Json]] = defaultdict(deque)
        self._seen: set[tuple[str, str]] = set()

    def unspanned(self, span: Span, actor: str) -> Iterator[Event]:
        """Where only the model is instrumented, its requests are all that is known of the calls."""
        self._waiting.clear()
        for part in _parts(span, "output.messages", "tool_call"):
            name, id = str(part.get("name")), str(part.get("id"))
            arguments = read_arguments(part.get("arguments"))
            if name in self._spanned:
                self._waiting[name].append(arguments)
            elif not name.startswith(_NO_TOOLS) and not (
                part.get("id") and (span.parent_id, id) in self._seen
            ):
                self._seen.add((span.span_id, id))  # A model call may be told again by a span inside it.
                outcome = read_outcome(self._responses.get(id))
                yield Event(kind="tool", actor=actor, name=name, arguments=arguments, **outcome)

    def completed(self, call: Event) -> Event:
        """LangChain writes a tool's only argument without its name."""
        if call.arguments.keys() <= {"_raw"}:
            bare = [as_text(value) for value in call.arguments.values()]
            for asked in self._waiting[call.name]:
                if not bare or [as_text(value) for value in asked.values()] == bare:
                    self._waiting[call.name].remove(asked)
                    return call.but(arguments=asked)
        return call


def _events(tree: _Tree, turn: list[Span]) -> Iterator[tuple[Span, Event]]:
    previous, requests = "", _Requests(turn)
    for span in turn:
        actor, operation = tree.actor(span), _operation(span)
        if operation == "invoke_agent":
            giver = tree.actor(tree.parent(span)) or previous
            if giver and giver != actor:
                task = _words(span, "input.messages")[-1:]
                yield span, Event(kind="handoff", actor=giver, name=actor, text="".join(task))
            previous = actor
        elif operation == "execute_tool":
            yield span, requests.completed(_tool_call(span, actor))
        elif operation == "retrieval" and (documents := _field(span, "retrieval.documents")):
            for document in listed if isinstance(listed := parsed(documents), list) else [documents]:
                yield span, _passage(document, actor)
        elif operation in _MODEL_CALLS:
            for text in (
                *_texts(_field(span, "system_instructions")),
                *_words(span, "input.messages", "assistant"),
            ):
                yield span, Event(kind="context", actor=actor, text=text)
            if words := _words(span, "output.messages"):
                yield span, Event(kind="thought", actor=actor, text="\n".join(words))
            yield from ((span, call) for call in requests.unspanned(span, actor))


def _passage(document: Any, actor: str) -> Event:
    fields = document if isinstance(document, dict) else {}
    about = fields | (given if isinstance(given := parsed(fields.get("metadata")), dict) else {})
    source = next((about[key] for key in ("source", "file_name", "title", "id") if about.get(key)), "")
    text = as_text(fields.get("content") or fields.get("page_content") or document)
    return Event(kind="context", actor=actor, name=RETRIEVAL, text=text, arguments={"document": str(source)})


def _tool_name(span: Span) -> str:
    return str(_field(span, "tool.name") or span.name.partition(" ")[2])


def _parts(span: Span, name: str, kind: str) -> Iterator[Json]:
    messages = parsed(_field(span, name))
    for message in messages if isinstance(messages, list) else ():
        parts = message.get("parts") if isinstance(message, dict) else None
        yield from (
            p
            for p in (parts if isinstance(parts, list) else ())
            if isinstance(p, dict) and p.get("type") == kind
        )


def _tool_call(span: Span, actor: str) -> Event:
    outcome = read_outcome(_field(span, "tool.call.result"))
    return Event(
        kind="tool",
        actor=actor,
        name=_tool_name(span),
        arguments=read_arguments(_field(span, "tool.call.arguments")),
        result=outcome["result"],
        error=": ".join(filter(None, (span.error, outcome["error"]))),
        duration_ms=max(span.end_ns - span.start_ns, 0) / 1e6,
    )


def _words(span: Span, name: str, but_not_by: str = "") -> list[str]:
    messages = parsed(_field(span, name))
    return [
        text
        for message in (messages if isinstance(messages, list) else ())
        if isinstance(message, dict) and message.get("role") != but_not_by
        for text in _texts(message.get("parts", message.get("content")))
    ]


def _texts(parts: Any) -> list[str]:
    parts = parsed(parts)
    if not isinstance(parts, list):
        return [as_text(parts)] if parts else []
    texts = (
        p.get("content") or p.get("text") for p in parts if isinstance(p, dict) and p.get("type") == "text"
    )
    return [str(text) for text in texts if text]


def _usage(tree: _Tree) -> Usage | None:
    """A parent's count repeats its children's, so only the lowest spans that count tokens are added."""
    counted = {(span.trace_id, span.span_id): usage for span in tree.spans if (usage := _tokens(span))}
    above = tree.ancestors(span for span in tree.spans if (span.trace_id, span.span_id) in counted)
    if not (lowest := [usage for key, usage in counted.items() if key not in above]):
        return None
    return Usage(
        input_tokens=sum(usage.input_tokens for usage in lowest),
        output_tokens=sum(usage.output_tokens for usage in lowest),
    )


def _tokens(span: Span) -> Usage | None:
    def number(*names: str) -> int | None:
        texts = (str(_field(span, f"usage.{name}_tokens")).removesuffix(".0") for name in names)
        return next((int(text) for text in texts if text.isdecimal() and len(text) < 13), None)

    read, written = number("input", "prompt"), number("output", "completion")
    if read is None and written is None:
        return None
    return Usage(input_tokens=read or 0, output_tokens=written or 0)
