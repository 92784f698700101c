"""What QA does with a study: draw it, assign it and close it."""

import json
from collections.abc import Iterator, Sequence
from random import SystemRandom
from typing import Any

from django.utils import timezone

from audit.canonical import canonical
from audit.ledger import audited
from audit.messages import BadInput, Refusal, msg
from audit.models import User
from audit.roles import Role
from runs.models import Result, Run
from runs.reviews import flags, sampling
from runs.reviews.masking import Masker, model_names
from runs.reviews.models import Item, Rating, Sheet, Study

DEFAULT_SIZE = 100
MAX_SCENARIOS = 1000
MAX_RUNS = 10
MAX_EXPERTS = 30
MAX_NAMES = 50
MAX_NAME_CHARS = 100
MAX_SEED = 2**31 - 1
MIN_PER_ITEM = 2

_random = SystemRandom()  # Not the study's seed: an expert who learnt that must learn nothing more.


def draw_study(
    name: str,
    runs: Sequence[Run],
    *,
    size: int = DEFAULT_SIZE,
    seed: int = 0,
    also_mask: Sequence[str] = (),
    never_mask: Sequence[str] = (),
    is_sample: bool = False,
    actor: User,
    reason: str,
) -> Study:
    """The same runs, size and seed draw the same answers. If there are fewer scenarios, all are taken."""
    _check_draw(runs, size, [*also_mask, *never_mask])
    sample = sampling.draw(runs, size, seed)
    if not sample.scenarios:
        raise Refusal(
            "study.empty",
            msg("These runs hold no answer to review, only errors or variants. Choose another run."),
        )
    study = Study(
        name=name,
        run_ids=canonical(sorted({run.pk for run in runs})),
        seed=seed,
        size=len(set(sample.scenarios.values())),
        population=sample.population,
        unanswered=sample.unanswered,
        is_sample=is_sample,
        created_by=actor,
    )
    results, masker = _to_mask(runs, sample, also_mask, never_mask)
    items = [
        Item(
            study=study,
            result=result,
            scenario=sample.scenarios[result.pk],
            dialog_json=canonical(
                [said.dump() for said in masker.dialog(result.revision.case, result.reply)]
            ),
        )
        for result in results
    ]
    with audited(actor=actor, reason=reason) as change:
        change.save(
            study,
            action="study.drawn",
            seed=seed,
            scenarios=study.size,
            also_mask=list(also_mask),
            never_mask=list(never_mask),
        )
        change.save_all(items, action="items.stored", subject=study)
    return study


def preview_masking(
    runs: Sequence[Run], size: int, seed: int, also_mask: Sequence[str], never_mask: Sequence[str]
) -> dict[str, list[str]]:
    """Each word that such a study would mask, with the places where it stands."""
    _check_draw(runs, size, [*also_mask, *never_mask])
    results, masker = _to_mask(runs, sampling.draw(runs, size, seed), also_mask, never_mask)
    for result in results:
        masker.dialog(result.revision.case, result.reply)
    return dict(masker.masked)


def assign(
    study_id: int, experts: Sequence[User], *, per_item: int | None = None, actor: User, reason: str
) -> list[Sheet]:
    """Give each item to `per_item` of these experts, or to all. More experts can be added later."""
    experts = list(dict.fromkeys(experts))
    per_item = len(experts) if per_item is None else per_item
    with audited(actor=actor, reason=reason) as change:
        study = _open_study(study_id)
        _check_panel(study, experts, per_item)
        shares = _share_out(list(study.items.values_list("pk", flat=True)), len(experts), per_item)
        orders = [[rating.item_id for rating in sheet.ratings.all()] for sheet in study.sheets.all()]
        sheets = [Sheet(study=study, expert=expert) for expert in experts]
        names = [expert.username for expert in experts]
        change.save_all(sheets, action="study.assigned", subject=study, experts=names, per_item=per_item)
        for sheet, share in zip(sheets, shares, strict=True):
            orders.append(_new_order(share, orders))
            ratings = [Rating(sheet=sheet, item_id=pk, place=n) for n, pk in enumerate(orders[-1], start=1)]
            change.save_all(ratings, action="ratings.prepared", subject=sheet)
    return sheets


def close(study_id: int, *, without_unsigned: bool = False, actor: User, reason: str) -> Study:
    """Unblind the study, for good. Unsigned scores never count, but every safety flag does."""
    with audited(actor=actor, reason=reason) as change:
        study = _open_study(study_id)
        if not study.sheets.exists():
            raise Refusal(
                "study.no_experts", msg("No expert has been assigned, so there is nothing to close.")
            )
        unsigned = [sheet.expert.username for sheet in study.sheets.filter(signed_at=None).order_by("pk")]
        if unsigned and not without_unsigned:
            raise Refusal(
                "study.unsigned",
                msg(
                    "These experts have not signed: %(names)s. Wait for them, or close without their scores.",
                    names=", ".join(unsigned),
                ),
            )
        study.closed_by, study.closed_at = actor, timezone.now()
        change.save(study, action="study.unblinded", unsigned=unsigned)
        flags.raise_flags(change, study)
    return study


