"""The fab's equipment tools, answered by GEM equipment over HSMS. It only ever reads.

secsgem's threads can spin or hang when a connection ends. So each call is made by a process of its own,
this module run as a program, which is ended at the time limit.
"""

import asyncio
import json
import math
import os
import sys
from collections.abc import Iterable
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, PrivateAttr, model_validator

from audit.messages import Refusal, msg
from cases.fab.entities import ControlState
from cases.fab.tool_sets import Tool
from cases.fab.toolbox import ToolError
from cases.fab.tools import BY_NAME
from cases.values import Json, ToolResult, Value

HANDSHAKE_S = REPLY_S = 3
_CONTROL_STATES = dict(enumerate(ControlState, 1))
_ALARM_SET = 0x80
_LOG = BY_NAME["get_equipment_log"].but(
    description="What a tool's sensors read now. There are no past runs here, so leave out lot_id."
)
_STATE = BY_NAME["get_equipment_state"].but(description="A tool's E30 control state and active alarms.")


class Link(Value):
    """One piece of equipment. Its maker's manual gives the IDs of its status variables."""

    host: str
    port: int = Field(default=5000, ge=1, le=65535)
    session_id: int = Field(default=0, ge=0, le=32767)
    control_state: int | str | None = None
    id_format: Literal["U1", "U2", "U4", "U8", "I1", "I2", "I4", "I8"] = "U4"  # Of SVIDs and ALIDs.
    sensors: dict[str, int | str] = {}  # By parameter ID, such as `pressure`.


class GemEquipment(Value):
    kind: Literal["secsgem"]
    equipment: dict[str, Link] = Field(min_length=1)
    timeout_s: float = Field(default=10, gt=0, le=120)
    _turn: asyncio.Lock = PrivateAttr(default_factory=asyncio.Lock)  # Equipment takes one host at a time.

    @model_validator(mode="after")
    def _installed(self) -> Self:
        if find_spec("secsgem") is None:
            raise Refusal(
                "equipment.no_secsgem",
                msg("SECS/GEM needs an optional package. Install it with: pip install 'fabeval[secsgem]'"),
            )
        return self

    @property
    def tools(self) -> tuple[Tool, ...]:
        return Tool(**_LOG.model_dump()), Tool(**_STATE.model_dump())

    async def fetch(self, tool: Tool, arguments: Json) -> ToolResult:
        wanted = arguments["equipment_id"]
        id = next((id for id in self.equipment if id.casefold() == wanted.casefold()), None)
        if id is None:
            detail = f"The connected equipment is: {', '.join(self.equipment)}."
            return ToolResult(error="not_found", detail=detail)
        if arguments.get("lot_id"):  # Today's readings must not pass for those of a past run.
            return ToolResult(error="not_found", detail=_LOG.description)
        async with self._turn:
            return await self._ask({"tool": tool.name, "id": id, "link": self.equipment[id].dump()})

    async def _ask(self, job: Json) -> ToolResult:
        """A handshake can stall for good, and only a new connection mends that."""
        try:
            async with asyncio.timeout(self.timeout_s):
                while (result := await self._connect_and_ask(job)).error == "unreachable":
                    continue
                return result
        except TimeoutError:
            return ToolResult(error="timeout", detail=f"No reply within {self.timeout_s:g} s.")

    async def _connect_and_ask(self, job: Json) -> ToolResult:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", __name__, json.dumps(job)),
            cwd=Path(__file__).parents[2],
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
        )
        try:
            output, _ = await process.communicate()
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()
        if not output:
            return ToolResult(error="malformed", detail="The equipment's reply could not be read.")
        return ToolResult.model_validate_json(output)


class _Host:
    """Sends S1F13, S1F11, S1F3 and S5F5, and nothing else."""

    def __init__(self, link: Link) -> None:
        from secsgem.gem import GemHostHandler
        from secsgem.hsms import HsmsSettings

        self.link = link
        self.handler = GemHostHandler(
            HsmsSettings(address=link.host, port=link.port, session_id=link.session_id, t5=1, t3=REPLY_S)
        )
        self.handler.enable()
        if not self.handler.waitfor_communicating(HANDSHAKE_S):
            raise ToolError("unreachable", "The equipment did not establish communication.")

    def get_equipment_state(self) -> Json:
        svid = self.link.control_state
        number = None if svid is None else self._ask(1, 3, self._ids([svid]))[0]
        control = _CONTROL_STATES.get(number) if isinstance(number, int) else None
        alarms = [
            {"alarm_code": str(alarm["ALID"]), "name": _both(alarm["ALTX"])}
            for alarm in self._alarms()
            if alarm["ALCD"] & _ALARM_SET
        ]
        return {"state": None, "control_state": control, "alarms": alarms}  # GEM carries no E10 state.

    def get_equipment_log(self) -> Json:
        if not (svids := self._ids(self.link.sensors.values())):
            raise ToolError("not_found", "No sensors are configured for this equipment.")
        columns = zip(self.link.sensors, self._ask(1, 11, svids), self._ask(1, 3, svids), strict=True)
        readings = [
            {"id": id, "name": _both(about["SVNAME"]), "unit": about["UNITS"], "value": _reading(value)}
            for id, about, value in columns
        ]
        return {"runs": [{"lot_id": None, "readings": readings}]}

    def _ids(self, ids: Iterable[int | str]) -> list[Any]:
        from secsgem.secs import variables

        return [
            each if isinstance(each, str) else getattr(variables, self.link.id_format)(each) for each in ids
        ]

    def _alarms(self) -> Any:
        """SEMI E5 asks with a vector of no ALIDs. Some equipment takes only an empty list."""
        from secsgem.secs import variables

        request = self.handler.stream_function(5, 5)()
        request.data = getattr(variables, self.link.id_format)([])
        try:
            return self._send(request)
        except ToolError:
            return self._ask(5, 5, [])

    def _ask(self, stream: int, function: int, body: Any) -> Any:
        return self._send(self.handler.stream_function(stream, function)(body))

    def _send(self, request: Any) -> Any:
        stream, function = request.stream, request.function
        reply = self.handler.send_and_waitfor_response(request)
        if reply is None:
            raise ToolError("timeout", "The equipment did not reply.")
        if reply.header.function == 0:
            raise ToolError("offline", "The equipment is off-line.")
        if reply.header.stream != stream:
            raise ToolError("refused", f"The equipment does not support S{stream}F{function}.")
        return self.handler.settings.streams_functions.decode(reply).get()


def _both(text: str) -> Json:
    return {"zh": text, "en": text}


def _reading(value: Any) -> Any:
    """A four-byte 5.2 arrives as 5.1999998, and an unknown variable as an empty list."""
    if isinstance(value, float):
        return float(f"{value:.7g}") if math.isfinite(value) else None
    return value if isinstance(value, int | str) else None


def _answer(job: Json) -> None:
    try:
        host = _Host(Link.model_validate(job["link"]))
        data = getattr(host, job["tool"])()
        now = datetime.now(UTC).isoformat(timespec="seconds")
        result = ToolResult(data={"equipment_id": job["id"], **data, "as_of": now, "now": now})
        host.handler.protocol.send_separate_req()
    except ToolError as error:
        result = ToolResult(error=error.code, detail=error.detail)
    print(json.dumps(result.dump()), flush=True)


if __name__ == "__main__":
    try:
        _answer(json.loads(sys.argv[1]))
    finally:
        os._exit(0)  # secsgem's threads would keep the process alive.
