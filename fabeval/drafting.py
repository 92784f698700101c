"""Asks a registered model for drafts. It joins two apps of which the lower may not import the higher."""

from collections.abc import Sequence

from agents.access import require_still_allowed
from agents.connectors.assistant import complete
from agents.models import AgentVersion
from agents.versions import find_version
from audit.messages import BadInput, Refusal, msg
from audit.models import User
from cases import drafting as drafts
from cases.models import Drafting

CONNECTOR = "openai"
TIMEOUT_S = 600  # A local model writes a hundred drafts slowly.


def request_drafts(
    version: AgentVersion,
    what: str,
    count: int,
    *,
    suite_name: str,
    about: Sequence[str],
    actor: User,
    reason: str,
) -> Drafting:
    if version.configuration.kind != CONNECTOR:
        raise BadInput(
            "drafts.connector",
            msg(
                "%(version)s is not an OpenAI-compatible model. Register one to write drafts.",
                version=version,
            ),
        )
    return drafts.request_drafts(
        str(version), what, count, suite_name=suite_name, about=about, actor=actor, reason=reason
    )


def ask(drafting: Drafting) -> Drafting:
    if not drafting.is_open:
        return drafting
    try:
        author = find_version(drafting.author)
        require_still_allowed(author.configuration.connector, author.registered_by)
        reply = complete(author.configuration.connector, drafts.prompt_of(drafting), timeout_s=TIMEOUT_S)
    except Refusal as refusal:
        return drafts.record_failure(drafting, refusal.message)
    return drafts.record_reply(drafting, reply.text)
