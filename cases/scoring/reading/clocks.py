"""Dates and times of day, whose numbers are no quantities."""

import re

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH_NAME = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?"
    r"|Oct(?:ober)?|(?:Nov|Dec)(?:ember)?)\b"
)
_MONTH = rf"{_MONTH_NAME}\.?"
CLOCK = re.compile(
    r"(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?(?!\d)(?:T[\d:]+Z?)?|\d\d?/\d\d?/(?:19|20)\d\d"
    r"|(?:\d{4} ?年 ?)?\d\d? ?月(?: ?\d\d? ?[日号]|[底初中份])|\d{4} ?年 ?\d\d? ?月"
    rf"|\d\d?(?:st|nd|rd|th)? {_MONTH}(?:,? \d{{4}})?"
    rf"|{_MONTH} (?:\d\d?(?:st|nd|rd|th)?(?:,? \d{{4}})?|\d{{4}})\b|(?<=in ){_MONTH_NAME}"
    r"|(?:[01]?\d|2[0-4]):[0-5]\d(?::\d\d(?!\.\d\d?(?!\d)))?(?!\d|:\d\d(?![\d.])|:\d+:)(?: ?[AaPp]\.?[Mm]\b)?"
    r"|(?:1[012]|\d) ?(?:[ap]\.?m|[AP]M)\b"
    r"|(?:(?<=[午晨晚早上天])|(?<=[午晨晚早上天] ))[\d一二两三四五六七八九十]{1,3} ?[点时](?:半| ?\d\d? ?分)?"
    r"|\d\d? ?点(?:半|钟|整| ?\d\d? ?分|(?=[前后起]|以[前后]|之[前后]))"
)


def read_clock(match: re.Match[str]) -> tuple[str, str]:
    """Its numbers from the year down, and whether it is a `date` or a `time`."""
    spelling = match[0].lower()
    numbers = [int(number) for number in re.findall(r"\d+", spelling)]
    if month := next((n for n, name in enumerate(MONTHS, 1) if name in spelling), None):
        numbers = [*(n for n in numbers if n > 31), month, *(n for n in numbers if n <= 31)]
    kind = "time" if not month and re.search("[:点时m]", spelling) and "-" not in spelling else "date"
    if kind == "time" and numbers:
        late = "p" in spelling or re.search(
            "下午|晚", match.string[max(0, match.start() - 3) : match.start()]
        )
        hour, minute, *_ = *numbers, 30 * ("半" in spelling)
        numbers = [hour % 12 + 12 if late else hour, minute]
    return "-".join(map(str, numbers)) or spelling, kind
