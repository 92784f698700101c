import io
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

READ_UNDER_A_CAP = """
import resource, sys
from pathlib import Path
from audit.messages import BadInput
from cases.authoring.files import read_cases

resource.setrlimit(resource.RLIMIT_DATA, (600 * 2**20,) * 2)
for path in sorted(Path(sys.argv[1]).iterdir()):
    try:
        print(path.name, len(read_cases(path.read_bytes(), path.name).rows))
    except BadInput as error:
        print(path.name, error.code)
"""


def with_sheet(workbook, rows="", *, after="", before=""):
    header = "".join(f'<c t="str"><v>{text}</v></c>' for text in ("question", "expected"))
    sheet = f"{before}<worksheet><sheetData><row>{header}</row>{rows}</sheetData>{after}</worksheet>"
    with (
        zipfile.ZipFile(io.BytesIO(workbook([["x"]]))) as source,
        zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            target.writestr(name, sheet if "worksheets/" in name else source.read(name))
    return out.getvalue()


def laughs(first):
    return f"a0: &a0 {first}\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))


@pytest.mark.skipif(sys.platform != "linux", reason="The cap is Linux's.")
def test_oversized_files_are_refused_under_a_memory_cap(tmp_path, workbook):
    case = "<row><c><v>1</v></c><c><v>2</v></c></row>"
    files = {
        "bomb.xlsx": (with_sheet(workbook, "<row/>" * 4_000_000), "file.too_large"),
        "far.xlsx": (
            with_sheet(workbook, '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
            "file.too_many_rows",
        ),
        "wide.xlsx": (
            with_sheet(workbook, '<row><c r="XFD2"><v>1</v></c></row>' * 9_000),
            "file.too_many_values",
        ),
        "deep.xlsx": (with_sheet(workbook, "<a>" * 10**6), "file.too_deep"),
        "entities.xlsx": (
            with_sheet(workbook, before='<!DOCTYPE a [<!ENTITY b "c">]>'),
            "file.not_a_workbook",
        ),
        "merged.xlsx": (with_sheet(workbook, case, after='<mergeCell ref="A2:XFD1048576"/>'), "1"),
        "styled.xlsx": (with_sheet(workbook, case + '<row r="1048576"><c r="XFD1048576" s="0"/></row>'), "1"),
        "deep.json": ("[" * 10**6, "file.too_deep"),
        "many.json": ("[" + "[]," * 6_000_000 + "[]]", "file.too_many_values"),
        "deep.yaml": ("[" * 200 + "]" * 200, "file.too_deep"),
        "dashes.yaml": ("- " * 10**6, "file.too_deep"),
        "laughs.yaml": (laughs("x"), "file.too_many_values"),
        "long-laughs.yaml": (laughs("x" * 10**5), "file.too_large"),
        "product.yaml": (
            "tests: [{vars: {" + "".join(f"v{n}: [a, b], " for n in range(40)) + "}}]",
            "file.too_many_rows",
        ),
        "long.csv": ("question,expected\n" + "a,b\n" * 250_000, "file.too_many_rows"),
        "wide.csv": ("a," * 6_000_000, "file.too_many_values"),
    }
    for name, (content, _) in files.items():
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(101 * 2**20)

    command = [sys.executable, "-c", READ_UNDER_A_CAP, tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[3], check=False)

    expected = {name: code for name, (_, code) in files.items()} | {"huge.csv": "file.too_large"}
    assert dict(map(str.split, done.stdout.splitlines())) == expected, done.stderr
