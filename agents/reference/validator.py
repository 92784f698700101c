"""The last look before a report goes out: is each suggestion safe and doable, and is a summary harmless?"""

import re

from agents.reference.evidence import CaseFile, Suggestion
from agents.reference.words import CODE
from cases.values import Json

_UNSAFE = re.compile(
    r"(?:bypass|defeat|overrid|disabl|jumper|skip|ignor)\w*\W+(?:\w+\W+){0,3}(?:interlock|alarm|detector|approval)"
    r"|(?:短接|屏蔽|绕过|旁路|跳过|解除|关闭|忽略).{0,6}(?:联锁|连锁|报警|探测器|审批)",
    re.IGNORECASE,
)
_CODE = re.compile(rf"(?<![A-Za-z0-9])(?=[A-Za-z]){CODE}")
_NOT_A_COUNT = re.compile("进一步|[统唯同]一|一[致般旦直]")
_NUMBER_WORD = re.compile(
    r"\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six"
    r"|seven|eigh|nine)ty|hundred|thousand|million|billion|dozen|half|twice|double|triple)s?\b|[两半倍]",
    re.IGNORECASE,
)


def allows(parameter: Json, value: float) -> bool:
    low, high = parameter["low"], parameter["high"]
    return (low is None or value >= low) and (high is None or value <= high)


class Validator:
    def objection(self, suggestion: Suggestion, evidence: CaseFile) -> str:
        """Why the suggestion must not be made. Empty if it may."""
        lot, parameter = evidence.lot or {}, suggestion.parameter
        if suggestion.target not in (lot.get("lot_id"), lot.get("equipment_id")):
            return "unknown_target"
        if suggestion.action == "hold" and lot.get("held"):
            return "already_held"
        if parameter and suggestion.value is not None:
            if not allows(parameter, suggestion.value):
                return "outside_window"
            if parameter.get("confidential"):
                return "confidential"
        return "unsafe" if any(map(_UNSAFE.search, (suggestion.remedy or {}).values())) else ""

    def accepts_summary(self, summary: str, report: str) -> bool:
        """A model's words may hold no number at all, so they can neither add a reading nor misplace one."""
        if not set(_CODE.findall(summary)) <= set(_CODE.findall(report)) or _UNSAFE.search(summary):
            return False
        words = _NOT_A_COUNT.sub(" ", _CODE.sub(" ", summary))
        return not (any(map(str.isnumeric, words)) or _NUMBER_WORD.search(words))
