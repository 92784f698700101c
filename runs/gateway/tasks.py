from celery import shared_task

from runs.gateway import live


@shared_task
def execute_analysis(analysis_id: int) -> None:
    live.execute(analysis_id)
