import json
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from audit import commands
from audit.commands import Exit, printable
from audit.display import say
from audit.people import local_account
from runs.analysis import DIFFERENCE_LABELS
from runs.models import VERDICTS
from runs.reports.comparison import ComparisonRecord
from runs.reports.exports import export_comparison
from runs.reports.records import ResultRecord
from runs.reports.side_by_side import SideBySide
from runs.reports.terminal import shorten, side_by_side_table, table
from runs.services import find_run


class Command(commands.Command):
    help = _("Set runs side by side, and show what changed from the first.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("first", type=int, metavar="RUN")
        parser.add_argument("others", type=int, metavar="RUN", nargs="+")
        parser.add_argument("--format", choices=["table", "json", "html"], default="table")

    def run(self, **options: Any) -> Exit:
        runs = [find_run(number) for number in (options["first"], *options["others"])]
        beside = SideBySide.of(runs)
        changes = [ComparisonRecord.of(runs[0], run) for run in runs[1:]]
        if options["format"] == "html":
            self.stdout.write(export_comparison(runs, actor=local_account()).decode())
        elif options["format"] == "json":
            each = [found.model_dump(mode="json") for found in changes]
            whole = beside.model_dump(mode="json") | (each[0] if len(each) == 1 else {"comparisons": each})
            self.stdout.write(commands.one_line(json.dumps(whole, ensure_ascii=False)))
        else:
            parts = (part for found in changes for part in _parts(found))
            self.stdout.write("\n\n".join([side_by_side_table(beside), *parts]))
        return Exit.FAILED if any(found.is_worse for found in changes) else Exit.PASSED


def _parts(found: ComparisonRecord) -> Iterator[str]:
    runs = [_("Run %(number)s") % {"number": number} for number in (found.before, found.after)]
    for title, pairs in ((_("Newly failing"), found.newly_failing), (_("Newly fixed"), found.newly_fixed)):
        if pairs:
            yield table([title, *runs], ((pair.key, _side(pair.before), _side(pair.after)) for pair in pairs))
    if found.differences:
        rows = (
            (say(DIFFERENCE_LABELS[name]), f"{each.before:.4g}", f"{each.after:.4g}")
            for name, each in found.differences.items()
        )
        yield table([_("Mean per answer"), *runs], rows)
    yield printable(f"{runs[1]}: {found.summary}")


def _side(result: ResultRecord) -> str:
    return f"{VERDICTS[result.verdict]}: {shorten(result.actual_output, 60)}"
