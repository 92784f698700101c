"""A run's class A failures make one alert, however many they are, and a freeze that they cause is in it."""

from collections.abc import Sequence

from agents.models import AgentVersion
from audit.ledger import Change
from audit.messages import msg
from runs.alerts.models import Alert
from runs.alerts.outbox import raise_alert
from runs.analysis.wording import MAX_NAMED
from runs.models import Failure, Run


def versions_frozen(change: Change, versions: Sequence[AgentVersion], cause: Failure) -> None:
    """`cause` is that of one of them. A ruling that freezes many makes one alert."""
    version, run = cause.agent_version, cause.result.run
    message = msg(
        "%(version)s is frozen: it had a class A failure in run %(run)s. Do not use it in production.",
        version=version,
        run=run.pk,
    )
    if len(versions) > 1:
        message = msg(
            "A ruling of class A froze %(count)s versions, among them %(versions)s. "
            "Do not use them in production.",
            count=len(versions),
            versions=", ".join(map(str, versions[: -MAX_NAMED - 1 : -1])),
        )
    occasion = str(version.history.count())  # A freeze can be lifted, and come again.
    raise_alert(change, Alert.Kind.FREEZE, subject=run, message=message, occasion=occasion)


def class_a_found(change: Change, run: Run) -> None:
    if not Alert.objects.filter(subject=run.ref).exists():
        message = msg(
            "%(version)s had a class A failure in run %(run)s, and stays frozen.",
            version=run.agent_version,
            run=run.pk,
        )
        raise_alert(change, Alert.Kind.CLASS_A, subject=run, message=message)
