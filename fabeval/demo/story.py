"""Playing the demo's steps, each once, and only in a database of samples."""

from collections.abc import Callable

from agents.models import Agent
from audit.ledger import audited
from audit.messages import Message, Refusal, msg
from audit.models import LedgerEntry, Project, User
from audit.people import local_account
from cases.models import GraphRevision, Suite
from fabeval.demo.cast import FLAWED, REASON, SOUND, first_run
from fabeval.demo.steps import STEPS
from runs.models import Run


def play(tell: Callable[[Message], None]) -> list[Run]:
    """Take the steps that are still to do, and return the two runs that the demo is about."""
    done = {entry.data["step"] for entry in LedgerEntry.objects.filter(action="demo.step")}
    if not done:
        _refuse_real_records()
        _mark("start")
    for number, step in enumerate(STEPS, start=1):
        if step.__name__ not in done:
            tell(msg("Step %(number)s of %(count)s", number=number, count=len(STEPS)))
            try:
                step()
            except Refusal as refusal:  # On a slow machine, the sound agent may miss a latency limit.
                tell(msg("The rest of this step is left out. %(cause)s", cause=refusal.message))
            _mark(step.__name__)
    return [first_run(FLAWED), first_run(SOUND)]


def _refuse_real_records() -> None:
    kept = (
        User.objects.filter(is_service=False),
        Project.objects,
        Suite.objects,
        Agent.objects,
        GraphRevision.objects,
    )
    if any(rows.exists() for rows in kept):
        raise Refusal(
            "demo.real_records",
            msg(
                "This database holds real records. Unset FABEVAL_HOME, and the demo makes a home of its own."
            ),
        )


def _mark(step: str) -> None:
    with audited(actor=local_account(), reason=REASON) as change:
        change.log("demo.step", step=step)
