"""Every route of the matrix again, for the people of a second project, with the first one's IDs."""

import inspect
import io
import json
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.urls import reverse

from audit import keys, people, projects, scope
from audit.bundles.check import check_bundle
from audit.models import LedgerEntry, Shared
from audit.owned import Owned
from audit.records import Audited
from audit.verify import verify_database
from cases.fab.graph import sample_graph
from cases.graphs import store_graph
from runs import failures, rulings
from runs.models import Result
from runs.operation import canaries, observations
from runs.operation.schedules.services import add_schedule
from runs.releases import plans, proofs, signoff
from runs.releases.standing import standing_of
from tests.access.test_matrix import TABLE, routes
from tests.installation import PASSWORD
from tests.studies import hold_study

SECRET = "zq7hidden"  # In every name, text and reason of the first team, and in its project's name.
BODY = {
    **{"reason": "Test", "password": PASSWORD, "verdict": "pass", "choice": "pass", "agent": "helper@1"},
    **dict.fromkeys(["ids", "suite", "version", "result", "run", "stable", "candidate", "owner"], "1"),
    **{name: ["1"] for name in ("runs", "suites", "test_case_ids", "experts", "_selected_action")},
}


@pytest.fixture
def first_team(request, person, make_case, make_version, live_agent, evaluate):
    """It keeps a record of nearly every kind."""
    name = getattr(request, "param", SECRET)
    if name != scope.DEFAULT:
        projects.add_project(name, actor=people.local_account(), reason=SECRET)
    projects.add_project("litho", actor=people.local_account(), reason="Test")
    with scope.within(name):
        qa = person("qa", f"{SECRET}-qa")
        by = {"actor": qa, "reason": SECRET}
        signed = by | {"password": PASSWORD}
        case = make_case(f"{SECRET} 的RF功率是多少？", suite=SECRET, key=SECRET, priority="critical")
        versions = [
            make_version(live_agent.knowing(answer) | {"prompt": SECRET}, f"{SECRET}@{n}", actor=qa)
            for n, answer in enumerate(["1500W", "1.5 kW", f"1400W {SECRET}"], 1)
        ]
        runs = [evaluate(case, version=version) for version in versions]
        plans.sign_plan(versions[0].agent, duty="answers", suites=[case.suite], scope=[], **signed)
        waive = [each.code for each in standing_of(versions[0].pk).requirements(3) if each.can_be_waived]
        signoff.recommend(versions[0].pk, waive=waive, **signed)
        canaries.start_canary(*versions[:2], **by)
        seen = observations.Observation(agent=f"{SECRET}@2", ok=True, adopted=False, input_text=SECRET)
        observations.record([seen], actor=qa)
        rulings.rule(runs[2].results.get().pk, verdict="fail", failure_class="A", **by)
        failures.assign([versions[2].failures.get().pk], owner=qa, **by)
        hold_study(runs[2], lambda role, name=None: person(role, f"{SECRET}-{name or role}"), unsafe=True)
        add_schedule(versions[0].agent, None, case.suite, **by)
        proofs.prove_current_policy(actor=qa, time_limit_s=0)
        graph = sample_graph()
        store_graph(graph.but(name=graph.name.but(en=SECRET, zh=SECRET)), **by)
    return name


def addresses(name, pattern, ids):
    """With each ID that the first team has, and with its names."""
    for number in ids if "pk" in pattern.pattern.regex.groupindex else [1]:
        given = {
            key: number if key in ("pk", "other") else SECRET for key in pattern.pattern.regex.groupindex
        }
        yield number, reverse(name, kwargs=given)


def ids_for(pattern, project):
    """The first and last that the project has of the route's model, and for accounts those of its people."""
    view = inspect.unwrap(pattern.callback)
    admin = getattr(getattr(view, "func", None), "__self__", None)
    rows = getattr(getattr(pattern.callback, "cls", None), "queryset", None)
    if (model := admin.model if admin else rows.model if rows is not None else None) is None:
        return [1]
    if issubclass(model, Shared):
        found = model.unscoped.filter(
            pk__in=[each.pk for each in model.unscoped.all() if SECRET in str(each)]
        )
    else:
        found = model._base_manager.filter(project=scope.Scope(project).column)
    keys = sorted(found.values_list("pk", flat=True))
    return {*keys[:1], *keys[-1:]}


