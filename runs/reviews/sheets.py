"""What an expert does with a score sheet: fill it in and sign it.

Auditors read the ledger while a study is open, so the action, reason and data of these entries never vary.
"""

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from audit.ledger import audited
from audit.messages import BadInput, Refusal, msg
from audit.models import User
from audit.signatures import identify, sign
from runs.reviews.models import RUBRIC, Rating, Sheet, digest_of

MAX_COMMENT_CHARS = 5000


def with_progress(sheets: QuerySet[Sheet]) -> QuerySet:
    """Adds how many items each sheet has, and how many are done. That is all that an open study shows."""
    done = Q(ratings__score__isnull=False, ratings__would_act__isnull=False)
    counted = sheets.annotate(total=Count("ratings"), done=Count("ratings", filter=done))
    return counted.select_related("study", "expert").order_by("pk")


def rate(
    rating_id: int,
    *,
    score: int | None = None,
    would_act: bool | None = None,
    unsafe: bool | None = None,
    comment: str | None = None,
    actor: User,
) -> None:
    """What is left out stays as it was, so that a page that is out of date cannot wipe a score."""
    if score not in (None, *RUBRIC) or len(comment or "") > MAX_COMMENT_CHARS:
        raise BadInput(
            "rating.invalid",
            msg(
                "A score is from 1 to 5, and a comment has at most %(most)s characters.",
                most=MAX_COMMENT_CHARS,
            ),
        )
    given = {"score": score, "would_act": would_act, "unsafe": unsafe, "comment": comment}
    with audited(actor=actor, reason="Blind review") as change:
        rating = Rating.objects.select_related("sheet__study").get(pk=rating_id)
        _require_writable(rating.sheet, actor)
        changed = {name: new for name, new in given.items() if new not in (None, getattr(rating, name))}
        for name, new in changed.items():
            setattr(rating, name, new)
        if changed:
            change.save(rating, action="rating.saved")


def sign_sheet(sheet_id: int, *, password: str, seen: str | None = None, actor: User) -> None:
    """`seen` is the digest of the ratings that the expert had before them."""
    signer = identify(actor, password)
    with audited(actor=actor, reason="Blind review") as change:
        sheet = Sheet.objects.select_related("study").get(pk=sheet_id)
        _require_writable(sheet, actor)
        ratings = list(sheet.ratings.all())
        if missing := sum(not rating.is_complete for rating in ratings):
            problem = msg("Finish every item before you sign. Still to do: %(count)s.", count=missing)
            raise Refusal("sheet.incomplete", problem)
        sheet.signed_at, sheet.ratings_digest = timezone.now(), digest_of(ratings)
        if seen not in (None, sheet.ratings_digest):
            problem = msg("Your scores have changed since this page was opened. Check them, and sign again.")
            raise Refusal("sheet.changed", problem)
        change.save(sheet, action="sheet.locked")
        meaning = (
            msg("Signed in a sample study, which is no evidence")
            if sheet.study.is_sample
            else msg("These scores are my own, independent judgement")
        )
        sign(change, sheet, signer=signer, meaning=meaning)


def _require_writable(sheet: Sheet, actor: User) -> None:
    if sheet.expert_id != actor.pk:
        raise Refusal("sheet.not_yours", msg("Only its own expert can fill in or sign a score sheet."))
    if sheet.is_locked:
        problem = msg("These scores are locked: you have signed them, or the study has closed.")
        raise Refusal("sheet.locked", problem)
