from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from audit.messages import Message
from runs.analysis import Gate

if TYPE_CHECKING:
    from runs.releases.regression import Regression

OnProgress = Callable[[Callable[[], str]], None]  # It asks for the line only if it will show it.


class Ending(NamedTuple):
    gate: Gate
    stopped_by: Message | None
    frozen: bool  # The version, by this run or by an earlier one.


class Evaluation(ABC):
    """One run, as the command line sees it."""

    number: int
    name: str
    is_interrupted = False

    def __init__(self, options: dict[str, Any], tell: Callable[[Iterable[Message]], None]) -> None:
        self.options, self.tell = options, tell

    @abstractmethod
    def start(self) -> None:
        """Find or create the run that the options describe, with its cases and version, and start it."""

    @abstractmethod
    def wait(self, on_progress: OnProgress) -> Ending: ...

    @abstractmethod
    def report(self, format: str) -> Iterator[str]: ...

    @abstractmethod
    def regression(self) -> "Regression": ...
