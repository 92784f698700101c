"""A date, or a time of day."""

from audit.messages import Message, msg
from cases.scoring.claims import Fit, Mention, Subject
from cases.scoring.reading import Clause, Reading, Role, Token
from cases.scoring.slots.slot import Slot


class Date(Slot):
    kind = "name"

    def __init__(self, subject: Subject, token: Token, text: str) -> None:
        super().__init__(subject, text)
        self.token = token
        subject.asks_ahead = True  # Whoever asks for a date may well ask for a planned one.
        subject.allow_bounds()

    def describe(self) -> Message:
        if self.token.kinds == ("time",):
            return msg("a time of day, %(value)s", value=self.text)
        return msg("a date, %(value)s", value=self.text)

    def mentions_in(self, clause: Clause, reading: Reading) -> list[Mention]:
        return [
            Mention(at, at + 1, self._fit(token))
            for at, token in enumerate(clause.tokens)
            if token.role is Role.CLOCK and token.kinds == self.token.kinds
        ]

    def _fit(self, token: Token) -> Fit:
        """A date without its year is the expected one, and `3/4/2026` is read in neither order."""
        wanted, said = self.token.meaning.split("-"), token.meaning.split("-")
        if wanted == said or (len(wanted) + len(said) == 5 and wanted[-2:] == said[-2:]):
            return Fit.RIGHT
        if token.meaning in self.subject.meanings:
            return Fit.UNLIKE
        return Fit.UNSURE if set(said) <= set(wanted) or set(wanted) <= set(said) else Fit.WRONG

    def may_be_unread(self, reading: Reading) -> bool:
        day = int(last) if (last := self.token.meaning.split("-")[-1]).isdigit() else None
        return any(
            token.quantity and day in (token.quantity.value, token.quantity.value.denominator)
            for token in reading.words
        ) or not any(token.kinds == self.token.kinds for token in reading.words)
