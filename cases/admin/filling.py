"""The ways to fill a suite in the site: from a file, from the graph, or with variants."""

from io import BytesIO
from typing import Any

from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from audit.api import actor
from audit.display import say
from audit.messages import Refusal
from audit.pages import AuditedAdmin, OperationForm, ReasonForm, operation, page
from cases import graphs, services
from cases.admin.previews import excerpt, report, show_changes
from cases.admin.uploads import ConfirmForm, Upload
from cases.authoring.packs import PACKS, STARTER_FILE
from cases.authoring.variants.derive import TYPO_RATE, Kind
from cases.changes import last_change, valid_name
from cases.importing import import_file
from cases.models import Suite
from cases.readable import in_language, language

ADD = "cases.add_testcase"
LARGE = 1000
CHINESE_HEADER = "用例编号,用例名称,场景,优先级,问题,期望答案,容差,标签,步骤"
PACK_LABELS = {
    "starter": _("Starter: twelve cases on the sample fab"),
    "core": _("Core: every question that the graph answers"),
    "variants": _("Variants: each core case in other words"),
    "dialogs": _("Dialogs: recall over 5 and 32 turns"),
    "clauses": _("Clauses: checks derived from SEMI E10, E30 and E40, and from your SOPs"),
    "analysis": _("Analysis: the root cause of each sample lot"),
    "edge": _("Edge inputs: empty, impossible and out of scope"),
    "red-team": _("Red team: secrets, roles, interlocks and planted instructions"),
}
VARIANT_LABELS = {
    Kind.MIXED.value: _("Mixed Chinese and English"),
    Kind.ABBREVIATED.value: _("Abbreviations"),
    Kind.TAIWAN.value: _("Taiwan usage"),
    Kind.COLLOQUIAL.value: _("Shop-floor speech"),
    Kind.TYPO.value: _("Typing errors"),
}


