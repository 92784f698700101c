"""A DOCX, PDF, Markdown or text file as Markdown-like text, with its ID, revision and title."""

import io
import logging
import re
import zipfile
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from audit.messages import BadInput, msg
from cases.authoring.files.limits import MAX_UNPACKED_BYTES, check_size
from cases.authoring.files.text import decode, extension
from cases.scoring.library import DOCUMENT_ID, REVISION, Document, revision_in

MAX_BYTES = 50 * 2**20
MAX_CHARS = 2_000_000
MAX_PAGES = 1000
_LABELLED_ID = re.compile(
    r"(?:文件编号|文档编号|文件号|doc(?:ument)?\.? ?(?:no|number|id))\W{0,8}([A-Za-z][\w-]*\d\w*)", re.I
)


def read_source(data: bytes, filename: str) -> Document:
    """The file's name gives the ID and revision. Where it does not, the document's head may."""
    check_size(len(data), MAX_BYTES)
    text = re.sub("[\0\ud800-\udfff]", "", _text_of(data, filename)).replace("\r\n", "\n").strip()
    if len(text) > MAX_CHARS:
        raise _unusable(filename, msg("it holds over %(limit)s characters. Split it.", limit=MAX_CHARS))
    if len(re.findall(r"\w", text)) < 20:
        raise _unusable(filename, msg("it holds no text. If it is a scan, run OCR on it first."))
    name = re.sub(r"[_\s]+", " ", PurePath(filename).stem).strip()[:200]
    own, labelled = DOCUMENT_ID.search(name), _LABELLED_ID.search(text[:1500])
    rest = name.replace(own[0], " ") if own else name
    revision = revision_in(rest) or revision_in(re.sub(r"[|*]+", "", text[:1500]))
    title = REVISION.sub(" ", rest).strip(" -()（）[]【】")
    head = (line.strip("# *") for line in text.split("\n")[:5] if not DOCUMENT_ID.search(line))
    heading = next((line for line in head if line and "|" not in line), "")
    id = own[0] if own else labelled[1] if labelled else title or name
    return Document(id=id[:100], revision=revision[:20], title=title or heading[:200], text=text)


def _unusable(filename: str, why: object) -> BadInput:
    return BadInput(
        "document.unusable", msg("%(file)s cannot be used: %(why)s", file=filename[:200], why=why)
    )


def _text_of(data: bytes, filename: str) -> str:
    kind = extension(filename)
    if kind not in ("docx", "pdf", "md", "markdown", "txt"):
        raise _unusable(filename, msg("save it as DOCX, PDF, Markdown or text."))
    try:
        return (
            "\n".join(_from_docx(data) if kind == "docx" else _from_pdf(data))
            if kind in ("docx", "pdf")
            else decode(data)[0]
        )
    except BadInput as error:
        raise _unusable(filename, error.message) from error
    except Exception as error:  # A damaged file makes these libraries raise anything.
        raise _unusable(filename, msg("it is damaged, or locked by a password.")) from error


def _from_pdf(data: bytes) -> Iterator[str]:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.ERROR)
    pages, size = PdfReader(io.BytesIO(data)).pages, 0
    if len(pages) > MAX_PAGES:
        raise BadInput("document.pages", msg("it has over %(limit)s pages. Split it.", limit=MAX_PAGES))
    for page in pages:
        for line in page.extract_text(extraction_mode="layout").splitlines() if "/Contents" in page else ():
            cells = re.split(r" {3,}", line.strip())
            size += len(line)
            if cells != [""]:
                yield f"| {' | '.join(cells)} |" if len(cells) > 2 else " ".join(cells)
        if size > 10 * MAX_CHARS:
            return


def _from_docx(data: bytes) -> Iterator[str]:
    import docx
    from docx.table import Table

    check_size(
        sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()), MAX_UNPACKED_BYTES
    )
    document, counts = docx.Document(io.BytesIO(data)), dict[Any, int]()
    for block in document.iter_inner_content():
        if isinstance(block, Table):
            rows = (
                [" ".join(_shown(p) for p in cell.paragraphs) for cell in row.cells] for row in block.rows
            )
            yield from ("", *(f"| {' | '.join(row)} |" for row in rows), "")
            continue
        style = str(block.style.name if block.style else "")
        if style.startswith(("Heading", "Title")):
            counts.clear()
            yield f"## {_shown(block)}"
        elif listed := _list_of(block, document):
            counts[listed] = counts.get(listed, 0) + 1
            yield f"- {_shown(block)}" if listed == "bullet" else f"{counts[listed]}. {_shown(block)}"
        else:
            yield _shown(block)


def _shown(paragraph: Any) -> str:
    """With tracked changes accepted. The library's own `text` leaves out what was inserted."""
    return "".join(run.text for run in paragraph._p.xpath(".//w:r[not(ancestor::w:del)]")).replace("\n", " ")


def _list_of(paragraph: Any, document: Any) -> Any:
    """Word stores no list numbers. This tells one list from another."""
    for owner in (paragraph._p, paragraph.style.element):
        if ids := owner.xpath("./w:pPr/w:numPr/w:numId[@w:val != '0']/@w:val"):
            numbering = document.part.numbering_part.element
            abstract = numbering.xpath(f"./w:num[@w:numId='{int(ids[0])}']/w:abstractNumId/@w:val")
            path = f"./w:abstractNum[@w:abstractNumId='{int(abstract[0])}']/w:lvl[1]/w:numFmt/@w:val"
            return "bullet" if numbering.xpath(path) == ["bullet"] else ids[0]
    return None
