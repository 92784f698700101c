"""Where the judge joins in. Its code loads only on a site that has one."""

from typing import Any

from django.dispatch import receiver

from runs import events
from runs.models import Judge
from runs.triage.judge.location import judge_file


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
