"""Sampling the agent's memory during a load test."""

from __future__ import annotations

import asyncio
import re
import time
from contextlib import suppress

from audit.messages import Refusal, msg
from runs.load import Load

MEMORY_SAMPLES = 600
MAX_METRICS_BYTES = 2**23
RESIDENT = re.compile(
    rb"^process_resident_memory_bytes(?:\{[^\n]*\})? +(\d+(?:\.\d+)?(?:[eE]\+?\d\d?)?)\b", re.M
)


async def sample_memory(load: Load, samples: list[tuple[float, float]]) -> None:
    """Runs until cancelled. A sample that fails is left out: the agent may be in an outage."""
    began = time.perf_counter()
    while True:
        if (resident := await read_memory(load.memory_source)) is not None:
            samples.append((round(time.perf_counter() - began, 3), resident))
        await asyncio.sleep(max(0.1, load.duration_s / MEMORY_SAMPLES))


async def require_memory(load: Load) -> None:
    if await read_memory(load.memory_source) is None:
        problem = msg(
            "The agent's memory cannot be read from %(source)s. Check it.", source=load.memory_source
        )
        raise Refusal("run.memory", problem)


async def read_memory(source: str) -> float | None:
    import aiohttp
    import psutil

    with suppress(psutil.Error, OverflowError, aiohttp.ClientError, TimeoutError):
        if source.isdecimal():
            return psutil.Process(int(source)).memory_info().rss
        async with aiohttp.request(
            "GET", source, allow_redirects=False, timeout=aiohttp.ClientTimeout(5)
        ) as reply:
            body = bytearray()
            while len(body) < MAX_METRICS_BYTES and (chunk := await reply.content.readany()):
                body += chunk
        return sum(map(float, RESIDENT.findall(body))) or None
    return None
