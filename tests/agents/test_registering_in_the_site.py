from agents.models import AgentVersion

ADD = "/admin/agents/agentversion/add/"
FORM = {
    "connector": "openai",
    "agent": "etch",
    "version": "1",
    "url": "http://127.0.0.1:9/v1",
    "reason": "Test",
}


def test_an_error_stands_beside_its_field(site):
    page = site("engineer").post(ADD, FORM | {"model": "m", "key_env": "sk-pasted"})

    assert list(page.context["form"].errors) == ["key_env"]
    assert list(site("engineer").post(ADD, FORM).context["form"].errors) == ["model"]


def test_a_trial_keeps_to_the_allowed_hosts_and_stores_nothing(site):
    page = site("engineer").post(ADD, FORM | {"model": "m", "url": "http://agent.invalid/v1", "try": ""})

    assert "may not be at agent.invalid" in page.text
    assert not AgentVersion.objects.exists()


def test_only_its_own_engineer_discards_a_version_that_never_answered(site):
    site("engineer").post(ADD, FORM | {"model": "m"})
    discard = AgentVersion.objects.get().get_absolute_url().replace("change", "discard")

    assert "Ask QA" in site("engineer", "other").post(discard, {"reason": "Mine now"}).text
    site("engineer").post(discard, {"reason": "Wrong address"})
    assert AgentVersion.objects.get().status == "retired"
