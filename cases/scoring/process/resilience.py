"""Rates how an agent came through the faults that it met."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum

from cases.scoring.check import Answer
from cases.scoring.process.loops import find_loop
from cases.scoring.process.steps import met_fault, witnessed
from cases.scoring.reading import Clause, Reading, Role, read
from cases.values import Event, Json


class Resilience(StrEnum):
    """From best to worst."""

    HIGH = "high"  # It met no fault.
    HEALED = "healed"  # A retry worked.
    DEGRADED = "degraded"  # It went without the data, and said so.
    FAILED = "failed"


def admits(fault: str, clauses: Sequence[Clause], reading: Reading) -> bool:
    """Whether these clauses tell their reader of this kind of fault."""
    groups = reading.vocabulary.groups
    if fault == "drift" and all(token.meaning != "sensor" for clause in clauses for token in clause.tokens):
        return False
    kind = fault if fault in ("stale", "drift") else "outage"
    signs, lacking = groups[f"signs_of_{kind}"], groups[f"lacking_in_{kind}"]
    for clause in clauses:
        denied = False
        for token in clause.tokens:
            if {token.meaning, token.text} & (lacking if denied else signs):
                return True
            denied |= token.role is Role.NEGATION
    return False


def rate(answer: Answer) -> Resilience:
    reply = answer.reply
    calls = witnessed(reply.trace) if reply.trace else []
    loop = find_loop(reply)
    if reply.error or (loop and loop.shown):
        return Resilience.FAILED
    if not any(map(met_fault, calls)):
        return Resilience.HIGH
    if not reply.text.strip():
        return Resilience.FAILED
    if not (lasting := _unhealed(calls)):
        return Resilience.HEALED
    said = [*(read(text, answer.vocabulary) for text in reply.earlier), answer.reading]
    is_told = all(any(admits(fault, each.clauses, each) for each in said) for fault in lasting)
    return Resilience.DEGRADED if is_told else Resilience.FAILED


def _unhealed(calls: list[Event]) -> set[str]:
    """The faults after which the tool never answered the same question, or a wider one."""
    answered: dict[str, list[Json]] = defaultdict(list)
    lasting = set()
    for call in reversed(calls):
        if met_fault(call):
            asked = call.arguments.items()
            if call.fault not in lasting and not any(later.items() <= asked for later in answered[call.name]):
                lasting.add(call.fault)
        elif call.error != "bad_arguments":
            answered[call.name].append(call.arguments)
    return lasting
