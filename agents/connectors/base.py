"""What every connector offers to the runner."""

from abc import abstractmethod
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from audit.messages import BadInput, Message, msg
from cases.values import Input, Json, Reply, Toolbox, Value


class Session(Protocol):
    async def ask(self, input: Input, toolbox: Toolbox | None = None) -> Reply:
        """Never raises: a failure comes back as `Reply.error`. Many calls may be in flight at once."""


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


def bad_setting(field: str, problem: Message | str) -> BadInput:
    """The problem must not quote the value, which may be a key that was pasted in the wrong place."""
    return BadInput(
        "connector.invalid", msg("Agent setting “%(field)s”: %(problem)s", field=field, problem=problem)
    )
