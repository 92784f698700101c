"""A project's documents, as the grader knows them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from cases.scoring.reading.visible import plain

DOCUMENT_ID = re.compile(
    r"(?<![A-Za-z\d-])[A-Z]{1,6}(?:-[A-Z][A-Z\d]{0,7}){0,3}-\d{2,8}(?:-\d{2,4})?(?![\d]|[A-Za-z]{2})"
)
REVISION = re.compile(
    r"(?:(?<![a-z])(?:revision|rev|version|ver)(?![a-z]{2})\.?|版本号?|版次|(?<![a-z])[vr](?=\d)|@)"
    r"(?: is)?[ :：为是]{0,3}v?([a-z]?\d+(?:\.\d+)*|(?-i:[A-Z]{1,2}|[b-z]|a(?! [a-z])))(?![a-z\d])"
    r"|第? ?(?<![a-z\d-])([a-z]|\d+(?:\.\d+)*) ?版(?![本次])",
    re.I,
)


def revision_in(text: str) -> str:
    found = REVISION.search(text)
    return (found[1] or found[2]) if found else ""


def revision_order(revision: str) -> list[tuple[int, int, str]]:
    """B follows A, AA follows Z, and 1.10 follows 1.9. Leading zeros, `V` and `R` mean nothing."""
    parts = re.findall(r"\d+|[^\W\d_]+", re.sub(r"^(?:rev\.? ?|[vr](?=\d))", "", revision.casefold()))
    order = [(1, int(part[:18]), "") if part.isdecimal() else (0, len(part), part) for part in parts]
    return order[:-1] if len(order) > 1 and order[-1] == (1, 0, "") else order


def squeezed(text: str) -> str:
    """For finding one text in another, whatever their spacing and marks."""
    return re.sub(r"[^\w.%≤≥<>±]|_|\.(?!\d)", "", plain(text).casefold())


@dataclass(frozen=True, eq=False)
class Document:
    id: str
    revision: str
    title: str
    text: str

    @cached_property
    def squeezed(self) -> str:
        return squeezed(self.text)

    def __str__(self) -> str:
        return f"{self.id} Rev {self.revision}" if self.revision else self.id


class Library:
    """The current revision of each document: the highest, and of two alike the later."""

    def __init__(self, documents: Iterable[Document] = ()) -> None:
        ordered = sorted(documents, key=lambda each: revision_order(each.revision))
        self.current = {document.id.upper(): document for document in ordered}

    def __bool__(self) -> bool:
        return bool(self.current)

    @cached_property
    def prefixes(self) -> set[str]:
        return {"SOP", *(id.partition("-")[0] for id in self.current if DOCUMENT_ID.fullmatch(id))}

    @cached_property
    def titles(self) -> dict[str, Document]:
        return {title: each for each in self.current.values() if len(title := squeezed(each.title)) > 3}

    def titled(self, title: str) -> Document | None:
        """By its title as the file's name or its first lines give it, perhaps with a word more or less."""
        wanted = squeezed(REVISION.sub("", title))
        found = [
            each for own, each in self.titles.items() if own in wanted or (len(wanted) > 3 and wanted in own)
        ]
        found = found or [
            each for each in self.current.values() if len(wanted) > 3 and wanted in each.squeezed[:150]
        ]
        return found[0] if found else None

    def mentions(self, name: str) -> bool:
        """Whether a document refers to it, as an SOP does to a form."""
        return any(squeezed(name) in each.squeezed for each in self.current.values())
