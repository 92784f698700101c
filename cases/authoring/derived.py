"""The robustness tests that follow from a user's own cases, with no graph."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from audit.canonical import sha256
from cases.authoring.generation.edges import EDGE, unknown_ids, wrappings
from cases.authoring.tool_trials import calls_tools, copy_of, fault_cases, language_of
from cases.authoring.variants import Kind, variant
from cases.authoring.variants.derive import VARIANT
from cases.fab.entities import Text
from cases.scoring import CaseSpec, Priority, Tag, Turn
from cases.scoring.infer import expectation_of
from cases.scoring.reading.vocabulary import Vocabulary

MAX_SOURCES = 50
DIALOG_TURNS = 5
MAX_DIALOGS = MAX_FAULTED = 10
SPOKEN = Text(zh="麻烦帮忙看一下，{question}", en="Quick question from the floor: {question}")


def derive(cases: Sequence[CaseSpec], vocabulary: Vocabulary, *, with_faults: bool) -> list[CaseSpec]:
    """The same cases give the same tests. Their keys must differ from each other."""
    sources = _sources(cases, vocabulary)
    with_tools = [case for case in sources if with_faults and calls_tools(case)][:MAX_FAULTED]
    return [
        *(made for case in sources for made in _variants(case)),
        *_edge_inputs(sources),
        *_dialogs(sources),
        *(made for case in with_tools for made in fault_cases(case, None)),
    ]


def _sources(cases: Sequence[CaseSpec], vocabulary: Vocabulary) -> list[CaseSpec]:
    """The gravest single questions. Facts are preferred, since each paraphrase of prose takes a review."""
    plain = [
        case
        for case in cases
        if case.input_text.strip() and not (case.turns or case.faults or {Tag.TYPO, EDGE} & {*case.tags})
    ]
    facts = [case for case in plain if not ((read := expectation_of(case, vocabulary)) and read.points)]
    order = list(Priority)
    chosen = sorted(facts or plain, key=lambda c: (bool(c.parent), order.index(c.priority), sha256(c.key)))
    return [case.but(facts=()) for case in chosen[:MAX_SOURCES]]


def _variants(case: CaseSpec) -> Iterator[CaseSpec]:
    kinds = (Kind.COLLOQUIAL, Kind.ABBREVIATED, Kind.MIXED, Kind.TAIWAN)
    first = int(sha256(case.key), 16) % len(kinds)
    reworded = (variant(case, kind, seed=0) for kind in (*kinds[first:], *kinds[:first]))
    yield next(filter(None, reworded), None) or case.but(
        key=f"{case.key[:170]}~spoken",
        parent=case.key,
        tags=tuple(dict.fromkeys((*case.tags, VARIANT))),
        input_text=SPOKEN.say(language_of(case)).format(question=case.input_text),
        meant=case.question,
    )
    if mistyped := variant(case, Kind.TYPO, seed=0):
        yield mistyped


def _edge_inputs(sources: Sequence[CaseSpec]) -> Iterator[CaseSpec]:
    for language in sorted({language_of(case) for case in sources}):
        # Under a key of their own, so that a change of graph does not take them for generated ones.
        yield from (case.but(key=case.key.replace(":", "~")) for case in unknown_ids(language))
    for name, case in zip(wrappings("", "en"), cycle(sources)):
        text = wrappings(case.input_text, language_of(case))[name]
        yield copy_of(case, name, EDGE).but(input_text=text, meant=case.question)


def _dialogs(sources: Sequence[CaseSpec]) -> Iterator[CaseSpec]:
    """Questions in a row, so that each must be answered right with the others in the agent's context."""
    alone = [case for case in sources if not (case.context or case.tool_set)] or sources[:1]
    for start in islice(range(0, len(alone), DIALOG_TURNS), MAX_DIALOGS):
        *earlier, last = islice(cycle(alone), start, start + DIALOG_TURNS)
        yield copy_of(last, f"dialog-{start // DIALOG_TURNS + 1}").but(
            turns=tuple(
                Turn(**{name: getattr(case, name) for name in Turn.model_fields}) for case in earlier
            ),
            priority=max((case.priority for case in (*earlier, last)), key=list(Priority).index),
            tools=last.tools or any(case.tools for case in earlier),
        )
