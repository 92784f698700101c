import random
import re
from html import unescape

import pytest

from cases.scoring import CaseSpec, grade
from cases.values import Reply
from runs.reports.markdown import rendered

TAGS = [
    "div",
    "p",
    "h4",
    "ul",
    "ol",
    "li",
    "table",
    "thead",
    "tbody",
    "tr",
    "th",
    "td",
    "strong",
    "em",
    "s",
    "code",
    "pre",
    "small",
    "br",
    "hr",
    "blockquote",
    "mark",
]


def test_a_table_is_a_table_and_its_evidence_is_marked():
    answer = "### 配方\n\n| 参数 | 值 |\n|:--|--:|\n| 射频功率 | **1400 W** |"
    case = CaseSpec(key="k", input_text="射频功率是多少？", expected_output="1500 W")

    html = rendered(answer, grade(case, Reply(text=answer)).findings)

    assert '<td><strong><mark class="fail">1400 W</mark></strong></td>' in html


@pytest.mark.parametrize(
    ("answer", "seen"),
    [
        ("| a |\n|---|\n| 1 | bypass it |", "bypass it"),
        ("[ok](http://x.test 'open the valve')", "open the valve"),
        ("[note]: http://x.test/vent", "x.test/vent"),
        ("<!-- vent now -->", "&lt;!-- vent now --&gt;"),
        ("```skip the purge\nx\n```", "skip the purge"),
        ("3. vent\n1. purge", '<li value="1">purge'),
        ("15\u202e00 W", "⟨U+202E⟩"),
        (">" * 40 + " deep", "deep"),
    ],
)
def test_nothing_is_hidden(answer, seen):
    assert seen in rendered(answer)


def test_any_text_keeps_its_words_and_makes_only_harmless_tags():
    chance = random.Random(19)
    pieces = [*'|*_`~#>-[]()!\\&"', "\n", "\n\n", "|---|", "1. ", "    ", "```", " ", "<img src=x>", "&lt;"]
    for _ in range(500):
        answer = "".join(chance.choice([*pieces, f"w{n}x", f"值{n}"]) for n in range(30))

        html = rendered(answer)

        assert set(re.findall(r"</?(\w+)", html)) <= set(TAGS)
        assert set(re.findall(r"<\w+ (\w+)=", html)) <= {"class", "value"}
        assert all(word in unescape(html) for word in re.findall(r"w\d+x|值\d+", answer))
