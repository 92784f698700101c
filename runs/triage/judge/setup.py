"""The project's judge."""

from typing import Literal, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from agents.connectors import Connector, build_connector
from audit.canonical import digest
from audit.files import read_file
from audit.ledger import audited
from audit.messages import BadInput, Message, Refusal, dump_messages, load_messages, msg
from audit.models import LedgerEntry, User
from audit.records import Audited
from cases.authoring.files import read_document
from cases.grading import site_grader
from cases.scoring.judging import PROMPT
from runs.models import Judge
from runs.triage.judge.location import judge_file

REASON = "Suggestions requested"
_NOT_ITS_IDENTITY = ("key_env", "prices", "stream")


class Options(BaseModel):
    use: Literal["chat", "embeddings"] = "chat"
    concurrency: int = Field(default=8, ge=1, le=64)
    timeout_s: float = Field(default=120, gt=0, le=3600)


class Setup(NamedTuple):
    connector: Connector
    options: Options

    @property
    def model(self) -> str:
        return getattr(self.connector, "model", "") or self.connector.connector

    @property
    def reader(self) -> str:
        """A digest of all that decides what it replies to a question."""
        connector = {
            name: value for name, value in self.connector.dump().items() if name not in _NOT_ITS_IDENTITY
        }
        return digest([connector, self.options.use, PROMPT])

    @property
    def fingerprint(self) -> str:
        return digest([self.reader, site_grader().version])

    def known(self) -> Judge | None:
        return Judge.objects.filter(fingerprint=self.fingerprint).first()

    def judge(self, actor: User) -> Judge:
        with audited(actor=actor, reason=REASON) as change:
            if judge := self.known():
                return judge
            judge = Judge(
                fingerprint=self.fingerprint,
                model=self.model,
                url=getattr(self.connector, "url", ""),
                prompt=PROMPT if self.options.use == "chat" else "",
                grader=site_grader().version,
            )
            change.save(judge, action="judge.added")
            return judge


def is_configured() -> bool:
    return bool(judge_file())


def load() -> Setup:
    if not (path := judge_file()):
        raise Refusal("judge.unset", msg("No judge is set up. Name its connector's file in FABEVAL_JUDGE."))
    config = read_document(read_file(path), path.name)
    given = config if isinstance(config, dict) else {}
    try:
        options = Options(**{name: given.pop(name) for name in Options.model_fields if name in given})
    except ValidationError as error:
        problem = msg(
            "In the judge's file, “use” is chat or embeddings, “concurrency” is from 1 to 64, "
            "and “timeout_s” is up to 3,600."
        )
        raise BadInput("judge.use", problem) from error
    return Setup(build_connector(config), options)


def note_problem(problem: Message, *, subject: Audited | None = None, actor: User) -> None:
    with audited(actor=actor, reason=REASON) as change:
        change.log("judge.failed", subject=subject, problem=dump_messages([problem]))


def last_problem() -> Message | None:
    """Why the judge stopped, unless it has answered since."""
    failed, *worked = (
        LedgerEntry.objects.filter(action=f"judge.{end}").first()
        for end in ("failed", "replied", "suggested")
    )
    if failed is None or any(entry and entry.seq > failed.seq for entry in worked):
        return None
    return load_messages(failed.data["problem"])[0]
