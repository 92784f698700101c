"""The same steps through a server's API. Each request is safe to repeat, and no database is opened here."""

import socket
import time
import uuid
from collections.abc import Iterator
from typing import Any

from agents.versions import split_label
from audit.files import read_file
from audit.messages import BadInput, msg
from runs import services
from runs.models import Run
from runs.operation.pipelines.agent_arguments import connector_from
from runs.operation.pipelines.client import Client, Rejected, quoted
from runs.operation.pipelines.evaluation import Ending, Evaluation, OnProgress
from runs.releases.regression import Regression
from runs.reports.records import ProgressRecord

FIRST_POLL_S, MAX_POLL_S = 0.1, 2.0


class RemoteEvaluation(Evaluation):
    def start(self) -> None:
        if self.options["regrade"] is not None:
            problem = msg("--regrade does not go with --server. Grade the run again on its page in the site.")
            raise BadInput("evaluate.regrade", problem)
        self.client = Client(
            self.options["server"], lambda message: self.tell([message]), self.options["project"]
        )
        self.number = self._create() if self.options["resume"] is None else self.options["resume"]
        self.name = self.client.json("POST", f"runs/{self.number}/execute", "run_name")["run_name"]

    def wait(self, on_progress: OnProgress) -> Ending:
        pause = FIRST_POLL_S
        while not (state := self._progress()).is_over:
            on_progress(lambda: state.detail)
            time.sleep(pause)
            pause = min(pause * 1.5, MAX_POLL_S)
        stopped_by = quoted(state.detail) if state.status == Run.Status.FAILED else None
        return Ending(state.gate, stopped_by, state.frozen)

    def report(self, format: str) -> Iterator[str]:
        route = "export" if format == "html" else "report"
        yield self.client.call("GET", f"runs/{self.number}/{route}", params={"type": format}).content.decode()

    def regression(self) -> Regression:
        return Regression(**self.client.json("GET", f"runs/{self.number}/regression", "gate", "summary"))

    def _progress(self) -> ProgressRecord:
        return ProgressRecord(**self.client.json("GET", f"runs/{self.number}/progress", "status", "gate"))

    def _create(self) -> int:
        options = self.options
        connector = connector_from(options)
        pipeline = options["pipeline"] or socket.gethostname()
        if connector:  # First, so that no case is imported for a version that is refused.
            agent, version = split_label(options["agent"])
            new = {"agent": agent, "version": version, "config": connector.dump()}
            self.client.json("POST", "agent-versions", json=new | {"reason": f"Registered by {pipeline}"})
        run = {name: options.get(name) for name in ("agent", "run_name", *services.OPTIONS)}
        run = {name: value for name, value in run.items() if value not in (None, "")}
        body = run | self._cases(pipeline) | {"pipeline": pipeline}
        key = {"Idempotency-Key": uuid.uuid4().hex}
        return self.client.json("POST", "runs", "id", json=body, headers=key)["id"]

    def _cases(self, pipeline: str) -> dict[str, Any]:
        if self.options["suite"] is not None:
            return {"suite": self.options["suite"]}
        path = self.options["cases"]
        form = {"suite": path.name, "reason": f"Imported from {path.name} by {pipeline}"}
        files = {"file": (path.name, read_file(path))}
        try:
            done = self.client.json("POST", "testcases/import", "test_case_ids", data=form, files=files)
        except Rejected as rejected:
            self.tell(map(quoted, rejected.body.get("problems", ())))
            raise
        self.tell(map(quoted, done["remarks"]))
        return {"test_case_ids": done["test_case_ids"]}
