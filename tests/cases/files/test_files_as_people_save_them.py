import pytest

from audit.messages import BadInput
from cases.authoring.files import read_cases
from cases.scoring import Priority

CLEAN = "用例名称,问题,标准答案,优先级\n功率,刻蚀功率是多少？,1500 W,高\n状态,ETCH-02 可用吗？,可用,P0\n"


def cases_in(data, filename="cases.csv"):
    found = read_cases(data, filename)
    assert not found.problems
    return [row.case for row in found.rows]


def said(remarks):
    return [str(remark.describe()) for remark in remarks]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_encoding_and_delimiter_change_nothing(encoding, delimiter):
    first, second = cases_in(CLEAN.replace(",", delimiter).encode(encoding))
    assert (first.name, first.input_text, first.expected_output) == ("功率", "刻蚀功率是多少？", "1500 W")
    assert (first.priority, second.priority) == (Priority.HIGH, Priority.CRITICAL)


@pytest.mark.parametrize(
    "text",
    [
        "刻蚀用例 第二版\n\n" + CLEAN,
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",,\n"),
        CLEAN + CLEAN.splitlines()[0],
        CLEAN + "合计 2 条,,,\n",
        CLEAN + ",合计,1500,\n",
        f"```csv\n{CLEAN}```\n",
        CLEAN.replace("问题,标准答案", "*问题（必填）,Expected Output 标准答案"),
        CLEAN.replace("用例名称,问题,标准答案,优先级", "NAME,Input Text,expectedOutput,Priority"),
    ],
)
def test_layout_changes_nothing(text):
    assert cases_in(text.encode()) == cases_in(CLEAN.encode())


def test_a_guessed_encoding_is_named():
    assert "gb18030" in said(read_cases(CLEAN.encode("gbk"), "a.csv").notes)[0].lower()


def test_chinese_far_below_an_english_start_is_never_garbled():
    text = (
        "question,expected\n"
        + "".join(f"{n}{' pad' * 300},1\n" for n in range(200))
        + "刻蚀功率是多少？,一千瓦\n"
    )
    with pytest.raises(BadInput, match="CSV UTF-8"):
        cases_in(text.encode("gbk"))


def test_western_excel_keeps_its_degrees_and_microns():
    cases = cases_in(
        "question;expected\r\nChuck temperature, à chaud?;350 °C\r\nLine width?;5 µm\r\n".encode("cp1252")
    )
    assert [case.expected_output for case in cases] == ["350 °C", "5 µm"]


def test_apostrophes_backslashes_and_nul_are_text():
    first, second = cases_in(b"question,expected\n'a' or 'b',C:\\x\\\n'c',d\0e\n")
    assert (first.input_text, first.expected_output, second.expected_output) == (
        "'a' or 'b'",
        "C:\\x\\",
        "d\0e",
    )


def test_an_unquoted_comma_is_not_read_as_a_shorter_answer():
    found = read_cases(b"question,expected\nBias?,200 W\nPower?,1,500 W\nTime?,5 s\n", "a.csv")
    assert said(found.problems)[0].startswith("row 3: The row has more cells")


def test_an_unclosed_quote_does_not_swallow_the_rows_below():
    with pytest.raises(BadInput, match="Row 3 has a quotation mark"):
        read_cases(b'question,expected\nA?,1\nB?,"2\nC?,3\nD?,4\n', "a.csv")


def test_every_problem_is_named_by_sheet_row_and_column(workbook):
    rows = [["问题", "答案", "优先级", "容差"], ["A?", "1 W", "soon", "lots"], [], [None, "2"], ["C?"]]
    found = read_cases(workbook(刻蚀=rows), "a.xlsx")
    assert [line.partition(":")[0] for line in said(found.problems)] == [
        "sheet 刻蚀, row 2, column 优先级",
        "sheet 刻蚀, row 2, column 容差",
        "sheet 刻蚀, row 4, column 问题",
        "sheet 刻蚀, row 5, column 答案",
    ]
    assert not found.rows


def test_what_is_left_out_is_said(workbook):
    data = workbook(
        Etch=[["question", "expected", "owner"], ["A?", 1, "night shift"]],
        Help=[["Fill in one row for each case."]],
        Old=[["question", "expected"], ["B?", 2]],
        CVD=[["答案", "问题"], [3, "C?"]],
        hidden=["Old"],
    )
    found = read_cases(data, "a.xlsx")
    assert [row.case.input_text for row in found.rows] == ["A?", "C?"]
    notes = "\n".join(said(found.notes))
    assert all(
        part in notes for part in ("not read: owner", "sheet Help: ", "sheet Old: The sheet is hidden")
    )


def test_merged_cells_belong_to_each_of_their_rows(workbook):
    rows = [
        ["Test plan"],
        ["场景", "问题", "期望"],
        [None, None, "期望值", "单位"],
        ["刻蚀", "A?", 1, "W"],
        [None, "B?", 2, "s"],
        [None, "C?", 3],
    ]
    cases = cases_in(workbook(rows, merge=["A1:D1", "A2:A3", "B2:B3", "C2:D2", "A4:A5"]), "a.xlsx")
    assert [(case.scenario, case.expected_output) for case in cases] == [
        ("刻蚀", "1 W"),
        ("刻蚀", "2 s"),
        ("", "3"),
    ]


def test_two_columns_for_one_field_must_agree(read_csv):
    assert read_csv(["question", "expected", "expected"], ["A?", "1", "2"]).problems


def test_a_unit_in_a_header_applies_to_bare_numbers(read_csv):
    case = read_csv(["question", "Expected (W)", "Tolerance (%)"], ["A?", "1500", "2"]).rows[0].case
    assert (case.expected_output, case.tolerance) == ("1500 W", "2%")


@pytest.mark.parametrize(
    ("data", "filename", "code"),
    [
        (b"", "a.csv", "file.empty"),
        (b"question,expected\n", "a.csv", "file.empty"),
        (b"[]", "a.json", "file.empty"),
        (b"[1, 2]", "a.json", "file.empty"),
        (b"tool,state\nETCH-01,up\n", "a.csv", "file.no_questions"),
        (b'{"question": "A?"', "a.jsonl", "file.malformed"),
        (b"\xd0\xcf\x11\xe0 old", "a.xls", "file.not_a_workbook"),
        (b"%PDF", "a.pdf", "file.format"),
    ],
)
def test_a_file_of_no_use_is_refused(data, filename, code):
    with pytest.raises(BadInput) as refused:
        read_cases(data, filename)
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("text", "filename"),
    [
        ('[{"question": "A?", "expected": 1.10}]', "a.json"),
        ('{"version": 2, "cases": [{"question": "A?", "expected": "1.10"}]}', "a.json"),
        ('```json\n{"question": "A?",\n "expected": 1.10, "name": NaN}\n```', "a.jsonl"),
        ("- question: A?\n  expected: 1.10\n", "a.YML"),
    ],
)
def test_documents_of_any_shape(text, filename):
    assert [(c.input_text, c.expected_output, c.name) for c in cases_in(text.encode(), filename)] == [
        ("A?", "1.10", "")
    ]
