"""Every role acts at random, through the services, and the release rules hold after each step."""

import json
from contextlib import suppress
from random import Random

import pytest

from agents import lifecycle
from agents.models import BARRED, AgentVersion
from audit.messages import Refusal
from audit.verify import verify_database
from cases import services as case_services
from fabeval import dashboard
from runs import fixes, rulings
from runs.alerts.models import Alert
from runs.models import Failure, Result, Ruling
from runs.operation import canaries, observations
from runs.releases import plans, signoff
from runs.releases.certificates import sign_certificate
from runs.releases.models import Canary, Certificate
from runs.releases.serving import split_of
from runs.releases.stages import assurance
from runs.releases.standing import TO_CERTIFY, TO_RECOMMEND, standing_of
from tests.installation import PASSWORD
from tests.servers import Raw

POWER, BIAS = "RF功率是多少？", "偏置功率是多少？"
FAULTS = [{POWER: "1400W"}, {BIAS: "300W"}, {BIAS: Raw("down", status=500)}]
STEPS = 45


class Fab:
    def __init__(self, seed, request):
        self.chance, self.fixture = Random(seed), request.getfixturevalue
        make_case, self.agent = self.fixture("make_case"), self.fixture("live_agent")
        self.cases = [make_case(priority="critical"), make_case(BIAS, "200W")]
        self.books, self.by = {}, {"actor": self.fixture("qa"), "reason": "At random"}
        self.signed = self.by | {"password": PASSWORD}
        self.register(), self.register(), self.sign_plan()

    def any_of(self, rows):
        if not (rows := list(rows.order_by("-pk")[:4])):
            raise Refusal("none", "")
        return self.chance.choice(rows)

    def version(self):
        return self.any_of(AgentVersion.objects.all())

    def register(self):
        book = {POWER: f"1500W{' ' * len(self.books)}。", BIAS: "200W"}
        config = self.agent.knowing(book)
        if self.books and self.chance.random() < 0.3:
            book, config = self.chance.choice(list(self.books.values()))
        version = self.fixture("evaluate")(*self.cases, config=config).agent_version
        self.books[version.pk] = book, config

    def paste_answers(self):
        self.fixture("evaluate")(*self.cases, answers=["1500W", "200W"])

    def run(self, faults=(), **options):
        version = self.version()
        book, _ = self.books.get(version.pk, ({}, None))
        sound = dict(book)
        book.update(faults)
        try:
            self.fixture("evaluate")(*self.cases[: self.chance.choice([1, 2, 2])], version=version, **options)
        finally:
            book.update(sound)

    def run_badly(self):
        self.run(self.chance.choice(FAULTS))

    def run_trials(self):
        self.run(repeats=fixes.TRIALS)

    def edit_case(self):
        edits = self.chance.choice(
            [{"name": "x"}, {"tolerance": "1%"}, {"tolerance": ""}, {"tags": ["typo"]}]
        )
        case_services.edit_case(self.cases[0].pk, edits, actor=self.fixture("engineer"), reason="At random")

    def sign_plan(self):
        plans.sign_plan(self.version().agent, duty="answers", suites=[self.cases[0].suite], **self.signed)

    def rule(self):
        result = self.any_of(Result.objects.filter(trial=0))
        standing = rulings.standing_ruling(result)
        verdict = self.chance.choice([{"verdict": "pass"}, {"verdict": "fail", "failure_class": "A"}])
        rulings.rule(result.pk, replaces=standing and standing.pk, **verdict, **self.signed)

    def withdraw(self):
        rulings.withdraw(self.any_of(Ruling.objects.filter(withdrawn=False)).pk, **self.signed)

    def retire(self):
        lifecycle.retire(self.version().pk, **self.by)

    def set_aside(self):
        version = self.version()
        signoff.set_aside(version.pk, [self.any_of(version.runs.all()).pk], **self.signed)

    def recommend(self):
        version = self.version()
        standing = standing_of(version.pk)
        waive = [each.code for each in standing.requirements() if each.can_be_waived]
        signoff.recommend(version.pk, waive=waive, **self.signed)
        self.require_clean(version)

    def certify(self):
        version = self.any_of(AgentVersion.objects.filter(status="recommended"))
        for name in ("qa", "second"):
            sign_certificate(version.pk, **self.signed | {"actor": self.fixture("person")("qa", name)})
        self.require_clean(version)
        assert not standing_of(version.pk).refusal(TO_CERTIFY)

    def start_canary(self):
        candidate = self.version()
        split = split_of(candidate.agent_id)
        canaries.start_canary(split.stable if split else self.version(), candidate, **self.by)
        self.require_clean(candidate, in_canary=True)

    def promote(self):
        canary = self.any_of(Canary.objects.filter(status="running"))
        seen = [
            observations.Observation(agent=str(each), ok=True) for each in (canary.stable, canary.candidate)
        ]
        observations.record(seen * 1000, actor=self.by["actor"])
        canaries.promote(canary.pk, **self.by)

    def roll_back(self):
        canaries.stop(self.any_of(Canary.objects.all()).pk, **self.by)

    def report_fatal(self):
        fatal = observations.Observation(agent=str(self.version()), ok=True, fatal=True)
        observations.record([fatal], actor=self.by["actor"])

    def require_clean(self, version, in_canary=False):
        """Told from the stored rows, and not by the code under test."""
        version = AgentVersion.objects.get(pk=version.pk)
        results = Result.objects.filter(run__agent_version=version).with_rulings()
        assert version.status not in BARRED
        assert version.configuration.kind != "recorded"
        assert not results.filter(current_class="A").exists()
        assert not results.filter(verdict="error", run__set_aside=None).exists()
        twins = Failure.objects.filter(agent_version__configuration=version.configuration, failure_class="A")
        for failure in twins.exclude(state="overruled"):
            assert (
                results.filter(revision__key=failure.result.revision.key, current_verdict="pass").count()
                >= 29
            )
        latest = Canary.objects.filter(candidate=version).exclude(status="running").first()
        assert in_canary or not (latest and latest.failed)

    def check(self, alerts_before):
        split, (_, panel) = split_of(self.version().agent_id), dashboard.versions(self.by["actor"])
        serving = [version for version in split[:2] if version] if split else []
        assert all(each.status not in BARRED and not each.is_recorded for each in serving)
        assert [each.version for _, each in panel["serving"]] == serving[:1]
        for each in panel["blocked"]:
            assert standing_of(each.version.pk).refusal(TO_RECOMMEND)
        for version in AgentVersion.objects.all():
            is_fatal = (
                Result.objects.filter(run__agent_version=version).with_rulings().filter(current_class="A")
            )
            assert (version.status == "frozen") == is_fatal.exists()
        for certificate in Certificate.objects.all():
            assert certificate.state != "valid" or certificate.dossier.agent_version.status != "frozen"
        for alert in Alert.objects.filter(pk__gt=alerts_before, kind="rollback")[:1]:
            assert json.loads(alert.facts_json)["stable"] == (str(split.stable) if split else None)
        assert AgentVersion.objects.filter(status="recommended").count() <= 1
        return split and split.stable


