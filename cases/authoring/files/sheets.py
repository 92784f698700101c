"""Workbooks and delimited text as sheets of text cells."""

import csv
import io
import re

from audit.messages import BadInput, Message, msg
from cases.authoring.files import limits, values
from cases.authoring.files.grid import Grid, Unreadable, cell_text, unguard
from cases.authoring.files.text import decode, extension
from cases.authoring.files.xlsx import read_workbook

WORKBOOK_EXTENSIONS = ("xlsx", "xlsm", "xls")  # The last is refused, with advice on how to convert it.
TEXT_EXTENSIONS = ("csv", "tsv", "txt")

_DELIMITERS = ",;\t|"
_QUOTED = re.compile(r'(?<![^,;\t|\n ])"(?:[^"]|"")*+"(?![^,;\t|\r\n])')
_DECIMAL_COMMA = re.compile(r"(\d),(?=\d)")
_AMOUNT = re.compile(
    r"[-+±≤≥<>]? ?(?:0,\d+|\d+,(?:\d\d?|\d{4,}))(?: ?[^\d\s,;]{1,12})?"
)  # `1,500` stays as it is.
_SAMPLE = 20_000  # Characters. Finding the dialect is slow, and the start of a file is enough.


def read_sheets(data: bytes, filename: str) -> dict[str, list[list[str]]]:
    """Each visible sheet by name, as equally long rows of trimmed text. `rows[0]` is row 1, even if empty.

    A CSV file is one sheet, whose name is empty. A cell that holds no usable value is refused.
    """
    is_workbook = extension(filename) in WORKBOOK_EXTENSIONS
    grids = read_workbook(data) if is_workbook else [read_delimited(decode(data)[0])]
    grids = [grid for grid in grids if not grid.hidden]
    widths = [max(map(len, grid.rows), default=0) for grid in grids]
    limits.check_values(sum(width * len(grid.rows) for grid, width in zip(grids, widths, strict=True)))
    return {
        grid.name: [_texts(grid, number, row, width) for number, row in enumerate(grid.rows, 1)]
        for grid, width in zip(grids, widths, strict=True)
    }


def row_place(sheet: str, number: int) -> Message:
    if sheet:
        return msg("sheet %(sheet)s, row %(row)s", sheet=sheet, row=number)
    return msg("row %(row)s", row=number)


def _texts(grid: Grid, number: int, row: list[str], width: int) -> list[str]:
    texts = [cell_text(cell) for cell in row]
    for cell in texts:
        if isinstance(cell, Unreadable) or not values.is_whole_text(cell):
            place = row_place(grid.name, number)
            reason = cell.reason if isinstance(cell, Unreadable) else values.HALF_A_CHARACTER
            raise BadInput("file.cell", msg("%(place)s: %(message)s", place=place, message=reason))
    return texts + [""] * (width - len(row))


def read_delimited(text: str) -> Grid:
    import clevercsv

    limits.check_values(max(map(text.count, _DELIMITERS)))
    sample = _QUOTED.sub("x", text[: 10 * _SAMPLE])[:_SAMPLE]  # A quoted cell may hold a table of its own.
    dialect = clevercsv.Detector().detect(sample.replace("\0", ""), delimiters=_DELIMITERS)
    delimiter = (dialect and dialect.delimiter) or ","
    # Quoting is always Excel's. A guessed one would eat the apostrophes and backslashes of ordinary text.
    csv.field_size_limit(limits.MAX_BYTES)
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=True,
    )
    rows: list[list[str]] = []
    try:
        for row in reader:
            if delimiter == ";":  # Excel uses it where the comma is the decimal mark.
                row = [_DECIMAL_COMMA.sub(r"\1.", cell) if _AMOUNT.fullmatch(cell) else cell for cell in row]
            rows.append([unguard(cell) for cell in row])
            limits.check_rows(len(rows))
    except csv.Error as error:
        raise BadInput(
            "file.malformed",
            msg(
                "Row %(row)s has a quotation mark that is not closed at the end of its cell. "
                "Put quotes around the whole cell, and double those inside it.",
                row=len(rows) + 1,
            ),
        ) from error
    return Grid("", rows)
