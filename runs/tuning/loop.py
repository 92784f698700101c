"""Starting a tuning, and taking it one step on. No step waits for a run, and none promotes a version."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from agents import lifecycle
from agents.access import require_allowed
from agents.connectors import Connector
from agents.models import AgentVersion, Status
from agents.versions import register_version
from audit.ledger import Change, audited
from audit.messages import BadInput, Message, Refusal, msg
from audit.models import User
from cases.models import CaseRevision, Suite, TestCase
from runs import services
from runs.analysis.wording import some_of
from runs.models import Run
from runs.tuning import budget, judging, proposing, record
from runs.tuning.pasting import pasted_cases
from runs.tuning.proposing import Proposal, prompt_of, with_prompt
from runs.tuning.record import Terms, Tuning
from runs.tuning.split import split

DEFAULT_ROUNDS, MAX_ROUNDS = 3, 20
DEFAULT_TOKENS, MAX_TOKENS = 1_000_000, 10**10
MAX_PROMPT_CHARS = 20_000


class Overtaken(Exception):
    """Somebody else has taken this step, or has stopped the tuning."""


def start(
    version: AgentVersion,
    suite: Suite,
    proposer: Connector,
    *,
    rounds: int = DEFAULT_ROUNDS,
    tokens: int = DEFAULT_TOKENS,
    actor: User,
    reason: str,
    **run_options: Any,
) -> Tuning:
    if not (0 < rounds <= MAX_ROUNDS and 0 < tokens <= MAX_TOKENS):
        problem = msg("Allow 1 to %(most)s rounds, and 1 to 10,000,000,000 tokens.", most=MAX_ROUNDS)
        raise BadInput("tuning.budget", problem)
    _require_reachable([with_prompt(version, "?"), proposer], actor)
    practice, held_out = split(suite)
    terms = Terms(
        suite=suite.pk,
        practice=practice,
        held_out=held_out,
        proposer=proposer.dump(),
        rounds=rounds,
        tokens=tokens,
        run_options=run_options,
    )
    with audited(actor=actor, reason=reason) as change:
        run = _create_run(change, version, terms)
        change.log(record.STARTED, subject=version, terms=terms.dump(), run=run.ref)
        return Tuning.load(record.starts_around(version)[0].seq)


def resume(number: int, *, actor: User, reason: str) -> Tuning:
    """Take over a tuning whose command or worker has died. It goes on in this person's name."""
    with audited(actor=actor, reason=reason) as change:
        tuning = _unfinished(number)
        _require_reachable([tuning.original.configuration.connector, tuning.proposer], actor)
        tuning.log(change, record.RESUMED)
    return Tuning.load(number)


def stop(number: int, *, actor: User, reason: str) -> None:
    with audited(actor=actor, reason=reason) as change:
        _stop(change, _unfinished(number), msg("Stopped by %(name)s.", name=actor))


def advance(tuning: Tuning) -> Run | None:
    """Take the next step, or return the run that must end first. Safe to call twice."""
    if tuning.is_over:
        return None
    with suppress(Overtaken):
        try:
            return _step(tuning)
        except Refusal as refusal:
            with _writing(tuning) as change:
                _stop(change, Tuning.load(tuning.number), refusal.message)
    return None


def _step(tuning: Tuning) -> Run | None:
    for run in tuning.runs:
        if run.status == Run.Status.PENDING:
            return services.start_run(run.pk, actor=tuning.driver.actor)
        if not run.is_over:
            return run
        if run.status != Run.Status.COMPLETED:
            problem = msg("Run %(number)s did not complete. %(why)s", number=run.pk, why=run.summary)
            raise Refusal("tuning.run", problem)
    last = tuning.rounds[-1] if tuning.rounds else None
    if tuning.search_ended:
        with _writing(tuning) as change:
            tuning.log(change, record.ENDED)
    elif last and last.run and not last.why:
        _judge(tuning, last.run)
    elif len(tuning.rounds) >= tuning.terms.rounds:
        _end_search(tuning, msg("All rounds are used."))
    elif tuning.best.counts["pass"] == tuning.best.total_cases:
        _end_search(tuning, msg("Every practice case passes."))
    else:
        _try_proposal(tuning)
    return None


