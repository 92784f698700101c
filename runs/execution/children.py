"""Child processes that exchange pickled messages. It imports little, so that one can be started early."""

from __future__ import annotations

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import IO, Any, cast

ASKING = "runs.execution.subprocess_main"
GRADING = "runs.execution.grading"
MAX_IDLE = 4  # Of each kind.
_idle: defaultdict[str, list[Child]] = defaultdict(list)


class ChildDied(Exception):
    """Our own fault, not the agent's: the shard is tried again."""


class Child:
    def __init__(self, module: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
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
        self._messages: SimpleQueue[object] = SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def send(self, message: object) -> None:
        try:
            pickle.dump(message, self._input)
            self._input.flush()
        except OSError as error:
            raise ChildDied from error

    def receive(self, timeout_s: float = 1) -> Any:
        """The next message, or None if none comes in time."""
        try:
            message = self._messages.get(timeout=timeout_s)
        except Empty:
            return None
        if message is None:
            raise ChildDied
        return message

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
                    self._messages.put(pickle.load(output))
        finally:
            self._messages.put(None)


def warm_up(module: str) -> None:
    if not _idle[module]:
        _idle[module].append(Child(module))


@contextmanager
def borrowed(module: str) -> Iterator[Child]:
    """It is kept for the next borrower, unless its work was broken off."""
    child = _take(module)
    try:
        yield child
    except BaseException:
        child.kill()
        raise
    if len(_idle[module]) < MAX_IDLE:
        _idle[module].append(child)
    else:
        child.kill()


def connect(on_message: Callable[[Any], object]) -> Callable[[object], None]:
    """The child's side. Returns how to send. The process exits the moment its parent is gone."""
    inbox, outbox, unsent = sys.stdin.buffer, sys.stdout.buffer, SimpleQueue[object]()

    def read() -> None:
        with suppress(EOFError):
            while True:
                on_message(pickle.load(inbox))

    def write() -> None:
        while True:
            pickle.dump(unsent.get(), outbox)
            outbox.flush()

    def until_exit(work: Callable[[], None]) -> None:
        try:
            work()
        finally:
            os._exit(0)

    for work in (read, write):
        threading.Thread(target=until_exit, args=[work], daemon=True).start()
    sys.stdout = sys.stderr  # A stray print must not land among the messages.
    return unsent.put


def _take(module: str) -> Child:
    with suppress(IndexError):
        while not (child := _idle[module].pop()).is_alive:
            child.kill()
        return child
    return Child(module)


@atexit.register
def _dismiss() -> None:
    for children in _idle.values():
        while children:
            children.pop().kill()
