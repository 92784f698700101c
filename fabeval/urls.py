from django.contrib import admin
from django.contrib.auth.models import Group
from django.urls import include, path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularAPIView
from rest_framework.routers import SimpleRouter

from agents.api import AgentVersionViewSet
from audit.browsing import switch_project
from audit.trail.api import SignatureViewSet, TrailViewSet
from cases.api import SuiteViewSet, TestCaseViewSet
from cases.graph_api import GraphViewSet
from fabeval import celery  # noqa: F401  The views send tasks through this app.
from fabeval.health import healthz, readyz
from runs.api import PolicyViewSet, ResultViewSet, RunViewSet
from runs.operation.api import CanaryViewSet, ObservationViewSet, RoutingViewSet
from runs.operation.pipelines.api import PipelineViewSet
from runs.operation.schedules.api import ScheduleViewSet
from runs.releases.api.certification import CertificateViewSet, StagesViewSet
from runs.releases.api.clauses import ChecklistViewSet, ClauseAuditViewSet
from runs.releases.api.safety import ProofViewSet, SafetyPolicyViewSet
from runs.reviews.api import FlagViewSet, StudyViewSet
from runs.reviews.site import expert_site
from runs.triage.api import FailureViewSet

admin.autodiscover()
admin.site.unregister(Group)
admin.site.disable_action("delete_selected")

api = SimpleRouter(trailing_slash=False)
api.register("testcases", TestCaseViewSet)
api.register("suites", SuiteViewSet)
api.register("trail", TrailViewSet)
api.register("signatures", SignatureViewSet)
api.register("graph", GraphViewSet, basename="graph")
api.register("agent-versions", AgentVersionViewSet)
api.register("agent-versions", StagesViewSet, basename="release")
api.register("agent-versions", ClauseAuditViewSet, basename="audit")
api.register("checklist", ChecklistViewSet, basename="checklist")
api.register("safety-policy", SafetyPolicyViewSet, basename="safety-policy")
api.register("proofs", ProofViewSet)
api.register("certificates", CertificateViewSet)
api.register("canaries", CanaryViewSet)
api.register("agents", RoutingViewSet, basename="routing")
api.register("observations", ObservationViewSet, basename="observation")
api.register("runs", RunViewSet)
api.register("runs", PipelineViewSet, basename="pipeline")
api.register("schedules", ScheduleViewSet)
api.register("results", ResultViewSet)
api.register("failures", FailureViewSet)
api.register("policies", PolicyViewSet)
api.register("studies", StudyViewSet)
api.register("safety-flags", FlagViewSet)

handler404 = "audit.api.not_found"
urlpatterns = [
    path("", RedirectView.as_view(pattern_name="admin:index"), name="home"),
    path("admin/", admin.site.urls),
    path("signon/", include("audit.signon.views")),
    path("project", switch_project, name="switch_project"),
    path("review/", expert_site.urls),
    path("api/", include(api.urls)),
    path("api/schema", SpectacularAPIView.as_view(authentication_classes=[]), name="schema"),
    path("", include("runs.gateway.urls")),
    path("healthz", healthz, name="healthz"),
    path("readyz", readyz, name="readyz"),
    path("i18n/", include("django.conf.urls.i18n")),
]
