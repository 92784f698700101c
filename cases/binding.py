"""Ties a case to the current revision of its tool set.

A run pins its cases and a plan approves them, so both cover the tools with no rule of their own.
"""

from difflib import get_close_matches
from functools import cached_property

from audit.messages import BadInput, msg
from cases.fab.faults import require_possible
from cases.fab.tool_sets import ToolSet
from cases.models import ToolSetRevision
from cases.scoring import CaseSpec
from cases.scoring.process import CallsCheck


class Binder:
    @cached_property
    def current(self) -> dict[str, ToolSetRevision]:
        return {each.name: each for each in ToolSetRevision.current()}

    def is_equipment(self, case: CaseSpec) -> bool:
        """In the sheet of a fab that has no tool set, a column headed `tools` names equipment."""
        is_about_calls = any(check.kind in ("calls", "end_state") for check in case.checks)
        return bool(case.tool_set) and not (
            self.current or case.faults or case.tool_results or is_about_calls
        )

    def bind(self, case: CaseSpec) -> CaseSpec:
        if self.is_equipment(case):
            return case.but(tools=False)
        try:
            if not case.tool_set:
                if case.tool_results or case.tool_state:
                    raise BadInput("case.tools", msg("Tool results need a tool set. Name one under tools."))
                return case.but(tools_digest="") if case.tools_digest else case
            revision = self.revision_of(case.tool_set)
            _require_fit(case, revision.tool_set)
        except BadInput as error:
            problem = msg("Case %(key)s: %(warning)s", key=case.key, warning=error.message)
            raise BadInput(error.code, problem) from None
        return case.but(tools_digest=revision.digest)

    def revision_of(self, name: str) -> ToolSetRevision:
        if name not in self.current:
            problem = msg(
                "There is no tool set %(name)s. Import it first. There are: %(known)s",
                name=name[:100],
                known=", ".join(self.current) or "–",
            )
            raise BadInput("tool_set.unknown", problem)
        return self.current[name]


def _require_fit(case: CaseSpec, tool_set: ToolSet) -> None:
    """A mistyped name under `forbidden` would forbid nothing."""
    require_possible(case.faults, tool_set.by_name, tool_set.can_strike)
    checks = [check for turn in (*case.turns, case) for check in turn.checks if isinstance(check, CallsCheck)]
    known = {name.casefold() for name in tool_set.by_name}
    needed = (call.tool for each in checks for call in (*each.required, *each.ordered))
    banned = (
        c.tool for each in checks for c in each.forbidden if get_close_matches(c.tool, known, cutoff=0.85)
    )
    strays = [name for name in (*needed, *banned) if name.casefold() not in known]
    if strays := strays or [name for name in case.tool_results if name not in tool_set.by_name]:
        problem = msg(
            "There is no tool %(tool)s. Use one of: %(known)s.",
            tool=strays[0],
            known=", ".join(tool_set.by_name),
        )
        raise BadInput("case.tools", problem)
