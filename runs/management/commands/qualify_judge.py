import json
import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from audit import checkpoints, commands
from audit.commands import Exit
from audit.files import read_file
from audit.messages import Refusal, msg
from audit.people import local_account
from runs.alerts.outbox import deliver_due
from runs.reports.qualification import as_json, as_text
from runs.triage.judge import deciding, qualification
from runs.triage.judge.labelled import read_labelled

PROGRESS_EVERY_S = 5


class Command(commands.Command):
    help = _("Measure the judge that FABEVAL_JUDGE names. If it qualifies, it decides the open reviews.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--rows", metavar="FILE", type=Path, help=_("further answers, with actual_output and label")
        )
        parser.add_argument("--format", choices=["table", "json"], default="table")

    def run(self, **options: Any) -> Exit:
        path, actor = options["rows"], local_account()
        rows = read_labelled(read_file(path), path.name) if path else []
        self._shown_at = time.monotonic()
        found = qualification.qualify(rows, actor=actor, keep_going=self._show_progress)
        report = found.report
        if not report.shortfalls:
            try:
                deciding.read_queue(actor=actor, keep_going=self._show_progress)
            except Refusal as refusal:
                self.tell(msg("The judge left answers unread. %(why)s", why=refusal.message))
        deliver_due()
        checkpoints.write_on_commit()
        if options["format"] == "json":
            about = {"judge": found.judge.fingerprint, "model": found.judge.model}
            self.stdout.write(commands.one_line(json.dumps(about | as_json(report), ensure_ascii=False)))
        else:
            self.stdout.write(as_text(report))
        return Exit.FAILED if report.shortfalls else Exit.PASSED

    def _show_progress(self, done: int, total: int) -> bool:
        if time.monotonic() - self._shown_at > PROGRESS_EVERY_S:
            self._shown_at = time.monotonic()
            self.tell(msg("The judge has read %(done)s of %(total)s.", done=done, total=total))
        return True
