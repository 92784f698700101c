"""Where the judge is configured. It imports little, as every run asks."""

from pathlib import Path

from django.conf import settings

from audit import scope


def judge_file() -> Path | None:
    """A project's own, or else the installation's. Either must qualify in each project by itself."""
    own = scope.folder() / "judge.yaml"
    if scope.current().project != scope.DEFAULT and own.exists():
        return own
    return Path(settings.FABEVAL_JUDGE) if settings.FABEVAL_JUDGE else None
