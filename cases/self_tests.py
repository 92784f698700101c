"""Self-tests for many cases at once. They are most of the work of a large import, so cores share them."""

import multiprocessing
import os
import threading
from collections.abc import Collection
from concurrent.futures import ProcessPoolExecutor

from audit import scope
from audit.messages import Message
from cases.grading import site_grader
from cases.scoring import CaseSpec

CASES_PER_WORKER = 5000  # Fewer do not repay starting a process.
MAX_WORKERS = 4  # Each holds a grader of its own in memory.


def self_test_all(specs: Collection[CaseSpec]) -> dict[str, list[Message]]:
    """The warnings of the cases that have any, by key."""
    workers = min(len(specs) // CASES_PER_WORKER, os.cpu_count() or 1, MAX_WORKERS)
    if workers < 2:
        found = list(map(_self_test, specs))
    else:
        context = multiprocessing.get_context("spawn")  # A server has threads, so it must not fork.
        with ProcessPoolExecutor(workers, context, _begin, (scope.current(),)) as pool:
            found = list(pool.map(_self_test, specs, chunksize=500))
    return {spec.key: warnings for spec, warnings in zip(specs, found, strict=True) if warnings}


def _self_test(spec: CaseSpec) -> list[Message]:
    return site_grader().self_test(spec)


def _begin(project: scope.Scope) -> None:
    """A worker also watches its parent, or it would wait for ever once that was killed."""
    scope.enter(project)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
