"""The form by which an author corrects how a prose answer was cut into points."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from audit.pages import ReasonForm
from cases.grading import site_grader
from cases.scoring import CaseSpec
from cases.scoring.expectation import Expectation
from cases.scoring.infer import expectation_of


def prose_points(case: CaseSpec) -> Expectation:
    """It has none once they are corrected: the case's form edits the check that they became."""
    return expectation_of(case, site_grader().vocabulary) or Expectation("")


class PointsForm(ReasonForm):
    points = forms.CharField(label=_("Points, one on each line"), widget=forms.Textarea(attrs={"rows": 8}))
    ordered = forms.BooleanField(label=_("They must come in this order"), required=False)
    seen_revision = forms.IntegerField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        found = prose_points(self.record.revision.case)
        self.initial = {
            "points": "\n".join(found.points),
            "ordered": found.ordered,
            "seen_revision": self.record.revision.number,
        }

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        lines = [[line.strip()] for line in data.pop("points", "").splitlines() if line.strip()]
        check = (
            {"kind": "steps", "steps": lines}
            if data.pop("ordered")
            else {"kind": "key_points", "points": lines}
        )
        return data | {"edits": {"checks": [*self.record.revision.case.dump().get("checks", []), check]}}