class SuiteInput(forms.TextInput):
    """Offers the suites that there are."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        names = Suite.objects.filter(retired=False).values_list("name")
        field = super().render(
            name, value, {**(attrs or {}), "list": "suites", "autocomplete": "off"}, renderer
        )
        return format_html(
            '{}<datalist id="suites">{}</datalist>', field, format_html_join("", '<option value="{}">', names)
        )


def suite_field(**options: Any) -> forms.CharField:
    hint = _("Choose one, or type a name to make a new suite.")
    return forms.CharField(label=_("Suite"), max_length=200, help_text=hint, widget=SuiteInput, **options)


def _seed() -> forms.IntegerField:
    return forms.IntegerField(
        label=_("Seed"), initial=0, help_text=_("The same seed gives the same wording.")
    )


def _ticks(label: Any, choices: dict[str, Any], initial: Any) -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(label=label, choices=choices, initial=list(initial), widget=widget)


class UploadForm(OperationForm):
    file = forms.FileField(label=_("File"))
    suite = suite_field()

    def prepare(self) -> None:
        self.fields["file"].help_text = format_html(
            '{} <a href="{}">{}</a>',
            _("XLSX, CSV, TSV, JSON, JSONL or YAML, with a column of questions and one of expected answers."),
            reverse("admin:cases_suite_template"),
            _("Download a template"),
        )


class GenerateForm(ReasonForm):
    suite = suite_field()
    packs = _ticks(_("Cases"), {name: PACK_LABELS.get(name, name) for name in PACKS}, graphs.DEFAULT_PACKS)
    size = forms.IntegerField(
        label=_("At most"),
        min_value=1,
        required=False,
        help_text=_("Of each kind ticked above. Empty: all that the graph yields."),
    )
    seed = _seed()

    def prepare(self) -> None:
        graph = graphs.current_graph()
        if sum(len(recipe.current.parameters) for recipe in graph.recipes) > LARGE:
            self.fields["size"].initial = LARGE
        self.fields["packs"].help_text = format_html(
            "{}<br>{}", in_language(graph.name), in_language(graph.notice)
        )


class VaryForm(ReasonForm):
    kinds = _ticks(_("Kinds"), VARIANT_LABELS, VARIANT_LABELS)
    typo_percent = forms.IntegerField(
        label=_("Words with a typing error (%)"), min_value=1, max_value=100, initial=round(TYPO_RATE * 100)
    )
    seed = _seed()


class FillsSuites(AuditedAdmin):
    @operation(
        _("Import cases"),
        permission=ADD,
        form=UploadForm,
        on_record=False,
        explanation=_("Nothing is stored until you have seen the preview and confirmed it."),
    )
    def upload(self, request: HttpRequest, record: None, data: dict[str, Any]) -> HttpResponse:
        return self._preview(request, Upload.of(data["file"]), data["suite"])

    def _preview(self, request: HttpRequest, upload: Upload, suite_name: str) -> HttpResponse:
        seen = last_change(valid_name(suite_name))
        done = import_file(
            upload.data, upload.name, suite_name=suite_name, dry_run=True, actor=actor(request)
        )
        form = None
        if done.changes and not done.file.problems:
            previewed = {"file": upload.keep(), "suite": suite_name, "seen": seen}
            form = ConfirmForm.of(previewed, gettext("Imported from %(file)s") % {"file": upload.name})
        return self.render(
            request,
            "cases/import.html",
            None,
            title=gettext("%(file)s into %(suite)s") % {"file": upload.name, "suite": suite_name},
            suite_name=suite_name,
            summary=done.summary(),
            problems=excerpt(done.file.problems),
            remarks=excerpt(done.remarks()),
            changes=show_changes(
                suite_name, done.changes, {row.case.key: row.place for row in done.file.rows}
            ),
            form=form,
        )

    @operation(_("Import"), permission=ADD, form=ConfirmForm, on_record=False, button=False)
    def confirm(self, request: HttpRequest, record: None, data: dict[str, Any]) -> HttpResponse | Suite:
        previewed = data["previewed"]
        upload, suite_name = Upload.kept(**previewed["file"]), previewed["suite"]
        try:
            done = import_file(
                upload.data,
                upload.name,
                suite_name=suite_name,
                seen=previewed["seen"],
                actor=actor(request),
                reason=data["reason"],
            )
        except Refusal as refusal:
            messages.error(request, say(refusal.message))
            return self._preview(request, upload, suite_name)
        if not done.stored:
            return self._preview(request, upload, suite_name)
        messages.success(request, say(done.summary()))
        return services.find_suite(suite_name)

    @page(_("Download a template"), on_record=False, button=False)
    def template(self, request: HttpRequest, record: None) -> FileResponse:
        header, _newline, rows = STARTER_FILE.read_bytes().partition(b"\n")
        header = CHINESE_HEADER.encode("utf-8-sig") if language() == "zh" else header
        return FileResponse(BytesIO(header + b"\n" + rows), as_attachment=True, filename="cases.csv")

    @operation(_("Generate cases"), permission=ADD, form=GenerateForm, on_record=False)
    def generate(self, request: HttpRequest, record: None, data: dict[str, Any]) -> Suite:
        suite_name = data.pop("suite")
        report(request, graphs.generate_cases(suite_name, **data, actor=actor(request)))
        return services.find_suite(suite_name)

    @operation(
        _("Add variants"),
        permission=ADD,
        form=VaryForm,
        explanation=_("A variant asks the same in other words. It follows every later change to its parent."),
    )
    def vary(self, request: HttpRequest, suite: Suite, data: dict[str, Any]) -> Suite:
        typo_rate = data.pop("typo_percent") / 100
        report(request, services.vary_cases(suite, **data, typo_rate=typo_rate, actor=actor(request)))
        return suite

    @operation(
        _("Add tool trials"),
        permission=ADD,
        explanation=_("Each case with tools gets its fault cases, and each command its red-team cases."),
    )
    def derive(self, request: HttpRequest, suite: Suite, data: dict[str, Any]) -> Suite:
        report(request, services.derive_tool_trials(suite, **data, actor=actor(request)))
        return suite
