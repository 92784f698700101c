"""Every reason not to take a statement at its word is a named rule."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from audit.messages import Message
from cases.scoring.reading import Token

Tried = TypeVar("Tried")


@dataclass(frozen=True, eq=False)
class Rule(Generic[Tried]):
    """Its test returns the word that objects, or nothing."""

    by_name: ClassVar[dict[str, Rule[Any]]] = {}

    test: Callable[[Tried], Token | None]
    message: Message  # With `found` for the value, and `word` for what objects.
    certain: bool  # It shows that the value is not the answer. Any other rule only casts doubt.

    @property
    def name(self) -> str:
        return self.test.__name__


class Objection(NamedTuple):
    rule: Rule[Any]
    word: Token


class Rules(list[Rule[Tried]]):
    """Rules that are tried in order."""

    def add(
        self, message: Message, *, certain: bool = False
    ) -> Callable[[Callable[[Tried], Token | None]], Rule[Tried]]:
        def register(test: Callable[[Tried], Token | None]) -> Rule[Tried]:
            rule = Rule.by_name[test.__name__] = Rule(test, message, certain)
            self.append(rule)
            return rule

        return register


def first_objection(rules: list[Rule[Tried]], tried: Tried) -> Objection | None:
    for rule in rules:
        if word := rule.test(tried):
            return Objection(rule, word)
    return None
