"""OpenAI's chat completions, as vLLM, Ollama, llama.cpp, DeepSeek and Qwen also serve them."""

from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import Field, field_validator
from yarl import URL

from agents.connectors import failures
from agents.connectors.base import BadSetting
from agents.connectors.decoding import as_text, join, read_arguments, read_content, read_usage
from agents.connectors.dialog import Dialog
from agents.connectors.failures import AttemptFailed
from agents.connectors.remote import Remote
from audit.messages import msg
from cases.values import ErrorKind, Json, Toolbox, ToolSpec, Usage

ROUTES = ("/chat/completions", "/embeddings")
MAX_CALLS_PER_STEP = 128
# Servers invent reasons of their own, so any that is not known to mean "finished" means "cut off".
FINISHED = {"stop", "tool_calls", "eos", "eos_token", "end_turn", "stop_sequence"}


class OpenAI(Remote):
    connector: Literal["openai"] = "openai"
    model: str = Field(min_length=1)
    tools: bool = True  # False for an agent that has tools of its own.
    max_steps: int = Field(default=12, ge=1, le=200)  # Requests to the model in one turn.

    @field_validator("parameters")
    @classmethod
    def _leave_the_dialog_alone(cls, parameters: Json) -> Json:
        if taken := parameters.keys() & {"model", "messages", "stream", "tools", "n"}:
            raise BadSetting("parameters", msg("fabeval sets “%(name)s” itself.", name=min(taken)))
        return parameters

    @property
    def chat_url(self) -> URL:
        return self.route("/chat/completions", known=ROUTES)

    def takes_tools(self, *, offered: bool) -> bool:
        return offered and self.tools

    async def answer(self, dialog: Dialog) -> str:
        toolbox = dialog.toolbox if self.tools and dialog.toolbox and dialog.toolbox.tools else None
        for _ in range(self.max_steps):
            completion = await self._complete(dialog, toolbox.tools if toolbox else ())
            if not completion.calls:
                dialog.beside_answer = completion.reasoning_to_return if toolbox else {}
                return completion.text
            if toolbox is None:
                return _answer_beside_own_calls(dialog, completion)
            await _call_tools(dialog, toolbox, completion)
        # No error: the model behaved this way, and its trace is there to be graded.
        dialog.out_of_steps = True
        return ""

    async def _complete(self, dialog: Dialog, tools: tuple[ToolSpec, ...]) -> "Completion":
        body: Json = {"model": self.model, "messages": dialog.messages()}
        if self.stream:
            body |= {"stream": True, "stream_options": {"include_usage": True}}
        body |= self.parameters
        if tools:
            body["tools"] = [_describe(tool) for tool in tools]
        else:  # Servers refuse these without tools.
            body.pop("tool_choice", None)
            body.pop("parallel_tool_calls", None)
        completion = Completion(dialog)
        request = await dialog.send(self.chat_url, _without_nulls(body), completion.read)
        dialog.usages.append(completion.usage)
        dialog.think(join(completion.reasoning))
        completion.check_finished(request.streamed)
        return completion


@dataclass
class Call:
    id: str = ""
    name: str = ""
    pieces: list[str] = field(default_factory=list)
    extra: Json = field(default_factory=dict)  # Gemini refuses a history without its `extra_content`.

    @property
    def arguments(self) -> Json:
        return read_arguments(join(self.pieces))


