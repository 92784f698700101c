"""The project's grader: ours, plus the vocabulary and checks that its settings add."""

from functools import cache
from importlib import import_module

from django.conf import settings

from audit import scope
from audit.messages import BadInput, msg
from cases.scoring import Grader


@cache
def load_site_checks() -> None:
    for module in settings.FABEVAL_CHECKS:
        try:
            import_module(module)
        except ImportError as error:
            problem = msg(
                "FABEVAL_CHECKS names %(module)s, which cannot be imported: %(why)s", module=module, why=error
            )
            raise BadInput("checks.import", problem) from error


def site_grader() -> Grader:
    return _grader_of(scope.current().project)


@cache
def _grader_of(project: str) -> Grader:
    """FABEVAL_VOCABULARY serves every project. For `default`, it takes the place of the home's own file."""
    load_site_checks()
    own = sorted(scope.folder().glob("vocabulary.y*ml"))
    shared = settings.FABEVAL_VOCABULARY
    return Grader(shared or own if project == scope.DEFAULT else [*shared, *own])