def text_of(reply):
    data = b"".join(reply.streaming_content) if reply.streaming else reply.content
    if data.startswith(b"PK"):
        archive = ZipFile(io.BytesIO(data))
        data = b"".join(map(archive.read, archive.namelist()))
    return data.decode(errors="replace")


@pytest.mark.parametrize(
    ("role", "first_team"),
    [("qa", SECRET), ("auditor", scope.DEFAULT), ("expert", SECRET)],
    indirect=["first_team"],
)
def test_no_route_shows_or_changes_another_projects_record(role, first_team, site, api):
    with scope.within("litho"):
        browser, program = site(role), api(role)
    with scope.within(scope.Scope(first_team, sees_installation=False)):
        entries, patterns = LedgerEntry.objects.count(), dict(routes())
    leaks, tried = [], 0
    for method, name in TABLE:
        for number, url in addresses(name, patterns[name], ids_for(patterns[name], first_team)):
            client = program if url.startswith("/api/") else browser
            replies = [client.get(url, {"q": "z", "key": "u", "version": 1, "run": number})]
            if method != "GET":
                replies.append(getattr(client, method.lower())(url, BODY))
            tried += str(number) in url.split("/")
            for reply in replies:
                said = text_of(reply).replace(url, "")
                if SECRET in said or reply.status_code == 500:
                    leaks.append((method, url, reply.status_code))
                elif str(number) in url.split("/") and reply.status_code not in (302, 401, 403, 404, 405):
                    leaks.append((method, url, "exists"))

    assert (leaks, tried > 150) == ([], True)
    with scope.within(scope.Scope(first_team, sees_installation=False)):
        assert LedgerEntry.objects.count() == entries


def test_every_table_belongs_to_a_project_unless_it_says_otherwise():
    audited = [model for model in apps.get_models() if issubclass(model, Audited)]

    assert {model.__name__ for model in audited if issubclass(model, Shared)} == {
        "User",
        "ApiToken",
        "Project",
    }
    assert all(issubclass(model, Owned) and model._default_manager.all().query.where for model in audited)


@pytest.mark.parametrize("asked", [{"record": SECRET}, {"person": SECRET}, {"record": "runs.run:1"}], ids=str)
def test_the_trail_finds_nothing_of_another_project(asked, first_team, api):
    with scope.within("litho"):
        assert api("auditor").get("/api/trail", asked).status_code == 400


def test_two_teams_use_the_same_names_and_share_no_ruling(
    first_team, make_case, make_version, live_agent, evaluate
):
    with scope.within("litho"):
        case = make_case(f"{SECRET} 的RF功率是多少？", suite=SECRET, key=SECRET)
        run = evaluate(case, version=make_version(live_agent.knowing(f"1400W {SECRET}"), f"{SECRET}@3"))

        assert (Result.objects.with_rulings().get().ruling_id, run.agent_version.status) == (
            None,
            "candidate",
        )
    assert verify_database().problem is None


def test_a_projects_export_verifies_and_only_an_auditor_of_all_gets_more(
    first_team, make_case, api, tmp_path
):
    auditor = api("auditor")
    with scope.within("litho"):
        make_case()
        qa = api("qa")
    path = tmp_path / "litho.zip"

    for client in (qa, auditor):
        reply = client.post("/api/trail/export", {"reason": "Audit"}, headers={"X-Fabeval-Project": "litho"})
        path.write_bytes(reply.getvalue())
        archive = ZipFile(path)
        assert check_bundle(path, [keys.public_key()], {}).scope == {"project": "litho"}
        assert not any(SECRET.encode() in archive.read(name) for name in archive.namelist())
    everything = {"reason": "Audit", "all_projects": True}
    assert qa.post("/api/trail/export", everything).status_code == 409
    assert SECRET in text_of(auditor.post("/api/trail/export", everything))


def test_a_token_names_its_project_only_if_it_has_several(first_team, person, api):
    def suites(**headers):
        reply = client.get("/api/suites", headers={"X-Fabeval-Project": headers["name"]} if headers else {})
        return reply.json().get("count", (reply.status_code, json.dumps(reply.json())))

    with scope.within("litho"):
        client, user = api("engineer"), person("engineer")
    assert (suites(), suites(name=SECRET)) == (0, suites(name="nowhere"))

    people.set_role(user.pk, SECRET, "engineer", actor=people.local_account(), reason="Test")

    assert (suites()[0], suites(name="litho"), suites(name=SECRET)) == (400, 0, 1)
