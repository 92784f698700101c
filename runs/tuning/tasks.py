"""A tuning in a worker. It gives its slot back while a run goes on, because the run needs one too."""

from celery import shared_task
from kombu.exceptions import OperationalError

from audit.messages import Refusal, msg
from runs.models import Run
from runs.tasks import announce
from runs.tuning import loop
from runs.tuning.record import Tuning

LOOK_AGAIN_S = 1


def hand_to_workers(tuning: Tuning) -> None:
    try:
        carry_on.apply_async([tuning.number, tuning.driver.seq], retry=False)
    except OperationalError as error:
        problem = msg("The workers cannot be reached. Resume the tuning when they are back.")
        raise Refusal("tuning.broker", problem) from error


@shared_task
def carry_on(number: int, driver: int) -> None:
    tuning = Tuning.load(number)
    if tuning.is_over or tuning.driver.seq != driver:
        return
    is_new = tuning.awaited and tuning.awaited.status == Run.Status.PENDING
    run = loop.advance(tuning)
    if run and is_new:
        announce(run)
    carry_on.apply_async([number, driver], countdown=LOOK_AGAIN_S if run else None)
