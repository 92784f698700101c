"""Two checks for monitors. They need no sign-in, so they say what is missing and nothing else."""

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from kombu.exceptions import OperationalError

from fabeval import background
from fabeval.celery import app
from runs.operation.schedules.models import Schedule

BROKER_TIMEOUT_S = 2


def healthz(request: HttpRequest) -> JsonResponse:
    """Whether this process can serve pages."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return JsonResponse({"status": "no database"}, status=503)
    return JsonResponse({"status": "ok"})


def readyz(request: HttpRequest) -> JsonResponse:
    """Whether a run that is asked for, or falls due, would be carried out."""
    try:
        alive = background.alive()
        checks = {
            "worker": alive["worker"] >= settings.FABEVAL_WORKERS,
            "scheduler": alive["scheduler"] > 0 or not Schedule.unscoped.filter(active=True).exists(),
        }
    except Error:
        checks = {"database": False}
    missing = [name for name, is_there in {**checks, "broker": _broker_answers()}.items() if not is_there]
    body = {"status": "not ready" if missing else "ok", "missing": missing}
    return JsonResponse(body, status=503 if missing else 200)


def _broker_answers() -> bool:
    timeouts = dict.fromkeys(["socket_timeout", "socket_connect_timeout"], BROKER_TIMEOUT_S)
    with app.connection_for_write(connect_timeout=BROKER_TIMEOUT_S, transport_options=timeouts) as broker:
        try:
            broker.ensure_connection(max_retries=0)
        except OperationalError:
            return False
    return True
