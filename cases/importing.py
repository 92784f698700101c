"""A user's file, read and set beside a suite. The command, the API and the site all report from this."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import QuerySet

from audit.messages import Message, msg
from audit.models import User
from cases import services
from cases.authoring.duplicates import near_duplicates
from cases.authoring.files import CaseFile, CaseRow, match_answers, read_cases
from cases.authoring.files.problems import names
from cases.binding import Binder
from cases.changes import Changes, preview_cases
from cases.grading import site_grader
from cases.models import TestCase
from cases.scoring import CaseSpec
from cases.values import Reply


@dataclass(frozen=True)
class Import:
    file: CaseFile
    changes: Changes
    stored: bool

    def cases_in(self, suite_name: str) -> QuerySet[TestCase]:
        """The active cases that the file's rows stand for."""
        keys = [row.case.key for row in self.file.rows]
        return services.active_cases(services.find_suite(suite_name)).filter(key__in=keys)

    def problems(self) -> list[Message]:
        return [problem.describe() for problem in self.file.problems]

    def remarks(self) -> Iterator[Message]:
        """What the author should know, though it does not stop the import."""
        yield from (note.describe() for note in self.file.notes)
        yield from self.changes.remarks()
        for first, second in near_duplicates([row.case for row in self.file.rows]):
            yield msg("Cases %(first)s and %(second)s ask nearly the same.", first=first, second=second)

    def summary(self) -> Message:
        if self.file.problems:
            return msg(
                "Nothing was stored. Problems to correct first: %(count)s.", count=len(self.file.problems)
            )
        counts = self.changes.counts()
        if self.stored:
            return msg("Imported: %(new)s new, %(changed)s changed, %(unchanged)s unchanged.", **counts)
        return msg("Would import: %(new)s new, %(changed)s changed, %(unchanged)s unchanged.", **counts)


def import_file(
    data: bytes,
    filename: str,
    *,
    suite_name: str,
    dry_run: bool = False,
    seen: int | None = None,
    actor: User,
    reason: str = "",
) -> Import:
    file = read_cases(data, filename, vocabulary=site_grader().vocabulary)
    binder = Binder()
    specs = [_replayable(row, binder) for row in file.rows]
    if dry_run or file.problems:
        return Import(file, preview_cases(suite_name, specs), stored=False)
    changes = services.store_cases(
        suite_name, specs, seen=seen, actor=actor, reason=reason or f"Imported from {filename}"
    )
    return Import(file, changes, stored=True)


def _replayable(row: CaseRow, binder: Binder) -> CaseSpec:
    """A recorded conversation gives its case the results that the tools gave then."""
    case, trace = row.case, row.reply and row.reply.trace
    if not (trace and case.tool_set in binder.current):
        return case
    recorded = binder.current[case.tool_set].tool_set.recorded(trace.events)
    return case.but(tool_results=recorded | case.tool_results)


def answers_for(
    cases: QuerySet[TestCase], answers: dict[str, Reply]
) -> tuple[dict[str, Reply], list[Message]]:
    """Recorded answers under the keys of these cases, and what their author should know."""
    matched, strays = match_answers(answers, services.specs_of(cases))
    remark = msg("These answers belong to no case of the run: %(keys)s.", keys=names(strays))
    return matched, [remark] if strays else []
