"""What every connector offers to the runner."""

from abc import abstractmethod
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from pydantic import NonNegativeFloat

from audit.messages import BadInput, Message, msg
from cases.values import Input, Json, Reply, Toolbox, Usage, Value


class Session(Protocol):
    async def ask(self, input: Input, toolbox: Toolbox | None = None) -> Reply:
        """Never raises: a failure comes back as `Reply.error`. Many calls may be in flight at once."""


class Prices(Value):
    """For a million tokens, in any one currency."""

    input: NonNegativeFloat
    output: NonNegativeFloat

    def of(self, usage: Usage) -> float | None:
        if usage.unsplit and self.input != self.output:
            return None
        return (usage.input_tokens * self.input + usage.output_tokens * self.output) / 1e6


class Connector(Value):
    """The whole configuration of an agent version. It holds no secret, so it may be stored and shown."""

    connector: str

    @property
    def hosts(self) -> tuple[str, ...]:
        """The hosts that it contacts, as the HTTP client spells them: lower case, Punycode, no brackets."""
        return ()

    @property
    def key_variables(self) -> tuple[str, ...]:
        """The variables of the environment whose values it sends."""
        return ()

    @property
    def calls_back(self) -> bool:
        """Whether the agent runs elsewhere, and wants an endpoint at which to call the tools."""
        return False

    def takes_tools(self, *, offered: bool) -> bool:
        """Whether the agent itself calls the toolbox, in a case that does or does not offer the fab."""
        return False

    @abstractmethod
    def open(self, timeout_s: float = 30.0) -> AbstractAsyncContextManager[Session]:
        """A session in which each turn of a dialog may take `timeout_s`."""

    def dump(self) -> Json:
        return {"connector": self.connector, **super().dump()}


class BadSetting(BadInput):
    """The problem must not quote the value, which may be a key that was pasted in the wrong place."""

    def __init__(self, field: str, problem: Message | str) -> None:
        told = msg("Agent setting “%(field)s”: %(problem)s", field=field, problem=problem)
        super().__init__("connector.invalid", told)
        self.field = field
        self.problem = problem if isinstance(problem, Message) else Message("%(said)s", {"said": problem})
