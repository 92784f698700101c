"""A question that the graph answers, and how it is put into words as a case."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from importlib.resources import files
from string import Formatter

from cases.authoring.files import read_document
from cases.fab.entities import Language
from cases.scoring import CaseSpec, Priority, Tag, Turn
from cases.scoring.expectation import understand
from cases.scoring.reading import read
from cases.values import Json, Value

ONLINE_LIMIT_MS = 500
DEFAULT_TOLERANCE = "0.1%"


class Wordings(Value):
    ask: tuple[str, ...]
    answer: str
    denial: str = ""
    recall: str = ""


class Form(Value):
    scenario: str
    priority: Priority
    online: bool = False
    zh: Wordings
    en: Wordings


@cache
def forms() -> dict[str, Form]:
    data = read_document(files(__package__).joinpath("forms.yaml").read_bytes(), "forms.yaml")
    return {kind: Form.model_validate(form) for kind, form in data.items()}


@dataclass(frozen=True)
class Question:
    kind: str
    language: Language
    ids: tuple[str, ...]  # Tell it from the others of its kind. Never a value, so that its key is stable.
    facts: Sequence[str]  # The first is its subject.
    words: dict[str, str]
    checks: Sequence[Json]
    denied: bool = False
    priority: Priority | None = None

    @property
    def key(self) -> str:
        return ":".join((self.kind, *self.ids, self.language))

    @property
    def wordings(self) -> Wordings:
        return getattr(forms()[self.kind], self.language)

    @property
    def answer(self) -> str:
        return (self.wordings.denial if self.denied else self.wordings.answer).format_map(self.words)

    def text(self, seed: int) -> str:
        return chance(seed, self.key).choice(self.wordings.ask).format_map(self.words)

    def turn(self, text: str) -> Turn:
        """A fact stands once, as the expected answer. Its check stays only to say how to read it."""
        turn: Json = {"input_text": text, "expected_output": self.answer, "checks": self.checks}
        if len(self.checks) == 1 and (fact := self.checks[0])["kind"] in ("quantity", "identifiers", "state"):
            turn["tolerance"] = fact.get("tolerance", "")
            is_plain = understand(self.answer, read(text), turn["tolerance"]).kind == fact["kind"]
            turn["checks"] = (
                []
                if is_plain
                else [
                    {"kind": fact["kind"], "subject": fact["subject"]}
                    if fact.get("subject")
                    else {"kind": fact["kind"]}
                ]
            )
        return Turn.model_validate(turn)

    def case(self, seed: int) -> CaseSpec:
        form = forms()[self.kind]
        # The name holds every word that the question takes from the graph: same name, same question.
        asked = [self.words[name] for _, name, _, _ in Formatter().parse(self.wordings.ask[0]) if name]
        return CaseSpec(
            **dict(self.turn(self.text(seed))),
            key=self.key,
            name=" · ".join(word.strip() for word in (self.kind, *asked) if word)[:500],
            scenario=form.scenario,
            priority=self.priority or form.priority,
            tags=(self.kind, self.language, *([Tag.ONLINE.value] if form.online else [])),
            latency_limit_ms=ONLINE_LIMIT_MS if form.online else None,
            tools=True,
            facts=tuple(dict.fromkeys(self.facts)),
        )


def chance(*parts: object) -> random.Random:
    """A random stream of its own for each case, so that no case depends on which others exist."""
    return random.Random(repr(parts))


def exactly(value: float) -> Decimal:
    return Decimal(repr(value))


def amount(value: float | Decimal | str, unit: str) -> str:
    if isinstance(value, str):
        return value
    number = Decimal(str(value)).normalize()
    if -5 < number.adjusted() < 7:
        digits = f"{number:f}"
    else:
        mantissa = f"{number.scaleb(-number.adjusted()):f}"
        digits = f"{mantissa if '.' in mantissa else mantissa + '.0'}e{number.adjusted()}"
    return f"{digits}{unit}" if unit in ("", "°", "%") else f"{digits} {unit}"


def listed(items: Iterable[str], language: Language) -> str:
    *first, last = items
    if language == "zh":
        return "、".join((*first, last))
    return f"{', '.join(first)} and {last}" if first else last


def quantity(value: str, subject: str = "", tolerance: str = DEFAULT_TOLERANCE) -> Json:
    return {"kind": "quantity", "expected": value, "tolerance": tolerance, "subject": subject}


def identifiers(ids: Iterable[str]) -> Json:
    return {"kind": "identifiers", "expected": ", ".join(ids)}


def yes_or_no(yes: bool) -> Json:
    return {"kind": "state", "expected": "yes" if yes else "no"}
