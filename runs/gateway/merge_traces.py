"""Puts what is known of an outside agent's attempt into one order: the dialog, its calls and its reports."""

from collections import defaultdict, deque
from collections.abc import Iterator

from cases.scoring.process.steps import as_text
from cases.values import Event, Trace


def weave(asked: Trace, calls: list[Event], spanned: Trace) -> Trace:
    """`asked` holds the dialog, and after it whatever the replies themselves reported."""
    opening = next((place for place, event in enumerate(asked.events) if event.kind == "user"), 0)
    rest = asked.events[opening:]
    dialog = [event for event in rest if event.kind in ("user", "answer")]
    replied = asked.but(events=tuple(event for event in rest if event.kind not in ("user", "answer")))
    said = {event.text.strip() for event in (*asked.events[:opening], *dialog)}
    news = tuple(
        event.but(kind="thought") if event.kind == "answer" else event  # The dialog has the true answers.
        for event in spanned.events
        if event.kind not in ("context", "thought", "answer") or event.text.strip() not in said
    )
    work = merge_traces(Trace(events=tuple(calls)), merge_traces(replied, spanned.but(events=news)))
    events = (*asked.events[:opening], *_in_turns(dialog, work.events))
    return work.but(events=tuple(_with_waiting(events)))


def _in_turns(dialog: list[Event], work: tuple[Event, ...]) -> Iterator[Event]:
    """Each piece of work stands between the question that it followed and the answer to that."""
    left = deque(work)
    next_starts = iter([event.at_ms or 0 for event in dialog if event.kind == "user"][1:])
    for event in dialog:
        yield event
        if event.kind == "user":
            until = next(next_starts, float("inf"))
            while left and (left[0].at_ms or 0) < until:
                yield left.popleft()
    yield from left


def _with_waiting(events: tuple[Event, ...]) -> Iterator[Event]:
    """A simulated timeout answers at once, and its seconds show in the trace as they do for any agent."""
    waited_ms = 0.0
    for event in events:
        yield event.but(at_ms=round((event.at_ms or 0) + waited_ms, 1))
        if event.fault:
            waited_ms += event.duration_ms or 0


def merge_traces(observed: Trace, reported: Trace) -> Trace:
    """One trace in which a call that both sides saw appears once: as observed, with the reported actor."""
    seen = list(observed.events)
    twins = _twins(seen, reported.events)
    for place, twin in twins.items():
        seen[twin] = seen[twin].but(actor=seen[twin].actor or reported.events[place].actor)
    events: list[Event] = []
    done = 0
    for place, event in enumerate(reported.events):
        if place in twins:
            upto = max(done, twins[place] + 1)
        elif event.kind == "answer" and place == len(reported.events) - 1:
            upto = len(seen)  # Calls that went unreported still came before the last answer.
        else:
            upto = done
        events += seen[done:upto] + ([] if place in twins else [event])
        done = upto
    return observed.but(
        events=(*events, *seen[done:]),
        citations=tuple(dict.fromkeys((*observed.citations, *reported.citations))),
        confidence=observed.confidence if reported.confidence is None else reported.confidence,
        partial=observed.partial or reported.partial,
    )


def _twins(observed: list[Event], reported: tuple[Event, ...]) -> dict[int, int]:
    """Pair events by place: first those that agree in full, then calls reported without their arguments."""
    names = sorted({event.name for event in observed if event.kind == "tool"}, key=len, reverse=True)

    def identity(event: Event, exact: bool) -> tuple[str, ...]:
        if event.kind != "tool":
            return event.kind, event.name, event.text
        # MCP clients put the server's name before a tool's.
        name = next((name for name in names if event.name.endswith(name)), event.name)
        given = {key: value for key, value in event.arguments.items() if value is not None}
        return name, as_text(given) if exact else ""

    twins: dict[int, int] = {}
    for exact in (True, False):
        taken = set(twins.values())
        free: dict[tuple[str, ...], deque[int]] = defaultdict(deque)
        for place, event in enumerate(observed):
            if place not in taken:
                free[identity(event, exact)].append(place)
        for place, event in enumerate(reported):
            candidates = free[identity(event, exact)]
            if candidates and place not in twins and (exact or event.arguments.keys() <= {"_raw"}):
                twins[place] = candidates.popleft()
    return twins
