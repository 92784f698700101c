"""Putting questions to the judge, several at once, and none twice."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass

from agents.connectors import assistant
from audit.canonical import digest
from audit.ledger import audited
from audit.marks import batched
from audit.messages import Refusal, dump_messages, msg
from audit.models import User
from cases.grading import site_grader
from cases.scoring import Verdict
from cases.scoring.judging import PROMPT, Brief, Opinion, conclude
from cases.scoring.reading import Span
from cases.values import ErrorKind, Reply
from runs.models import Judge, JudgeReply
from runs.triage.judge.setup import REASON, Setup

KeepGoing = Callable[[int, int], bool]  # Is told how many are done, of how many. False stops the work.
TRIES = 3
TICK_S = 1
CHUNK = 500
_OF_THE_SETUP = (ErrorKind.WRONG_KEY, ErrorKind.WRONG_URL, ErrorKind.UNREACHABLE)
_OF_THE_QUESTION = (ErrorKind.TRUNCATED, ErrorKind.REJECTED)
_GIVE_UP_AFTER = 5  # Questions in a row that got no reply.


class Interrupted(Exception):
    """The process is shutting down. What has arrived is stored."""


@dataclass
class Reader:
    setup: Setup
    judge: Judge
    actor: User

    def __post_init__(self) -> None:
        self.replies: dict[str, JudgeReply] = {}  # By request.
        self.problem: Refusal | None = None  # Why some question has no reply.
        self._failures = 0

    @property
    def has_given_up(self) -> bool:
        return self._failures >= _GIVE_UP_AFTER

    def ask(self, briefs: Iterable[Brief], keep_going: KeepGoing) -> None:
        keys = {brief.request: digest([self.setup.reader, brief.request]) for brief in briefs if brief.fits}
        self._recall(keys)
        waiting = [request for request in keys if request not in self.replies][::-1]
        pool = ThreadPoolExecutor(self.setup.options.concurrency)
        flying: dict[Future[Reply], str] = {}
        room = 1  # The first goes alone, so that a wrong key costs one request.
        try:
            while flying or (waiting and not self.has_given_up):
                if not keep_going(len(keys) - len(waiting) - len(flying), len(keys)):
                    raise Interrupted
                while waiting and len(flying) < room and not self.has_given_up:
                    flying[pool.submit(self._put, waiting[-1])] = waiting[-1]
                    waiting.pop()
                if done := wait(flying, TICK_S, FIRST_COMPLETED).done:
                    self._store([(flying.pop(future), future.result()) for future in done], keys)
                    room = self.setup.options.concurrency
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def opinion(self, briefs: Sequence[Brief], upheld: dict[str, list[Span]] | None = None) -> Opinion | None:
        """None while a reply is lacking."""
        if any(brief.fits and brief.request not in self.replies for brief in briefs):
            return None
        return Opinion.worst(
            [self._opinion(brief, upheld if brief.turn is None else None) for brief in briefs]
        )

    def _opinion(self, brief: Brief, upheld: dict[str, list[Span]] | None) -> Opinion:
        if not brief.fits:
            return Opinion.in_doubt(msg("The answer is too long for the judge."))
        reply = self.replies[brief.request]
        if reply.problem:
            return Opinion.in_doubt(reply.problem)
        opinion = conclude(brief, reply.text, site_grader().vocabulary, None if brief.of_sources else upheld)
        if not brief.of_sources:
            return opinion
        if opinion.verdict is Verdict.PASS:
            return Opinion(verdict=Verdict.PASS, why=msg("The source says what the answer ascribes to it."))
        return Opinion.in_doubt(msg("The judge did not find in the source what the answer ascribes to it."))

    def _recall(self, keys: dict[str, str]) -> None:
        for chunk in batched(keys.values(), CHUNK):
            self.replies.update((reply.request, reply) for reply in JudgeReply.objects.filter(key__in=chunk))

    def _put(self, request: str) -> Reply:
        for _ in range(TRIES):
            reply = assistant.ask(
                self.setup.connector, request, system=PROMPT, timeout_s=self.setup.options.timeout_s
            )
            if not reply.error or reply.error.kind in (*_OF_THE_SETUP, *_OF_THE_QUESTION):
                break
        return reply

    def _store(self, arrived: list[tuple[str, Reply]], keys: dict[str, str]) -> None:
        rows = [row for request, reply in arrived if (row := self._row(keys[request], request, reply))]
        with audited(actor=self.actor, reason=REASON) as change:
            self._recall({row.request: row.key for row in rows})  # Another worker may have asked the same.
            new = [row for row in rows if row.request not in self.replies]
            change.save_all(new, action="judge.replied", subject=self.judge)
        self.replies.update((row.request, row) for row in new)

    def _row(self, key: str, request: str, reply: Reply) -> JudgeReply | None:
        """A refusal of the very first question is more likely one of the settings than of that question."""
        tokens = reply.usage.input_tokens + reply.usage.output_tokens if reply.usage else None
        row = JudgeReply(key=key, request=request, text=reply.text, tokens=tokens, cost=reply.cost)
        try:
            assistant.checked(reply)
        except Refusal as refusal:
            kind = reply.error and reply.error.kind
            if kind not in _OF_THE_QUESTION or (kind is ErrorKind.REJECTED and not self.replies):
                self._failures += _GIVE_UP_AFTER if kind in _OF_THE_SETUP else 1
                self.problem = refusal
                return None
            row.problem_json = dump_messages([refusal.message])
        self._failures = 0
        return row
