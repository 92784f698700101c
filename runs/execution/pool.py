"""The worker's side of the asking process. It imports little, so that one can be started early."""

from __future__ import annotations

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from itertools import islice
from queue import Empty, SimpleQueue
from typing import IO, TYPE_CHECKING, cast

if TYPE_CHECKING:
    from runs.execution.event_loop import Assignment, Job, Report

AHEAD = 1000  # The most replies that may wait to be stored, and so be asked for again after a crash.
MAX_IDLE = 4
_idle: list[Asker] = []


class AskerDied(Exception):
    """Our own fault, not the agent's: the shard is tried again."""


class Asker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "runs.execution.subprocess_main"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ
            | {
                "PYTHONPATH": os.pathsep.join(sys.path),
                "FABEVAL_USERS_PYTHONPATH": os.getenv("PYTHONPATH", ""),
            },
            start_new_session=True,  # Ctrl-C is for the parent to handle.
        )
        self._input = cast(IO[bytes], self._process.stdin)
        self._reports: SimpleQueue[Report | None] = SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def send(self, message: object) -> None:
        try:
            pickle.dump(message, self._input)
            self._input.flush()
        except OSError as error:
            raise AskerDied from error

    def receive(self) -> Report | None:
        """The next report, or None after a second without one."""
        try:
            report = self._reports.get(timeout=1)
        except Empty:
            return None
        if report is None:
            raise AskerDied
        return report

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._input.close()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def _read(self) -> None:
        try:
            with cast(IO[bytes], self._process.stdout) as output, suppress(EOFError, pickle.UnpicklingError):
                while True:
                    self._reports.put(pickle.load(output))
        finally:
            self._reports.put(None)


def warm_up() -> None:
    if not _idle:
        _idle.append(Asker())


def ask_all(
    assignment: Assignment, jobs: Iterator[Job], should_yield: Callable[[], bool]
) -> Generator[Report | None, None, None]:
    """Yields at least once a second. Jobs are handed over only as fast as the caller stores the replies."""
    asker = _take()
    try:
        asker.send(assignment)
        room, feeding = assignment.concurrency + AHEAD, True
        while True:
            if feeding and room:
                batch = list(islice(jobs, room))
                feeding = len(batch) == room
                asker.send(batch if feeding else [*batch, None])
            report = asker.receive()
            if report and report.last:
                break
            yield report
            room = len(report.answers) if report else 0
            if should_yield():
                asker.send("halt")
    except BaseException:
        asker.kill()
        raise
    if len(_idle) < MAX_IDLE:
        _idle.append(asker)
    else:
        asker.kill()
    yield report


def _take() -> Asker:
    with suppress(IndexError):
        while not (asker := _idle.pop()).is_alive:
            asker.kill()
        return asker
    return Asker()


@atexit.register
def _dismiss() -> None:
    while _idle:
        _idle.pop().kill()
