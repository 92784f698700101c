"""A Python function as the agent. `python_host` calls it, in one process of the user's own interpreter."""

from __future__ import annotations

import ast
import asyncio
import hashlib
import json
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, Literal, Self

from agents.connectors import failures
from agents.connectors.base import Connector, Prices
from agents.connectors.decoding import read_passage, read_usage
from agents.connectors.dialog import Channel, Dialog
from agents.connectors.failures import AttemptFailed
from agents.connectors.template import ENDPOINT_NAMES
from audit.messages import BadInput, Message, Refusal, msg
from cases.values import ErrorKind, Input, Json, Reply, Toolbox

KEYWORDS = ("history", "session", "caller_role", *ENDPOINT_NAMES)
LOADING_S = 300
MAX_REPLY_BYTES = 16 * 2**20
USERS_PATH = "FABEVAL_USERS_PYTHONPATH"  # Where a process that sets PYTHONPATH keeps the user's own.


class Python(Connector):
    connector: Literal["python"] = "python"
    file: str
    function: str
    interpreter: str
    digest: str  # Of the file.
    keywords: tuple[str, ...] = ()  # Those that the function takes, beside the question.
    prices: Prices | None = None

    @classmethod
    def of(cls, file: Path, source: bytes, function: str, interpreter: str | None = None) -> Self:
        """It is loaded once, so that a mistake uses up no version's name."""
        found = (
            shutil.which(interpreter) if interpreter else shutil.which("python") or shutil.which("python3")
        )
        if not found:
            raise BadInput("python.interpreter", msg("No Python was found. Name yours with --interpreter."))
        connector = cls(
            file=str(file.absolute()),
            function=function,
            interpreter=str(Path(found).absolute()),  # Following its link would leave its environment.
            digest=hashlib.sha256(source).hexdigest(),
            keywords=_keywords(source, function),
        )
        asyncio.run(connector._load())
        return connector

    @property
    def calls_back(self) -> bool:
        return not set(self.keywords).isdisjoint(ENDPOINT_NAMES)

    @asynccontextmanager
    async def open(self, timeout_s: float = 30.0) -> AsyncIterator[PythonSession]:
        session = PythonSession(self, Channel(timeout_s, prices=self.prices), await Host.start(self))
        try:
            yield session
        finally:
            await session.host.stop()

    async def _load(self) -> None:
        await (await Host.start(self)).stop()


def _keywords(source: bytes, function: str) -> tuple[str, ...]:
    with suppress(SyntaxError, ValueError):  # Its own interpreter will tell.
        for node in ast.parse(source).body:
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name == function:
                names = [
                    each.arg for each in (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs)
                ]
                return tuple(name for name in names[1:] if name in KEYWORDS)
    return ()


