"""Real equipment, as a file describes it: a tool set with the simulated fab's names for its tools."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, TypeAdapter, ValidationError, model_validator

from agents.connectors.credentials import read_key
from audit.messages import BadInput, msg
from cases.authoring.files.documents import read_document
from cases.fab.declared import DeclaredTools
from cases.fab.tool_sets import Route, Service, Tool, ToolSet
from cases.fab.tools import BY_NAME
from cases.values import Json, ToolResult
from runs.gateway import real_services
from runs.gateway.secsgem import GemEquipment

MAX_FILE_BYTES = 2**20


class HttpEquipment(Service):
    kind: Literal["http"]
    routes: dict[str, Route] = Field(min_length=1)  # By the name of the tool.
    allow_commands: bool = False

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if unknown := self.routes.keys() - BY_NAME.keys():
            raise ValueError(f"{min(unknown)} is not one of the tools: {', '.join(BY_NAME)}")
        for tool in self.tools:
            if tool.changes_state and not self.allow_commands:
                raise ValueError(f"{tool.name} is a command, so it needs allow_commands: true")
        read_key(self.key_env)
        return self

    @property
    def tools(self) -> tuple[Tool, ...]:
        return tuple(Tool(**BY_NAME[name].model_dump(), route=route) for name, route in self.routes.items())

    async def fetch(self, tool: Tool, arguments: Json) -> ToolResult:
        return await real_services.fetch(self, tool, arguments)


_Sources = list[Annotated[HttpEquipment | GemEquipment, Field(discriminator="kind")]]


def open_equipment(path: Path) -> DeclaredTools:
    """The file holds one source or a list of them. Nothing connects until a tool is called."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise _unreadable(path, error.strerror) from error
    if len(data) > MAX_FILE_BYTES:
        raise _unreadable(path, msg("it is over %(size)s MB", size=MAX_FILE_BYTES // 2**20))
    document = read_document(data, path.name)
    try:
        sources = TypeAdapter(_Sources).validate_python(
            document if document and isinstance(document, list) else [document]
        )
    except ValidationError as error:
        first = error.errors()[0]  # Never its input, which may be a key that was pasted in by mistake.
        place = ".".join(map(str, first["loc"][2:]))
        why = first["msg"].removeprefix("Value error, ")
        raise _unreadable(path, f"{place}: {why}" if place else why) from None
    answering: dict[str, HttpEquipment | GemEquipment] = {}
    for source in sources:
        for tool in source.tools:
            if answering.setdefault(tool.name, source) is not source:
                problem = msg("Two sources in the file answer %(tool)s. Keep one of them.", tool=tool.name)
                raise BadInput("equipment.twice", problem)
    tool_set = ToolSet(tools=tuple(tool for source in sources for tool in source.tools))
    return DeclaredTools(path.name, tool_set, lambda tool, given: answering[tool.name].fetch(tool, given))


def _unreadable(path: Path, why: object) -> BadInput:
    return BadInput(
        "equipment.unreadable",
        msg(
            "The equipment file %(file)s cannot be used: %(why)s. See docs/reference/tools.md.",
            file=path,
            why=why,
        ),
    )
