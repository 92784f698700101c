"""Cuts visible text into quantities, identifiers, dates and words. Fillers are dropped."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from cases.scoring.reading.cells import end_of_unit, numbers_a_row
from cases.scoring.reading.clocks import CLOCK, MONTHS, read_clock
from cases.scoring.reading.contexts import ago, word_in_context
from cases.scoring.reading.numerals import HAN_NUMERALS, NUMBER_WORDS, read_numeral
from cases.scoring.reading.quantities import Quantity, read_quantity
from cases.scoring.reading.roles import Role, Sense
from cases.scoring.reading.stems import stem
from cases.scoring.reading.visible import BULLET, CELL, STEP
from cases.scoring.reading.vocabulary import Vocabulary


@dataclass(slots=True, eq=False)
class Token:
    start: int  # In the visible text.
    end: int
    role: Role
    meaning: str  # For a word that is not known, its stem in capitals, which is no known meaning.
    kinds: tuple[str, ...] = ()
    quantity: Quantity | None = None
    text: str = ""  # A known word as it was written, in lower case.


_RATIO = re.compile(
    r"(?!0\d+:\d+\.)\d+(?:\.\d+)?(?: ?: ?\d+(?:\.\d+)?|比\d+| 比 1(?![\w.])){1,5}|\d+(?:\.\d+){2,6}"
)
_CHUNK = re.compile(r"[A-Za-z0-9]++(?:(?:[-_]|\.(?=[A-Z]*+\d|[A-Z]\b)|(?<=[A-Z]{2})#(?=\d))[A-Za-z0-9]++)*+")
_WORD = re.compile(r"[A-Za-z]++(?:'[a-z]{1,2}\b|(?<=\b[ei])\.[ge]\b\.?|(?<=\b[Nn])/[Aa]\b)?")
_NEXT_WORD = re.compile(r"[-_ ]([A-Za-z]++(?:'[a-z]{1,2}\b)?)(?!\d|[-_]\d)")
_ALONE = re.compile(rf" *(?:[{CELL}\n:,，)区腔槽线栋]|$)")  # Such an `A` is no article.
_USES = re.compile(r" ?(?![了的于状吗么啦机设])\w")
_OBJECT = re.compile(r" (?!(?:now|and|again|at|since|with|as|but|right)\b)\w")
_SERIAL = re.compile(r"0\d|\d++[-_](?:0\d|[A-Z])|\d++[A-DF-Z]++\d|\d++[A-Za-z]*+_")
_ORDINAL = re.compile(r"(?:st|nd|rd|th)\b| ?(?:号|#)")
_NUMBERED = re.compile(r"(?:\.? ?#?|-| No\.? ?)(?=\d)")
_HAN_NUMBERED = re.compile(r" ?(级|区|楼|期|阶)")
_COUNTER = re.compile(
    r" ?(?:[个片次台批颗条件步层道人名位张块根只种项遍轮盒瓶桶组套点支把份倍站圈]|[^\u4e00-\u9fff]|$)"
)
_BETWEEN = re.compile(r" ?(?:and|和|与) ?")
_GREETING = re.compile(r"(?:ok|okay|sure|right|alright|absolutely|certainly)[,，!] ?(?=\S)", re.I)
_ABBREVIATED = re.compile(r"\b(?:pp?|rev|ver|sec|ch|fig|approx|vs|etc|max|temp)\Z", re.I)
_ORDINALS = {w: n for n, w in enumerate(["first", "second", "third", "fourth", "fifth", "sixth"], 1)}
_LEADS = NUMBER_WORDS | {"minus", "negative", "half", "a", "an", "quarter", "twice"}
_HAN_LEADS = frozenset(HAN_NUMERALS + "负正每半摄华")
_POWER_ON = re.compile(r"(?:the|RF|DC|bias|source|target|forward|reflected|megasonic) power on \w", re.I)
_DENIAL = re.compile(r" *(?:[不未否无没禁严]|no\b|not\b|never|don't|do not|cannot|prohibited|fail)", re.I)
_AGO = frozenset({"ago", "前", "之前", "以前"})
_MARKS = frozenset(f",，;。.!?()\n—{BULLET}{STEP}{CELL}")
_SILENT = frozenset(" \"'[]【】《》「」『』#_-~·…⚠$£€¥@\\")


class Tokenizer:
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self.text = text
        self.vocabulary = vocabulary
        self.tokens: list[Token] = []

    def run(self) -> list[Token]:
        text, size = self.text, len(self.text)
        at = greeting.end() if (greeting := _GREETING.match(text)) else 0
        while at < size:
            char = text[at]
            if char == " ":
                at += 1
            elif char >= "\u4e00" and char <= "\u9fff":
                at = self._chinese(at, char)
            elif "a" <= char <= "z" or "A" <= char <= "Z":
                at = self._english(at)
            elif "0" <= char <= "9":
                at = self._digits(at)
            else:
                at = self._symbol(at, char)
        return self.tokens

    def _emit(self, start: int, end: int, senses: tuple[Sense, ...]) -> int:
        if not senses:
            return end
        word = self.text[start:end].lower()
        if word in _AGO and self.tokens and (length := self.tokens[-1].quantity):
            senses = ago(length) or senses
        for role, meaning, kinds in senses:
            self.tokens.append(Token(start, end, role, meaning, kinds, None, word))
        return end

    def _one(self, start: int, end: int, role: Role, meaning: str, *kinds: str) -> int:
        self.tokens.append(Token(start, end, role, meaning, kinds))
        return end

    def _chinese(self, at: int, char: str) -> int:
        text, words = self.text, self.vocabulary.words
        for size in self.vocabulary.sizes.get(text[at : at + 2], ()):
            if (senses := words.get(word := text[at : at + size])) is not None:
                break
        else:
            word, senses = char, words.get(char)
        end = at + len(word)
        if char in _HAN_LEADS and (after := self._chinese_number(at, end if senses is not None else at)):
            return after
        if senses and senses[-1].meaning == "available" and word[-1] == "用" and _USES.match(text, end):
            verb = (
                "使用" if word.endswith("使用") else "用"
            )  # 不能用手 is about hands, not about availability.
            return self._emit(at, end - len(verb), words.get(word.removesuffix(verb), ()))
        if char == "第" and (number := read_numeral(text, at + 1 + text.startswith(" ", at + 1))):
            return self._ordinal(at, number.end, number.value)
        if (
            len(word) > 2
            and senses
            and end < len(text)
            and text[end - 1 : end + 1] in words
            and word[:-1] in words
            and text[end] not in words
        ):
            return self._emit(at, end - 1, words[text[at : end - 1]])  # 生产中断 is not 生产中.
        return self._one(at, end, Role.UNKNOWN, char) if senses is None else self._emit(at, end, senses)

    def _chinese_number(self, at: int, word_end: int) -> int:
        """A numeral counts only where it is not part of a word: 一下, 零件 and 四川 hold no number."""
        if clock := CLOCK.match(self.text, at):
            return self._clock(clock)
        found = read_quantity(self.text, at, self.vocabulary.units)
        if not found or found.end <= word_end:
            return 0
        counts = found.readings or found.end - at > 1 or _COUNTER.match(self.text, found.end)
        named = _ORDINAL.match(self.text, found.end) or _HAN_NUMBERED.match(self.text, found.end)
        return self._quantity(at, found) if counts or named else 0

    def _english(self, at: int) -> int:
        text = self.text
        word = _WORD.match(text, at)
        assert word
        spelling, end = word[0].lower().rstrip("."), word.end()
        if text[end : end + 1] in "-_.#0123456789" and (after := self._identifier(at, end)):
            return after
        if spelling[:3] in MONTHS and (clock := CLOCK.match(text, at)):
            return self._clock(clock)
        if stands_for := word_in_context(spelling, text, at, end):
            return self._emit(at, end, self.vocabulary.words[stands_for])
        senses, end = self._phrase(spelling, end)
        found = read_quantity(text, at, self.vocabulary.units) if spelling in _LEADS else None
        if found and (found.end > end or senses is None or spelling == "twice"):
            return self._quantity(at, found)
        if (
            senses is None
            and text[end : end + 1] in (")", ":")
            and text[at - 1 : at] in (" ", "(")
            and self.vocabulary.units.named(word[0])
            and not self._after_numbered(at)
        ):
            return end  # The unit in `power (W): 220` is read with its number.
        if text[at - 2 : at] == ": " and (after := end_of_unit(text, at, self.vocabulary.units)):
            return after
        letter = word[0].removesuffix("'s")
        if (
            len(letter) == 1
            and end == word.end()
            and letter.isupper()
            and (senses is None or self._after_numbered(at) or _ALONE.match(text, end))
        ):
            return self._label(at, end, letter.lower())
        if spelling in _ORDINALS and (noun := self._numbered_noun(end)):
            return self._one(at, end, Role.LABEL, f"{noun} {_ORDINALS[spelling]}", noun)
        return (
            self._one(at, end, Role.UNKNOWN, stem(spelling.removesuffix("'s")).upper())
            if senses is None
            else self._emit(at, end, senses)
        )

    def _phrase(self, spelling: str, end: int) -> tuple[tuple[Sense, ...] | None, int]:
        """The longest known word or phrase that starts with this word."""
        known = self.vocabulary
        if spelling.endswith("'s") and spelling not in known.words:
            spelling = spelling[:-2]
        key = stem(spelling)
        best, at = (known.words.get(spelling, known.stems.get(key)), end), end
        while key in known.phrase_starts and (following := _NEXT_WORD.match(self.text, at)):
            word, at = following[1].lower().removesuffix("'s"), following.end()
            spelling, key = f"{spelling} {word}", f"{key} {stem(word)}"
            if spelling in ("is on", "is up") and _OBJECT.match(self.text, at):
                continue  # A lot that is on a tool is not switched on.
            if spelling == "power on" and _POWER_ON.search(self.text, max(0, end - 16), at + 2):
                continue  # `The RF power on ETCH-03` switches nothing on.
            if (senses := known.words.get(spelling, known.stems.get(key))) is not None:
                best = senses, at
        return best

    def _identifier(self, at: int, word_end: int) -> int:
        chunk = _CHUNK.match(self.text, at)
        if not chunk or chunk.end() <= word_end:
            return 0
        spelling = chunk[0].lower()
        if spelling in self.vocabulary.words and spelling.replace("-", "").isalpha():
            return 0  # A longer phrase may begin with it.
        if (
            senses := self.vocabulary.words.get(
                spelling, self.vocabulary.words.get(spelling.replace("_", " "))
            )
        ) is not None:
            return self._emit(at, chunk.end(), senses)
        parts = re.split(r"[-_.#]", spelling)
        if all(part.isalpha() for part in parts):
            known = all(part in self.vocabulary.words and len(part) > 1 for part in parts)
            if known or ("_" not in spelling and not chunk[0].isupper()):
                return 0
        elif re.fullmatch(r"rev\.?-?\w{1,3}|(?:step|slot|wafer)[-#]?\d+", spelling):
            return 0
        prefix = re.match(r"[a-z]*", spelling)[0]  # type: ignore[index]
        return self._one(
            at, chunk.end(), Role.IDENTIFIER, spelling, self.vocabulary.prefixes.get(prefix, prefix)
        )

    def _digits(self, at: int) -> int:
        text = self.text
        if clock := CLOCK.match(text, at):
            return self._clock(clock)
        if ratio := _RATIO.match(text, at):
            return self._ratio(at, ratio.end())
        found = read_quantity(text, at, self.vocabulary.units)
        assert found
        goes_on = not found.readings and (
            _SERIAL.match(text, at) or "A" <= text[found.end : found.end + 1] <= "Z"
        )
        if goes_on and (chunk := _CHUNK.match(text, at)) and not chunk[0].isdigit():
            return self._identifier(at, at)
        return self._quantity(at, found)

    def _ratio(self, at: int, end: int) -> int:
        """`150:1` is also the number 150."""
        name = re.sub(" ?[:比] ?", ":", self.text[at:end])
        first, _, rest = name.partition(":")
        number = Quantity(Fraction(first), "", (), end, text=name) if rest == "1" and len(first) < 9 else None
        self.tokens.append(Token(at, end, Role.LABEL, name, ("ratio",), number))
        return end

    def _symbol(self, at: int, char: str) -> int:
        text = self.text
        joined = (text[at - 1 : at].isascii() and text[at - 1 : at].isalnum()) or (
            char == "." and text[at - 1 : at] == "."
        )
        if (
            char == "+"
            and self.tokens
            and self.tokens[-1].quantity
            and self.tokens[-1].end == at
            and not text[at + 1 : at + 2].isdigit()
        ):
            return self._one(at, at + 1, Role.OR_MORE, Role.OR_MORE.value)
        if char in "-+." and not joined and (found := read_quantity(text, at, self.vocabulary.units)):
            return self._quantity(at, found)
        if (senses := self.vocabulary.words.get(text[at : at + 2])) is not None and char in "-=":
            return self._emit(at, at + 2, senses)
        if char == "(" and (after := end_of_unit(text, at, self.vocabulary.units)):
            return after
        if char == "." and _ABBREVIATED.search(text, max(0, at - 7), at):
            return at + 1
        if char in _MARKS or (char == "-" and text[at - 1 : at + 2] == " - "):
            ends = (
                char != "."
                or not text[at + 1 : at + 2].isalnum()
                or not text[at + 1].isascii()
                or text[at + 1].isupper()
            )
            return self._one(at, at + 1, Role.MARK, char) if ends else at + 1
        if char in "❌✗✘" and self._is_denied_in_words(at):
            return at + 1  # `not qualified ❌` denies once.
        if (senses := self.vocabulary.words.get(char)) is not None:
            return self._emit(at, at + 1, senses)
        if char in _SILENT or unicodedata.category(char) == "So":  # An emoji only decorates.
            return at + 1
        return self._one(at, at + 1, Role.UNKNOWN, char)

    def _is_denied_in_words(self, at: int) -> bool:
        line = self.text.rfind("\n", max(0, at - 40), at)
        before = any(token.role is Role.NEGATION and token.start > line for token in self.tokens[-3:])
        opens = not self.text[line + 1 : at].strip() and at < 5  # It only colours the statement that follows.
        return before or bool(_DENIAL.match(self.text, at + 1)) or (opens and len(self.text) > at + 2)

    def _clock(self, match: re.Match[str]) -> int:
        return self._one(*match.span(), Role.CLOCK, *read_clock(match))

    def _quantity(self, at: int, found: Quantity) -> int:
        text = self.text
        if not found.readings and found.high is None:
            if mark := _ORDINAL.match(text, found.end):
                return self._ordinal(at, mark.end(), found.value)
            if _HAN_NUMBERED.match(text, found.end):
                return self._ordinal(at, found.end, found.value)
            if len(self.tokens) > 1 and numbers_a_row(
                text, noun := self.tokens[-2].meaning, self.tokens[-2].end
            ):
                self.tokens[-1] = Token(at, found.end, Role.LABEL, f"{noun} {found.value}", (noun,), found)
                return found.end
            if self._after_numbered(at) and not re.match(" ?[个片次台批颗]", text[found.end : found.end + 2]):
                self._label(at, found.end, str(found.value))
                self.tokens[-1].quantity = found
                return found.end
        if self._closes_range(at, found):
            return found.end
        self.tokens.append(Token(at, found.end, Role.QUANTITY, found.text, (), found))
        return found.end

    def _closes_range(self, at: int, far: Quantity) -> bool:
        """`between 300 and 350 °C`."""
        if len(self.tokens) < 2 or not (near := self.tokens[-2]).quantity or near.quantity.high is not None:
            return False
        between = (
            self.text.endswith(("etween ", "介于", "介于 "), 0, near.start)
            or "之间" in self.text[far.end : far.end + 3]
        )
        if not between or not _BETWEEN.fullmatch(self.text, near.end, at) or not near.quantity.extend_to(far):
            return False
        self.tokens.pop()
        near.end, near.quantity.text = far.end, self.text[near.start : far.end]
        return True

    def _after_numbered(self, at: int) -> bool:
        if not self.tokens or (last := self.tokens[-1]).meaning not in self.vocabulary.groups["numbered"]:
            return False
        named = self.text[last.start].isascii() or last.meaning in ("revision", "step", "slot", "code")
        return named and self.text[last.end : at] in (" ", ".", ". ", " #", "#", "-", "")

    def _label(self, at: int, end: int, name: str) -> int:
        noun = self.tokens[-1].meaning if self._after_numbered(at) else self._numbered_noun(end) or "letter"
        return self._one(at, end, Role.LABEL, f"{noun} {name}", noun)

    def _ordinal(self, at: int, end: int, value: Fraction) -> int:
        noun = self._numbered_noun(end) or "ordinal"
        self._one(at, end, Role.LABEL, f"{noun} {value}", noun)
        self.tokens[-1].quantity = Quantity(value, "", (), end, text=self.text[at:end])
        return end

    def _numbered_noun(self, at: int) -> str:
        ahead = self.text[at : at + 20].lstrip(" -").lower()
        word = _WORD.match(ahead)
        for spelling in [word[0]] if word else [ahead[:2], ahead[:1]]:
            if (senses := self.vocabulary.words.get(spelling)) and senses[
                0
            ].meaning in self.vocabulary.groups["numbered"]:
                return senses[0].meaning
        return ""
