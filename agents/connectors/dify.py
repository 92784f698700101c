"""Dify's chat, agent and workflow apps."""

from typing import Any, Literal

from pydantic import Field
from yarl import URL

from agents.connectors import failures
from agents.connectors.decoding import join, read_usage
from agents.connectors.dialog import Dialog
from agents.connectors.dify_events import Work
from agents.connectors.failures import AttemptFailed
from agents.connectors.remote import Payload
from agents.connectors.template import fill
from agents.connectors.templated import Templated
from audit.messages import msg
from cases.values import ErrorKind, Json, Usage

# Those that tell of no work, or whose work another event tells.
QUIET_EVENTS = (
    "ping",
    "message",
    "agent_message",
    "tts_",
    "text_",
    "workflow_",
    "node_",
    "iteration_",
    "loop_",
    "parallel_",
)
ROUTES = {"chat": "/chat-messages", "workflow": "/workflows/run"}


class Dify(Templated):
    connector: Literal["dify"] = "dify"
    app: Literal["chat", "workflow"] = "chat"  # Agent apps and chatflows are chat apps here.
    key_env: str = Field(min_length=1)  # The key is what names the app.
    stream: bool = True  # Agent apps refuse anything else.
    inputs: Payload = {}
    input_name: str = "query"  # The workflow's variable for the question, unless `inputs` places it.
    output_name: str = ""  # The workflow's variable for the answer. Needless if it has only one.

    @property
    def templates(self) -> Json:
        return {"inputs": self.inputs}

    @property
    def address(self) -> URL:
        return self.route(ROUTES[self.app], known=tuple(ROUTES.values()))

    async def answer(self, dialog: Dialog) -> Any:
        turn = DifyTurn(dialog, self.app)
        try:
            request = await dialog.send(self.address, self._body(dialog), turn.read)
        finally:
            turn.work.report_steps()
        dialog.usages.append(turn.usage)
        if not turn.ended:
            if request.streamed:
                raise failures.broken_off(join(turn.pieces))
            raise failures.malformed(dialog.excerpt(turn.document))
        return (
            join(turn.pieces) if self.app == "chat" or turn.moderated else self._output(dialog, turn.outputs)
        )

    def _body(self, dialog: Dialog) -> Json:
        values = self.values(dialog, remembers=self.app == "chat")
        inputs = {f"fabeval_{name}": value for name, value in dialog.endpoint.items()}
        if role := dialog.input.caller_role:
            inputs["fabeval_caller_role"] = role
        inputs |= fill(self.inputs, values)
        mode = "streaming" if self.stream else "blocking"
        ours = {"inputs": inputs, "response_mode": mode}
        if self.app == "chat":
            ours |= {"query": values["input"], "conversation_id": dialog.conversation}
        elif not self.used & {"input", "messages"}:
            inputs[self.input_name] = values["input"]
        # Naming a conversation costs the app another call to its model.
        return {"user": "fabeval", "auto_generate_name": False, **self.parameters, **ours}

    def _output(self, dialog: Dialog, outputs: Json) -> Any:
        name = self.output_name or (next(iter(outputs)) if len(outputs) == 1 else "")
        if outputs.get(name) is None:
            message = msg(
                "Set output_name to the workflow's output that holds the answer. It returned: %(detail)s",
                detail=dialog.excerpt(outputs),
            )
            raise AttemptFailed(ErrorKind.MALFORMED, message)
        return outputs[name]


class DifyTurn:
    """Gathers one turn's reply. A blocking reply reads like a stream's last event."""

    def __init__(self, dialog: Dialog, app: str) -> None:
        self.dialog = dialog
        self.app = app
        self.pieces: list[str] = []
        self.work = Work(dialog)
        self.outputs: Json = {}
        self.usage: Usage | None = None
        self.document: Any = None
        self.ended = self.moderated = False

    def read(self, document: Json) -> None:
        self.document = document
        self.dialog.conversation = document.get("conversation_id") or self.dialog.conversation
        match document:
            case {"event": "error" | "human_input_required" | "workflow_paused"}:
                raise failures.reported(self.dialog.excerpt(document))
            case {"event": "message_end"}:
                self._end_message(document)
            case {"answer": str(answer), "metadata": dict()} if not self.dialog.channel.stream:
                self.pieces = [answer]
                self._end_message(document)
            case {"event": "message" | "agent_message", "answer": str(answer)} if answer:
                self.pieces.append(answer)
                self.dialog.first_token()
            case {"event": "message_replace", "answer": str(answer)}:
                self.pieces, self.moderated = [answer], True
            case {"event": "text_chunk"}:
                self.dialog.first_token()
            case {"event": "agent_thought"}:
                self.work.add_step(document)
            case {"event": "node_finished", "data": dict(node)}:
                self.work.add_node(node)
            case {"event": "agent_log", "data": dict(entry)}:
                self.work.add_log(entry)
            case {"data": dict(run)} if document.get("event", "workflow_finished") == "workflow_finished":
                self._end_workflow(run)
            case {"event": str(event)} if not event.startswith(QUIET_EVENTS):
                self.dialog.partial = True

    def _end_message(self, document: Json) -> None:
        metadata = document.get("metadata") or {}
        self.usage = read_usage(metadata.get("usage")) or self.usage
        for found in metadata.get("retriever_resources") or []:
            self.work.retrieved(found.get("document_name"), found)
        self.ended = True

    def _end_workflow(self, run: Json) -> None:
        # In a partial success a node failed, and the workflow's own error handling took over.
        is_replaced = self.moderated and run.get("status") == "stopped"
        if run.get("status") not in ("succeeded", "partial-succeeded") and not is_replaced:
            raise failures.reported(self.dialog.excerpt(f"{run.get('status')}: {run.get('error') or '-'}"))
        self.outputs = run.get("outputs") or {}
        self.usage = self.usage or self._flow_usage(run.get("total_tokens"))
        self.ended = self.ended or is_replaced or self.app == "workflow"

    def _flow_usage(self, total: Any) -> Usage | None:
        sent, made = (
            sum(getattr(u, name) for u in self.work.usages) for name in ("input_tokens", "output_tokens")
        )
        if sent + made == total:
            return Usage(input_tokens=sent, output_tokens=made)
        usage = read_usage({"input_tokens": total, "output_tokens": 0})
        return usage and usage.but(unsplit=True)
