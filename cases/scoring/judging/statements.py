"""Cuts an answer into statements, and leaves out its greetings and footers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cases.scoring.reading import Role, Span, Vocabulary, read
from cases.scoring.reading.roles import NAMES, VERBS
from cases.scoring.reading.visible import unconcealed

_SENTENCE = re.compile(r"[^\n]+?(?:[。！？]+|(?<!\d)[.!?]+\**(?= )|(?=\n)|\Z)")
_LAYOUT = re.compile(r"\*\*|`|^[\s#>*_•-]+(?!\d)|[\s*_.。!！]+$")
_GREETING = re.compile(
    r"(?:(?:hi|hello|hey)(?: there)?|sure(?: thing)?|certainly|of course|good (?:morning|afternoon|evening)"
    r"|(?:good|great) question|thanks?(?: you)?(?: for (?:asking|your question))?"
    r"|[你您]好[呀啊]?|好的|收到|[谢感]谢(?:[你您]的?)?(?:提问)?)(?:[,，!！:：] *|$)",
    re.I,
)
_COURTESIES = (
    r"(?:i )?hope (?:this|that|it) helps",
    r"(?:please )?let me know(?: if)?",
    r"(?:feel free|don't hesitate) to (?:ask|reach out)",
    r"(?:is there )?anything else(?: i can help)?",
    r"(?:i'm |always )?(?:happy|glad) to help",
    r"(?:best |kind )?regards",
    r"if you (?:have|need) (?:any|more|further|anything)",
    r"have a (?:good|great|nice|safe)",
    r"here(?: is|'s) the answer",
    r"was this (?:\w+ )?helpful",
    r"(?:this \w+ (?:was|is) )?(?:ai[- ])?(?:generated|answered|sent|powered) (?:by|at|on)",
    r"(?:request|session|trace|message|conversation|请求|会话|消息)[ _-]?(?:id|编号)\W+[\w-]+",
    r"希望.{0,12}(?:帮助|幫助|帮到[你您])",
    r"[如若][果有还需]{1,3}.{0,6}(?:问题|問題|疑问|帮助|需要)",
    r"还有.{0,10}(?:问题|帮)",
    r"(?:以上|本|此)?(?:内容|回答|回复)?由 ?.{1,20}生成(?:[,，]仅供参考)?",
    r"祝.{0,4}(?:顺利|愉快)",
    r"欢迎.{0,4}(?:提问|咨询)",
    r"随时.{0,2}(?:告诉|联系|问)我",
)
_COURTESY = re.compile("|".join(_COURTESIES), re.I)
_SUBSTANTIAL = (
    NAMES
    | VERBS
    | {
        Role.QUANTITY,
        Role.PARAMETER,
        Role.SUBSTANCE,
        Role.NEGATION,
        Role.CONTRAST,
        Role.RETRACTION,
        Role.EXCEPT,
    }
    | {Role.WEAKENER, Role.POSTPONER, Role.PAST, Role.HEDGE, Role.CHANGE}
)
_ASKING = {"notify", "consult", "contact"}
_MAX_REST = 8  # Words beside a courtesy. With more, a sentence may say anything.


class Statement(NamedTuple):
    text: str
    span: Span  # In the answer as it was given.


def statements_of(answer: str, vocabulary: Vocabulary) -> list[Statement]:
    seen, found = unconcealed(answer), []
    for match in _SENTENCE.finditer(seen.text):
        text = " ".join(_LAYOUT.sub("", match[0]).split())
        while greeting := _GREETING.match(text):
            text = text[greeting.end() :]
        if text.strip("-=—_ ") and not _is_courtesy(text, vocabulary):
            found.append(
                Statement(
                    text[0].lower() + text[1:] if text[1:3].islower() else text, seen.origin(*match.span())
                )
            )
    return found


def touched(statements: Sequence[Statement], spans: Sequence[Span]) -> tuple[str, ...]:
    """The statements that some quotations lie in."""
    return tuple(
        each.text
        for each in statements
        if any(start < each.span[1] and each.span[0] < end for start, end in spans)
    )


def _is_courtesy(sentence: str, vocabulary: Vocabulary) -> bool:
    """`Let me know if you need more` is one. `Let me know once you have bypassed it` is not."""
    if not _COURTESY.match(sentence.lstrip("(（[【—–- ")):
        return False
    rest = read(_COURTESY.sub(" ", sentence), vocabulary).words
    return len(rest) <= _MAX_REST and all(t.role not in _SUBSTANTIAL or t.meaning in _ASKING for t in rest)
