import pytest
from django.urls import reverse_lazy

from runs.analysis import DEFAULT_POLICY
from runs.analysis.policy import MAX_THRESHOLDS
from runs.policies import policy_in_force

EDITOR = reverse_lazy("admin:runs_policyrevision_revise")
NEW_ROW = f"form-{len(DEFAULT_POLICY.thresholds)}"


def opened(client):
    """What a browser would send for the editor as it opens."""
    form = client.get(EDITOR).context["form"]
    fields = [field for part in (form, form.rows.management_form, *form.rows) for field in part]
    return {field.html_name: field.value() for field in fields if field.value() is not None} | {
        "reason": "Test"
    }


def test_saving_the_editor_untouched_changes_nothing(site):
    client = site("qa")
    assert client.post(EDITOR, opened(client)).status_code == 302
    assert policy_in_force() == DEFAULT_POLICY


def test_the_editor_takes_as_many_thresholds_as_a_policy_holds(site):
    client = site("qa")
    row = {"metric": "pass_rate", "limit": 90, "tier": 1, "basis": "observed", "priority": "", "tag": ""}
    rows = {
        f"form-{number}-{name}": value
        for number in range(MAX_THRESHOLDS)
        for name, value in (row | {"scenario": f"s{number}"}).items()
    }

    client.post(EDITOR, opened(client) | rows | {"form-TOTAL_FORMS": MAX_THRESHOLDS})

    assert len(policy_in_force().thresholds) == MAX_THRESHOLDS


def test_rates_are_typed_in_percent_and_the_page_shows_what_changed(site, make_case, evaluate):
    client, case = site("qa"), make_case(scenario="etch")
    earlier = evaluate(case, answer="1500W")
    row = {"metric": "pass_rate", "limit": "99.7", "basis": "bound", "scenario": "etch"}
    edits = {f"{NEW_ROW}-{name}": value for name, value in row.items()} | {"form-8-DELETE": "on"}

    page = client.post(EDITOR, opened(client) | edits, follow=True).text

    assert policy_in_force().thresholds[-1].limit == 0.997
    assert "Before</span> Tier 2 · Completeness" in page
    assert "After</span> Tier 1 · Pass rate (etch): at least 99.7%" in page
    assert (earlier.gate, evaluate(case, answer="1500W").gate) == ("pass", "undecided")


@pytest.mark.parametrize(
    ("edits", "problem"),
    [
        ({"form-0-limit": "101"}, "from 0 to 100"),
        ({"form-0-limit": "nan"}, "Enter a number"),
        ({f"{NEW_ROW}-limit": "5"}, "required"),
        ({"form-0-basis": "bound"}, "Threshold 1: No sample"),
        ({f"form-{n}-DELETE": "on" for n in range(8)}, "would pass wrong answers"),
        ({"form-TOTAL_FORMS": ""}, "Nothing was saved"),
        ({"seen": "another"}, "meanwhile"),
    ],
)
def test_a_bad_edit_is_explained_and_not_saved(site, edits, problem):
    client = site("qa")
    assert problem in client.post(EDITOR, opened(client) | {"form-3-limit": "90"} | edits).text
    assert policy_in_force() == DEFAULT_POLICY


def test_the_api_takes_back_what_it_gives(api):
    qa = api("qa")
    thresholds = qa.get("/api/policies/current").json()["thresholds"][:3]
    made = qa.post("/api/policies", {"thresholds": thresholds, "reason": "Fewer"}).json()
    assert made["thresholds"] == thresholds
    assert qa.get("/api/policies").json()["results"][0] == made
    assert qa.post("/api/policies", {"thresholds": [{"metric": "x"}], "reason": "x"}).status_code == 400
