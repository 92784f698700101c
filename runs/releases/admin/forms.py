"""What QA signs on the way to a release."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from audit.display import say
from audit.pages import OperationForm, SigningForm
from cases.models import GraphRevision, Suite
from runs.models import Run
from runs.releases import plans
from runs.releases.incidents import incidents
from runs.releases.missing import missing_steps
from runs.releases.models import ReleaseSuite
from runs.releases.standing import TO_CERTIFY, TO_RECOMMEND, Standing

MAX_RUNS = 100


def _waivable(standing: Standing, through: int) -> list[tuple[str, str]]:
    return [(each.code, say(each.label)) for each in standing.requirements(through) if each.can_be_waived]


def _ticks(label: Any, **options: Any) -> Any:
    return forms.MultipleChoiceField(label=label, widget=forms.CheckboxSelectMultiple, **options)


class PlanForm(SigningForm):
    duty = forms.ChoiceField(
        label=_("What the agent does"), choices=ReleaseSuite.Duty.choices, widget=forms.RadioSelect
    )
    suites = forms.ModelMultipleChoiceField(
        Suite.objects.filter(retired=False),
        label=_("Suites that release it"),
        widget=forms.CheckboxSelectMultiple,
    )
    serves = forms.ChoiceField(
        label=_("Which part of the knowledge graph it serves"),
        choices={"all": _("All of it"), "part": _("The part named below"), "none": _("None of it")},
        widget=forms.RadioSelect,
        required=False,
    )
    scope = forms.CharField(
        label=_("Tools, recipes, alarms and rules"),
        required=False,
        help_text=_(
            "Their IDs, with commas between. A * stands for any characters, as in ETCH-* or alarm:*."
        ),
    )
    seen = forms.IntegerField(widget=forms.HiddenInput, required=False, min_value=0, max_value=2**62)

    def prepare(self) -> None:
        self.initial["seen"] = plans.last_edit()
        track = Standing(self.record).track
        plan, self.changes = track.plan, track.unapproved
        scope = plan.scope if plan else None
        self.initial = dict(self.initial) | {
            "duty": plan and plan.duty,
            "suites": track.release_suites or [found.suite for found in track.baseline],
            "serves": "all" if scope is None else "part" if scope else "none",
            "scope": ", ".join(scope or ()),
        }
        if not GraphRevision.objects.exists():
            del self.fields["serves"], self.fields["scope"]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        serves, patterns = data.pop("serves", ""), re.findall(r"[^\s,;，；、]+", data.pop("scope", ""))
        if (serves == "part") != bool(patterns):
            self.add_error(
                "scope", _("Name a part here if you chose one above, and otherwise leave it empty.")
            )
        return data | {"scope": patterns if serves in ("part", "none") else None}


class RunMissingForm(OperationForm):
    concurrency = forms.IntegerField(label=_("Requests at once"), min_value=1, max_value=2000, required=False)
    timeout_s = forms.FloatField(label=_("Timeout (s)"), min_value=0.01, max_value=3600, required=False)

    def prepare(self) -> None:
        self.steps = missing_steps(Standing(self.record))
        self.requests = sum(step.requests for step in self.steps)
        if last := self.record.runs.filter(duration_s=None, regrades=None).first():
            self.initial.update(concurrency=last.concurrency, timeout_s=last.timeout_s)


class WaiverForm(SigningForm):
    requirement = _ticks(_("Requirements"))

    def prepare(self) -> None:
        self.fields["requirement"].choices = _waivable(Standing(self.record), TO_CERTIFY)  # type: ignore[attr-defined]


class SetAsideForm(SigningForm):
    runs = _ticks(_("Runs"))

    def prepare(self) -> None:
        ended = (
            Run.objects.with_decisions()
            .filter(pk__in=Standing(self.record).track.all_runs)
            .exclude(finished_at=None)
        )
        choices = [(run.pk, f"#{run.pk} {say(run.summary)}") for run in ended[:MAX_RUNS]]
        self.fields["runs"].choices = choices  # type: ignore[attr-defined]


class RecommendationForm(SigningForm):
    waive = _ticks(_("These were not measured. Tick each that cannot apply, to waive it"), required=False)

    def prepare(self) -> None:
        self.incidents = incidents(self.record)
        if choices := _waivable(Standing(self.record), TO_RECOMMEND):
            self.fields["waive"].choices = choices  # type: ignore[attr-defined]
        else:
            del self.fields["waive"]


class CertifyForm(SigningForm):
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def prepare(self) -> None:
        self.incidents = incidents(self.record)
