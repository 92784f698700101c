"""Where the judge joins in. Its code loads only on a site that has one."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.dispatch import receiver

from audit import scope
from runs import events
from runs.models import Judge


def judge_file() -> Path | None:
    """A project's own, or else the installation's. Either must qualify in each project by itself."""
    own = scope.folder() / "judge.yaml"
    if scope.current().project != scope.DEFAULT and own.exists():
        return own
    return Path(settings.FABEVAL_JUDGE) if settings.FABEVAL_JUDGE else None


@receiver(events.answers_graded)
def read_run(*, run: Any, keep_going: Any, **signal: Any) -> None:
    if judge_file():
        from runs.triage.judge import deciding

        deciding.read_run(run, keep_going)


@receiver([events.people_ruled, events.policy_revised])
def watch(*, change: Any, answer_keys: Any = None, **signal: Any) -> None:
    if Judge.objects.filter(qualified=True).exists():
        from runs.triage.judge import qualification

        qualification.watch(change, answer_keys)
