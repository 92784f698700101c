"""The answers that wait for a person, each once: reviews, failures, and some that a judge decided."""

from collections.abc import Collection
from datetime import timedelta
from itertools import chain
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from agents.models import Status
from audit.models import User
from cases.scoring import FailureClass, Priority, Verdict
from runs.models import Claim, Failure, Result, Ruling, Run, Suggestion

WINDOW = 1000  # Rows of each kind that are looked at. As they are decided, older ones move up.
CLAIM_FOR = timedelta(minutes=5)
LIKELY_WRONG_FIRST = {Verdict.FAIL.value: 0, Verdict.PASS.value: 2}


class Item(NamedTuple):
    result_id: int
    answer_key: str
    priority: str
    failure_class: str = ""  # Empty for a review.

    @property
    def urgency(self) -> int:
        """A freeze stops people's work, and an open review holds up a decision. Other failures can wait."""
        return (FailureClass.A, "", FailureClass.B, FailureClass.C).index(self.failure_class)


class Queue(NamedTuple):
    items: list[Item]
    has_more: bool

    @property
    def reviews(self) -> int:
        return sum(not item.failure_class for item in self.items)

    @property
    def failures(self) -> int:
        return len(self.items) - self.reviews


def waiting(run_id: int | None = None) -> Queue:
    """Of one run, or of all versions that are not retired."""
    unruled = ~Exists(Ruling.objects.filter(answer_key=OuterRef("answer_key"), withdrawn=False))
    reviews = Result.objects.filter(unruled, verdict=Verdict.REVIEW.value)
    failures = Failure.objects.filter(unruled, state=Failure.State.OPEN)
    judged = Ruling.objects.filter(Q(in_doubt=True) | Q(suggestion__sampled=True), withdrawn=False)
    given = Result.objects.filter(answer_key=OuterRef("answer_key"))
    if run_id is None:
        judged = judged.filter(Exists(given.exclude(run__agent_version__status=Status.RETIRED)))
        reviews = reviews.exclude(run__in=Run.objects.filter(agent_version__status=Status.RETIRED))
        failures = failures.exclude(agent_version__status=Status.RETIRED)
    else:
        judged = judged.filter(Exists(given.filter(run=run_id)))
        reviews = reviews.filter(run=run_id)
        failures = failures.filter(Exists(given.filter(run=run_id)), agent_version__runs=run_id)
    failed = failures.order_by("failure_class", "-pk").values_list(
        "result", "answer_key", "result__revision__priority", "failure_class"
    )
    doubted = reviews.order_by("-pk").values_list("pk", "answer_key", "revision__priority")
    checked = judged.values_list("result", "answer_key", "result__revision__priority")
    parts = [[Item(*row) for row in rows[:WINDOW]] for rows in (failed, doubted, checked)]
    items: dict[str, Item] = {}
    for item in chain(*parts):
        items.setdefault(item.answer_key, item)
    return Queue(_in_order(items.values()), has_more=any(len(part) == WINDOW for part in parts))


def claim_next(queue: Queue, reviewer: User, skipped: Collection[int]) -> Item | None:
    """The first item that no other reviewer has before them. It is kept from them for a few minutes."""
    now = timezone.now()
    Claim.objects.filter(Q(until__lt=now) | Q(reviewer=reviewer)).delete()
    for item in queue.items:
        if item.result_id not in skipped:
            try:
                with transaction.atomic():
                    Claim.objects.update_or_create(
                        reviewer=reviewer, defaults={"answer_key": item.answer_key, "until": now + CLAIM_FOR}
                    )
            except IntegrityError:
                continue
            return item
    return None


def _in_order(items: Collection[Item]) -> list[Item]:
    """A sampled pass is placed as if the judge had said nothing of it."""
    found = Suggestion.objects.filter(answer_key__in=[item.answer_key for item in items], sampled=False)
    said = {key: rest for key, *rest in found.order_by("pk").values_list("answer_key", "verdict", "harmful")}

    def place(item: Item) -> tuple[bool, int, int, int]:
        verdict, harmful = said.get(item.answer_key, ("", False))
        gravity = list(Priority).index(Priority(item.priority))
        return not harmful, item.urgency, gravity, LIKELY_WRONG_FIRST.get(str(verdict), 1)

    return sorted(items, key=place)
