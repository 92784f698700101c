"""Sound lists, documents and answers are spliced at random. Each is refused in words, or read."""

import io
import os
import random
import re
import subprocess
import sys
from contextlib import suppress

import docx
import pytest

from audit.messages import BadInput
from cases.authoring.documents.drafting import draft_from
from cases.authoring.documents.reading import read_source
from cases.authoring.lists.layout import propose, read_listing
from cases.authoring.lists.merging import merge
from cases.fab.graph import Graph
from cases.scoring import CaseSpec, Grader
from cases.scoring.library import Document, Library
from cases.values import Reply
from runs.reports.markdown import rendered
from tests.installation import ROOT

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "100"))
PIECES = [
    *'|,;"\n\t{}[]:*#`<>-±~%/²٣０\0\u202e',
    *(
        "",
        "9" * 400,
        "1e999",
        "NaN",
        "1/0",
        "\n\n",
        "|---|",
        "1. ",
        "Rev ",
        "《",
        "=1+1",
        "<script>",
        "%(a)s",
    ),
]
LISTS = [
    "EQP_ID,机台类型,状态\nEPOLY03,刻蚀,RUN\nWB#12,清洗,PM\n",
    "PPID,EQP_ID,Step,参数,设定值,下限,上限,单位\n"
    "P-1,EPOLY03,1,功率,600,550,650,W\nP-1,EPOLY03,2,气体,Cl2,,,\n",
    "报警代码,机台类型,描述,处理措施\nE-17,刻蚀,氦气泄漏,停机；通知工程师\n",
]
SOP = (
    "# SOP-XE-0042 Rev B\n## 烘烤\n1. Close the valve.\n2. 吹扫 30 min。\n\n"
    "| 参数 | 值 | 范围 |\n|---|---|---|\n| Bake time | 120 min | ±5 |\n"
)
OUR_TAGS = "div|p|h4|mark|table|t[a-z]+|[ou]l|li|em|strong|s|code|pre|small|hr|br|blockquote"
TABLE = "| Lot | Qty | Wait (h) |\n|---|---|---|\n| L1 | 25 | 1.5 |\n| L2 | 12 | 3 |\n"
JSON = '{"hot": true, "lots": [{"id": "L1", "wait": "1.5 h"}]}'


def damaged(*texts):
    chance = random.Random(0)
    for _ in range(ROUNDS):
        text = chance.choice(texts)
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice([*PIECES, text[:at]]) + text[at + chance.randint(0, 3) :] + "\n"
        yield text


def test_lists():
    read = 0
    for text in damaged(*LISTS):
        with suppress(BadInput):
            listing = read_listing(text.encode(), "list.csv")
            merged = merge(Graph(), listing, propose(listing))
            read += bool(merged.graph and merged.graph.to_json().encode())
    assert read > ROUNDS / 20


def test_documents_and_their_drafts():
    drafted = 0
    for text in damaged(SOP):
        with suppress(BadInput):
            drafted += sum(
                bool(case.to_json().encode()) for case in draft_from(read_source(text.encode(), "a.md"))
            )
    assert drafted > ROUNDS / 2


def test_a_word_file_with_broken_bytes():
    document, chance = docx.Document(), random.Random(0)
    document.add_paragraph(SOP)
    document.save(file := io.BytesIO())
    refused = 0
    for _ in range(ROUNDS // 5):
        data = bytearray(file.getvalue())
        data[chance.randrange(len(data))] ^= 0xFF
        try:
            assert "120 min" in read_source(bytes(data), "a.docx").text
        except BadInput:
            refused += 1
    assert refused


@pytest.mark.parametrize("sound", [TABLE, JSON, "Per SOP-XE-0042 Rev B, the bake time is **120 min**."])
def test_answers_and_expected_answers(sound):
    grader, library = Grader(), Library([Document("SOP-XE-0042", "B", "Bake", SOP)])
    for text in damaged(sound):
        for expected, answer in ((sound, text), (text, sound)):
            case = CaseSpec(key="a", input_text="Which lots wait?", expected_output=expected)
            grade = grader.grade(case, Reply(text=answer), library)
            assert not any(finding.code.endswith("crashed") for finding in grade.findings), (expected, answer)
            html = rendered(answer, grade.findings)
            assert not re.search(rf"<(?!/?(?:{OUR_TAGS})\b)", html)


AT_THE_LIMITS = """
import io, resource, zipfile
import django
django.setup()
from pypdf import PdfWriter
from tests.fabeval.test_damaged_text import *
from cases.authoring.files import read_document
from cases.authoring.tool_files import read_tool_set

def packed(size):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        with file.open("word/document.xml", "w") as part:
            for _ in range(size):
                part.write(b"<w:p/>" * 2**17)
    return out.getvalue()

def pages(count):
    writer = PdfWriter()
    for _ in range(count):
        writer.add_blank_page(10, 10)
    writer.write(out := io.BytesIO())
    return out.getvalue()

def schemas(depth):
    refer = lambda n: {"$ref": f"#/components/schemas/S{n}"}
    fans = {f"S{n}": {"properties": dict.fromkeys("abcdefghi", refer(n + 1))} for n in range(depth)}
    body = {"requestBody": {"content": {"application/json": {"schema": refer(0)}}}}
    return {"paths": {"/a": {"post": body}}, "components": {"schemas": fans | {f"S{depth}": {}}}}

def graded(expected, answer):
    case = CaseSpec(key="a", input_text="Which?", expected_output=expected)
    grade = Grader().grade(case, Reply(text=answer))
    assert rendered(answer, grade.findings)
    return grade.verdict

resource.setrlimit(resource.RLIMIT_DATA, (800 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (90, 90))
for attempt in (
    lambda: read_source(packed(401), "a.docx"),
    lambda: read_source(pages(1001), "a.pdf"),
    lambda: read_source(b"a b " * 500_001, "a.txt"),
    lambda: read_source(bytes(51 * 2**20), "a.txt"),
    lambda: read_listing(b"EQP_ID\\n" * 3_000_000, "a.csv"),
    lambda: read_listing(b"".join(b"c%d," % n for n in range(201)) + b"\\n" + b"1," * 201, "a.csv"),
    lambda: read_tool_set([{"type": "function", "name": f"t{n}"} for n in range(501)]),
    lambda: read_tool_set(schemas(11)),  # Cut off at a depth, where it would have 9**11 values.
):
    try:
        print("read" if attempt() else "empty")
    except BadInput:
        print("refused")
for expected, answer in (
    (JSON, "[" * 199_000), (JSON, '{"a":' * 9_000), (TABLE, "|" * 49_000), (TABLE, "> - " * 12_000)
):
    print("passed" if graded(expected, answer) == "pass" else "held")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="The caps are Linux's.")
def test_past_each_limit_under_a_cap_on_memory_and_time():
    done = subprocess.run([sys.executable, "-c", AT_THE_LIMITS], capture_output=True, text=True, cwd=ROOT)

    assert done.stdout.split() == ["refused"] * 7 + ["read"] + ["held"] * 4, done.stderr
