from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from agents.models import BARRED
from agents.versions import find_version
from audit import commands
from audit.commands import Exit, printable
from audit.display import say
from audit.messages import msg
from audit.people import local_account
from runs.execution.local import progress, see_through
from runs.models import Run
from runs.releases import missing
from runs.releases.records import ReleaseRecord
from runs.releases.stages import State
from runs.releases.standing import TO_RECOMMEND, Standing, standing_of
from runs.reports.terminal import table


class Command(commands.Command):
    help = _("Show a version's five stages. The exit status says whether it may be recommended.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--agent", metavar="NAME@VERSION", required=True)
        parser.add_argument(
            "--run-missing", action="store_true", help=_("derive and run what the plan lacks")
        )
        parser.add_argument("--concurrency", type=int, metavar="N", help=_("requests at once (16)"))
        parser.add_argument(
            "--timeout", dest="timeout_s", type=float, metavar="SECONDS", help=_("per turn (60)")
        )
        parser.add_argument("--format", choices=["table", "json"], default="table")

    def run(self, **options: Any) -> Exit:
        version = find_version(options["agent"])
        if options["run_missing"]:
            try:
                self._run_missing(version.pk, {name: options[name] for name in ("concurrency", "timeout_s")})
            except KeyboardInterrupt:
                self.tell(msg("Interrupted. The same command goes on from here."))
                return Exit.UNDECIDED
        standing = standing_of(version.pk)
        record = ReleaseRecord.of(standing)
        self.stdout.write(
            record.model_dump_json() if options["format"] == "json" else "\n\n".join(_parts(record))
        )
        return _status(standing)

    def _run_missing(self, version_id: int, options: dict[str, Any]) -> None:
        self._see_through(missing.under_way(standing_of(version_id)))
        steps = missing.missing_steps(standing_of(version_id))
        for step in steps:
            self.tell(msg("%(what)s. Requests: %(count)s.", what=step.what, count=step.requests))
        self.tell(msg("Requests in all: %(count)s.", count=sum(step.requests for step in steps)))
        self._see_through(missing.run_missing(version_id, actor=local_account(), **options))

    def _see_through(self, runs: list[Run]) -> None:
        for run in runs:
            ended = see_through(run, partial(self.show_progress, partial(_progress, run)))
            self.end_progress()
            self.tell(msg("Run %(number)s. %(summary)s", number=run.pk, summary=ended.summary))


def _progress(run: Run) -> str:
    return say(progress(run))


def _parts(record: ReleaseRecord) -> Iterator[str]:
    for stage in record.stages:
        title = f"{stage.number}. {stage.name}"
        rows = ((each.label, say(each.state.label), each.finding) for each in stage.requirements)
        yield table([title, _("passed") if stage.passed else _("not passed"), ""], rows)
    if record.incidents:
        rows = (
            (each.version, each.what, _("the same") if each.same_configuration else _("changed"))
            for each in record.incidents
        )
        yield table([_("Earlier incidents"), "", _("Configuration")], rows)
    lines = list(record.obstacles)
    if record.missing:
        requests = sum(step.requests for step in record.missing)
        lines.append(_("--run-missing measures more. Requests in all: %(count)s.") % {"count": requests})
    if record.may_be_recommended and record.status != "recommended":
        lines.append(_("Stages 1 to 3 hold. QA may recommend %(version)s.") % {"version": record.agent})
    serving = _("Serving: %(version)s") % {"version": record.serving}
    yield printable(
        "\n".join([*lines, serving if record.serving else _("No version of this agent is serving.")])
    )


def _status(standing: Standing) -> Exit:
    if not standing.refusal(TO_RECOMMEND):
        return Exit.PASSED
    is_missed = any(each.state is State.MISSED for each in standing.requirements(TO_RECOMMEND))
    is_barred = standing.version.status in BARRED
    return Exit.FAILED if is_missed or is_barred or standing.open_class_b else Exit.UNDECIDED
