from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from audit import commands
from audit.messages import msg
from fabeval.demo import story
from fabeval.demo.cast import ACCOUNTS, password_of
from fabeval.serving import require_free, serve
from runs.reports.records import all_result_records
from runs.reports.terminal import conclusion, results_table, table


class Command(commands.Command):
    help = _("Evaluate a flawed and a sound sample agent in an invented fab, then serve the site.")
    uses_project = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--no-serve", action="store_true")
        parser.add_argument("--port", type=int, default=8000)

    def run(self, **options: Any) -> None:
        if not options["no_serve"]:
            require_free("127.0.0.1", options["port"])
        self.tell(msg("Preparing the demo. Its fab, agents and scores are invented samples."))
        for run in story.play(self.tell):
            failed = [result for result in all_result_records(run) if not result.passed]
            self.stdout.write(
                "\n\n".join(["", conclusion(run), *([results_table(failed)] if failed else [])])
            )
        self.stdout.write(
            "\n" + table([_("Sign in as"), _("Password")], ((n, password_of(n)) for n in ACCOUNTS))
        )
        self.stdout.flush()
        if not options["no_serve"]:
            serve("127.0.0.1", options["port"], lambda url: self.tell(msg("Serving %(url)s", url=url)))
