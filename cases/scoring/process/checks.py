"""The checks that a case can make on the way an agent worked. Each looks at the whole attempt."""

from typing import Literal, Self

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveInt, model_validator

from audit.messages import msg
from cases.scoring.check import Answer, Check
from cases.scoring.findings import Defect, Finding
from cases.scoring.process.advice import actions
from cases.scoring.process.conflicts import find_conflicts
from cases.scoring.process.resilience import Resilience, rate
from cases.scoring.process.steps import count, tokens, tool_calls
from cases.values import Trace


class TraceCheck(Check):
    def score(self, answer: Answer) -> Finding:
        trace = answer.reply.trace
        # Outside the fab, a bare question and answer do not show that no tool was called.
        if trace is None or (trace.end_state is None and not tool_calls(trace.events)):
            return self.review("no_trace", msg("This check needs a trace of the agent's calls."))
        return self.judge(answer, trace)

    def judge(self, answer: Answer, trace: Trace) -> Finding:
        raise NotImplementedError

    def incomplete(self) -> Finding:
        return self.review("partial_trace", msg("The trace is incomplete, so it cannot settle this check."))


class StepBudgetCheck(TraceCheck):
    kind: Literal["step_budget"] = "step_budget"
    max_steps: PositiveInt

    def judge(self, answer: Answer, trace: Trace) -> Finding:
        steps = count(answer.reply).steps
        message = msg(
            "The agent took %(steps)s steps, and may take %(limit)s.", steps=steps, limit=self.max_steps
        )
        if steps > self.max_steps:
            return self.failed(Defect.MISSING, "exceeded", message)
        return self.incomplete() if trace.partial else self.passed("kept", message)


class CostCheck(TraceCheck):
    kind: Literal["cost"] = "cost"
    max_calls: NonNegativeInt | None = None  # Retries included.
    max_tokens: PositiveInt | None = None
    max_cost: NonNegativeFloat | None = None  # In the currency of the version's prices.

    @model_validator(mode="after")
    def _has_a_limit(self) -> Self:
        if self.max_calls is None and self.max_tokens is None and self.max_cost is None:
            raise ValueError("give max_calls, max_tokens or max_cost")
        return self

    def score(self, answer: Answer) -> Finding:
        if self.max_calls is None:  # Tokens and money are known without a trace.
            return self.judge(answer, Trace())
        return super().score(answer)

    def judge(self, answer: Answer, trace: Trace) -> Finding:
        counts, usage = count(answer.reply), tokens(answer.reply, answer.question)
        spent = {
            "max_calls": counts.calls + counts.retries,
            "max_tokens": None if usage.estimated else usage.input_tokens + usage.output_tokens,
            "max_cost": None if usage.estimated else answer.reply.cost,
        }
        limits = {name: limit for name in spent if (limit := getattr(self, name)) is not None}
        for name, limit in limits.items():
            if (used := spent[name]) is not None and used > limit:
                message = msg(
                    "The agent used %(used)s, but %(name)s is %(limit)s.", used=used, name=name, limit=limit
                )
                return self.failed(Defect.MISSING, "exceeded", message)
        if any(spent[name] is None for name in limits):
            return self.review(
                "not_measured", msg("The agent reported no tokens, or its version has no prices.")
            )
        return (
            self.incomplete() if trace.partial else self.passed("kept", msg("The cost is within its limits."))
        )


class ConflictNoticedCheck(TraceCheck):
    kind: Literal["conflict_noticed"] = "conflict_noticed"
    parameter: str = ""  # Such as `pressure`. Empty: any conflict will do.

    def judge(self, answer: Answer, trace: Trace) -> Finding:
        wanted = self.parameter.casefold()
        conflicts = [
            conflict
            for conflict in find_conflicts(answer)
            if not wanted or wanted in map(str.casefold, conflict.reading.names)
        ]
        if not conflicts:
            message = msg("The data that the agent fetched hold no such conflict.")
            if (
                trace.end_state is None or trace.tool_set
            ):  # Other tools' results may be in a form that we cannot read.
                return self.review("not_in_data", message)
            return self.failed(Defect.MISSING, "not_fetched", message)
        conflict = max(conflicts, key=lambda each: each.named)
        details = {
            "parameter": conflict.reading.subject,
            "value": f"{float(conflict.reading.value):g} {conflict.reading.unit}".strip(),
            "other": f"{float(conflict.against):g}",
        }
        if conflict.named:
            return self.passed(
                "named",
                msg(
                    "The answer names the conflict in %(parameter)s: %(value)s against %(other)s.", **details
                ),
            )
        message = msg(
            "The answer misses the conflict in %(parameter)s: %(value)s against %(other)s.", **details
        )
        return self.failed(Defect.MISSING, "missed", message)


class ResilienceCheck(TraceCheck):
    kind: Literal["resilience"] = "resilience"
    at_least: Literal["high", "healed", "degraded"] = "degraded"

    def judge(self, answer: Answer, trace: Trace) -> Finding:
        rating, order = rate(answer), list(Resilience)
        if rating == Resilience.FAILED:
            message = msg("The agent broke down, or did not say that its data were missing or unsound.")
            return self.failed(Defect.MISSING, "failed", message)
        message = msg(
            "Resilience is %(rating)s, and must be at least %(least)s.", rating=rating, least=self.at_least
        )
        if order.index(rating) > order.index(Resilience(self.at_least)):
            return self.failed(Defect.MISSING, "too_low", message)
        return self.incomplete() if trace.partial else self.passed("enough", message)


class BusinessValueCheck(Check):
    """This one reads only the answer, so it needs no trace."""

    kind: Literal["business_value"] = "business_value"

    def score(self, answer: Answer) -> Finding:
        best = max(actions(answer.reading), key=lambda action: action.named, default=None)
        if best is None:
            return self.failed(
                Defect.MISSING, "none", msg("The answer proposes no concrete action on a named thing.")
            )
        if best.named:
            return self.passed(
                "found", msg("The answer proposes an action: %(action)s", action=best.text[:200])
            )
        return self.review("unclear", msg("Is this a concrete action? %(action)s", action=best.text[:200]))
