import os
from typing import Any

from celery import Celery, Task, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fabeval.settings")


class ProjectTask(Task):
    """A task runs in the project from which it was sent."""

    def apply_async(self, *args: Any, **options: Any) -> Any:
        from audit import scope

        return super().apply_async(*args, **options | {"headers": {"project": scope.current().project}})

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        from django.db import connection

        from audit import scope

        try:
            with scope.within((self.request.headers or {}).get("project", scope.DEFAULT)):
                return super().__call__(*args, **kwargs)
        finally:
            connection.close()


app = Celery("fabeval", task_cls=ProjectTask)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()


@signals.setup_logging.connect
def keep_our_logging(**signal: Any) -> None:
    """Celery leaves the loggers alone if anyone listens to this signal."""


@signals.worker_init.connect
def start_chores(**signal: Any) -> None:
    from fabeval.background import attend_worker

    attend_worker()


@signals.worker_shutting_down.connect
def hand_back_leases(**signal: Any) -> None:
    from runs.tasks import stopping

    stopping.set()
