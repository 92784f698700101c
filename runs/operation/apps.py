from django.apps import AppConfig


class OperationConfig(AppConfig):
    """It has pages and no tables: a canary is a record of `releases`."""

    name = "runs.operation"

    def ready(self) -> None:
        from runs.operation import rerouting  # noqa: F401
