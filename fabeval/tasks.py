from celery import shared_task

from cases.models import Drafting
from fabeval import drafting


@shared_task
def ask_for_drafts(drafting_id: int) -> None:
    drafting.ask(Drafting.objects.get(pk=drafting_id))
