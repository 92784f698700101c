import pytest

from runs.alerts import outbox
from runs.alerts.models import Alert, Delivery
from runs.alerts.sending import post
from runs.operation import canaries
from tests.servers import Raw, ScriptedAgent


@pytest.fixture
def gateway(settings):
    with ScriptedAgent(Raw({})) as server:
        settings.FABEVAL_ROLLBACK_HOOK = server.url.replace("//", "//fabeval:s3cret@") + "/rollback"
        yield server


@pytest.fixture
def roll_back(make_case, evaluate_live, qa):
    case = make_case(priority="critical")

    def act():
        stable, candidate = (evaluate_live(case, answer="1500W").agent_version for _ in range(2))
        evaluate_live(case, answer="1501W")  # A third version is frozen.
        canary = canaries.start_canary(stable, candidate, actor=qa, reason="Test")
        return canaries.stop(canary.pk, actor=qa, reason="It said 1501W")

    return act


def test_the_hook_gets_only_rollbacks_and_people_get_everything(gateway, hook, roll_back):
    canary = roll_back()
    outbox.deliver_due()
    outbox.deliver_due()

    (request,) = gateway.requests
    assert (request.method, request.path) == ("POST", "/v1/rollback")
    assert request.headers["Authorization"] == "Basic ZmFiZXZhbDpzM2NyZXQ="
    assert request.json == {
        "event": "rollback",
        "at": Alert.objects.get(kind="rollback").created_at.isoformat(),
        "canary": canary.pk,
        "agent": "helper",
        "stable": "helper@1",
        "candidate": "helper@2",
        "cause": "qa rolled it back.",
    }
    assert [told.json["title"] for told in hook.requests] == [
        "fabeval: Version frozen",
        "fabeval: Version rolled back",
    ]


@pytest.mark.parametrize(
    ("reply", "named"),
    [
        (Raw(status=503), "HTTP 503"),
        (Raw({"ok": False}), "ok=false"),
        (Raw(status=302, headers={"Location": "/sign-in"}), "HTTP 302"),
        (Raw(drop=True), "not be reached"),
    ],
)
def test_a_failure_shows_and_the_same_body_comes_again(reply, named, gateway, roll_back, later, caplog):
    gateway.reply = [reply, Raw({})]
    roll_back()

    outbox.deliver_due()
    assert named in str(outbox.failing().get().problem)
    assert "s3cret" not in caplog.text + str(list(Delivery.objects.values()))
    later(seconds=outbox.FIRST_WAIT_S)
    outbox.deliver_due()

    first, second = gateway.requests
    assert first.json == second.json
    assert not outbox.failing().exists()


@pytest.mark.parametrize("address", ["s3cret", "json://127.0.0.1/s3cret", "http://"])
def test_a_wrong_address_is_not_repeated(address):
    assert str(post(address, {})) == "The address is not an HTTP or HTTPS URL."
