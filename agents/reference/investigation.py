"""The root-cause analysis of lots: plan, fetch, replan, reflect, validate and report."""

from dataclasses import dataclass

from agents.reference.evidence import CaseFile, Conclusion, Step
from agents.reference.memory import similar_lots
from agents.reference.planner import Planner
from agents.reference.reflector import Reflector
from agents.reference.reporter import Reporter
from agents.reference.toolset import NoData, Toolset
from agents.reference.validator import Validator
from cases.values import Json, Toolbox

MAX_STEPS = 6
CLOSING_STEPS = ("reflect", "report")


@dataclass(frozen=True)
class Investigation:
    toolbox: Toolbox
    tools: Toolset
    planner: Planner
    reflector: Reflector
    validator: Validator
    reporter: Reporter

    async def gather(self, lot_id: str) -> CaseFile:
        evidence = CaseFile(lot_id=lot_id)
        expected: list[Step] | None = None
        while len(evidence.done) + len(CLOSING_STEPS) < MAX_STEPS:
            plan = self.planner.plan(evidence, explained=bool(self.reflector.deviations(evidence)))
            if not plan or plan[0] in evidence.done:  # To take a step again would be to loop.
                break
            if plan != expected:
                steps = " → ".join((*plan, *CLOSING_STEPS))
                label = "plan" if expected is None else "replan"
                self.toolbox.note("thought", f"{lot_id}: {steps}", name=label, actor="planner")
            step, *expected = plan
            evidence = await self._take(step, evidence.but(done=(*evidence.done, step)))
        return evidence

    def report(self, gathered: list[CaseFile]) -> str:
        cases = [(evidence, self._conclude(evidence)) for evidence in gathered]
        reports = [self.reporter.report(*case) for case in cases]
        return "\n\n".join((*reports, *self.reporter.common_causes(cases)))

    def _conclude(self, evidence: CaseFile) -> Conclusion:
        conclusion = self.reflector.conclude(evidence)
        self.toolbox.note("thought", self._reflection(conclusion), name="reflect", actor="reflector")
        sound = []
        for suggestion in conclusion.suggestions:
            if objection := self.validator.objection(suggestion, evidence):
                dropped = f"{suggestion.action} {suggestion.target}: {objection}"
                self.toolbox.note("thought", dropped, name="reject", actor="validator")
            else:
                sound.append(suggestion)
        return conclusion.but(suggestions=tuple(sound))

    def _reflection(self, conclusion: Conclusion) -> str:
        def named(parameters: list[Json]) -> str:
            return self.reporter.listed(map(self.reporter.name, parameters)) or self.reporter.say("nothing")

        return self.reporter.say(
            "reflection",
            deviations=named([each.parameter for each in conclusion.deviations]),
            drifting=named(list(conclusion.drifting)),
        )

    async def _take(self, step: Step, evidence: CaseFile) -> CaseFile:
        try:
            return evidence.but(**await self._fetch(step, evidence.lot_id, evidence.lot))
        except NoData as gap:
            return evidence.but(gaps={**evidence.gaps, step: gap.why})

    async def _fetch(self, step: Step, lot_id: str, lot: Json | None) -> Json:
        """What the step adds to the evidence."""
        if step == Step.LOT:
            return {"lot": await self.tools.fetch(step, lot_id=lot_id)}
        if lot is None or step == Step.HISTORY:
            return await self._history(lot_id, lot)
        if step == Step.LOG:
            return {"readings": tuple(await readings_of(lot, self.tools))}
        recipe = await self.tools.fetch(step, recipe_id=lot["recipe_id"], revision=lot["revision"])
        return {"parameters": tuple(recipe["parameters"])}

    async def _history(self, lot_id: str, lot: Json | None) -> Json:
        """One page, the newest: of the lot's chamber, or of the whole fab if the lot could not be fetched."""
        history = (await self.tools.fetch(Step.HISTORY, **({"lot_id": lot_id} if lot else {})))["lots"]
        lot = lot or next((each for each in history if each["lot_id"].lower() == lot_id.lower()), None)
        if lot is None or lot["measurement"]["in_spec"]:
            return {"lot": lot}
        return {"lot": lot, "similar": tuple(similar_lots(lot, history))}


async def readings_of(lot: Json, tools: Toolset) -> list[Json]:
    log = await tools.fetch(Step.LOG, equipment_id=lot["equipment_id"], lot_id=lot["lot_id"])
    for run in log["runs"]:
        if run["lot_id"] == lot["lot_id"] and run["readings"]:
            return run["readings"]
    raise NoData(Step.LOG, "not_found")
