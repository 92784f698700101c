from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RunsConfig(AppConfig):
    name = "runs"
    verbose_name = _("Evaluation")

    def ready(self) -> None:
        from runs.triage.judge import receivers  # noqa: F401