def _open_study(study_id: int) -> Study:
    study = Study.objects.get(pk=study_id)
    if not study.is_open:
        raise Refusal("study.closed", msg("This study is closed and unblinded. Draw a new one."))
    return study


def _check_draw(runs: Sequence[Run], size: int, names: Sequence[str]) -> None:
    if len(names) > MAX_NAMES or any(len(name) > MAX_NAME_CHARS for name in names):
        problem = msg(
            "Mask at most %(most)s names, of up to %(length)s characters.",
            most=MAX_NAMES,
            length=MAX_NAME_CHARS,
        )
        raise BadInput("study.names", problem)
    if not (0 < len(runs) <= MAX_RUNS and 0 < size <= MAX_SCENARIOS):
        raise BadInput(
            "study.size",
            msg(
                "A study draws 1 to %(scenarios)s scenarios from 1 to %(runs)s runs.",
                scenarios=MAX_SCENARIOS,
                runs=MAX_RUNS,
            ),
        )
    for run in runs:
        if run.status != Run.Status.COMPLETED or run.is_load:
            problem = msg("Run %(run)s is unfinished or a load test. Choose a completed run.", run=run.pk)
            raise Refusal("study.run", problem)
    suites = {frozenset(r.suite_id for r in runs if r.agent_version == run.agent_version) for run in runs}
    if len(suites) > 1:
        raise BadInput("study.suites", msg("These versions ran different suites. Choose runs of the same."))


def _to_mask(
    runs: Sequence[Run], sample: sampling.Sample, always: Sequence[str], never: Sequence[str]
) -> tuple[list[Result], Masker]:
    results = list(Result.objects.filter(pk__in=sample.scenarios).select_related("revision").order_by("pk"))
    versions = {run.agent_version for run in runs}
    models = {result.reply.model for result in results}
    for version in versions:
        models.update(_models_in(json.loads(version.configuration.spec)))
    names = {version.agent.name for version in versions}
    names.update(*map(model_names, models), (result.reply.fingerprint for result in results))
    return results, Masker(names, (version.version for version in versions), always, never)


def _models_in(settings: dict[str, Any]) -> Iterator[str]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _models_in(value)
        elif key == "model" and isinstance(value, str):
            yield value


def _check_panel(study: Study, experts: Sequence[User], per_item: int) -> None:
    assigned = set(study.sheets.values_list("expert", flat=True))
    if not (1 if assigned else MIN_PER_ITEM) <= per_item <= len(experts):
        problem = msg("Each item needs two experts or more, and cannot have more than you have chosen.")
        raise BadInput("study.panel", problem)
    if len(assigned) + len(experts) > min(MAX_EXPERTS, len(assigned) + study.items.count() * per_item):
        problem = msg("Choose fewer experts: at most %(most)s, with an item for each.", most=MAX_EXPERTS)
        raise BadInput("study.panel", problem)
    # A command registers a version under its operating-system user, as `local:NAME`.
    insiders = {run.agent_version.registered_by.username.removeprefix("local:").lower() for run in study.runs}
    for expert in experts:
        if expert.role_here != Role.EXPERT or not expert.is_active:
            raise BadInput("study.not_expert", msg("%(name)s is not an active process expert.", name=expert))
        if not (expert.source or expert.has_usable_password()):
            problem = msg("%(name)s cannot sign in. Have an administrator set a password.", name=expert)
            raise BadInput("study.no_password", problem)
        if expert.pk in assigned:
            raise Refusal("study.assigned", msg("%(name)s is in this study already.", name=expert))
        if expert.username.lower() in insiders or expert.pk == study.created_by_id:
            raise Refusal(
                "study.own_version",
                msg(
                    "%(name)s registered a version in this study, or drew it. Choose another expert.",
                    name=expert,
                ),
            )


def _share_out(item_ids: list[int], experts: int, per_item: int) -> list[list[int]]:
    """Each item goes to those who have the fewest so far, with ties broken by chance."""
    shares: list[list[int]] = [[] for _ in range(experts)]
    for pk in item_ids:
        for share in sorted(shares, key=lambda share: (len(share), _random.random()))[:per_item]:
            share.append(pk)
    return shares


def _new_order(share: list[int], taken: list[list[int]]) -> list[int]:
    for _ in range(100):  # A few items have too few orders for everybody to get their own.
        order = _random.sample(share, len(share))
        if order not in taken:
            break
    return order
