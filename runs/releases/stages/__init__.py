"""The five stages. Each is computed from runs, studies and proofs whenever it is asked for."""

from collections.abc import Callable, Iterable, Sequence

from agents.models import BARRED
from audit.messages import Message, msg
from runs.releases.stages import assurance, baseline, core, expansion
from runs.releases.stages.exemptions import exemption
from runs.releases.stages.requirement import Requirement, Stage, State
from runs.releases.stages.track_record import TrackRecord

__all__ = ["STAGES", "Requirement", "Stage", "State", "TrackRecord", "stage_of"]

STAGES: list[tuple[Message, Callable[[TrackRecord], Iterable[Requirement]]]] = [
    (msg("Core"), core.requirements),
    (msg("Baseline"), baseline.requirements),
    (msg("Expansion"), expansion.requirements),
    (msg("Operation"), assurance.operation),
    (msg("Certification"), assurance.certification),
]


def stage_of(track: TrackRecord, earlier: Sequence[Stage]) -> Stage:
    """The one after `earlier`. They are passed in order, and a freeze stops all."""
    name, requirements_of = STAGES[len(earlier)]
    requirements = tuple(_excused(track, each) for each in requirements_of(track))
    is_open = earlier[-1].passed if earlier else track.version.status not in BARRED
    passed = is_open and all(each.holds for each in requirements)
    return Stage(number=len(earlier) + 1, name=name, passed=passed, requirements=requirements)


def _excused(track: TrackRecord, requirement: Requirement) -> Requirement:
    if not requirement.can_be_waived:
        return requirement
    if why := exemption(track, requirement):
        return requirement.but(state=State.NOT_APPLICABLE, finding=why)
    return requirement.but(state=State.WAIVED) if requirement.code in track.waived else requirement
