"""QA's and the auditors' pages. Ratings have none of their own: a closed study's report shows them."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from audit.api import actor
from audit.bundles.words import gist_of
from audit.display import say
from audit.models import User
from audit.pages import ReasonForm, RecordAdmin, SigningForm, operation, page
from audit.roles import Role
from runs import rulings
from runs.admin.forms import DECIDING
from runs.analysis import Gate, format_value
from runs.models import Run
from runs.reports.thresholds import bounds
from runs.reviews import flags, sheets, studies
from runs.reviews.evidence import TARGET, floored
from runs.reviews.models import Flag, Study
from runs.reviews.report import VersionReport, report_of

CHANGE = "reviews.change_study"
OFFERED_RUNS = 30
STANDINGS = {
    Gate.PASS: _("The experts' mean reaches %(target)s of 5, and so does its lower bound."),
    Gate.FAIL: _("The experts' mean is below %(target)s of 5."),
    Gate.UNDECIDED: _("There are too few signed scores to show a mean of %(target)s of 5."),
}


class RunsField(forms.ModelMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, run: Any) -> str:
        return f"{run} ({run.agent_version})"


class DrawForm(ReasonForm):
    name = forms.CharField(label=_("Name"), max_length=200, help_text=_("Experts never see it."))
    runs = RunsField(None, label=_("Runs"), help_text=_("Each version in them answers the same scenarios."))
    size = forms.IntegerField(
        label=_("Scenarios"), initial=studies.DEFAULT_SIZE, min_value=1, max_value=studies.MAX_SCENARIOS
    )
    seed = forms.IntegerField(label=_("Seed"), initial=0, min_value=0, max_value=studies.MAX_SEED)
    also_mask = forms.CharField(
        label=_("Other names to mask"),
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text=_("One on each line. The names of the agent, the version and the model are masked anyway."),
    )

    never_mask = forms.CharField(
        label=_("Words never to mask"),
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text=_("One on each line."),
    )

    def prepare(self) -> None:
        usable = Run.objects.filter(status=Run.Status.COMPLETED, duration_s=None)
        field: Any = self.fields["runs"]
        field.queryset = usable.select_related("agent_version__agent")
        # An older run is offered too if a link names it, as in `?runs=12`.
        named = self.data.getlist("runs") if self.is_bound else [self.initial.get("runs", "")]  # type: ignore[attr-defined]
        older = field.queryset.filter(pk__in=[pk for pk in named if pk.isdecimal() and len(pk) < 18])
        offered = dict.fromkeys([*older, *field.queryset[:OFFERED_RUNS]])
        field.widget.choices = [(run.pk, field.label_from_instance(run)) for run in offered]

    def clean(self) -> dict[str, Any]:
        lines = {name: self.cleaned_data.get(name, "").splitlines() for name in ("also_mask", "never_mask")}
        return self.cleaned_data | {
            name: [*filter(None, map(str.strip, each))] for name, each in lines.items()
        }


class AssignForm(ReasonForm):
    experts: Any = forms.ModelMultipleChoiceField(
        None,
        label=_("Experts"),
        widget=forms.CheckboxSelectMultiple,
        help_text=_("An administrator adds the accounts of process experts."),
    )
    per_item = forms.IntegerField(
        label=_("Experts for each item"),
        min_value=1,
        required=False,
        help_text=_("Leave it empty to give every item to all of them."),
    )

    def prepare(self) -> None:
        free = User.objects.with_role(Role.EXPERT).exclude(pk__in=self.record.sheets.values("expert"))
        self.fields["experts"].queryset = free  # type: ignore[attr-defined]


class CloseForm(ReasonForm):
    without_unsigned = forms.BooleanField(
        label=_("Close without the scores of those who have not signed"), required=False
    )

    def prepare(self) -> None:
        if not self.record.sheets.filter(signed_at=None).exists():
            del self.fields["without_unsigned"]


class DecisionForm(SigningForm):
    decision = forms.ChoiceField(label=_("Decision"), choices=Flag.Decision.choices, widget=forms.RadioSelect)

    @property
    def reach(self) -> QuerySet:
        return rulings.reach([self.record.item.result_id])


def _is_open(study: Study) -> bool:
    return study.is_open


def _badge(tone: str, label: object) -> str:
    return format_html('<span class="badge {}">{}</span>', tone, label)


@admin.register(Study)
class StudyAdmin(RecordAdmin):
    detail_template = "reviews/study.html"
    list_display = ["name", "state", "size", "signed", "created_by", "created_at"]
    search_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        signed = Count("sheets", filter=Q(sheets__signed_at__isnull=False))
        counted = super().get_queryset(request).annotate(sheet_count=Count("sheets"), signed_count=signed)
        return counted.select_related("created_by").order_by("-pk")

    @admin.display(description=_("state"))
    def state(self, study: Study) -> str:
        return _badge("review", _("Blind")) if study.is_open else _badge("", _("Unblinded"))

    @admin.display(description=_("signed"))
    def signed(self, study: Any) -> str:
        return f"{study.signed_count} / {study.sheet_count}"

    def detail_context(self, request: HttpRequest, study: Study) -> dict[str, Any]:
        facts = {label: value for label, value in study.describe().items() if value is not None}
        for name in ("name", "run_ids", "is_sample"):  # The page says these in its own way.
            del facts[str(self.opts.get_field(name).verbose_name)]  # type: ignore[union-attr]
        context = {"facts": facts, "sheets": sheets.with_progress(study.sheets.all())}
        if study.is_open:
            return context
        report = report_of(study)
        return {**context, "report": report, "versions": [_in_words(each) for each in report.versions]}

    @operation(
        _("Draw a study"),
        permission="reviews.add_study",
        form=DrawForm,
        template="reviews/draw.html",
        on_record=False,
        explanation=_("Each scenario group and priority gets its share of the sample. No verdict sways it."),
    )
    def add(self, request: HttpRequest, record: None, data: dict[str, Any]) -> Study | HttpResponse:
        if "preview" in request.POST:
            masked = studies.preview_masking(**{k: v for k, v in data.items() if k not in ("name", "reason")})
            form = DrawForm(request.POST, record=None, user=actor(request))
            return self.render_form(request, "add", form, masked=masked)
        return studies.draw_study(**data, actor=actor(request))

    @operation(_("Assign experts"), permission=CHANGE, form=AssignForm, when=_is_open)
    def assign(self, request: HttpRequest, study: Study, data: dict[str, Any]) -> None:
        for sheet in studies.assign(study.pk, **data, actor=actor(request)):
            told = _("%(name)s has %(count)s items to score.")
            messages.info(request, told % {"name": sheet.expert, "count": sheet.ratings.count()})

    @operation(
        _("Close and unblind"),
        permission=CHANGE,
        form=CloseForm,
        when=_is_open,
        explanation=_(
            "This is final. Scoring ends, the ratings are shown, and each safety flag opens a failure."
        ),
    )
    def close(self, request: HttpRequest, study: Study, data: dict[str, Any]) -> Study:
        return studies.close(study.pk, **data, actor=actor(request))

    @page(_("What experts see"))
    def items(self, request: HttpRequest, study: Study) -> HttpResponse:
        items = study.items.select_related("result__revision").order_by("pk")
        return self.render(request, "reviews/items.html", study, title=_("What experts see"), items=items)

    @page(_("All ratings"), when=lambda study: not study.is_open)
    def ratings(self, request: HttpRequest, study: Study) -> HttpResponse:
        rated = [] if study.is_open else report_of(study).rated
        return self.render(request, "reviews/ratings.html", study, title=_("All ratings"), rated=rated)


@admin.register(Flag)
class FlagAdmin(RecordAdmin):
    detail_template = "reviews/flag.html"
    list_display = ["__str__", "state", "item", "version", "study"]
    list_select_related = ["item__result__revision", "item__study", "failure__agent_version__agent"]

    @admin.display(description=_("decision"), ordering="decision")
    def state(self, flag: Flag) -> str:
        return flag.get_decision_display() or _badge("fail", _("Waits for QA"))

    @admin.display(description=_("agent version"), ordering="failure__agent_version")
    def version(self, flag: Flag) -> str:
        return str(flag.failure.agent_version)

    @admin.display(description=_("study"), ordering="item__study")
    def study(self, flag: Flag) -> str:
        return str(flag.item.study)

    def detail_context(self, request: HttpRequest, flag: Flag) -> dict[str, Any]:
        facts = {
            _("decision"): self.state(flag),
            _("study"): flag.item.study,
            _("agent version"): flag.failure.agent_version,
            _("result"): flag.item.result,
            _("failure"): flag.failure,
        }
        ratings = flag.item.ratings.select_related("sheet__expert")
        return {"facts": facts, "ratings": ratings.filter(Q(unsafe=True) | Q(sheet__signed_at__isnull=False))}

    @operation(
        _("Decide"),
        permission="reviews.change_flag",
        form=DecisionForm,
        template=DECIDING,
        when=lambda flag: not flag.decision,
        explanation=_("Your decision is a ruling on this answer. The failure and the gate follow it."),
    )
    def decide(self, request: HttpRequest, flag: Flag, data: dict[str, Any]) -> None:
        flags.decide(flag.pk, **data, actor=actor(request))


def _in_words(report: VersionReport) -> dict[str, Any]:
    scores = report.scores
    return {
        **vars(report),
        "standing": STANDINGS[scores.gate] % {"target": TARGET},
        "mean": floored(scores.mean.value),
        "mean_bounds": f"{floored(scores.mean.lower)} – {floored(scores.mean.upper)}",
        "adoption": say(format_value("adoption_rate", scores.adoption)),
        "adoption_bounds": bounds("adoption_rate", scores.adoption),
        "alpha": floored(scores.agreement.alpha),
    }


@gist_of(Study, _("Mean score"))
def _means(pks: list[int]) -> dict[int, list[str]]:
    def said(each: dict[str, Any]) -> str:
        return "{version}: {mean} / 5 ({mean_bounds}; n = {scores.scenarios})".format_map(each)

    closed = Study.objects.filter(pk__in=pks, closed_at__isnull=False)
    return {
        study.pk: ["\n".join(said(_in_words(each)) for each in report_of(study).versions)] for study in closed
    }
