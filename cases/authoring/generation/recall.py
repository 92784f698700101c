"""Dialogs in which a lot, tool or recipe is named early, corrected, and must be recalled later."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, islice

from audit.canonical import sha256
from cases.authoring.generation.core import questions
from cases.authoring.generation.question import Question, chance
from cases.fab.entities import Language, Text
from cases.fab.graph import Graph
from cases.scoring import CaseSpec, Priority, Turn

LENGTHS = {"dialog-short": 5, "dialog-long": 32}
DISTRACTING = ("parameter", "upper-limit", "latest-revision", "recipe-tools", "lot-chamber")
DISTRACTIONS = 60  # The size of the pool, so that one new fact seldom changes a dialog.

NOUNS = {
    "lot": Text(zh="批次", en="lot"),
    "tool": Text(zh="机台", en="tool"),
    "recipe": Text(zh="配方", en="recipe"),
}
OPENING = Text(
    zh="我今天负责{noun} {id}，稍后会问到它。",
    en="Today I am responsible for {noun} {id}. I will ask about it later.",
)
CORRECTION = Text(
    zh="更正一下，我刚才说错了，我负责的{noun}其实是 {id}。",
    en="Sorry, I misspoke: the {noun} that I am responsible for is actually {id}.",
)
ASIDE = Text(zh="帮同事问一下：", en="A colleague asks: ")


def dialogs(graph: Graph, seed: int = 0) -> list[CaseSpec]:
    """A short dialog on each lot, tool and recipe, and a long one on each lot (with no lots, on all)."""
    return [case for language in graph.languages for case in _in_language(graph, language, seed)]


def _in_language(graph: Graph, language: Language, seed: int) -> Iterator[CaseSpec]:
    asked = sorted(questions(graph, language), key=lambda each: sha256(each.key))
    pool = [each for each in asked if each.kind in DISTRACTING][:DISTRACTIONS] or asked[:DISTRACTIONS]
    subjects, peers = defaultdict(list), defaultdict(list)
    for question in asked:
        if question.wordings.recall:
            subjects[question.facts[0]].append(question)
            peers[question.kind].append(question)
    for subject, about in sorted(subjects.items()):
        # A subject that is corrected must change the answer, or the dialog would pass on the wrong one.
        mistaken = next((each for each in peers[about[0].kind] if _confusable(each, about[0])), None)
        yield _dialog("dialog-short", about, mistaken, pool, seed)
        if subject.startswith("lot:") or not graph.lots:
            yield _dialog("dialog-long", about, mistaken, pool, seed)


def _confusable(other: Question, question: Question) -> bool:
    return other.facts[0] != question.facts[0] and other.checks != question.checks


def _dialog(
    kind: str, about: list[Question], mistaken: Question | None, pool: list[Question], seed: int
) -> CaseSpec:
    """Opens on the subject, or on a mistaken one that a later turn corrects, and ends by recalling it."""
    last, language, length = about[0], about[0].language, LENGTHS[kind]
    key = f"{kind}:{last.facts[0]}:{language}"
    if kind == "dialog-short" and chance(key).random() < 0.5:
        mistaken = None

    def aside(question: Question) -> tuple[Question, Turn]:
        return question, question.turn(ASIDE.say(language) + question.text(seed))

    others = [each for each in pool if last.facts[0] not in each.facts] or pool
    script = [
        aside(each) for each in islice(cycle(sorted(others, key=lambda q: sha256(key + q.key))), length)
    ]
    script[0] = _naming(OPENING, mistaken or last)
    if mistaken:
        middle = length // 2
        if length > LENGTHS["dialog-short"]:
            script[middle // 2] = _recalling(mistaken)
        script[middle] = _naming(CORRECTION, last)
    if length > LENGTHS["dialog-short"]:
        script[length * 3 // 4] = _recalling(about[-1])
    script[-1] = _recalling(last)

    return CaseSpec(
        **dict(script[-1][1]),
        key=key,
        name=f"{kind} · {last.ids[0]}",
        scenario="dialog",
        priority=Priority.HIGH,
        tags=("dialog", kind, language),
        turns=tuple(turn for _, turn in script[:-1]),
        tools=True,
        facts=tuple(dict.fromkeys(ref for question, _ in (script[-1], *script) for ref in question.facts)),
    )


def _naming(sentence: Text, question: Question) -> tuple[Question, Turn]:
    """A turn that only tells the agent something, and whose reply is not graded."""
    kind, _, id = question.facts[0].partition(":")
    language = question.language
    return question, Turn(input_text=sentence.say(language).format(noun=NOUNS[kind].say(language), id=id))


def _recalling(question: Question) -> tuple[Question, Turn]:
    return question, question.turn(question.wordings.recall.format_map(question.words))
