"""Who decided a run's verdicts."""

from collections.abc import Iterator

from audit.messages import Message, load_messages, msg
from audit.models import LedgerEntry
from runs.figures import Decider
from runs.models import Run


def who_decided(run: Run) -> Iterator[Message]:
    figures = run.assessment.figures if run.assessment else None
    if figures and figures.decided_by:
        yield msg(
            "Decided by rule: %(rule)s; by a judge: %(judge)s; by a person: %(person)s.",
            **{decider.value: figures.decided_by.get(decider, 0) for decider in Decider},
        )
    own = getattr(run.agent_version.configuration.connector, "model", "")
    for model in figures.judges if figures else ():
        if is_same_model(model, own):
            yield msg(
                "The judge %(model)s is the agent's own model, and may share its mistakes.", model=model
            )
        else:
            yield msg("The judge is %(model)s.", model=model)
    if failed := LedgerEntry.objects.filter(subject=run.ref, action="judge.failed").first():
        yield msg("The judge left answers unread. %(why)s", why=load_messages(failed.data["problem"])[0])


def is_same_model(one: str, other: str) -> bool:
    """`Qwen/Qwen3-32B` is `qwen3:32b`."""
    names = {"".join(filter(str.isalnum, name.rpartition("/")[2].lower())) for name in (one, other)}
    return len(names) == 1
