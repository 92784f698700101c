"""A version's stages, and all that is signed there."""

from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from agents.models import RECORDED, AgentVersion, Status
from audit.api import actor
from audit.ledger import find
from audit.pages import RecordAdmin, operation, page
from audit.signatures import signatures_of
from runs import tasks
from runs.models import Run
from runs.releases import certificates, missing, plans, signoff
from runs.releases.admin import forms
from runs.releases.admin.agents import EvaluatedVersionAdmin
from runs.releases.admin.clauses import AuditsClauses
from runs.releases.incidents import incidents
from runs.releases.models import Certificate, Recommendation, ReleaseSuite
from runs.releases.standing import TO_CERTIFY, TO_RECOMMEND, Standing
from runs.releases.statement import PlanStatement, Statement, runs_set_aside, waivers_in_force

SIGNING: dict[str, Any] = {"button": False, "template": "releases/signing.html"}

admin.site.unregister(AgentVersion)

MAX_LISTED = 8


@admin.register(AgentVersion)
class ReleasedVersionAdmin(AuditsClauses, EvaluatedVersionAdmin):
    @page(_("Stages"), on_record=False, button=False)
    def releases(self, request: HttpRequest, record: None) -> HttpResponse:
        live = self.get_queryset(request).exclude(configuration__kind=RECORDED).order_by("-pk")
        newest = live.exclude(status=Status.RETIRED).filter(pk__in=Run.objects.values("agent_version"))
        versions = dict.fromkeys([*live.filter(status=Status.RECOMMENDED)[:MAX_LISTED], *newest[:MAX_LISTED]])
        rows = [(version, Standing(version).stages()) for version in versions]
        return self.render(request, "releases/overview.html", None, title=_("Stages"), rows=rows)

    @page(_("Stages and release"))
    def stages(self, request: HttpRequest, version: AgentVersion) -> HttpResponse:
        standing, title = Standing(version), _("Stages of %(version)s") % {"version": version}
        track, stages, under_way = standing.track, standing.stages(), missing.under_way(standing)
        rows = [[(each, [find(ref) for ref in each.evidence[:8]]) for each in s.requirements] for s in stages]
        lacking = [each for each in standing.requirements(TO_RECOMMEND) if not each.holds]
        context = {
            "standing": standing,
            "plan": track.plan and PlanStatement.of(track.plan),
            "stages": list(zip(stages, rows, strict=True)),
            "under_way": [(run, run.results.count()) for run in under_way],
            "requests": 0 if under_way else sum(step.requests for step in missing.missing_steps(standing)),
            "incidents": incidents(version),
            "waivers": list(waivers_in_force(track, stages)),
            "set_aside": list(runs_set_aside(track)),
            "recommendation": Recommendation.objects.filter(agent_version=version).order_by("pk").last(),
            "certificates": Certificate.objects.filter(dossier__agent_version=version),
            "may_sign": request.user.has_perm("releases.add_certificate"),
            "can_waive": any(each.can_be_waived for each in standing.requirements()),
            "is_ready": not standing.refusal(TO_RECOMMEND),
            "can_recommend": version.status == Status.CANDIDATE
            and not standing.obstacles
            and all(each.can_be_waived for each in lacking),
            "can_certify": not standing.refusal(TO_CERTIFY),
        }
        return self.render(request, "releases/stages.html", version, title=title, **context)

    @page(_("What the certificate will say"), button=False)
    def statement(self, request: HttpRequest, version: AgentVersion) -> HttpResponse:
        statement = Statement.of(standing := Standing(version))
        dossier = certificates.open_dossier(standing.track, statement)
        context = {
            "statement": Statement.model_validate_json(dossier.statement) if dossier else statement,
            "basis": statement.basis(standing.track),
            "signed": signatures_of(dossier) if dossier else (),
            "may_sign": not standing.refusal(TO_CERTIFY)
            and request.user.has_perm("releases.add_certificate"),
        }
        return self.render(
            request, "releases/draft.html", version, title=_("What the certificate will say"), **context
        )

    @operation(
        _("Sign the plan"),
        permission="releases.change_releasesuite",
        form=forms.PlanForm,
        explanation=_(
            "It holds for every version of this agent, and pins what each case demands. "
            "What cannot apply to such an agent falls away, with its reason on the certificate."
        ),
        **SIGNING,
    )
    def plan(self, request: HttpRequest, version: AgentVersion, data: dict[str, Any]) -> HttpResponse:
        plans.sign_plan(version.agent, **data, actor=actor(request))
        return redirect(self.url("stages", version))

    @operation(_("Run what is missing"), permission="runs.add_run", form=forms.RunMissingForm, **SIGNING)
    def run_missing(self, request: HttpRequest, version: AgentVersion, data: dict[str, Any]) -> HttpResponse:
        for run in missing.run_missing(version.pk, **data, actor=actor(request))[:1]:
            tasks.announce(run)
        return redirect(self.url("stages", version))

    @operation(
        _("Waive requirements"),
        permission="releases.add_waiver",
        form=forms.WaiverForm,
        explanation=_("Only for what cannot apply to this agent. The waiver is printed on the certificate."),
        **SIGNING,
    )
    def waive(self, request: HttpRequest, version: AgentVersion, data: dict[str, Any]) -> HttpResponse:
        signoff.waive(version.pk, data.pop("requirement"), **data, actor=actor(request))
        return redirect(self.url("stages", version))

    @operation(
        _("Set runs aside"),
        permission="releases.add_setaside",
        form=forms.SetAsideForm,
        explanation=_(
            "Only for runs that say nothing of the agent, as when the network was down. "
            "Their wrong answers still count, and the certificate names them."
        ),
        **SIGNING,
    )
    def set_aside(self, request: HttpRequest, version: AgentVersion, data: dict[str, Any]) -> HttpResponse:
        signoff.set_aside(version.pk, list(map(int, data.pop("runs"))), **data, actor=actor(request))
        return redirect(self.url("stages", version))

    @operation(
        _("Recommend for production"),
        permission="releases.add_recommendation",
        form=forms.RecommendationForm,
        **SIGNING,
    )
    def recommend(self, request: HttpRequest, version: AgentVersion, data: dict[str, Any]) -> HttpResponse:
        signoff.recommend(version.pk, **data, actor=actor(request))
        return redirect(self.url("stages", version))

    @operation(
        _("Sign the certificate"), permission="releases.add_certificate", form=forms.CertifyForm, **SIGNING
    )
    def certify(self, request: HttpRequest, version: AgentVersion, data: dict[str, Any]) -> HttpResponse:
        seen = data.pop("seen") or None
        if certificate := certificates.sign_certificate(version.pk, seen=seen, **data, actor=actor(request)):
            return redirect(certificate)
        messages.success(request, _("Signed. The certificate is issued when a second QA reviewer signs."))
        return redirect(self.url("statement", version))


@admin.register(ReleaseSuite)
class ReleaseSuiteAdmin(RecordAdmin):
    list_display = ["agent", "suite"]
    in_menu = False
