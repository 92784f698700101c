import io
import zipfile
from datetime import date, datetime, time

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from audit.messages import BadInput
from cases.authoring.files import read_cases, read_sheets


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (4012, "4012"),
        (4012.0, "4012"),
        (0, "0"),
        ("007", "007"),
        ((7, "000"), "007"),
        (0.1 + 0.2, "0.3"),
        (-0.000015, "-0.000015"),
        ((0.02, "0%"), "2%"),
        ((0.96, "0.00%"), "96%"),
        ((0.9567, "0%"), "95.67%"),
        ((96, '0"%"'), "96%"),
        ((1.1, "0.00"), "1.10"),
        ((1.125, "0.0"), "1.125"),
        ((1500, "#,##0_);[Red](#,##0)"), "1500"),
        ((1500, '0" W"'), "1500 W"),
        ((1500, '0.0," kW"'), "1500.0"),
        ((5e14, "0.00E+00"), "5E+14"),
        ((date(2026, 3, 1), "m/d/yy"), "2026-03-01"),
        ((date(2026, 3, 1), 'yyyy"年"m"月"d"日"'), "2026-03-01"),
        ((datetime(2026, 3, 1, 8, 30), "m/d/yy h:mm"), "2026-03-01 08:30"),
        ((time(8, 30, 5), "h:mm:ss"), "08:30:05"),
        (False, "FALSE"),
        (None, ""),
    ],
)
def test_a_cell_is_read_as_its_author_meant(workbook, cell, text):
    assert read_sheets(workbook([["x", cell, "y"]]), "a.xlsx") == {"Cases": [["x", text, "y"]]}


def rewritten(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(out := io.BytesIO(), "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return out.getvalue()


def test_a_date_saved_as_iso_text_reads_like_any_other(workbook):
    data = rewritten(workbook([[7, 8]]), b't="n"><v>7<', b't="d"><v>2026-03-01T00:00:00<')

    assert read_sheets(data, "a.xlsx") == {"Cases": [["2026-03-01", "8"]]}


def test_a_formula_gives_its_saved_result_or_a_problem(workbook):
    data = workbook([["question", "expected", "remark"], ["A?", "=1000+500", "#N/A"]])
    (problem,) = read_cases(data, "a.xlsx").problems
    assert (problem.column, "no saved result" in str(problem.message)) == ("expected", True)
    with pytest.raises(BadInput, match="sheet Cases, row 2"):
        read_sheets(data, "a.xlsx")

    saved = read_cases(rewritten(data, b"<v></v>", b"<v>1500</v>"), "a.xlsx")
    assert saved.rows[0].case.expected_output == "1500"


def test_an_error_cell_is_not_an_expected_answer(workbook):
    assert "#N/A" in str(
        read_cases(workbook([["question", "expected"], ["A?", "#N/A"]]), "a.xlsx").problems[0].message
    )


def test_zero_and_false_are_values(workbook, read_jsonl):
    assert (
        read_cases(workbook([["question", "expected"], ["A?", 0]]), "a.xlsx").rows[0].case.expected_output
        == "0"
    )
    (row,) = read_jsonl({"key": 0, "input_text": "A?", "expected_output": False, "actual_output": 0}).rows
    assert (row.case.key, row.case.expected_output, row.reply.text) == ("0", "false", "0")


def test_raised_digits_stay_an_exponent(workbook):

    up, down = InlineFont(vertAlign="superscript"), InlineFont(vertAlign="subscript")
    cell = CellRichText("5×10", TextBlock(up, "14"), " cm", TextBlock(up, "-2"), " BF", TextBlock(down, "2"))
    assert read_sheets(workbook([[cell]]), "a.xlsx") == {"Cases": [["5×10¹⁴ cm⁻² BF2"]]}


def test_struck_out_words_are_not_run_together_with_their_replacement(workbook):

    cell = CellRichText(TextBlock(InlineFont(strike=True), "1400"), "1500 W")
    assert read_sheets(workbook([[cell]]), "a.xlsx") == {"Cases": [["~~1400~~1500 W"]]}


def test_shared_strings_as_excel_and_other_programs_write_them():
    link = '<Relationship Id="{0}" Type="relationships/{0}" Target="{1}"/>'.format
    links = link("worksheet", "/xl/s.xml") + link("sharedStrings", "t.xml")
    parts = {
        "_rels/.rels": f"<Relationships>{link('officeDocument', 'xl/book.xml')}</Relationships>",
        "xl/_rels/book.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/book.xml": '<x:workbook><x:sheets><x:sheet name="S" r:id="worksheet"/></x:sheets></x:workbook>',
        "xl/t.xml": "<sst><si><t/></si><si><t>刻蚀</t><rPh><t>ke shi</t></rPh></si>"
        "<si><r><t>a_x000D_\n</t></r><r><t>_xD83D__xDE00_</t></r></si></sst>",
        "xl/s.xml": '<worksheet><row r="2"><c r="A2" t="s"><v>2</v></c>'
        '<c r="C2" t="s"><v>1</v></c></row></worksheet>',
    }
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    assert read_sheets(out.getvalue(), "a.xlsx") == {"S": [["", "", ""], ["a\n😀", "", "刻蚀"]]}


def test_an_error_saved_as_text_is_an_error_too(read_csv):
    assert "#DIV/0!" in str(read_csv(["question", "expected"], ["A?", "#DIV/0!"]).problems[0].message)
