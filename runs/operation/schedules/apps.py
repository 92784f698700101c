from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SchedulesConfig(AppConfig):
    name = "runs.operation.schedules"
    verbose_name = _("Scheduled runs")
