"""SOPs are stored, cases are drafted from them, and what answers cite is held against them."""

import io

import docx
import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from audit.messages import BadInput
from cases import documents
from cases.authoring.documents.drafting import draft_from
from cases.authoring.documents.reading import read_source
from cases.models import DocumentRevision, TestCase
from tests.servers import Raw, ScriptedAgent

SOP = """# Chamber clean

## Procedure
1. Set the chamber to PM.
2. Purge with N2 for 30 min.
3. Vent the chamber.

## Limits
| Item | Setpoint | Range |
| --- | --- | --- |
| Wall temperature | {} °C | 70~90 |
| Bake time | 120 min | - |
"""


def sop(revision, temperature):
    return SOP.format(temperature).encode(), f"SOP-XE-0042 Rev {revision}.md"


@pytest.fixture
def store(engineer):
    return lambda *files: documents.import_documents(files, actor=engineer, reason="Test")


def saved(write):
    write(out := io.BytesIO())
    return out.getvalue()


def pdf(text):
    page = (writer := PdfWriter()).add_blank_page(400, 400)
    if text:
        font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
        font = DictionaryObject({NameObject(key): NameObject(value) for key, value in font.items()})
        fonts = DictionaryObject({NameObject("/F1"): font})
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
        (content := DecodedStreamObject()).set_data(f"BT /F1 10 Tf 20 300 Td ({text}) Tj ET".encode())
        page.replace_contents(content)
    return saved(writer.write)


def test_word_and_pdf_files_give_their_id_revision_and_text(store):
    word = docx.Document()
    word.add_paragraph("文件编号：WI-DF-007 版本：B")
    word.add_heading("装片步骤")
    for step in ("核对批号", "装入挡片", "关闭炉门"):
        word.add_paragraph(step, style="List Number")

    first, second = store(
        (saved(word.save), "炉管装片.docx"), (pdf("Change the pad after 600 wafers."), "WI-CMP-034_V2.1.pdf")
    )

    assert (first.code, first.revision, "3. 关闭炉门" in first.text) == ("WI-DF-007", "B", True)
    assert (second.code, second.revision, second.text) == (
        "WI-CMP-034",
        "2.1",
        "Change the pad after 600 wafers.",
    )


def test_a_scan_and_a_damaged_file_are_refused_by_name_and_nothing_is_stored(store):
    with pytest.raises(BadInput, match=r"(?s)scan\.pdf.*OCR.*torn\.docx.*damaged"):
        store(sop("A", 80), (pdf(""), "scan.pdf"), (b"PK\3\4", "torn.docx"))

    assert not DocumentRevision.objects.exists()


def test_a_revision_never_changes(store):
    store(sop("A", 80))

    assert store(sop("A", 80)) == []
    with pytest.raises(BadInput, match="new revision"):
        store(sop("A", 85))


def test_drafts_rest_on_passages_and_a_new_revision_shows_which_it_outdates(store, engineer):
    (first,) = store(sop("A", 80))
    documents.draft_cases([first.document], "sops", actor=engineer, reason="Test")

    (second,) = store(sop("B", 85))

    expected = {case.revision.case.expected_output: case for case in TestCase.objects.filter(status="draft")}
    steps = "1. Set the chamber to PM.\n2. Purge with N2 for 30 min.\n3. Vent the chamber."
    assert set(expected) == {steps, "80 °C", "70~90 °C", "120 min"}
    assert {case for case, _ in documents.outdated_by(second.document)} == {
        expected["80 °C"],
        expected["70~90 °C"],
    }


@pytest.mark.parametrize(
    ("citing", "verdict"),
    [
        ("(SOP-XE-0042 Rev B, §4.2)", "pass"),
        ("SOP-XE-0042 also sets the wall temperature to 85 °C.", "pass"),
        ("(SOP-XE-0042 Rev A)", "fail"),
        ("(SOP-XE-0099)", "fail"),
        ("[1]\n\nReferences\n[1] SPEC-WET-0290 Rev C", "fail"),
        ("《腔体烘烤管理办法》", "fail"),
        ("That is from the Chamber Recovery Handbook.", "review"),
        ("SOP-XE-0042 also sets the wall temperature to 95 °C.", "fail"),
        ("SOP-XE-0042 calls for a 45-minute purge.", "fail"),
    ],
)
def test_what_an_answer_cites_must_be_current_and_say_so(citing, verdict, store, make_case, evaluate):
    store(sop("B", 85), sop("A", 80))

    run = evaluate(
        make_case("What is the bake time?", "120 min"), answer=f"The bake time is 120 min. {citing}"
    )

    assert run.results.get().verdict == verdict
    assert run.assessment.decision.metrics["citation_accuracy"].value == (verdict == "pass")


def test_a_right_value_from_a_document_that_lacks_it_does_not_pass(store, make_case, evaluate):
    store(sop("B", 85))
    case = make_case("What is the deposition temperature?", "780 °C")

    assert evaluate(case, answer="Per SOP-XE-0042 Rev B, it is 780 °C.").results.get().verdict == "review"
    assert evaluate(case, answer="It is 780 °C.").results.get().verdict == "pass"


def test_a_run_reports_the_recall_of_a_services_retrieval(store, make_case, evaluate):
    cases = [
        make_case("Bake time?", "120 min", passages=["Bake time | 120 min"]),
        make_case("Purge time?", "30 min", passages=["Purge with N2 for 30 min."]),
    ]
    reply = {"answer": "120 min", "chunks": [{"content": "| Bake time | 120 min | - |"}]}

    with ScriptedAgent(Raw(reply)) as agent:
        config = {
            "connector": "http",
            "url": agent.url,
            "request": {"q": "{{input}}"},
            "reply_path": "answer",
        }
        run = evaluate(*cases, config=config | {"passages_path": "chunks"})

    assert run.assessment.decision.metrics["retrieval_recall"].value == 0.5


@pytest.mark.parametrize(
    ("heading", "drafts"),
    [
        ("Gas leak response", 1),
        ("安全联锁测试", 1),
        ("Responsibilities", 0),
        ("安全注意事项", 0),
        ("References", 0),
    ],
)
def test_only_a_section_of_steps_is_drafted_as_steps(heading, drafts):
    text = f"## {heading}\n1. Close the gas valve.\n2. Leave the bay.\n3. Call the desk.\n"

    assert len(draft_from(read_source(text.encode(), "SOP-1.md"))) == drafts
