"""The process in which an agent is asked, away from grading, storage and the site's own threads.

It reads an assignment and then lists of jobs from standard input, and writes reports to standard output.
After its last report it waits for the next assignment.
"""

import asyncio
import gc
import os
import sys

from cases.values import Event, Reply, Trace, Usage
from runs.execution.children import connect
from runs.execution.event_loop import Asking, Assignment

KEY_PREFIX = "FABEVAL_KEY_"


async def serve() -> None:
    loop, inbox = asyncio.get_running_loop(), asyncio.Queue[object]()
    send = connect(lambda message: loop.call_soon_threadsafe(inbox.put_nowait, message))
    async with asyncio.TaskGroup() as group:
        while True:
            match await inbox.get():
                case Assignment() as assignment:
                    _use_keys(assignment.keys)
                    gc.freeze()  # A full collection would otherwise stall the loop, at the agent's expense.
                    asking = Asking(assignment, send)
                    group.create_task(asking.run())
                case list() as jobs:
                    for job in jobs:
                        asking.jobs.put_nowait(job)
                case _:
                    asking.halt()


def _warm_up() -> None:
    """Pay now for what the first requests would otherwise wait on."""
    import agents.connectors.transport  # noqa: F401

    for value in (Reply, Usage, Event, Trace):
        value.model_rebuild()
    sys.setswitchinterval(0.0005)  # The threads that pickle must not keep the loop waiting for 5 ms a time.


def _use_keys(keys: dict[str, str]) -> None:
    for name in [name for name in os.environ if name.startswith(KEY_PREFIX)]:
        del os.environ[name]
    os.environ.update(keys)


if __name__ == "__main__":
    _warm_up()
    asyncio.run(serve())
