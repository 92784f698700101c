"""What a Dify app tells of its work: an agent's steps, a flow's nodes, and an agent node's log."""

import re
from collections import Counter
from typing import Any

from agents.connectors.decoding import as_text, parse_or_keep, read_arguments, read_usage
from agents.connectors.dialog import Dialog
from cases.values import Json, Passage, Usage

# Dify hands a tool's failure to the model as text.
_FAILURE = re.compile(
    r"tool invoke error:|tool parameters validation error:|unknown error:|there is not a tool named"
    r"|Please check your tool provider credentials"
)
# Nodes that only pass on what others produced.
_PLUMBING = {
    *(
        "start",
        "end",
        "answer",
        "if-else",
        "question-classifier",
        "parameter-extractor",
        "template-transform",
    ),
    *("variable-aggregator", "variable-assigner", "assigner", "list-operator"),
    *("iteration", "iteration-start", "loop", "loop-start", "loop-end"),
}


class Work:
    """One turn's. Whatever is not understood leaves the trace partial."""

    def __init__(self, dialog: Dialog) -> None:
        self.dialog = dialog
        self.usages: list[Usage] = []  # Of a flow's nodes.
        self._steps: dict[Any, Json] = {}
        self._has_log = self._has_spoken = False

    def add_step(self, step: Json) -> None:
        """One step is sent again and again as it fills in."""
        known = self._steps.setdefault(step.get("id") or step.get("position"), {})
        known |= {name: value for name, value in step.items() if value}

    def report_steps(self) -> None:
        for step in self._steps.values():
            if text := step.get("thought"):
                self.dialog.report({"kind": "thought", "text": as_text(text)})
            for name, count in Counter(filter(None, step.get("tool", "").split(";"))).items():
                for _ in range(count - 1):  # Of calls to one tool at once, Dify keeps only the last.
                    self.dialog.report({"kind": "tool", "name": name})
                    self.dialog.partial = True
                self._call(name, _share(step.get("tool_input"), name), _share(step.get("observation"), name))

    def add_log(self, entry: Json) -> None:
        self._has_log = True
        label, data = as_text(entry.get("label")), entry.get("data") or {}
        if entry.get("status") == "start" or label.startswith("ROUND") or label.endswith("Thought"):
            return
        output = data.get("output")
        if isinstance(output, dict) and "tool_call_name" in output:
            self._call(output["tool_call_name"], output.get("tool_call_input"), output.get("tool_response"))
        elif label.startswith("CALL "):
            self._call(
                data.get("tool_name") or label[5:], data.get("tool_call_args"), output, entry.get("error")
            )
        else:
            self.dialog.partial = True

    def add_node(self, node: Json) -> None:
        kind, outputs, process = node.get("node_type"), node.get("outputs"), node.get("process_data") or {}
        if usage := read_usage((outputs or {}).get("usage") or process.get("usage")):
            self.usages.append(usage)
        if kind == "knowledge-retrieval" and outputs:
            for found in outputs.get("result") or ():
                self.retrieved(
                    (found.get("metadata") or {}).get("document_name") or found.get("title"), found
                )
        elif kind == "llm":
            for prompt in process.get("prompts") or ():
                if prompt.get("role") != "assistant" and prompt.get("text"):
                    self.dialog.report({"kind": "context", "text": as_text(prompt["text"])})
        elif kind == "agent":
            self.dialog.partial |= not self._has_log
        elif kind not in _PLUMBING:
            # A node is known only by its title. After a model has spoken, code may just repeat its words.
            name = "_".join(as_text(node.get("title") or kind).split())
            result = None if kind == "code" and self._has_spoken else outputs
            self._call(name, node.get("inputs"), result, node.get("error") or node.get("status") == "failed")
            self.dialog.partial |= kind != "tool" or not re.fullmatch(
                r"[a-z0-9_.-]+", as_text(node.get("title"))
            )
        self._has_spoken |= kind in ("llm", "agent")

    def retrieved(self, document: Any, found: Json) -> None:
        name, text = (as_text(self.dialog.clean(each or "")) for each in (document, found.get("content")))
        if (passage := Passage(document=name, text=text)) not in self.dialog.retrieved:
            self.dialog.retrieved.append(passage)

    def _call(self, name: Any, arguments: Any, result: Any, error: Any = "") -> None:
        error = result if isinstance(result, str) and _FAILURE.match(result) else error
        self.dialog.report(
            {
                "kind": "tool",
                "name": as_text(name),
                "arguments": read_arguments(arguments),
                "result": parse_or_keep(result),
                "error": as_text("failed" if error is True else error or "")[:300],
            }
        )


def _share(raw: Any, tool: str) -> Any:
    """One tool's part of a step's inputs or observations, which are usually keyed by the tool's name."""
    parsed = parse_or_keep(raw)
    return parsed.get(tool, parsed) if isinstance(parsed, dict) else parsed
