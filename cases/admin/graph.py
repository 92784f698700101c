"""The knowledge graph in the site: its revisions, its entities, and what cases make of it."""

from io import BytesIO
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from audit.api import actor
from audit.pages import OperationForm, operation, page
from cases import graphs
from cases.admin.entities import KIND_LABELS, graph_differences, lay_out
from cases.admin.lists import ImportsLists
from cases.admin.previews import excerpt, report, show_changes
from cases.admin.uploads import ConfirmForm, Upload
from cases.authoring.generation.touched import COVERED_KINDS
from cases.authoring.graph_files import read_graph
from cases.fab.entities import Text
from cases.fab.graph import KINDS, Graph
from cases.models import GraphRevision, Suite
from cases.readable import in_language

ADD = "cases.add_graphrevision"


class GraphUploadForm(OperationForm):
    file = forms.FileField(
        label=_("File"), help_text=_("YAML or XLSX. Export the current graph to get a template.")
    )


class GraphExportForm(OperationForm):
    format = forms.ChoiceField(
        label=_("Format"), choices={name: name.upper() for name in graphs.GRAPH_FORMATS}
    )


class SuiteChoiceForm(forms.Form):
    suite = forms.ModelChoiceField(
        Suite.objects.filter(retired=False), label=_("Suite"), required=False, empty_label=_("All suites")
    )


class RevisionForm(forms.Form):
    revision = forms.ModelChoiceField(GraphRevision.objects.all(), required=False)


def _chosen(form: forms.Form, name: str) -> Any:
    if not form.is_valid():
        raise Http404
    return form.cleaned_data[name]


def link(graph: Graph, ref: str, revision: GraphRevision | None = None) -> dict[str, str]:
    name = in_language(getattr(graph.by_ref[ref], "name", Text()))
    return {"id": ref.partition(":")[2], "name": name, "url": _browse(revision, ref=ref)}


def _browse(revision: GraphRevision | None, **query: Any) -> str:
    return reverse(
        "admin:cases_graphrevision_browse", query=query | ({"revision": revision.pk} if revision else {})
    )


def overview(revision: GraphRevision | None) -> dict[str, Any]:
    """The card that heads each page of a graph. With no revision, it is the current one."""
    graph = revision.graph if revision else graphs.current_graph()
    kinds = [
        (KIND_LABELS[kind], len(getattr(graph, field)), _browse(revision, kind=kind))
        for kind, field in KINDS.items()
    ]
    return {
        "name": in_language(graph.name),
        "notice": in_language(graph.notice),
        "kinds": kinds,
        "revision": revision,
    }


