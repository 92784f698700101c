"""Runs a user's function in their own interpreter, so it needs nothing but the standard library of 3.8.

Requests and replies are lines of JSON. Whatever the function prints goes to standard error.
"""

from __future__ import annotations

import asyncio
import hashlib
import inspect
import json
import os
import sys
import threading
import traceback
import types
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

MAX_THREADS = 4000  # One that has timed out cannot be stopped, and must not hold up the others.


def load(path: Path, name: str, digest: str) -> Any:
    source = path.read_bytes()
    if hashlib.sha256(source).hexdigest() != digest:
        return None
    sys.path[0], sys.argv = str(path.parent), [str(path)]
    module = types.ModuleType(path.stem)
    module.__file__ = str(path)
    sys.modules.setdefault(path.stem, module)
    exec(compile(source, str(path), "exec"), module.__dict__)
    return getattr(module, name)


def describe(error: BaseException) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({Path(place.filename).name}:{place.lineno})"


async def call(function: Any, request: dict[str, Any], threads: ThreadPoolExecutor) -> str:
    def begin() -> Any:
        said = function(request["question"], **request["keywords"])
        return "".join(map(str, said)) if inspect.isgenerator(said) else said

    try:
        said = await asyncio.get_running_loop().run_in_executor(threads, begin)
        said = await said if inspect.isawaitable(said) else said
        said = "".join([str(piece) async for piece in said]) if inspect.isasyncgen(said) else said
        return json.dumps({"id": request["id"], "answer": said})
    except BaseException as error:
        return json.dumps({"id": request["id"], "error": describe(error)})


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    asyncio.set_event_loop(loop := asyncio.new_event_loop())
    try:
        function = load(Path(sys.argv[1]), *sys.argv[2:])
        print(json.dumps({"changed": function is None}), file=replies)
    except BaseException as error:
        print(json.dumps({"error": describe(error)}), file=replies)
        return
    threads = ThreadPoolExecutor(MAX_THREADS)

    async def answer(request: dict[str, Any]) -> None:
        print(await call(function, request, threads), file=replies)

    def listen() -> None:
        for line in requests:
            asyncio.run_coroutine_threadsafe(answer(json.loads(line)), loop)
        os._exit(0)  # fabeval is done, or gone.

    threading.Thread(target=listen, daemon=True).start()
    loop.run_forever()


if __name__ == "__main__":
    main()
