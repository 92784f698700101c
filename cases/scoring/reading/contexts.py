"""Small words that mean more in some places."""

import re

from cases.scoring.reading.quantities import Quantity
from cases.scoring.reading.roles import Role, Sense
from cases.scoring.reading.units import TIME

# The word, what stands before it and after it, and the word of the vocabulary that it then stands for.
_PLACES = [
    ("but", r"\b(?:all|every|any)\w* (?:\w+ )?$", "", "except"),
    ("up", r"\b(?:is|was|are|went|gone) $", r" (?:by )?\d", "changed"),
    ("up", r"^$|(?:it's|\bis still|\bis now|:) $", r" ?(?:[.;,]|and|$)", "operational"),
    ("out", r"\b(?:is|are|it) $", r"[.;,]|$| of [A-Z]+-?\d", "elsewhere"),
    ("off", r"\b(?:is|are|was|were|taken|came|come) $", " hold", "not"),
    ("on", r"(?:it's|\bis still|\bis now|: ?) ?$", r" ?(?:[.;,]|$)", "energized"),
    ("on", r"\b(?:rf|power|plasma|beam|heater|lamp|pump) $", r"[.?]| (?:in|or|now|right)\b", "energized"),
    ("good", r"\b(?:is|are|looks|was) $", r"[.;,]|$| and\b", "fine"),
    ("good", "", r" (?:dies?|dice|chips?|wafers?|units?|parts?)\b", "fine"),
    ("leaving", "", r" \d", "remaining"),
    ("leaves", "", r" \d", "remaining"),
    ("lower", r"\b(?:is|are|runs?|sits?|reads?|goes|go|set|much|bit) $", r"[.;,]|$", "less"),
    ("engineering", r"(?:^|: ?|\bin |[是为到] ?)$", r" ?(?:[^\w\s]|\n|$|状态|since)", "eng"),
    ("change", r"\b(?:kit|lamp|filter|tube|pad|bath|shield|source|cylinder|ring|acid) $", "", "replacement"),
    ("yet", r"\b(?:no|not|nobody|nothing|\w+n't) [^.;,]*$", r" ?(?:[.;,]|$)", "still"),
    ("edit", r"(?:^|\n|\. )$", ":", "correction"),
    ("update", r"(?:^|\n|\. )$", ":", "correction"),
    ("replaced", r"\b(?:that|which) $", "", "superseded"),
    ("times", r"(?:\d|\b(?:two|three|four|five|many)) $", r"(?! (?:the|that|as|\w+er)\b)", "cycle"),
    ("under", "", r" (?![-+.\d]|half|about|one|two|three)", "in"),
    ("over", "", r" (?:the|a|an) ", "in"),
    ("rather", "", r"(?! than)", "quite"),
    ("engineering", r"\bunder $", " control", "eng"),
    ("running", r"^$|[.;] $", r" (?:an?|the) ", "perform"),
    ("no", "", r"\. \d+ [a-z]", "number"),
    ("holding", "", r" (?:at )?-?\d[\d.]* ?(?:°|℃|K\b|m?Torr|k?Pa)", "maintain"),
]
_BY_WORD: dict[str, list[tuple[re.Pattern[str], re.Pattern[str], str]]] = {}
for _word, _before, _after, _stands_for in _PLACES:
    _BY_WORD.setdefault(_word, []).append((re.compile(_before, re.I), re.compile(_after), _stands_for))


def word_in_context(spelling: str, text: str, start: int, end: int) -> str:
    """The word that it stands for here, or nothing."""
    for before, after, stands_for in _BY_WORD.get(spelling, ()):
        if before.search(text, max(0, start - 30), start) and after.match(text, end):
            return stands_for
    return ""


def ago(length: Quantity) -> tuple[Sense, ...]:
    """What held some hours ago may well hold still. What held some days ago is past."""
    seconds = [length.value * unit.scale for unit in length.readings if unit.kind == TIME]
    if not seconds:
        return ()
    return (Sense(Role.TENSE, "tense"),) if seconds[0] < 12 * 3600 else (Sense(Role.PAST, "ago"),)