@admin.register(GraphRevision)
class GraphAdmin(ImportsLists):
    change_list_template = "cases/graph_list.html"
    detail_template = "cases/graph_revision.html"
    list_display = ["__str__", "created_at", "created_by", "reason"]
    list_select_related = ["created_by"]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).defer("spec")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"graph": overview(None)})

    def detail_context(self, request: HttpRequest, revision: GraphRevision) -> dict[str, Any]:
        earlier = GraphRevision.objects.filter(pk__lt=revision.pk).first()
        facts = {
            _("time"): revision.created_at,
            _("person"): str(revision.created_by),
            _("reason"): revision.reason,
        }
        return {
            "facts": facts | {_("current"): revision == GraphRevision.objects.first()},
            "graph": overview(revision),
            "differences": earlier and excerpt(graph_differences(earlier.graph, revision.graph)),
        }

    @page(_("Browse"), on_record=False, button=False)
    def browse(self, request: HttpRequest, record: None) -> HttpResponse:
        revision = _chosen(RevisionForm(request.GET), "revision")
        graph = revision.graph if revision else graphs.current_graph()
        ref, kind = request.GET.get("ref"), request.GET.get("kind", "tool")
        if kind not in KINDS or (ref and ref not in graph.by_ref):
            raise Http404
        if not ref:
            refs = [ref for ref in graph.by_ref if ref.startswith(f"{kind}:")]
            context = {"title": KIND_LABELS[kind], "groups": _grouped(graph, refs, revision)}
            return self.render(
                request, "cases/graph_browse.html", revision, graph=overview(revision), **context
            )
        entity = next(each for each in graph.entities() if each.ref == ref)
        facts, tables = lay_out(entity.fields)
        return self.render(
            request,
            "cases/graph_browse.html",
            revision,
            title=f"{entity.id} {in_language(entity.name)}",
            graph=overview(revision),
            facts={_("kind"): str(KIND_LABELS[entity.kind]), **facts},
            tables=tables,
            groups=_grouped(graph, entity.related, revision),
        )

    @operation(
        _("Import a whole graph"),
        permission=ADD,
        form=GraphUploadForm,
        on_record=False,
        explanation=_("The file replaces the whole graph. You will see what changes before it is stored."),
    )
    def upload(self, request: HttpRequest, record: None, data: dict[str, Any]) -> HttpResponse:
        upload, latest = Upload.of(data["file"]), GraphRevision.objects.first()
        graph = read_graph(upload.data, upload.name)
        form = None
        if latest is None or latest.spec != graph.to_json():
            previewed = {"file": upload.keep(), "seen": latest.pk if latest else 0}
            form = ConfirmForm.of(previewed, gettext("Imported from %(file)s") % {"file": upload.name})
        differences = excerpt(graph_differences(latest.graph if latest else Graph(), graph))
        return self.render(
            request, "cases/graph_import.html", None, title=upload.name, differences=differences, form=form
        )

    @operation(_("Import"), permission=ADD, form=ConfirmForm, on_record=False, button=False)
    def confirm(
        self, request: HttpRequest, record: None, data: dict[str, Any]
    ) -> HttpResponse | GraphRevision:
        upload, seen = Upload.kept(**data["previewed"]["file"]), data["previewed"]["seen"]
        graph = read_graph(upload.data, upload.name)
        revision = graphs.store_graph(graph, seen=seen, actor=actor(request), reason=data["reason"])
        messages.success(request, gettext("Stored as graph revision %(number)s.") % {"number": revision.pk})
        return redirect(self.url("outdated")) if Suite.objects.exists() else revision

    @operation(_("Export"), permission="cases.view_graphrevision", form=GraphExportForm)
    def export(
        self, request: HttpRequest, revision: GraphRevision | None, data: dict[str, Any]
    ) -> FileResponse:
        content = graphs.export_graph(revision, data["format"], actor=actor(request))
        name = f"graph-{revision.pk if revision else 'sample'}.{data['format']}"
        return FileResponse(BytesIO(content), as_attachment=True, filename=name)

    @operation(_("Export"), permission="cases.view_graphrevision", form=GraphExportForm, on_record=False)
    def export_current(self, request: HttpRequest, record: None, data: dict[str, Any]) -> FileResponse:
        return self.export(request, GraphRevision.objects.first(), data)

    @page(_("Coverage"), on_record=False)
    def coverage(self, request: HttpRequest, record: None) -> HttpResponse:
        form, graph = SuiteChoiceForm(request.GET, label_suffix=""), graphs.current_graph()
        whole, kinds = graphs.coverage_of(_chosen(form, "suite")), []
        for kind in COVERED_KINDS:
            part = whole.of_kind(kind)
            touched = [link(graph, ref) | {"count": len(keys)} for ref, keys in part.touched.items()]
            untouched = [link(graph, ref) for ref in part.untouched]
            total = len(touched) + len(untouched)
            kinds.append(
                {"label": KIND_LABELS[kind], "touched": touched, "untouched": untouched, "total": total}
            )
        context = {"title": _("Coverage"), "graph": overview(None), "form": form, "kinds": kinds}
        return self.render(request, "cases/coverage.html", None, **context)

    @page(_("Outdated cases"), on_record=False)
    def outdated(self, request: HttpRequest, record: None) -> HttpResponse:
        revision = GraphRevision.objects.first()
        found = (
            graphs.outdated_suites(revision, _chosen(SuiteChoiceForm(request.GET), "suite"))
            if revision
            else []
        )
        seen, form = {each.suite.name: each.seen for each in found if each.can_be_revised}, None
        if revision and seen and request.user.has_perm("cases.change_testcase"):
            form = ConfirmForm.of({"revision": revision.pk, "seen": seen}, revision.reason)
        suites = [
            {
                "found": each,
                "changes": show_changes(each.suite.name, each.changes),
                "doubtful": excerpt(each.doubtful),
            }
            for each in found
        ]
        return self.render(
            request, "cases/outdated.html", None, title=_("Outdated cases"), suites=suites, form=form
        )

    @operation(
        _("Revise"), permission="cases.change_testcase", form=ConfirmForm, on_record=False, button=False
    )
    def revise(self, request: HttpRequest, record: None, data: dict[str, Any]) -> HttpResponse:
        revision, seen = (
            GraphRevision.objects.get(pk=data["previewed"]["revision"]),
            data["previewed"]["seen"],
        )
        for changes in graphs.revise_suites(
            revision, seen, actor=actor(request), reason=data["reason"]
        ).values():
            report(request, changes)
        return redirect("admin:cases_suite_changelist")


def _grouped(
    graph: Graph, refs: Any, revision: GraphRevision | None
) -> list[tuple[Any, list[dict[str, str]]]]:
    groups = {
        kind: [link(graph, ref, revision) for ref in refs if ref.startswith(f"{kind}:")] for kind in KINDS
    }
    return [(KIND_LABELS[kind], links) for kind, links in groups.items() if links]
