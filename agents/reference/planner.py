"""Decides what to fetch next for a lot. A version chooses one strategy, so that two can be compared."""

from agents.reference.evidence import CaseFile, Step


class Planner:
    def plan(self, evidence: CaseFile, *, explained: bool) -> list[Step]:
        """The steps that are left. `explained` says whether the readings so far show a cause."""
        if evidence.unknown:
            return []
        if Step.LOT in evidence.gaps and evidence.lot is None:
            wanted = [Step.HISTORY]  # The history lists the lot too.
        else:
            wanted = self.steps(evidence, explained=explained)
        return [step for step in wanted if step not in evidence.done]

    def steps(self, evidence: CaseFile, *, explained: bool) -> list[Step]:
        raise NotImplementedError


class LogFirst(Planner):
    """Holds the run's readings against the recipe. Turns to history only if that fails, or shows nothing."""

    def steps(self, evidence: CaseFile, *, explained: bool) -> list[Step]:
        steps = [Step.LOT, Step.LOG, Step.RECIPE]
        compared = Step.RECIPE in evidence.done
        if evidence.out_of_spec and not explained and (evidence.gaps or compared):
            steps.append(Step.HISTORY)
        return steps


class HistoryFirst(Planner):
    """Fewer calls, and weaker proof: it reads the log only for a bad lot that is like no closed case."""

    def steps(self, evidence: CaseFile, *, explained: bool) -> list[Step]:
        if evidence.lot and not evidence.out_of_spec:
            return []
        if Step.HISTORY in evidence.done and not evidence.similar:
            return [Step.LOG, Step.RECIPE]
        return [Step.LOT, Step.HISTORY]


STRATEGIES: dict[str, type[Planner]] = {"log_first": LogFirst, "history_first": HistoryFirst}