ACTIONS = {
    Fab.register: 4,
    Fab.recommend: 6,
    Fab.start_canary: 4,
    **dict.fromkeys(
        [Fab.run, Fab.run_trials, Fab.withdraw, Fab.promote, Fab.sign_plan, Fab.certify, Fab.rule], 2
    ),
    **dict.fromkeys([Fab.paste_answers, Fab.run_badly, Fab.edit_case, Fab.retire, Fab.set_aside], 1),
    **dict.fromkeys([Fab.roll_back, Fab.report_fatal], 1),
}


@pytest.mark.parametrize("seed", range(3))
def test_route_dashboard_stages_and_certificate_agree(seed, db, request, monkeypatch):
    for name in ("_red_team", "_experts"):  # A hundred cases and ratings would make each step slow.
        monkeypatch.setattr(assurance, name, lambda evidence: assurance._proof())
    fab, served, done = Fab(seed, request), None, set()

    for action in fab.chance.choices(list(ACTIONS), list(ACTIONS.values()), k=STEPS):
        alerts = Alert.objects.values_list("pk", flat=True).first() or 0
        with suppress(Refusal):
            action(fab)
            done.add(action)
        before, served = served, fab.check(alerts)
        if before and AgentVersion.objects.get(pk=before.pk).status in BARRED:
            assert Alert.objects.filter(pk__gt=alerts, kind="rollback").exists()

    assert len(done) > len(ACTIONS) / 3
    assert verify_database().problem is None
