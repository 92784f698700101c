from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from audit import commands
from audit.commands import Exit
from audit.files import read_file
from audit.messages import BadInput, Message, msg
from cases.authoring.files import read_cases
from cases.grading import site_grader
from cases.scoring import Verdict
from runs.reports.records import ResultRecord


class Command(commands.Command):
    help = _("Grade the answers that a file already holds. Nothing is stored.")
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help=_("rows with actual_output or messages"))
        output = parser.add_mutually_exclusive_group()
        output.add_argument("--format", choices=["table", "jsonl", "junit"], default="table")
        output.add_argument(
            "--explain",
            action="store_true",
            help=_("show what was expected, what was taken as the answer, and which rules objected"),
        )

    def run(self, **options: Any) -> Exit:
        path, grader = options["file"], site_grader()
        file = read_cases(read_file(path), path.name, vocabulary=grader.vocabulary)
        self.tell_all(remark.describe() for remark in file.problems or file.notes)
        if file.problems:
            return Exit.BAD_INPUT
        records = []
        for row in file.rows:
            if row.reply is None:
                problem = msg(
                    "%(place)s has no answer to grade. Add the column actual_output.", place=row.place
                )
                raise BadInput("score.no_answer", problem)
            records.append(
                ResultRecord.graded(row.case, row.reply, grader.grade(row.case, row.reply), grader.version)
            )
        counts = Counter(record.verdict.value for record in records)
        if options["explain"]:
            self._explain(records, [grader.understood(row.case) for row in file.rows], counts)
        else:
            self._print(options["format"], path.name, records, counts)
        if counts[Verdict.FAIL] or counts[Verdict.ERROR]:
            return Exit.FAILED
        return Exit.UNDECIDED if counts[Verdict.REVIEW] else Exit.PASSED

    def _explain(
        self, records: list[ResultRecord], understood: list[list[Message]], counts: dict[str, int]
    ) -> None:
        from runs.reports.explanation import explain
        from runs.reports.terminal import tally

        self.stdout.write("\n\n".join([*map(explain, records, understood), tally(counts)]))

    def _print(self, format: str, name: str, records: list[ResultRecord], counts: dict[str, int]) -> None:
        if format == "jsonl":
            for record in records:
                self.stdout.write(commands.one_line(record.model_dump_json()))
        elif format == "junit":
            from runs.reports.junit import junit

            self.stdout.write(junit(name, records))
        else:
            from runs.reports.terminal import results_table, tally

            self.stdout.write(f"{results_table(records)}\n\n{tally(counts)}")
