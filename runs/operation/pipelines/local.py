from collections.abc import Iterator
from typing import TYPE_CHECKING

from django.db.models import QuerySet

from agents.connectors.recorded import Recorded
from agents.models import Status
from agents.versions import find_version, register_version
from audit.display import say
from audit.files import read_file
from audit.messages import BadInput
from audit.models import User
from audit.people import local_account
from cases.models import TestCase
from cases.services import find_suite
from runs import services
from runs.analysis import Gate
from runs.execution.local import progress, see_through
from runs.models import Run
from runs.operation.pipelines.agent_arguments import connector_from
from runs.operation.pipelines.evaluation import Ending, Evaluation, OnProgress
from runs.reports.formats import FORMATS

if TYPE_CHECKING:
    from runs.releases.regression import Regression


class LocalEvaluation(Evaluation):
    def start(self) -> None:
        actor = local_account()
        self.run = services.start_run(self._choose_run(actor).pk, actor=actor)
        self.number, self.name = self.run.pk, self.run.run_name

    def wait(self, on_progress: OnProgress) -> Ending:
        self.run = run = see_through(self.run, lambda: on_progress(lambda: say(progress(self.run))))
        stopped_by = run.summary if run.status == Run.Status.FAILED else None
        return Ending(Gate(run.gate), stopped_by, run.agent_version.status == Status.FROZEN)

    def report(self, format: str) -> Iterator[str]:
        return FORMATS[format](self.run)

    def regression(self) -> "Regression":
        from runs.releases.regression import find_regression

        return find_regression(self.run)

    def _choose_run(self, actor: User) -> Run:
        options = self.options
        if options["resume"] is not None:
            return services.find_run(options["resume"])
        if options["regrade"] is not None:
            source = services.find_run(options["regrade"])
            return services.regrade_run(source, actor=actor, reason="Graded again from the command line")
        connector = connector_from(options)
        if connector is None:
            find_version(options["agent"])  # Before any case is imported for it.
        cases = self._cases(actor)
        if isinstance(connector, Recorded):
            from cases.importing import answers_for

            answers, remarks = answers_for(cases, connector.answers)
            connector = connector.but(answers=answers)
            self.tell(remarks)
        if connector:
            register_version(
                options["agent"], connector, actor=actor, reason="Registered from the command line"
            )
        version = find_version(options["agent"])
        run_options = {name: options.get(name) for name in services.OPTIONS}
        return services.create_run(version, cases, run_name=options["run_name"], actor=actor, **run_options)

    def _cases(self, actor: User) -> QuerySet[TestCase]:
        if self.options["suite"] is not None:
            return find_suite(self.options["suite"]).cases.all()
        from cases.importing import import_file

        path = self.options["cases"]
        done = import_file(read_file(path), path.name, suite_name=path.name, actor=actor)
        self.tell(done.problems() or done.remarks())
        if not done.stored:
            raise BadInput("cases.invalid", done.summary())
        return done.cases_in(path.name)
