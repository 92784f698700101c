"""The site and API under waitress. Unless a broker is set, a worker and a scheduler share the process."""

import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from waitress.server import create_server

from audit.files import MAX_FILE_BYTES
from audit.messages import BadInput, msg
from runs.gateway.address import served_at

THREADS = 24
EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}  # And the one by which this machine reaches each.


def require_free(host: str, port: int) -> None:
    """For a command that has long work to do before it serves."""
    try:
        socket.create_server((host, port)).close()
    except (OSError, OverflowError) as error:
        raise _cannot_listen(host, port, error) from error


def serve(host: str, port: int, announce: Callable[[str], None]) -> None:
    from fabeval.wsgi import application

    if not 0 <= port < 2**16:  # The resolver would wrap it round to another.
        raise _cannot_listen(host, port, msg("ports go up to 65535"))
    name = f"[{host}]" if ":" in host else host
    if host not in EVERY_ADDRESS:
        settings.ALLOWED_HOSTS.append(name)
    elif not (settings.FABEVAL_ALLOWED_HOSTS or settings.FABEVAL_TLS):
        settings.ALLOWED_HOSTS.append("*")  # Opened to a network, under names that we cannot know.
    proxy: dict[str, Any] = {
        "trusted_proxy": settings.FABEVAL_TRUSTED_PROXY,
        "trusted_proxy_headers": {"x-forwarded-proto", "x-forwarded-for"},
    }
    try:
        server = create_server(
            application,
            host=host,
            port=port,
            threads=THREADS,
            connection_limit=500,
            max_request_body_size=MAX_FILE_BYTES,
            **(proxy if settings.FABEVAL_TLS else {}),
        )
    except (OSError, ValueError) as error:
        raise _cannot_listen(name, port, error) from error
    port = getattr(server, "effective_port", port)
    with served_at(f"http://{EVERY_ADDRESS.get(host, name)}:{port}"):
        if settings.FABEVAL_EMBEDDED_WORKER:
            _start_worker()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        announce(f"http://{name}:{port}/admin/")
        with suppress(KeyboardInterrupt):  # Waitress handles the first, and this an impatient second.
            server.run()
    _stop_worker()


def _cannot_listen(host: str, port: int, why: object) -> BadInput:
    problem = msg(
        "Cannot listen at %(host)s:%(port)s (%(why)s). Try another --port.", host=host, port=port, why=why
    )
    return BadInput("serve.address", problem)


def _start_worker() -> None:
    from fabeval import background
    from fabeval.celery import app

    worker = app.WorkController(without_heartbeat=True, without_mingle=True, without_gossip=True)
    background.start(worker.start, background.schedule_forever)


def _stop_worker() -> None:
    from runs.tasks import stopping

    stopping.set()