class Host:
    """One process, and the calls that wait on it."""

    def __init__(self, process: Any) -> None:
        self.process, self.numbers = process, count()
        self.waiting: dict[int, asyncio.Future[Json | None]] = {}
        self.suspects = 0  # The calls that it took down with it, and that are yet to be tried alone.
        self.is_explained = False
        self.reader = asyncio.create_task(self._read())

    @classmethod
    async def start(cls, agent: Python) -> Self:
        env = {name: value for name, value in os.environ.items() if not name.startswith("FABEVAL_")}
        env["PYTHONPATH"] = os.environ.get(USERS_PATH, env.get("PYTHONPATH", ""))
        env.pop("DJANGO_SETTINGS_MODULE", None)
        program = Path(__file__).with_name("python_host.py").read_text()
        try:
            process: Any = await asyncio.create_subprocess_exec(
                *(agent.interpreter, "-c", program, agent.file, agent.function, agent.digest),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                env=env,
                limit=MAX_REPLY_BYTES,
            )
        except OSError as error:
            raise _unusable(agent, f"{agent.interpreter}: {error.strerror}") from None
        said = {"error": msg("its process ended, or took over five minutes")}
        with suppress(TimeoutError, ValueError):
            said = json.loads(await asyncio.wait_for(process.stdout.readline(), LOADING_S))
        host = cls(process)
        if cause := said.get("error") or (
            said["changed"] and msg("the file has changed. Name a new version")
        ):
            await host.stop()
            raise _unusable(agent, cause)
        return host

    async def call(self, question: str, keywords: Json) -> Json | None:
        """None if the process has ended."""
        if self.reader.done():
            self.suspects += 1
            return None
        number = next(self.numbers)
        self.waiting[number] = asyncio.get_running_loop().create_future()
        line = json.dumps({"id": number, "question": question, "keywords": keywords})
        self.process.stdin.write(f"{line}\n".encode())
        try:
            return await self.waiting[number]
        finally:
            del self.waiting[number]

    async def stop(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
        self.process.stdin.close()
        with suppress(TimeoutError):  # A child of the function may hold the pipe open.
            await asyncio.wait_for(asyncio.gather(self.reader, self.process.wait()), 1)

    async def _read(self) -> None:
        with suppress(ValueError, RecursionError):
            async for line in self.process.stdout:
                reply = json.loads(line)
                if (waiting := self.waiting.get(reply["id"])) and not waiting.done():
                    waiting.set_result(reply)
        for waiting in (each for each in self.waiting.values() if not each.done()):
            self.suspects += 1
            waiting.set_result(None)


def _unusable(agent: Python, cause: Message | str) -> Refusal:
    told = msg(
        "%(name)s cannot be loaded: %(cause)s", name=f"{Path(agent.file).name}:{agent.function}", cause=cause
    )
    return BadInput("python.unusable", told)


class PythonSession:
    def __init__(self, agent: Python, channel: Channel, host: Host) -> None:
        self.agent, self.channel, self.host = agent, channel, host
        self.alone = asyncio.Lock()

    async def ask(self, input: Input, toolbox: Toolbox | None = None) -> Reply:
        """After a crash, each question in flight is asked alone. If none repeats it, the last bears it."""
        async with self.alone:
            await self._revive()
            host = self.host
        reply = await self._ask(host, input, toolbox)
        if not _has_crashed(reply):
            return reply
        async with self.alone:
            host.suspects -= 1
            if not (host.suspects or host.is_explained):
                return reply
            await self._revive()
            reply = await self._ask(self.host, input, toolbox)
            host.is_explained |= _has_crashed(reply)
            return reply

    async def _revive(self) -> None:
        if self.host.reader.done():
            await self.host.stop()
            with suppress(Refusal):  # Each further question is then an error.
                self.host = await Host.start(self.agent)

    async def _ask(self, host: Host, input: Input, toolbox: Toolbox | None) -> Reply:
        async def answer(dialog: Dialog) -> Any:
            known = {"history": dialog.history, "session": dialog.id, "caller_role": input.caller_role}
            keywords = {name: (known | dialog.endpoint).get(name, "") for name in self.agent.keywords}
            remembers = "history" in keywords or ("session" in keywords and dialog.answers)
            reply = await host.call(dialog.transcript([] if remembers else dialog.history), keywords)
            if reply is None:
                raise AttemptFailed(ErrorKind.SERVER, _CRASHED)
            if "error" in reply or reply["answer"] is None:
                raise failures.reported(dialog.excerpt(reply.get("error", "return None")))
            return _answer_in(reply["answer"], dialog)

        return await Dialog(self.channel, input, toolbox).run(answer)


_CRASHED = msg("The function's process ended without an answer. Check what it printed.")


def _has_crashed(reply: Reply) -> bool:
    return bool(reply.error and reply.error.message == _CRASHED)


def _answer_in(said: Any, dialog: Dialog) -> Any:
    if not (isinstance(said, dict) and "answer" in said and said.keys() <= {"answer", "usage", "passages"}):
        return said
    dialog.usages.append(read_usage(said.get("usage")))
    dialog.retrieved += map(read_passage, dialog.clean(said.get("passages") or []))
    return said["answer"]
