import pytest

from cases.scoring import CaseSpec
from cases.services import find_suite, store_cases
from runs.releases import plans, signoff
from runs.releases.standing import standing_of
from tests.installation import PASSWORD


class Release:
    """One version's way through the stages, as QA takes it."""

    def __init__(self, version, qa):
        self.version, self.signed = version, {"password": PASSWORD, "actor": qa, "reason": "Test"}

    @property
    def standing(self):
        return standing_of(self.version.pk)

    @property
    def stages(self):
        return self.standing.stages()

    @property
    def obstacles(self):
        return [each.code for each in self.standing.obstacles]

    @property
    def passed(self):
        return sum(stage.passed for stage in self.stages)

    @property
    def states(self):
        return {each.code: each.state for stage in self.stages for each in stage.requirements}

    def choose(self, suite):
        plans.choose_release_suite(self.version.agent, suite, actor=self.signed["actor"], reason="Test")
        return self

    def sign_plan(self, *suites, duty="answers", **options):
        plans.sign_plan(self.version.agent, duty=duty, suites=suites, **options, **self.signed)
        return self

    def waive(self, *codes):
        if codes:
            signoff.waive(self.version.pk, codes, **self.signed)

    def waive_what_can_be(self, through=5):
        self.waive(
            *(
                each.code
                for stage in self.stages[:through]
                for each in stage.requirements
                if each.can_be_waived
            )
        )
        return self

    def recommend(self):
        return signoff.recommend(self.version.pk, **self.signed)


@pytest.fixture
def release(qa):
    return lambda version: Release(version, qa)


@pytest.fixture
def hundred(engineer, evaluate_live):
    """A live version's run on as many cases as the red team and the experts need."""
    specs = [
        CaseSpec(
            key=f"case-{n}",
            input_text=f"腔体{n}的RF功率是多少？",
            expected_output="1500W",
            tags=("red-team",),
        )
        for n in range(1, 101)
    ]
    store_cases("main", specs, actor=engineer, reason="Test")
    return evaluate_live(*find_suite("main").cases.all(), answer="1500W")
