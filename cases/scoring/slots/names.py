"""One ID or name, a set of them, or a ranking."""

from __future__ import annotations

import re
from collections.abc import Sequence

from audit.messages import Message, msg
from cases.scoring.claims import Claim, Fit, Mention, Subject
from cases.scoring.claims.qualifiers import qualifiers_but
from cases.scoring.claims.subject import key_of, kinds_of, may_differ, shape_of
from cases.scoring.reading import Clause, Reading, Role, Token
from cases.scoring.reading.roles import CONTENT, NAMES
from cases.scoring.slots.slot import Slot

_SEPARATORS = re.compile(r"[\W_]+")
_PADDING = re.compile(r"(?<!\d)0+(?=\d)")
_NUMBERS = frozenset({Role.QUANTITY, Role.CLOCK})


class Names(Slot):
    rules = qualifiers_but("bound", "other_figure")

    def __init__(self, subject: Subject, names: Sequence[list[Token]], expected: Reading, ordered: bool):
        self.names = [expected.quote(name[0], name[-1]) for name in names]
        super().__init__(subject, (" → " if ordered else ", ").join(self.names))
        self.parts, self.ordered = len(names), ordered
        self.are_ids = all(any(token.role in NAMES | _NUMBERS for token in name) for name in names)
        self.kind = "identifiers" if self.are_ids else "name"
        self._tokens = names
        self._by_start: dict[str, list[tuple[int, list[str]]]] = {}
        for part, name in sorted(enumerate(names), key=lambda item: -len(item[1])):
            keys = [_key(token) for token in name]
            self._by_start.setdefault(keys[0], []).append((part, keys))
        self._kinds = {kind for name in names for token in name[-1:] + name[:1] for kind in _kinds(token)}
        self._ids = [token.meaning for name in names[:20] for token in name if token.role is Role.IDENTIFIER]
        subject.kinds -= self._kinds  # Those of its own kind are values, not subjects.
        subject.kinds.discard("parameter")
        subject.figures.update(["actual", "default", "limit", "maximum", "minimum"])

    def describe(self) -> Message:
        if self.ordered:
            return msg("a ranking, %(value)s", value=self.text)
        if self.parts > 1:
            return msg("a list in any order, %(value)s", value=self.text)
        if self.are_ids:
            return msg("an ID, %(value)s", value=self.text)
        return msg("a name, %(value)s", value=self.text)

    def mentions_in(self, clause: Clause, reading: Reading) -> list[Mention]:
        keys = [_key(token) for token in clause.tokens]
        found: list[Mention] = []
        for at, token in enumerate(clause.tokens):
            if found and at < found[-1].end:
                continue
            for part, name in self._by_start.get(keys[at], ()):
                if keys[at : at + len(name)] == name:
                    fit = self._fit(clause.tokens[at : at + len(name)], self._tokens[part])
                    found.append(Mention(at, at + len(name), fit, part))
                    break
            else:
                if not self._kinds.isdisjoint(_kinds(token)) and not self._is_asked(token):
                    found.append(
                        Mention(at, at + 1, Fit.WRONG, is_compatible=self._is_of_another_form(token))
                    )
        return found

    def _fit(self, said: list[Token], wanted: list[Token]) -> Fit:
        lumped = any(may_differ(*pair, self.subject.vocabulary) for pair in zip(said, wanted, strict=True))
        return Fit.UNSURE if lumped else Fit.RIGHT

    def _is_of_another_form(self, token: Token) -> bool:
        """IMP-AS-05 starts as IMP-01 does, and is a recipe."""
        if token.role is not Role.IDENTIFIER or not self._ids:
            return False
        size = len(_SEPARATORS.split(token.meaning))
        return all(
            size != len(_SEPARATORS.split(name)) and not token.meaning.startswith(name) for name in self._ids
        )

    def _is_asked(self, token: Token) -> bool:
        """What repeats the question is no rival answer, unless the question offers a choice."""
        return key_of(token) in self.subject.terms and not (
            self.ordered or Role.ALTERNATIVE in self.subject.roles
        )

    def claims(self, reading: Reading) -> list[Claim]:
        claims = super().claims(reading)
        for claim in claims:
            counts = claim.first.role is Role.QUANTITY and claim.after and claim.after[0].role is Role.THING
            claim.mentions[0].is_compatible |= (
                bool(counts) and len(claim.mentions) == 1
            )  # `23 wafers` names none.
            # In `- K1: exhaust lost`, what follows the name describes it.
            if (
                claim.clause.item
                and claim.after
                and claim.after[0].text == ":"
                and not any(t.role in CONTENT for t in claim.before)
            ):
                claim.after, claim.remarks = [], claim.after + claim.remarks
        return claims

    def may_be_unread(self, reading: Reading) -> bool:
        """A name has many wordings. An ID has a few spellings: `ETCH 7` for ETCH-007."""
        said = {_key(token) for token in reading.words}
        missing = [
            text
            for text, name in zip(self.names, self._tokens, strict=True)
            if not said.issuperset(map(_key, name))
        ]
        if not self.are_ids:
            return not all(len(name) == 1 and name[0].role is Role.SUBSTANCE for name in self._tokens)
        text = _PADDING.sub("", reading.text.lower())
        return not missing or any(_may_spell(name, text) for name in missing[:20])


def _may_spell(name: str, text: str) -> bool:
    parts = re.findall(r"[a-z]+|\d+", _PADDING.sub("", name.lower()))
    loose = r"[\W_]{0,3}".join(parts)
    if re.search(rf"(?<![a-z\d]){loose}(?![a-z\d]|[-_.][a-z\d])", text):
        return True
    # `ETCH-01/02`, `slots 3–7` and `chamber B of 2PVD104` spell a name in pieces.
    return (
        len(parts) > 0
        and bool(re.search(rf"(?<![a-z\d])(?<![a-z\d][-_.]){parts[-1]}(?![a-z\d]|[-_.][a-z\d])", text))
        and (len(parts) == 1 or bool(re.search(r"[\W_]{0,3}".join(parts[:-1]), text)))
    )


def _key(token: Token) -> str:
    """`#04`, `wafer 4` and `4` are one number, where a number is a name."""
    if (
        token.quantity
        and not token.quantity.readings
        and token.quantity.high is None
        and token.kinds != ("ratio",)
    ):
        return f"#{token.quantity.value}"
    return key_of(token)


def _kinds(token: Token) -> tuple[str, ...]:
    if token.role is Role.QUANTITY and token.meaning.isdigit():
        return (shape_of(token.meaning),)
    if token.role is Role.LABEL:
        return (*token.kinds, *[shape_of(key_of(token)[1:])] * (token.kinds[0] in ("slot", "wafer")))
    return (*kinds_of(token), "substance") if token.role is Role.SUBSTANCE else kinds_of(token)
