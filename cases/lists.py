"""A fab's own list, read and set beside the graph. The command and the site both report from this."""

from dataclasses import dataclass

from audit.ledger import audited
from audit.messages import BadInput, msg, together
from audit.models import User
from cases import graphs
from cases.authoring.lists.layout import (
    Kind,
    Layout,
    Listing,
    headers_for,
    propose,
    read_listing,
    with_states,
)
from cases.authoring.lists.merging import Merged, merge
from cases.fab.graph import Graph
from cases.models import GraphRevision, ListLayout

MAX_REMEMBERED = 100


@dataclass(frozen=True)
class ListImport:
    listing: Listing
    layout: Layout
    before: Graph
    merged: Merged
    seen: int  # The graph's revision, or 0.


def preview_list(
    data: bytes,
    filename: str,
    *,
    kind: Kind | None = None,
    columns: dict[str, str] | None = None,
    states: dict[str, str] | None = None,
) -> ListImport:
    """`columns` and `states` correct what is proposed. A list is never merged into the sample fab."""
    listing = read_listing(data, filename)
    layout = propose(listing, (each.layout for each in ListLayout.objects.all()[:MAX_REMEMBERED]), kind)
    chosen = columns or {}
    for header, field in chosen.items():
        if header not in listing.headers or field not in ("", *headers_for()[layout.kind]):
            problem = msg(
                "Write a column as HEADER=FIELD. The headers are: %(headers)s. The fields are: %(fields)s.",
                headers=", ".join(listing.headers),
                fields=", ".join(headers_for()[layout.kind]),
            )
            raise BadInput("list.column", problem)
        if field and list(chosen.values()).count(field) > 1:
            raise BadInput("list.column", msg("Two columns mean %(field)s. Choose one.", field=field))
    meant = {
        h: chosen.get(h, "" if field in chosen.values() else field) for h, field in layout.columns.items()
    }
    layout = with_states(layout.but(columns=meant, states=layout.states | (states or {})), listing)
    latest = GraphRevision.objects.first()
    before = latest.graph if latest and not latest.is_sample else Graph()
    return ListImport(listing, layout, before, merge(before, listing, layout), latest.pk if latest else 0)


def store_list(found: ListImport, *, seen: int | None = None, actor: User, reason: str) -> GraphRevision:
    """The layout is remembered for the next export."""
    if found.merged.graph is None:
        raise BadInput("graph.invalid", together([each.describe() for each in found.merged.remarks.problems]))
    with audited(actor=actor, reason=reason) as change:
        if not ListLayout.objects.filter(
            spec=found.layout.to_json(), pk__in=[*ListLayout.objects.values_list("pk", flat=True)[:1]]
        ).exists():
            change.save(ListLayout(spec=found.layout.to_json()), action="list_layout.stored")
        return graphs.store_graph(
            found.merged.graph, seen=found.seen if seen is None else seen, actor=actor, reason=reason
        )
