"""An author's regular expressions, which must never hang or exhaust a worker."""

import math
import re
from functools import lru_cache
from typing import Any

TIME_LIMIT_S = 0.5
MAX_LENGTH = 2000
MAX_REPEATS = 100_000  # The engine unrolls counted repeats, so nested counts multiply.


@lru_cache(maxsize=256)
def compile_pattern(pattern: str) -> Any:
    """A pattern whose `search` takes a timeout. Raises ValueError for one that cannot be used."""
    import regex

    if len(pattern) > MAX_LENGTH:
        raise ValueError(f"a pattern may have at most {MAX_LENGTH} characters")
    counts = [(bool(group), int(count) or 1) for group, count in re.findall(r"(\))?\s*\{\s*(\d+)", pattern)]
    nested = math.prod(count for of_group, count in counts if of_group)
    if nested * max((count for of_group, count in counts if not of_group), default=1) > MAX_REPEATS:
        raise ValueError(f"a pattern may repeat at most {MAX_REPEATS} times")
    try:
        return regex.compile(pattern)
    except (regex.error, RecursionError) as error:
        raise ValueError(f"not a regular expression: {error}") from error
