from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from audit.api import actor
from audit.pages import AuditedAdmin, OperationForm, ReasonForm, RecordAdmin, SelectionForm, operation
from cases import services
from cases.admin.forms import CaseForm, EditCaseForm, NewCaseForm
from cases.admin.points import PointsForm, prose_points
from cases.grading import site_grader
from cases.models import CaseRevision, Suite, TestCase

Status = TestCase.Status
CHANGE = "cases.change_testcase"
WITH_VARIANTS = _("A case's variants are retired with it, and come back with it.")


class SelectionReasonForm(SelectionForm, ReasonForm):
    pass


@admin.register(TestCase)
class TestCaseAdmin(RecordAdmin):
    detail_template = "cases/case.html"
    list_display = [
        "question",
        "expected",
        "tolerance",
        "priority",
        "suite",
        "short_key",
        "status",
        "sound",
    ]
    list_filter = ["suite", "status", "revision__priority", "revision__scenario"]
    list_select_related = ["revision", "suite"]
    search_fields = ["key", "revision__spec"]
    actions = ["retire_ticked", "activate_ticked"]

    @admin.display(description=_("question"))
    def question(self, case: TestCase) -> str:
        return Truncator(case.revision.case.input_text[:200]).chars(70).strip() or case.key

    @admin.display(description=_("expected answer"))
    def expected(self, case: TestCase) -> str:
        return Truncator(case.revision.case.expected_output[:200]).chars(40)

    @admin.display(description=_("tolerance"))
    def tolerance(self, case: TestCase) -> str:
        return case.revision.case.tolerance

    @admin.display(description=_("key"), ordering="key")
    def short_key(self, case: TestCase) -> str:
        return case.key

    @admin.display(description=_("priority"))
    def priority(self, case: TestCase) -> str:
        return case.revision.get_priority_display()

    @admin.display(description=_("self-test"), boolean=True, ordering="revision__self_test")
    def sound(self, case: TestCase) -> bool:
        return not case.revision.self_test

    def detail_context(self, request: HttpRequest, case: TestCase) -> dict[str, Any]:
        family = TestCase.objects.filter(suite=case.suite).select_related("revision")
        facts = case.describe()
        if parent := family.filter(key=case.revision.parent).first():
            facts[str(_("variant of"))] = parent
        variants = family.filter(revision__parent=case.key)
        return {"facts": facts, "variants": variants, **_as_graded(case.revision)}

    def buttons(self, request: HttpRequest, record: Any) -> list[tuple[Any, str]]:
        suites: Any = self.admin_site.get_model_admin(Suite)
        return super().buttons(request, record) + ([] if record else suites.buttons(request, None))

    def render_form(
        self, request: HttpRequest, name: str, form: OperationForm, **context: Any
    ) -> HttpResponse:
        if not isinstance(form, CaseForm):
            return super().render_form(request, name, form, **context)
        return self.render(
            request, "cases/case_form.html", form.record, title=getattr(self, name).route.label, form=form
        )

    @operation(_("Add a case"), permission="cases.add_testcase", form=NewCaseForm, on_record=False)
    def add(self, request: HttpRequest, record: None, data: dict[str, Any]) -> TestCase:
        return services.add_case(data["suite"], data["row"], actor=actor(request), reason=data["reason"])

    @operation(_("Edit"), permission=CHANGE, form=EditCaseForm)
    def edit(self, request: HttpRequest, case: TestCase, data: dict[str, Any]) -> None:
        services.edit_case(
            case.pk,
            data["row"],
            seen_revision=data["seen_revision"],
            actor=actor(request),
            reason=data["reason"],
        )

    @operation(
        _("Correct the points"),
        permission=CHANGE,
        form=PointsForm,
        when=lambda case: bool(prose_points(case.revision.case).points),
        explanation=_(
            "The rules and the judge look for each point in an answer. The expected answer stays as it is."
        ),
    )
    def points(self, request: HttpRequest, case: TestCase, data: dict[str, Any]) -> None:
        services.edit_case(case.pk, **data, actor=actor(request))

    @operation(
        _("Retire"),
        permission=CHANGE,
        when=lambda case: case.status != Status.RETIRED,
        explanation=WITH_VARIANTS,
    )
    def retire(self, request: HttpRequest, case: TestCase, data: dict[str, Any]) -> None:
        self._set_status(request, [case.pk], Status.RETIRED, data)

    @operation(_("Make active"), permission=CHANGE, when=lambda case: case.status != Status.ACTIVE)
    def activate(self, request: HttpRequest, case: TestCase, data: dict[str, Any]) -> None:
        self._set_status(request, [case.pk], Status.ACTIVE, data)

    def has_edit_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(CHANGE)

    @admin.action(description=_("Retire the ticked cases"), permissions=["edit"])
    def retire_ticked(self, request: HttpRequest, cases: QuerySet) -> HttpResponse:
        return self.ask_about(request, "retire_many", cases)

    @admin.action(description=_("Approve or restore the ticked cases"), permissions=["edit"])
    def activate_ticked(self, request: HttpRequest, cases: QuerySet) -> HttpResponse:
        return self.ask_about(request, "activate_many", cases)

    @operation(
        _("Retire"),
        permission=CHANGE,
        form=SelectionReasonForm,
        on_record=False,
        button=False,
        explanation=WITH_VARIANTS,
    )
    def retire_many(self, request: HttpRequest, record: None, data: dict[str, Any]) -> None:
        self._set_status(request, data["ids"], Status.RETIRED, data)

    @operation(_("Make active"), permission=CHANGE, form=SelectionReasonForm, on_record=False, button=False)
    def activate_many(self, request: HttpRequest, record: None, data: dict[str, Any]) -> None:
        self._set_status(request, data["ids"], Status.ACTIVE, data)

    @operation(
        _("Mark as checked"), permission=CHANGE, form=SelectionReasonForm, on_record=False, button=False
    )
    def checked(self, request: HttpRequest, record: None, data: dict[str, Any]) -> HttpResponse:
        services.mark_checked(
            TestCase.objects.filter(pk__in=data["ids"]), actor=actor(request), reason=data["reason"]
        )
        return redirect("admin:cases_graphrevision_outdated")

    def _set_status(self, request: HttpRequest, ids: list[int], status: str, data: dict[str, Any]) -> None:
        services.set_status(
            TestCase.objects.filter(pk__in=ids), status, actor=actor(request), reason=data["reason"]
        )


@admin.register(CaseRevision)
class CaseRevisionAdmin(AuditedAdmin):
    detail_template = "cases/case.html"
    in_menu = False

    def detail_context(self, request: HttpRequest, revision: CaseRevision) -> dict[str, Any]:
        case = TestCase.objects.get(suite=revision.suite, key=revision.key)
        return {"facts": {_("test case"): case, **revision.describe()}, **_as_graded(revision)}


def _as_graded(revision: CaseRevision) -> dict[str, Any]:
    return {"warnings": revision.warnings, "understood": site_grader().understood(revision.case)}
