"""What makes a run a load test."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from yarl import URL

from audit.messages import BadInput, msg
from cases.fab.faults import Fault, parse_fault


@dataclass(frozen=True)
class Load:
    duration_s: float
    rate: float | None  # None: hold the run's concurrency.
    outage: Fault | None
    memory_source: str  # A Prometheus URL, or the ID of a process on the worker's machine.

    @classmethod
    def of(cls, run: Any) -> Load | None:
        if run.duration_s is None:
            return None
        load = cls(
            run.duration_s, run.rate, parse_fault(run.outage) if run.outage else None, run.memory_source
        )
        if load.outage and (load.outage_end_s or load.duration_s) >= load.duration_s:
            raise BadInput(
                "run.outage",
                msg("Give the outage a window that ends before the run, such as *:db_down@10-20."),
            )
        if load.memory_source and not load.memory_source.isdecimal() and not load.hosts:
            raise BadInput(
                "run.memory", msg("The memory source is a process ID, or an http(s) URL without credentials.")
            )
        return load

    @property
    def outage_end_s(self) -> float | None:
        return self.outage.window_s[1] if self.outage and self.outage.window_s else None

    @property
    def hosts(self) -> tuple[str, ...]:
        with suppress(ValueError):
            url = URL(self.memory_source)
            if url.scheme in ("http", "https") and url.raw_host and not url.user and not url.password:
                return (url.raw_host,)
        return ()