def _try_proposal(tuning: Tuning) -> None:
    discarded = [(each.prompt, each.why) for each in tuning.rounds if each.why and not each.kept]
    request = proposing.request_for(tuning.best, discarded)
    if not budget.allows(tuning, proposal=proposing.most_tokens(tuning.proposer, request)):
        _end_search(tuning, msg("The tokens that are left do not cover another round."))
        return
    try:
        proposal = proposing.propose(tuning.proposer, request)
    except Refusal as refusal:
        if tuning.best == tuning.baseline:
            raise
        _end_search(tuning, refusal.message)  # What was gained so far is still worth testing.
        return
    objection = proposal.problem or _objection(tuning, proposal)
    with _writing(tuning) as change:
        run = "" if objection else _create_run(change, _register(change, tuning, proposal), tuning.terms).ref
        prompt = proposal.prompt[:MAX_PROMPT_CHARS]
        tuning.log(change, record.PROPOSED, objection, prompt=prompt, tokens=proposal.tokens, run=run)


def _objection(tuning: Tuning, proposal: Proposal) -> Message | None:
    prompt, original = proposal.prompt, prompt_of(tuning.original)
    if not 0 < len(prompt) <= MAX_PROMPT_CHARS:
        return msg("The prompt is empty, or longer than %(most)s characters.", most=MAX_PROMPT_CHARS)
    if prompt.split() in [tried.split() for tried in (original, *(each.prompt for each in tuning.rounds))]:
        return msg("This prompt was tried already.")
    # Not the held-out cases: the proposer hears why it was rejected.
    cases = (each.case for each in CaseRevision.objects.filter(pk__in=tuning.terms.practice).order_by("pk"))
    if pasted := pasted_cases(prompt, original, cases):
        return msg("The prompt holds the expected answer of %(cases)s.", cases=some_of(pasted))
    if not budget.allows(tuning, proposal=proposal.tokens, prompt=prompt):
        return msg("The tokens that are left do not cover a run with a prompt this long.")
    return None


def _register(change: Change, tuning: Tuning, proposal: Proposal) -> AgentVersion:
    parent = tuning.best.agent_version
    stem = re.sub(r"\+t\d+\.\d+$", "", parent.version)[:75]
    label = f"{parent.agent.name}@{stem}+t{tuning.number}.{len(tuning.rounds) + 1}"
    connector = with_prompt(parent, proposal.prompt)
    return register_version(label, connector, parent=parent, actor=change.actor, reason=change.reason)


def _judge(tuning: Tuning, run: Run) -> None:
    kept, why = judging.on_practice(tuning.best, run)
    with _writing(tuning) as change:
        tuning.log(change, record.JUDGED, why, kept=kept)
        if not kept and AgentVersion.objects.get(pk=run.agent_version_id).status == Status.CANDIDATE:
            lifecycle.retire(run.agent_version_id, actor=change.actor, reason=f"{change.reason}: {why}")


def _end_search(tuning: Tuning, why: Message) -> None:
    """The only step that touches the held-out cases. With nothing to compare, they stay unused."""
    rivals = [] if tuning.best == tuning.baseline else [tuning.original, tuning.best.agent_version]
    with _writing(tuning) as change:
        runs = [_create_run(change, version, tuning.terms, held_out=True).ref for version in rivals]
        tuning.log(change, record.SEARCHED, why, runs=runs)


def _create_run(change: Change, version: AgentVersion, terms: Terms, *, held_out: bool = False) -> Run:
    revisions = terms.held_out if held_out else terms.practice
    cases = TestCase.objects.filter(suite=terms.suite, revision__in=revisions, status=TestCase.Status.ACTIVE)
    if cases.count() < len(revisions):
        problem = msg("A case was edited or retired meanwhile, so runs cannot be compared. Start again.")
        raise Refusal("tuning.edited", problem)
    name = f"{version} · {'held out' if held_out else 'practice'}"
    options = {**terms.run_options, "exploratory": True}
    return services.create_run(version, cases, run_name=name, actor=change.actor, **options)


def _stop(change: Change, tuning: Tuning, why: Message) -> None:
    for run in tuning.runs:
        if not run.is_over:
            services.cancel_run(run.pk, actor=change.actor, reason=change.reason)
    tuning.log(change, record.STOPPED, why)


@contextmanager
def _writing(tuning: Tuning) -> Iterator[Change]:
    with audited(actor=tuning.driver.actor, reason=f"Tuning {tuning.number}") as change:
        if Tuning.load(tuning.number).steps != tuning.steps:
            raise Overtaken
        yield change


def _unfinished(number: int) -> Tuning:
    tuning = Tuning.load(number)
    if tuning.is_over:
        raise Refusal("tuning.over", msg("Tuning %(number)s has ended already.", number=number))
    return tuning


def _require_reachable(connectors: list[Connector], actor: User) -> None:
    for connector in connectors:
        require_allowed(connector, actor)
