"""The worker's side of the processes that ask and grade."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice

from runs.execution.children import ASKING, GRADING, Child, borrowed
from runs.execution.event_loop import Assignment, Job, Report
from runs.execution.grading import Columns, RunGrader, Ungraded

AHEAD = 500  # The most replies that may wait for a grader. A crash loses them, so they are asked again.
MAX_GRADERS = 3  # One thread stores the results, and could not keep up with more.
BATCHES_EACH = 2  # So that a grader has its next batch at hand.


def ask_all(
    assignment: Assignment, jobs: Iterator[Job], should_yield: Callable[[], bool]
) -> Generator[Report | None, None, None]:
    """Yields at least once a second. Jobs are handed over only as fast as the caller takes the replies."""
    with borrowed(ASKING) as child:
        child.send(assignment)
        room, feeding = assignment.concurrency + AHEAD, True
        while True:
            if feeding and room:
                batch = list(islice(jobs, room))
                feeding = len(batch) == room
                child.send(batch if feeding else [*batch, None])
            report = child.receive()
            if report and report.last:
                break
            yield report
            room = len(report.answers) if report else 0
            if should_yield():
                child.send("halt")
    yield report


class Graders:
    """Grades in other processes while this one stores, or right here if it is given none."""

    def __init__(self, grader: RunGrader, children: Sequence[Child]) -> None:
        self.grader, self.children, self.turns = grader, children, cycle(children)
        self.busy: deque[Child] = deque()  # One entry for each batch that is out, oldest first.
        for child in children:
            child.send(grader)

    def grade(self, answers: list[Ungraded], *, drain: bool) -> Iterator[list[Columns]]:
        """Yields what is ready, at least once a second. The rest comes with a later call, or with `drain`."""
        if not self.children:
            yield from ([self.grader.grade(answer)] for answer in answers)
        elif answers:
            self.busy.append(child := next(self.turns))
            child.send(answers)
        while self.busy:
            must_wait = drain or len(self.busy) > BATCHES_EACH * len(self.children)
            graded = self.busy[0].receive(timeout_s=1 if must_wait else 0)
            if graded:
                self.busy.popleft()
            elif not must_wait:
                return
            yield graded or []


@contextmanager
def graders(grader: RunGrader, *, apart: bool) -> Iterator[Graders]:
    """One core is left for asking and storing."""
    count = min((os.cpu_count() or 1) - 1, MAX_GRADERS) if apart else 0
    with ExitStack() as stack:
        yield Graders(grader, [stack.enter_context(borrowed(GRADING)) for _ in range(count)])
