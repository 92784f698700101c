"""An optional OpenAI-compatible model that helps with drafts and suggestions. For synchronous code."""

import asyncio
import math
from collections.abc import Sequence
from typing import Any

from agents.connectors import failures
from agents.connectors.base import Connector
from agents.connectors.dialog import Dialog
from agents.connectors.openai import ROUTES, OpenAI
from audit.messages import BadInput, Refusal, msg
from cases.values import ChatMessage, Input, Reply

TIMEOUT_S = 120.0
BATCH = 10  # The most that DashScope embeds at once, and few enough to stay under the size limit.


def ask(connector: Connector, prompt: str, *, system: str = "", timeout_s: float = TIMEOUT_S) -> Reply:
    """A failure comes back as `Reply.error`."""
    context = (ChatMessage(role="system", content=system),) if system else ()

    async def once() -> Reply:
        async with connector.open(timeout_s) as session:
            return await session.ask(Input(turns=(prompt,), context=context))

    return asyncio.run(once())


def complete(connector: Connector, prompt: str, *, timeout_s: float = TIMEOUT_S) -> Reply:
    return checked(ask(connector, prompt, timeout_s=timeout_s))


def embed(connector: Connector, texts: Sequence[str], *, timeout_s: float = TIMEOUT_S) -> list[list[float]]:
    """One vector for each text, in order."""
    if not isinstance(connector, OpenAI):
        raise BadInput("assistant.not_openai", msg("Embeddings need an OpenAI-compatible connector."))
    return asyncio.run(_embed(connector.but(stream=False), list(texts), timeout_s))


async def _embed(connector: OpenAI, texts: list[str], timeout_s: float) -> list[list[float]]:
    url = connector.route("/embeddings", known=ROUTES)
    vectors: list[list[float]] = []

    async def next_batch(dialog: Dialog) -> str:
        batch = texts[len(vectors) : len(vectors) + BATCH]
        body = {"model": connector.model, "input": batch, "encoding_format": "float"}
        await dialog.send(url, body, lambda document: vectors.extend(_vectors(document, len(batch))))
        if len({len(vectors[0]), *map(len, vectors[-len(batch) :])}) > 1:
            raise failures.malformed(msg("vectors of different lengths"))
        return ""

    async with connector.open(timeout_s) as session:
        while len(vectors) < len(texts):
            checked(await Dialog(session.channel, Input(turns=("",)), None).run(next_batch))
    return vectors


def _vectors(document: Any, count: int) -> list[list[float]]:
    by_index = {item.get("index", place): item["embedding"] for place, item in enumerate(document["data"])}
    vectors = [[float(number) for number in by_index.get(index, ())] for index in range(count)]
    if not all(vector and all(map(math.isfinite, vector)) for vector in vectors):
        raise failures.malformed(msg("a text without a usable vector"))
    return vectors


def checked(reply: Reply) -> Reply:
    if reply.error:
        message = msg("The assistant model gave no answer. %(cause)s", cause=reply.error.message)
        raise Refusal(f"assistant.{reply.error.kind}", message)
    return reply
