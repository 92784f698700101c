"""Reads and writes a knowledge graph as YAML or as a workbook."""

from typing import Literal

import yaml

from audit.messages import BadInput, msg
from cases.authoring.files import read_document, read_sheets, write_table
from cases.authoring.files.limits import check_size
from cases.authoring.files.sheets import TEXT_EXTENSIONS, WORKBOOK_EXTENSIONS
from cases.authoring.files.text import extension
from cases.authoring.graph_files.layout import SHEETS, fold
from cases.authoring.graph_files.validation import validated
from cases.authoring.graph_files.workbook import from_sheets, to_sheets
from cases.fab.graph import KINDS, Graph

MAX_BYTES = 20 * 2**20

__all__ = ["is_a_list", "read_graph", "write_graph"]


def is_a_list(data: bytes, filename: str) -> bool:
    """Whether a file is one table of a fab's own, and no whole graph."""
    if extension(filename) in WORKBOOK_EXTENSIONS:
        check_size(len(data), MAX_BYTES)
        titles = {fold(title) for sheet in SHEETS for title in (sheet.name, sheet.chinese)}
        return titles.isdisjoint(map(fold, read_sheets(data, filename)))
    return extension(filename) in TEXT_EXTENSIONS


def read_graph(data: bytes, filename: str) -> Graph:
    check_size(len(data), MAX_BYTES)
    if extension(filename) in TEXT_EXTENSIONS:
        raise BadInput("graph.format", msg("This is one table, and no whole graph. Import it as a list."))
    if extension(filename) in WORKBOOK_EXTENSIONS:
        document = from_sheets(read_sheets(data, filename))
    else:
        document = read_document(data, filename)
    if not isinstance(document, dict) or not (graph := validated(Graph, document)).by_ref:
        raise BadInput(
            "graph.empty",
            msg(
                "The file holds no graph. It needs at least one of these sections or sheets: %(names)s. "
                "Export the sample fab to see the layout.",
                names=", ".join(KINDS.values()),
            ),
        )
    return graph


def write_graph(graph: Graph, format: Literal["yaml", "xlsx"]) -> bytes:
    if format == "xlsx":
        return write_table(to_sheets(graph), "xlsx", exact=True)
    return yaml.safe_dump(
        graph.dump(),
        allow_unicode=True,
        sort_keys=False,
        default_flow_style=None,
        width=120,
        encoding="utf-8",
    )