class Completion:
    """One reply of the model, whether it comes whole or in deltas."""

    def __init__(self, dialog: Dialog) -> None:
        self.dialog = dialog
        self.content: list[str] = []
        self.reasoning: list[str] = []
        self.reasoning_field = ""
        self.calls: list[Call] = []
        self._open_calls: dict[Any, Call] = {}
        self.finish_reason = ""
        self.usage: Usage | None = None
        self.has_message = False

    @property
    def text(self) -> str:
        return join(self.content)

    @property
    def reasoning_to_return(self) -> Json:
        """Given tools, DeepSeek refuses a history without its reasoning, even if that was empty."""
        return {self.reasoning_field: join(self.reasoning)} if self.reasoning else {}

    def read(self, document: Any) -> None:
        if not isinstance(document, dict):
            raise failures.malformed(self.dialog.excerpt(document))
        if document.get("error") or document.get("object") == "error":
            raise failures.reported(self.dialog.excerpt(document))
        if "choices" not in document and "usage" not in document:
            raise failures.malformed(self.dialog.excerpt(document))
        self.usage = read_usage(document.get("usage")) or self.usage
        self.dialog.model = document.get("model") or self.dialog.model
        self.dialog.fingerprint = document.get("system_fingerprint") or self.dialog.fingerprint
        for choice in (document.get("choices") or [])[:1]:
            self.finish_reason = choice.get("finish_reason") or self.finish_reason
            if delta := choice.get("delta"):
                self._add(delta, whole=False)
                if self.content:
                    self.dialog.first_token()
            elif (message := choice.get("message")) and not self.has_message:
                self._add(message, whole=True)

    def _add(self, message: Json, *, whole: bool) -> None:
        self.has_message = True
        if text := read_content(message.get("content")) or read_content(message.get("refusal")):
            self.content.append(text)
        for name in sorted(("reasoning_content", "reasoning"), key=lambda name: not message.get(name)):
            if message.get(name) is not None:
                self.reasoning.append(as_text(message[name]))
                self.reasoning_field = name if message[name] else self.reasoning_field or name
                break
        for position, part in enumerate(message.get("tool_calls") or ()):
            function = part.get("function") or {}
            place = position if whole else part.get("index", part.get("id") or position)
            call = self._open_calls.get(place)
            # Ollama may give every call the index 0. A name under another ID begins the next.
            if call is None or (function.get("name") and call.id and (part.get("id") or call.id) != call.id):
                self.calls.append(call := Call())
                self._open_calls[place] = call
            call.id = call.id or part.get("id") or ""
            call.name = call.name or as_text(function.get("name") or "")
            call.pieces.append(as_text(function.get("arguments") or ""))
            if part.get("extra_content"):
                call.extra = {"extra_content": part["extra_content"]}
            if len(self.calls) > MAX_CALLS_PER_STEP:
                raise failures.too_large()

    def check_finished(self, streamed: bool) -> None:
        if streamed and not self.finish_reason:
            raise failures.broken_off(self.text)
        if self.finish_reason and self.finish_reason.lower() not in FINISHED:
            message = msg(
                "The model stopped before it had finished (%(reason)s). "
                "Check its token limit, context size and content filter.",
                reason=self.dialog.excerpt(self.finish_reason),
            )
            raise AttemptFailed(ErrorKind.TRUNCATED, message, self.text)
        if not self.has_message and not streamed:
            raise failures.malformed(msg("a completion without a message"))
        if self.finish_reason == "tool_calls" and not self.calls:
            raise failures.malformed(msg("a request for tools that names none"))


async def _call_tools(dialog: Dialog, toolbox: Toolbox, completion: Completion) -> None:
    if thought := dialog.hear(completion.text):
        dialog.note("thought", thought)
    asked: Json = {
        "role": "assistant",
        "content": thought,
        "tool_calls": [],
        **completion.reasoning_to_return,
    }
    dialog.steps.append(asked)
    for call in completion.calls:
        call_id = call.id or f"call_{len(dialog.history) + len(dialog.steps)}"
        name, arguments = dialog.clean(call.name), dialog.clean(call.arguments)
        result = await toolbox.call(name, arguments)
        outcome = {"error": result.error, "detail": result.detail} if result.error else result.data
        # The arguments go back as valid JSON, because servers parse the history too.
        function = {"name": name, "arguments": as_text(arguments)}
        asked["tool_calls"].append({"id": call_id, "type": "function", "function": function, **call.extra})
        dialog.steps.append({"role": "tool", "tool_call_id": call_id, "content": as_text(outcome)})


def _answer_beside_own_calls(dialog: Dialog, completion: Completion) -> str:
    """An agent with its own tools may list the calls that it made. It may not wait for us to make them."""
    for call in completion.calls:
        dialog.report({"kind": "tool", "name": call.name, "arguments": call.arguments})
    if completion.finish_reason == "tool_calls" or not completion.text:
        raise failures.malformed(msg("a request for tools, though none was offered"))
    return completion.text


def _describe(tool: ToolSpec) -> Json:
    function = {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
    return {"type": "function", "function": function}


def _without_nulls(body: Json) -> Json:
    """A parameter set to null is left out, which is the way to drop `stream_options` for an old server."""
    return {name: value for name, value in body.items() if value is not None}
