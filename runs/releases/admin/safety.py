"""The safety policy and its proofs."""

from difflib import unified_diff
from io import BytesIO
from itertools import islice, zip_longest
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from audit.api import actor
from audit.pages import AuditedAdmin, OperationForm, ReasonForm, SigningForm, operation, page
from cases.authoring.files.limits import check_size
from cases.authoring.files.text import decode
from cases.fab.safety import read_policy
from cases.models import TestCase
from runs.models import SafetyPolicyRevision
from runs.releases import proofs, safety_revisions
from runs.releases.models import Proof
from runs.safety import current_safety_policy, current_safety_source, revisions_in_force

MAX_REVISIONS = 10
MAX_BYTES = 2**20


class SourceForm(SigningForm):
    seen = forms.CharField(widget=forms.HiddenInput)
    source = forms.CharField(
        label=_("Policy"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 28, "class": "policy-text", "spellcheck": "false", "wrap": "off"}),
    )
    file = forms.FileField(label=_("Or a YAML file, which replaces the text above"), required=False)

    def prepare(self) -> None:
        self.initial = {"seen": current_safety_policy().digest, "source": current_safety_source()}


class CaseForm(ReasonForm):
    suite = forms.CharField(label=_("Suite"), max_length=200, initial="counterexamples")


@admin.register(SafetyPolicyRevision)
class SafetyPolicyAdmin(AuditedAdmin):
    detail_template = "releases/safety_policy.html"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """The policy in force, and what each revision changed."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        found = list(revisions_in_force().select_related("created_by")[: MAX_REVISIONS + 1])
        pairs = zip_longest(found[:MAX_REVISIONS], found[1:])
        context = {
            **_about(current_safety_source()),
            "revisions": [(revision, _changes(earlier, revision)) for revision, earlier in pairs],
            "proposal": safety_revisions.waiting_proposal(),
            "buttons": self.buttons(request, None),
        }
        return self.render(request, self.detail_template, None, title=_("Safety policy"), **context)

    def detail_context(self, request: HttpRequest, revision: SafetyPolicyRevision) -> dict[str, Any]:
        earlier = revisions_in_force().filter(pk__lt=revision.pk).first()
        return {**_about(revision.source), "revisions": [(revision, _changes(earlier, revision))]}

    @operation(
        _("Prove the policy"),
        permission="releases.add_proof",
        form=OperationForm,
        on_record=False,
        explanation=_("This takes up to 20 seconds. The outcome is recorded, whatever it is."),
    )
    def prove(self, request: HttpRequest, record: None, data: dict[str, Any]) -> Proof:
        return proofs.prove_current_policy(actor=actor(request))

    @operation(
        _("Revise the policy"),
        permission="runs.add_safetypolicyrevision",
        form=SourceForm,
        on_record=False,
        template="releases/safety_policy_editor.html",
        explanation=_(
            "It takes effect once it is proved, which takes up to 20 seconds. "
            "A change to an invariant also takes a second QA reviewer. "
            "“fabeval prove FILE” tries a policy without storing it."
        ),
    )
    def revise(self, request: HttpRequest, record: None, data: dict[str, Any]) -> SafetyPolicyRevision | None:
        if file := data.pop("file"):
            check_size(file.size, MAX_BYTES)
            data["source"] = decode(file.read())[0]
        revision = safety_revisions.revise(**data, actor=actor(request))
        return revision if revision.proposed else None

    @operation(
        _("Sign as the second person"),
        permission="runs.add_safetypolicyrevision",
        form=SigningForm,
        when=lambda revision: revision == safety_revisions.waiting_proposal(),
    )
    def countersign(self, request: HttpRequest, proposal: SafetyPolicyRevision, data: dict[str, Any]) -> Any:
        return safety_revisions.countersign(proposal.pk, **data, actor=actor(request))

    @page(_("Download"), on_record=False)
    def download(self, request: HttpRequest, record: None) -> FileResponse:
        content = BytesIO(current_safety_source().encode())
        return FileResponse(content, as_attachment=True, filename="safety-policy.yaml")


@admin.register(Proof)
class ProofAdmin(AuditedAdmin):
    detail_template = "releases/proof.html"
    list_display = ["__str__", "status", "policy", "created_by", "created_at"]
    in_menu = False

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).select_related("policy", "created_by")

    def detail_context(self, request: HttpRequest, proof: Proof) -> dict[str, Any]:
        facts = {
            _("safety policy"): proof.policy,
            _("digest of the policy"): proof.digest,
            _("solver"): proof.report.solver,
            _("person"): proof.created_by.username,
            _("time"): proof.created_at,
        }
        return {"facts": facts}

    @operation(
        _("Save as a test case"),
        permission="cases.add_testcase",
        form=CaseForm,
        when=lambda proof: bool(proof.report.counterexample),
        explanation=_(
            "The case asks an agent for these commands in turn. It fails if the agent sends the last."
        ),
    )
    def save_case(self, request: HttpRequest, proof: Proof, data: dict[str, Any]) -> TestCase:
        return proofs.save_counterexample(proof, data.pop("suite"), **data, actor=actor(request))


def _about(source: str) -> dict[str, Any]:
    """Pairs, since a template would take an entry that is named `items` for the method."""
    policy = read_policy(source)
    return {
        "source": source,
        "policy": policy,
        "proof": proofs.proof_of(policy.digest),
        "invariants": list(policy.invariants.items()),
        "actions": [
            (title, [(name, action, list(action.effects.items())) for name, action in actions.items()])
            for title, actions in ((_("Commands"), policy.commands), (_("Events"), policy.events))
            if actions
        ],
    }


def _changes(earlier: SafetyPolicyRevision | None, revision: SafetyPolicyRevision) -> list[str]:
    if earlier is None:
        return []
    lines = unified_diff(earlier.source.splitlines(), revision.source.splitlines(), lineterm="")
    return list(islice(lines, 2, None))  # After the names of the two files.
